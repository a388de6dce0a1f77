// Runs precompile.py on Pyodide, since bytecode is good only for the Python that wrote it.
// Usage: node tools/precompile.mjs RUNTIME_FOLDER ARCHIVE...
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(resolve(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
const bytesOf = (path) => new Uint8Array(readFileSync(path));
for (const wheel of archives.filter((path) => path.endsWith(".whl"))) pyodide.unpackArchive(bytesOf(wheel), "zip");
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));
for (const path of archives) writeFileSync(path, pyodide.globals.get("precompiled")(bytesOf(path)).toJs());
