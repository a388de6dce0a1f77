// Turns a chapter's cells into editors, and has Python run them. id3lit/page/cells.py is the other half.
import { editor as editorFolder } from "./content.js";
import { keep, kept, watch } from "./keeping.js";
import { ask, say, start, stop } from "./python.js";

const lang = document.documentElement.lang.startsWith("zh") ? "zh" : "en";
const text = (key, values) => say(lang, key, values);
const make = (name, properties) => Object.assign(document.createElement(name), properties);
const status = make("span", { role: "status", textContent: text("editing_hint") });
const undoer = button("undo_reset", undoReset);
const cells = [];
const MOST_RESETS = 20;
let queue = Promise.resolve();
let following = false; // while the editors take up what is stored
let hint = "editing_hint";
let era = 0; // Stop and Reset begin a new one, and drop what was waiting

function button(key, action) {
  const made = make("button", { type: "button", className: "btn btn-sm", textContent: text(key) });
  made.addEventListener("click", action);
  return made;
}

function load(file) {
  const address = new URL(file, import.meta.url).href;
  const element = file.endsWith(".css") ? make("link", { rel: "stylesheet", href: address }) : make("script", { src: address, async: false });
  return new Promise((onload, onerror) => document.head.append(Object.assign(element, { onload, onerror })));
}

// Running

function show(cell, outputs) {
  const parts = outputs.map(({ kind, content }) => {
    const part = make("div", { className: `cell-output cell-output-${kind === "html" ? "display" : kind}` });
    // Unlike innerHTML, a fragment starts an explorer's script.
    if (kind === "html") part.append(document.createRange().createContextualFragment(content));
    else part.appendChild(make("pre")).append(make("code", { textContent: content }));
    return Object.assign(part, { tabIndex: 0 });
  });
  cell.outputs.replaceChildren(...parts);
  delete cell.outputs.dataset.stale;
  // A tree opens on its root, which is near the middle.
  for (const part of parts) part.querySelector("img")?.addEventListener("load", () => (part.scrollLeft = (part.scrollWidth - part.clientWidth) / 2));
  for (const panel of cell.outputs.querySelectorAll(".explorer")) {
    panel.askFrame = async (picks) => (await ask({ do: "frame", cell: cell.number, picks, lang }, () => {})).frame ?? text("run_again");
  }
}

// Every run starts afresh from the top, so that no result comes from code that has gone. A cell above whose output
// still holds keeps it, with whatever the reader has done there. One that fails does not stop those below.
async function runDown(last, everything, mine) {
  const some = cells.slice(0, last.number);
  for (const cell of some) {
    if (mine !== era) return;
    const [source, unseen] = [cell.editor.getValue(), !(everything || cell === last || cell.outputs.dataset.stale)];
    const reply = await ask({ do: "run", source, cell: cell.number, unseen, lang }, (said) => (status.textContent = said));
    if (mine !== era) return;
    if (reply.problem) return (status.textContent = reply.problem);
    if (!unseen) show(cell, reply.outputs);
    if (source !== cell.editor.getValue()) return edited(cell);
  }
  const failed = some.filter((cell) => cell.outputs.querySelector(".cell-output-error"));
  status.textContent = failed.length ? text("cell_failed", { cell: failed[0].number }) : text(hint);
  if (everything || failed.includes(last)) (everything ? failed[0] : last)?.outputs.scrollIntoView({ block: "nearest" });
}

function run(last, everything = false) {
  const mine = era;
  queue = queue.then(async () => {
    last.element.ariaBusy = true;
    await runDown(last, everything, mine);
    last.element.ariaBusy = false;
  });
}

function halt() {
  if (!cells.some((cell) => cell.element.ariaBusy === "true")) return;
  era += 1;
  stop();
  status.textContent = text("stopped");
}

// Editing

// An edit is kept beside the code that it replaces, so a later edition cannot put it in the wrong cell.
// It is [that code, the reader's code, how many cells above have the same code].
const isFor = (cell, [original, , twin = 0]) => original === cell.original && twin === cell.twin;
const editOf = (cell) => [cell.original, cell.editor.getValue(), cell.twin];
const isEdited = (cell) => cell.editor.getValue() !== cell.original;
const keptEdits = () => kept("edits") ?? [];

// Only this cell's edit is written, since another tab may have written the others.
function save(cell) {
  const edits = [...keptEdits().filter((edit) => !isFor(cell, edit)), ...(isEdited(cell) ? [editOf(cell)] : [])];
  hint = keep("edits", edits.length ? edits : null) ? "editing_hint" : "not_kept";
  status.textContent = text(hint);
}

function follow() {
  const edits = keptEdits();
  following = true;
  for (const cell of cells) {
    const source = edits.find((edit) => isFor(cell, edit))?.[1] ?? cell.original;
    if (source === cell.editor.getValue()) continue;
    cell.editor.setValue(source);
    cell.editor.clearHistory(); // or Undo would take back the whole of a saved answer
  }
  following = false;
  undoer.hidden = !kept("resets")?.length;
}

