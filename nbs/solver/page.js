// Moves strings between the forms, Python and the page's regions. Nothing here knows what a tree is.
import { $, all, isAsking, offerFile, offerLink, on, pngOf, request, showCaptions, text, valuesOf } from "./common.js";
import { captions, examples, limits } from "./content.js";
import { keep, kept, watch } from "./keeping.js";
import { fromBase64, fromLink, linkTo, toBase64 } from "./link.js";
import { stop } from "./python.js";
import { renamed, renamings } from "./renaming.js";
import { newId, shelf, shelve } from "./shelf.js";

const VIEWS = { solution: ["solution"], report: ["which", "segments"], steps: ["steps"], predict: ["row", "prediction"], check: ["figures"], build: ["build"] };
// What the reader has put in each form, by the form's id and then the field's name. It outlives the fields.
const noForms = () => ({ settings: {}, interest: {}, "new-row": {}, answers: {} });
const typed = noForms();
const shownHtml = new Map();
let solved; // the table, settings and language of the answer on show
let tab = "solution";
let file;
let round = 0; // a reply to an earlier round is dropped
let header, firstRow; // the first two lines of the table that the settings are for
let picks = []; // those of the tree that is built by hand
let borrowed = false; // whether the table is just as a file or a link gave it
let shelfKept = true; // whether the browser had room for the shelf
let id = newId(); // of the table in the box, however it is edited
let lastSaved; // the table as this tab last stored it, or found it

function translate() {
  showCaptions();
  $("table").placeholder = text("box_sample");
}

// The reader's work

const work = () => ({ id, table: $("table").value, typed, header, firstRow, picks, borrowed });
const sameWork = (one, other) => JSON.stringify([one.table, one.typed]) === JSON.stringify([other.table, other.typed]);
const linesOf = (table) => table.replace(/^sheet=.*/, "").trimStart().split("\n");
const opening = (table) => [...linesOf(table).slice(0, 2), ""].map((line) => line.trim());
const titleOf = (table) => opening(table)[0].slice(0, 40);

// Nothing goes without a word.
function setAside(one) {
  const { gone, isKept } = shelve(one);
  shelfKept = isKept;
  if (gone.length) tell("no_room", "passing", "warning", { names: gone.map(({ table }) => `“${titleOf(table)}”`).join(", ") });
}

// What another tab stored is not written over until it is on the shelf.
function save() {
  const stored = kept("solver");
  if (stored && stored.table !== $("table").value && stored.table !== lastSaved) {
    setAside(stored);
    if (stored.id === id) id = newId();
  }
  const now = { ...work(), lang: $("lang").value, tab };
  lastSaved = now.table;
  keep("solver", now, "sessionStorage");
  $("not-kept").hidden = keep("solver", now) && shelfKept;
  showShelf();
}

function showShelf() {
  const tables = shelf().filter((one) => !sameWork(one, work()));
  const options = tables.map((one) => {
    const time = new Date(one.time).toLocaleString($("lang").value, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });
    return Object.assign(new Option(`${titleOf(one.table)} · ${time}`), { work: one });
  });
  $("bring-back").replaceChildren($("bring-back").options[0], ...options);
  $("bring-back").selectedIndex = 0;
  $("bring-back").hidden = !tables.length;
}

function setForms(table, forms = {}) {
  Object.assign(typed, noForms(), forms);
  for (const region of ["which", "row", "figures"]) put(region, "");
  [header, firstRow] = opening(table);
}

// Settings follow a column to its new name. Those of another table are dropped, and the reader is told.
function fitSettings(table) {
  const [first, second] = opening(table);
  if (first === header) return void (firstRow = second);
  const names = header && renamings(header, first, second === firstRow);
  if (names) return setForms(table, Object.fromEntries(Object.entries(typed).map(([id, form]) => [id, renamed(form, names)])));
  if (Object.values(typed.settings).flat().length) tell("new_table", "passing", "warning");
  setForms(table);
}

function resume(saved) {
  $("table").value = saved.table;
  setForms(saved.table, saved.typed);
  ({ id = newId(), header, firstRow, picks, borrowed } = saved);
  solved = undefined;
}

// Forms and regions

function fill(form) {
  for (const field of all("[name]", form)) {
    const values = typed[form.id][field.name] ?? [];
    if (!field.options) field.value = values.join(", ");
    else {
      const options = [...field.options];
      (options.find((one) => one.value === values[0]) ?? options.find((one) => one.defaultSelected) ?? options[0]).selected = true;
    }
  }
}

