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

async function start() {
  const { loadPyodide } = await import(address(`${runtime}/pyodide.mjs`));
  const pyodide = await loadPyodide({ packages: wheels("always") });
  return { pyodide, answer: pyodide.pyimport("id3lit.page.requests").answer };
}

let python = start();
python.then(() => postMessage({ ready: true }), fail);
let opening;

onmessage = async ({ data: { id, request } }) => {
  const { pyodide, answer } = await python;
  try {
    if (request.do === "open") await (opening ??= pyodide.loadPackage(wheels("files")));
    postMessage({ id, reply: answer(JSON.stringify(request)) });
  } catch (error) {
    console.error(error);
    postMessage({ id, crash: String(error.message).trim().split("\n").at(-1) });
  }
};
