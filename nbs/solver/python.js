// Starts Python when it is first needed, and passes requests to it. A reply with `problem` says why there is no answer.
import { captions, files, limits } from "./content.js";

const total = Object.values(files).reduce((sum, { size, use }) => sum + (["runtime", "always"].includes(use) ? size : 0), 0);
const pending = new Map();
let worker, ready, received;
let lastId = 0;

const failure = (lang, why, values) => ({ problem: say(lang, why, values), why, values });

export function say(lang, key, values = {}) {
  return captions[lang][key].replace(/\{(\w+)\}/g, (_, name) => values[name] ?? limits[name].toLocaleString("en"));
}

function report() {
  const loading = !ready && received < total;
  const key = ready ? "working" : loading ? "loading" : "starting";
  for (const { lang, onProgress } of pending.values()) {
    onProgress(say(lang, key, { size: Math.round(total / 1e6) }), loading ? received / total : undefined);
  }
}

// Whatever ends the worker, the next request starts a new one.
export function stop(why = "stopped", values = {}) {
  worker?.terminate();
  worker = undefined;
  for (const { lang, resolve } of pending.values()) resolve(failure(lang, why, values));
  pending.clear();
}

export function start() {
  if (worker) return;
  [ready, received] = [false, 0];
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    stop("load_failed");
  };
  worker.onmessage = ({ data }) => {
    if (data.failed) return stop("load_failed");
    if (data.fatal) return stop("crashed", { reason: data.crash });
    ready ||= data.ready;
    received += data.received ?? 0;
    const { lang, resolve } = pending.get(data.id) ?? {};
    resolve?.(data.reply ? JSON.parse(data.reply) : failure(lang, "crashed", { reason: data.crash }));
    pending.delete(data.id);
    report();
  };
}

export function ask(request, onProgress) {
  return new Promise((resolve) => {
    pending.set(++lastId, { lang: request.lang, onProgress, resolve });
    try {
      start();
      worker.postMessage({ id: lastId, request });
      report();
    } catch {
      stop("load_failed");
    }
  });
}