// Python has escaped the reader's text. The region keeps its open folds, its values and the keyboard.
function put(id, html) {
  const region = $(id);
  if (shownHtml.get(id) === html) return;
  shownHtml.set(id, html);
  const active = region.contains(document.activeElement) && document.activeElement;
  const open = all("details[id][open]", region).map((fold) => fold.id);
  region.replaceChildren(document.createRange().createContextualFragment(html)); // unlike innerHTML, this starts explorers
  for (const fold of all("details", region)) fold.open = open.includes(fold.id);
  if (region.closest("form")?.id in typed) fill(region.closest("form"));
  const same = (one) => (active.name ? one.name === active.name : one.isEqualNode(active));
  if (active) (all("[name], summary", region).find(same) ?? $("outcome")).focus({ preventScroll: true });
}

// A notice of our own keeps its key, so that it follows the language.
function tell(say, region = "notices", kind = "error", values = {}) {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text(say, values) });
  Object.assign(notice.dataset, values, { say });
  if (kind === "error") notice.setAttribute("role", "alert");
  put(region, notice.outerHTML);
}

const complain = ({ why, values }, region) => tell(why, region, "error", values);

// What was said of the reader's last move is no longer true after their next.
function moveOn() {
  put("passing", "");
  if (!file && $("file-notices").querySelector(".error")) put("file-notices", "");
}

function showAnswer(shown) {
  $("answer").hidden = !shown;
  $("waiting").hidden = $("sharing").hidden = $("edited").hidden = true;
}

function refuse(why) {
  round += 1;
  solved = undefined;
  showAnswer(false);
  for (const region of ["columns", "options", "notices"]) put(region, "");
  tell(why);
  goToOutcome();
}

// A file or a link that cannot be opened changes nothing, so the answer on show stays.
function turnAway(why, values) {
  forgetFile();
  tell(why, "file-notices", "error", values);
  goToOutcome();
}

// On a narrow screen the answer lies below the settings.
function goToOutcome() {
  const { top } = $("outcome").getBoundingClientRect();
  $("outcome").focus({ preventScroll: true });
  if (top < 0 || top > innerHeight / 2) $("outcome").scrollIntoView({ block: "start" });
}

// Asking Python

async function show(region, more = {}) {
  if (!solved) return;
  const mine = round;
  const reply = await request({ do: "view", ...solved, region, row: valuesOf($("new-row")), answers: valuesOf($("answers")), interest: typed.interest, ...more });
  if (mine !== round) return;
  if (reply.problem) complain(reply, region);
  else put(region, reply.regions[region]);
  if (region === "build") $("build").querySelector(".by-hand")?.dispatchEvent(new CustomEvent("resume", { detail: picks }));
}

async function openTab(name) {
  tab = $(`tab-${name}`).hidden ? "solution" : name;
  for (const button of all("[role=tab]")) {
    button.setAttribute("aria-selected", button.value === tab);
    button.tabIndex = button.value === tab ? 0 : -1;
    $(`view-${button.value}`).hidden = button.value !== tab;
  }
  $("summary").hidden = tab === "report"; // its figures are those of another tree
  if (solved) save();
  // The browser's own Print does not wait, so the solution is written whichever tab is open.
  for (const region of [...VIEWS[tab], "solution"]) if (!$(region).dataset.fresh) await refresh(region);
}

async function refresh(region) {
  const mine = round;
  await show(region);
  if (mine === round && solved && !$(region).querySelector(".error")) $(region).dataset.fresh = "yes";
}

function refusal(table) {
  if (!table.trim()) return "no_table";
  if (new Blob([table]).size > limits.size * 1e6) return "too_large";
  if (linesOf(table).filter((line) => line.trim()).length > limits.rows + 1) return "too_long";
}

async function solve({ jump = false } = {}) {
  if (jump && $("file-notices").querySelector(".error")) forgetFile();
  if (!refusal($("table").value)) fitSettings($("table").value);
  const problem = { table: $("table").value, settings: structuredClone(typed.settings), lang: $("lang").value };
  if (refusal(problem.table)) return refuse(refusal(problem.table));
  if (solved && JSON.stringify([solved.table, solved.settings]) !== JSON.stringify([problem.table, problem.settings])) picks = [];
  save();
  const mine = ++round;
  const reply = await request({ do: "solve", ...problem });
  if (mine !== round) return;
  round += 1;
  solved = reply.solved ? problem : undefined;
  if (!solved) picks = [];
  for (const region of [...Object.values(VIEWS).flat(), "feedback"]) {
    delete $(region).dataset.fresh;
    if (!$(region).closest("form")) put(region, "");
  }
  showAnswer(solved);
  if (solved) $("tab-report").hidden = !reply.large;
  if (reply.problem) complain(reply);
  for (const [region, html] of Object.entries(reply.regions ?? {})) put(region, html);
  fill($("settings"));
  if (jump && solved) $("table").scrollTo(0, 0);
  if (jump || !solved) goToOutcome();
  await openTab(tab);
}

