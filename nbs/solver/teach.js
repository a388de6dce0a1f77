// Moves a teacher's recipe and files to Python, and its files and report back. Nothing here knows what a tree is.
import { $, all, filledIn, freshSeed, noticeOf, offerFile, offerLink, on, request, setValues, speak, text, write } from "./common.js";
import { keep, kept } from "./keeping.js";
import { fromBase64, linkTo, toBase64 } from "./link.js";
import { stop } from "./python.js";

const LARGEST = 50e6; // bytes: far more than a whole class's zip
let { settings = { size: ["30"], seed: ["1"] }, lang } = kept("teaching") ?? {};
const pile = new Map(); // the files that were handed in, by their names
let downloads = {};
let round = 0; // a reply to an earlier round is dropped

const trouble = (reply) => (reply.problem ? noticeOf(reply.problem) : (reply.refused ?? ""));

function save() {
  const shown = all("[name]", $("recipe")).map((field) => field.name);
  settings = { ...Object.fromEntries(Object.entries(settings).filter(([name]) => !shown.includes(name))), ...filledIn($("recipe")) };
  keep("teaching", { settings, lang: $("lang").value });
  $("sharing").hidden = true;
}

// Ask about the recipe. The reply is given only if all is well.
async function about(job, more = {}) {
  const reply = await request({ do: job, teacher: true, settings, ...more });
  if (reply.menus && write($("menus"), reply.menus)) setValues($("menus"), settings);
  write($("set-notices"), trouble(reply));
  if (!trouble(reply)) return reply;
  $("set-notices").scrollIntoView({ block: "nearest" });
}

async function makeSet() {
  const reply = await about("set", { needs: ["workbooks"] });
  if (reply) offerFile("homework.zip", fromBase64(reply.zip));
}

// A link with no number gives each student a fresh exercise. It has no theme, which would unlock the set's own sheets.
async function share() {
  const { size, seed, theme, ...recipe } = settings;
  const shared = $("same").checked ? { ...recipe, seed: freshSeed(Number(seed?.[0] ?? 1)) } : recipe;
  if (!(await about("practise", { settings: shared, answers: {} }))) return;
  await offerLink(await linkTo({ settings: shared, lang: $("lang").value }, "practise.html"));
}

async function mark() {
  const mine = ++round;
  const notices = [...pile].map(([name, contents]) => (contents === undefined ? noticeOf(text("not_marked", { name })) : "")).join("");
  const reply = pile.size ? await request({ do: "mark", needs: ["workbooks", "files"], settings, files: Object.fromEntries(pile) }) : {};
  if (mine !== round) return;
  $("forget").hidden = !pile.size;
  write($("notices"), notices + trouble(reply));
  write($("report"), reply.regions?.report ?? "");
  downloads = reply.downloads ?? {};
  $("downloads").hidden = !reply.downloads;
}

// A late file joins the pile. One that is there already is not added again.
async function take(files) {
  for (const file of [...files]) {
    const bytes = file.size > LARGEST ? undefined : await file.arrayBuffer().catch(() => {});
    const contents = bytes && toBase64(new Uint8Array(bytes));
    let name = file.name;
    for (let n = 2; pile.has(name) && pile.get(name) !== contents; n += 1) name = `(${n}) ${file.name}`;
    pile.set(name, contents);
  }
  $("files").value = "";
  return mark();
}

on($("recipe"), "input", save);
on($("recipe"), "submit", makeSet);
on($("field-theme"), "change", mark);
on($("same"), "change", () => ($("sharing").hidden = true));
on($("copy-link"), "click", share);
on($("open"), "click", () => $("files").click());
on($("forget"), "click", () => {
  pile.clear();
  mark();
});
on($("files"), "change", () => take($("files").files));
on($("outcome"), "dragover", (event) => event.preventDefault());
on($("outcome"), "drop", (event) => {
  event.preventDefault();
  take(event.dataTransfer.files);
});
on($("downloads"), "click", ({ target: { value } }) => value && offerFile(value, fromBase64(downloads[value])));
on($("lang"), "change", () => {
  speak($("lang").value);
  save();
  about("menus");
  mark();
});
on($("stop"), "click", () => stop());

speak(lang);
setValues($("recipe"), settings);
$("no-script").remove();
about("menus");
