// Turns a chapter's cells into editors, and has Python run them. id3lit/page/cells.py is the other half.
import { editor as editorFolder } from "./content.js";
import { keep, kept } from "./keeping.js";
import { ask, say, start, stop } from "./python.js";

const lang = document.documentElement.lang.startsWith("zh") ? "zh" : "en";
const text = (key, values) => say(lang, key, values);
const make = (name, properties) => Object.assign(document.createElement(name), properties);
const status = make("span", { role: "status", textContent: text("editing_hint") });
const cells = [];
let queue = Promise.resolve();
let era = 0; // Stop and Reset begin a new one, and drop what was waiting
let afresh = true;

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

function startOver() {
  era += 1;
  afresh = true;
  for (const cell of cells) cell.ran = cell.live = false;
}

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
  cell.live = true;
  for (const panel of cell.outputs.querySelectorAll(".explorer")) {
    panel.askFrame = async (picks) =>
      (cell.live && (await ask({ do: "frame", cell: cell.number, picks, lang }, () => {})).frame) || text("run_again");
  }
}

async function runOne(cell) {
  const [source, mine] = [cell.editor.getValue(), era];
  cell.element.ariaBusy = true;
  const reply = await ask({ do: "run", source, cell: cell.number, afresh, lang }, (said) => (status.textContent = said));
  cell.element.ariaBusy = false;
  if (mine !== era) return false;
  if (reply.problem) {
    startOver();
    status.textContent = reply.problem;
    return false;
  }
  afresh = false;
  show(cell, reply.outputs);
  const failed = reply.outputs.at(-1)?.kind === "error";
  cell.ran = !failed && source === cell.editor.getValue();
  status.textContent = failed ? text("cell_failed", { cell: cell.number }) : text("editing_hint");
  if (failed) cell.outputs.scrollIntoView({ block: "nearest" });
  return !failed;
}

// Runs a cell, after any above it that have not run.
function run(last) {
  const mine = era;
  queue = queue.then(async () => {
    for (const cell of cells.slice(0, last.number)) {
      if (mine !== era || ((cell === last || !cell.ran) && !(await runOne(cell)))) return;
    }
  });
}

function halt() {
  if (!cells.some((cell) => cell.element.ariaBusy === "true")) return;
  startOver();
  stop();
  status.textContent = text("stopped");
}

// Editing

// An edit is kept beside the code that it replaces, so a later edition cannot put it in the wrong cell.
function save() {
  const edits = cells.filter((cell) => cell.editor.getValue() !== cell.original);
  keep("edits", edits.length ? edits.map((cell) => [cell.original, cell.editor.getValue()]) : null);
}

function edited(cell) {
  for (const later of cells.slice(cell.number - 1)) {
    later.ran = false;
    later.outputs.dataset.stale = text("cell_stale");
  }
  save();
}

function reset() {
  halt();
  for (const cell of cells) if (cell.editor.getValue() !== cell.original) cell.editor.setValue(cell.original);
  for (const cell of cells) {
    cell.outputs.replaceChildren(...cell.stored);
    delete cell.outputs.dataset.stale;
  }
  startOver();
  status.textContent = text("was_reset");
}

function convert(element, edits) {
  const [code, ...stored] = element.children;
  const cell = { element, stored, number: cells.length + 1, original: code.querySelector("code").textContent };
  const name = text("cell_named", { cell: cell.number });
  const [box, head, runner] = [make("div", { className: "editor" }), make("div", { className: "editor-head" }), button("run", () => run(cell))];
  runner.ariaLabel = `${text("run")} ${name}`;
  head.append(make("span", { textContent: name }), runner);
  cell.outputs = make("div", { className: "outputs" });
  cell.outputs.append(...stored);
  element.replaceChildren(box, cell.outputs);
  cell.editor = CodeMirror(box, {
    value: edits.get(cell.original) ?? cell.original,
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
  if (cells.length) return cells[0].editor.focus();
  await Promise.all([`${editorFolder}/codemirror.css`, "editing.css", `${editorFolder}/codemirror.js`, `${editorFolder}/python.js`].map(load));
  if (cells.length) return;
  const edits = new Map(kept("edits") ?? []);
  for (const element of document.querySelectorAll("main .cell:has(code.sourceCode)")) convert(element, edits);
  const first = cells.find((cell) => edits.has(cell.original));
  if (first) edited(first);
  const bar = make("div", { className: "editing-bar" });
  const runAll = () => {
    for (const cell of cells) cell.ran = false;
    run(cells.at(-1));
  };
  bar.append(button("run_all", runAll), button("stop", halt), button("reset", reset), status);
  document.querySelector("main").append(bar);
  start();
}