// Ways in

function begin(table, forms) {
  setAside(work());
  $("table").value = table;
  setForms(table, forms);
  [id, picks, borrowed] = [newId(), [], true];
  return solve({ jump: true });
}

function forgetFile() {
  file = undefined;
  $("file-settings").hidden = $("sheets").hidden = true;
  $("field-sheet").replaceChildren();
  put("file-notices", "");
}

function openExample(name) {
  forgetFile();
  $("example").value = name;
  return begin(examples[name].table);
}

// Python's reply, unless the reader has gone on to another table.
async function readFile() {
  const [mine, workbook] = [file, file.name.toLowerCase().match(/\.(xls[xmb]?|ods)$/)?.[0]];
  const how = { workbook, sheet: $("field-sheet").value, encoding: $("field-encoding").value };
  const bytes = toBase64(new Uint8Array(await file.arrayBuffer()));
  const reply = await request({ do: "open", needs: [workbook ? "workbooks" : "files"], bytes, ...how });
  if (mine !== file) return {};
  $("file-settings").hidden = Boolean(workbook);
  if (reply.notices !== undefined && !reply.sheets) put("file-notices", reply.notices);
  return reply;
}

async function openFile() {
  if (file.size > limits.size * 1e6) return turnAway("too_large");
  if (/\.(numbers|et)$/i.test(file.name)) return turnAway("spreadsheet");
  const reply = await readFile();
  if (reply.problem) return turnAway(reply.why, reply.values);
  if (reply.sheets) {
    $("field-sheet").replaceChildren(new Option("–", ""), ...reply.sheets.map((name) => new Option(name, name)));
    $("sheets").hidden = false;
    tell("pick_sheet", "file-notices", "warning");
    return $("field-sheet").focus();
  }
  if (reply.text === undefined) return reply.notices && goToOutcome();
  if (refusal(reply.text)) return turnAway(refusal(reply.text));
  $("example").value = "";
  await begin(reply.text);
}

async function openLink() {
  const shared = await fromLink().catch(() => null);
  // Or a reload would put the link back over the reader's edits, or complain of it again.
  if (shared !== undefined) history.replaceState(null, "", location.pathname);
  if (shared === null) turnAway("bad_link");
  if (!shared) return !solved && $("table").value.trim() && solve();
  forgetFile();
  if (Object.hasOwn(captions, shared.lang)) $("lang").value = shared.lang;
  if (Object.hasOwn(VIEWS, shared.tab)) tab = shared.tab;
  translate();
  return begin(shared.table, { settings: shared.settings, interest: shared.interest });
}

// A notice's button sets a field, or else leads to it.
function remedy({ field: name, values }) {
  if (Object.hasOwn(VIEWS, name)) return openTab(name).then(() => $("tabs").scrollIntoView({ block: "start" }));
  const field = $(`field-${name}`) ?? $("columns").querySelector("li select");
  if (values) {
    typed.settings[name] = JSON.parse(values);
    return solve({ jump: true });
  }
  field?.closest("details")?.setAttribute("open", "");
  field?.scrollIntoView({ block: "center" });
  field?.focus({ preventScroll: true });
}

// Ways out

async function share() {
  const settings = Object.fromEntries(Object.entries(solved.settings).filter(([, values]) => values.length));
  await offerLink(await linkTo({ ...solved, settings, interest: typed.interest, tab }));
}

async function download(name) {
  const needs = name.endsWith(".xlsx") ? ["workbooks"] : [];
  const ask = (name, more) => request({ do: "download", ...solved, name, interest: typed.interest, ...more });
  const picture = name === "report.xlsx" && (await ask("segments.svg")).text;
  const png = picture ? toBase64(new Uint8Array(await (await pngOf(picture)).arrayBuffer())) : "";
  const reply = await ask(name.replace(".png", ".svg"), { needs, png });
  if (reply.problem) return complain(reply, "passing");
  if (reply.regions) return put("passing", reply.regions.solution);
  if (name.endsWith(".png")) return offerFile(name, await pngOf(reply.text));
  offerFile(name, reply.text ?? fromBase64(reply.bytes));
}