// An answer outlives a change to its exercise, which is known by its function. It gets the new cases if it can.
function carriedOver(edit, _, edits) {
  const [original, source] = edit;
  const name = original.match(/^def \w+\(/)?.[0];
  const cell = name && cells.find((one) => one.original.startsWith(name));
  if (!cell || edits.some((one) => isFor(cell, one))) return edit;
  const [[stub, ...before], [newStub, ...after]] = [original, cell.original].map((code) => code.split(/(?=\n\n\n)/));
  const cases = before.join("");
  const fits = cases && stub === newStub && source.includes(cases);
  return [cell.original, fits ? source.replace(cases, () => after.join("")) : source, cell.twin];
}

// What fits no cell is shown, to be copied.
function showLeftOver() {
  const left = keptEdits().filter((edit) => !cells.some((cell) => isFor(cell, edit)));
  if (!left.length) return;
  const fold = make("details", { className: "left-over" });
  fold.append(make("summary", { textContent: text("edits_left_over") }), ...left.map(([, source]) => make("pre", { textContent: source })));
  document.querySelector(".page-tools").after(fold);
}

function edited(cell) {
  for (const below of cells.slice(cell.number - 1)) below.outputs.dataset.stale = text("cell_stale");
  cell.resetter.hidden = !isEdited(cell);
  if (!following) save(cell);
}

function reset(some) {
  halt();
  const edits = some.filter(isEdited).map(editOf);
  if (edits.length) keep("resets", [...(kept("resets") ?? []), edits].slice(-MOST_RESETS));
  for (const cell of some.filter(isEdited)) cell.editor.setValue(cell.original);
  for (const cell of cells.some(isEdited) ? [] : cells) {
    cell.outputs.replaceChildren(...cell.stored);
    delete cell.outputs.dataset.stale;
  }
  follow();
  status.textContent = text("was_reset");
}

// Whatever was typed since in the same cells is put by in its turn.
function undoReset() {
  const resets = kept("resets") ?? [];
  const [edits, since] = [(resets.pop() ?? []).map(carriedOver), []];
  for (const cell of cells) {
    const source = edits.find((edit) => isFor(cell, edit))?.[1];
    if (source === undefined || source === cell.editor.getValue()) continue;
    if (isEdited(cell)) since.push(editOf(cell));
    cell.editor.setValue(source);
  }
  keep("resets", since.length ? [since, ...resets] : resets);
  follow();
  status.textContent = text("edits_back");
}

// The notebook's cells have directives, which the page leaves out. Outputs below an edit are no longer true.
async function download(link) {
  const notebook = await (await fetch(link.href)).json();
  const waiting = [...cells];
  let changed = false;
  for (const own of notebook.cells.filter((one) => one.cell_type === "code")) {
    const [, directives, code] = [own.source].flat().join("").match(/^((?:#\|.*\n?)*)([^]*)/);
    const at = waiting.findIndex((cell) => cell.original.trim() === code.trim());
    const [cell] = at < 0 ? [] : waiting.splice(at, 1);
    if (cell && isEdited(cell)) [own.source, changed] = [directives + cell.editor.getValue(), true];
    if (changed) Object.assign(own, { outputs: [], execution_count: null });
  }
  // The notebook may be of a later edition than this page.
  for (const cell of waiting.filter(isEdited)) {
    notebook.cells.push({ cell_type: "code", id: `edit-${cell.number}`, metadata: {}, source: cell.editor.getValue(), outputs: [], execution_count: null });
  }
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  make("a", { href, download: link.pathname.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function convert(element) {
  const [code, ...stored] = element.children;
  const cell = { element, stored, number: cells.length + 1, original: code.querySelector("code").textContent };
  const name = text("cell_named", { cell: cell.number });
  const [box, head, runner] = [make("div", { className: "editor" }), make("div", { className: "editor-head" }), button("run", () => run(cell))];
  runner.ariaLabel = `${text("run")} ${name}`;
  cell.twin = cells.filter((above) => above.original === cell.original).length;
  cell.resetter = button("reset", () => {
    reset([cell]);
    runner.focus();
  });
  Object.assign(cell.resetter, { hidden: true, ariaLabel: `${text("reset")} ${name}` });
  head.append(cell.resetter, make("span", { textContent: name }), runner);
  cell.outputs = make("div", { className: "outputs" });
  cell.outputs.append(...stored);
  element.replaceChildren(box, cell.outputs);
  cell.editor = CodeMirror(box, {
    value: cell.original,
    mode: "python",
    indentUnit: 4,
    lineNumbers: true,
    lineWrapping: true,
    viewportMargin: Infinity,
    screenReaderLabel: name,
    extraKeys: {
      "Shift-Enter": () => run(cell),
      Tab: (editor) => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      Esc: () => runner.focus(),
    },
  });
  box.append(head);
  cell.editor.on("change", () => edited(cell));
  cells.push(cell);
}

export async function begin() {
  if (cells.length) return;
  await Promise.all([`${editorFolder}/codemirror.css`, "editing.css", `${editorFolder}/codemirror.js`, `${editorFolder}/python.js`].map(load));
  if (cells.length) return;
  document.querySelectorAll("main .cell:has(code.sourceCode)").forEach(convert);
  if (kept("edits")) keep("edits", keptEdits().map(carriedOver));
  follow();
  showLeftOver();
  for (const name of ["edits", "resets"]) watch(name, follow);
  const bar = make("div", { className: "editing-bar" });
  bar.append(button("run_all", () => run(cells.at(-1), true)), button("stop", halt), button("reset_all", () => reset(cells)), undoer, status);
  document.querySelector("main").append(bar);
  document.querySelector(".page-tools a[download]").addEventListener("click", (event) => {
    if (!cells.some(isEdited)) return;
    event.preventDefault();
    download(event.currentTarget).catch(() => (status.textContent = text("download_failed")));
  });
  start();
}
