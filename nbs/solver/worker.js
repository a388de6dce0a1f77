// Runs the library on Pyodide, away from the page's thread. A request and its reply are JSON.
import { files, runtime } from "./content.js";

const address = (path) => new URL(path, import.meta.url).href;
const sizes = new Map(Object.entries(files).map(([path, { size }]) => [address(path), size]));
const wheels = (use) => Object.keys(files).filter((path) => files[path].use === use).map(address);
const fail = () => postMessage({ failed: true });
const plainFetch = fetch;

// Pyodide reports no progress, and waits for ever for a runtime that does not come. So watch what it fetches.
self.fetch = async (wanted, options) => {
  const size = sizes.get(String(wanted));
  try {
    const response = await plainFetch(wanted, options);
    if (!size) return response;
    const parts = [];
    for (let part, reader = response.body.getReader(); (part = (await reader.read()).value); ) {
      parts.push(part);
      postMessage({ received: part.length });
    }
    const whole = new Blob(parts, { type: String(wanted).endsWith(".wasm") ? "application/wasm" : "" });
    if (!response.ok || !whole.size) throw new Error(`Could not fetch ${wanted}`);
    return new Response(whole);
  } catch (error) {
    fail();
    throw error;
  }
};
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch((error) => Promise.reject(error, fail()));

const download = (use) => Promise.all(wheels(use).map(async (wheel) => (await fetch(wheel)).arrayBuffer()));
const unpack = (pyodide, archives) => archives.forEach((archive) => pyodide.unpackArchive(archive, "zip"));

async function start() {
  const starting = import(address(`${runtime}/pyodide.mjs`)).then(({ loadPyodide }) => loadPyodide());
  const [pyodide, archives] = await Promise.all([starting, download("always")]);
  unpack(pyodide, archives);
  return { pyodide, answer: pyodide.pyimport("id3lit.page.requests").answer };
}

const python = start();
python.then(() => postMessage({ ready: true }), fail);
const extras = {}; // the wheels that only some requests need, by their use

onmessage = async ({ data: { id, request } }) => {
  const { pyodide, answer } = await python;
  try {
    for (const use of request.needs ?? []) await (extras[use] ??= download(use).then((archives) => unpack(pyodide, archives)));
    postMessage({ id, reply: answer(JSON.stringify(request)) });
  } catch (error) {
    console.error(error);
    const fatal = error.name !== "PythonError"; // after any other, nothing of Pyodide's may be touched
    postMessage({ id, fatal, crash: String(error.message).trim().split("\n").at(-1) });
  }
};