async function printSolution() {
  await openTab("solution");
  await show("solution", { whole: true });
  if ($("solution").querySelector(".id3lit")) print();
}

// Events

for (const form of Object.keys(typed).map($)) {
  on(form, "input", ({ target: { name } }) => {
    typed[form.id][name] = valuesOf(form)[name] ?? [];
    if (form.id === "answers") put("feedback", "");
    save();
  });
}
on($("entry"), "submit", () => solve({ jump: true }));
on($("table"), "keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && solve({ jump: true }));
// When most of a table goes at once, as when another is pasted over it, it is set aside.
on($("table"), "beforeinput", ({ target: { value, selectionStart, selectionEnd } }) => {
  if (selectionEnd - selectionStart <= value.length / 2 || !value.trim().includes("\n")) return;
  setAside(work());
  id = newId();
});
for (const type of ["beforeinput", "change", "submit"]) {
  $("solver").addEventListener(type, ({ target }) => target.id === "lang" || moveOn(), { capture: true });
}
on($("table"), "input", () => {
  if (!solved && $("notices").querySelector("[data-say]")) put("notices", "");
  forgetFile();
  $("example").value = "";
  $("edited").hidden = $("table").value === solved?.table;
  [picks, borrowed] = [[], false];
  save();
});
on($("settings"), "change", () => solve());
on($("settings"), "submit", () => {});
on($("lang"), "change", () => {
  translate();
  save();
  if (solved || isAsking() || $("options").firstChild) solve();
  if (file && $("file-notices").querySelector(":not([data-say])")) readFile();
});
on($("example"), "change", () => $("example").value && openExample($("example").value));
on($("show-example"), "click", () => openExample(text("first_example")));
on($("bring-back"), "change", () => {
  const mine = $("bring-back").selectedOptions[0].work;
  if (!mine) return;
  setAside(work());
  forgetFile();
  $("example").value = "";
  resume(mine);
  solve({ jump: true });
});
on($("build"), "picked", ({ detail }) => {
  picks = detail;
  save();
});
on($("open"), "click", () => $("file").click());
on($("file"), "change", () => {
  forgetFile();
  [file] = $("file").files;
  $("file").value = $("field-encoding").value = "";
  if (file) openFile();
});
on($("field-encoding"), "change", openFile);
on($("field-sheet"), "change", openFile);
on($("interest"), "change", () => show("segments"));
on($("stop"), "click", () => stop());
on($("new-row"), "change", () => show("prediction"));
on($("new-row"), "submit", () => show("prediction"));
on($("answers"), "change", ({ target }) => target.name === "at" && show("figures"));
on($("answers"), "submit", async () => {
  await show("feedback");
  $("feedback").scrollIntoView({ block: "nearest" });
});
on($("to-settings"), "click", () => {
  $("settings").scrollIntoView({ block: "start" });
  $("settings").focus({ preventScroll: true });
});
on($("copy-link"), "click", share);
on($("print"), "click", printSolution);
on($("solver"), "click", ({ target }) => {
  if (target.matches(".remedy")) remedy(target.dataset);
  if (target.matches("[role=tab]")) openTab(target.value);
  if (target.matches("[data-file]")) download(target.dataset.file);
  if (target.matches("#whole")) show("solution", { whole: true });
});
on($("tabs"), "keydown", (event) => {
  const names = all("[role=tab]:not([hidden])").map((button) => button.value);
  const place = { ArrowLeft: names.indexOf(tab) - 1, ArrowRight: names.indexOf(tab) + 1, Home: 0, End: -1 }[event.key];
  if (place === undefined) return;
  event.preventDefault();
  openTab(names.at(place % names.length));
  $(`tab-${tab}`).focus();
});
on(window, "beforeprint", () => all("#solution details").forEach((fold) => (fold.open = true)));
on(window, "hashchange", openLink);
watch("tables", showShelf);

for (const [name, { credit }] of Object.entries(examples)) {
  $("example").append(Object.assign(new Option("", name), { title: credit }));
  $("example").lastChild.dataset.say = `example_${name}`;
}
const saved = kept("solver", "sessionStorage") ?? kept("solver");
const wanted = [new URLSearchParams(location.search).get("lang"), saved?.lang, navigator.language.slice(0, 2), "en"];
$("lang").value = wanted.find((lang) => Object.hasOwn(captions, lang));
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
if (saved) {
  [tab, lastSaved] = [saved.tab, saved.table];
  resume(saved);
}
translate();
showShelf();
$("no-script").remove();
openLink();
