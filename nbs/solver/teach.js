// Moves a teacher's recipe and files to Python, and its files and report back. Nothing here knows what a tree is.
import { $, all, filledIn, noticeOf, offerFile, offerLink, on, request, setValues, speak, text, write } from "./common.js";
import { keep, kept } from "./keeping.js";
import { fromBase64, linkTo, toBase64 } from "./link.js";
import { stop } from "./python.js";

const LARGEST = 2e6; // bytes: far more than any sheet or form
let { settings = { size: ["30"], seed: ["1"] }, lang } = kept("teaching") ?? {};
let chosen = []; // the files that were handed in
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

// A link with no number gives each student a fresh exercise.
async function share() {
  const { size, seed, ...recipe } = settings;
  if (!(await about("practise", { answers: {} }))) return;
  const shared = $("same").checked ? { ...recipe, seed: seed ?? ["1"] } : recipe;
  await offerLink(await linkTo({ settings: shared, lang: $("lang").value }, "practise.html"));
}

async function mark() {
  if (!chosen.length) return;
  const mine = ++round;
  const files = new Map();
  let notices = "";
  for (const file of chosen) {
    const bytes = file.size > LARGEST ? undefined : await file.arrayBuffer().catch(() => {});
    let name = file.name;
    for (let n = 2; files.has(name); n += 1) name = `(${n}) ${file.name}`;
    if (bytes) files.set(name, toBase64(new Uint8Array(bytes)));
    else notices += noticeOf(text("not_marked", { name }));
  }
  const reply = await request({ do: "mark", needs: ["workbooks", "files"], settings, files: Object.fromEntries(files) });
  if (mine !== round) return;
  write($("notices"), notices + trouble(reply));
  write($("report"), reply.regions?.report ?? "");
  downloads = reply.downloads ?? {};
  $("downloads").hidden = !reply.downloads;
}

function take(files) {
  if (files.length) chosen = [...files];
  $("files").value = "";
  return mark();
}

on($("recipe"), "input", save);
on($("recipe"), "submit", makeSet);
on($("field-theme"), "change", mark);
on($("same"), "change", () => ($("sharing").hidden = true));
on($("copy-link"), "click", share);
on($("open"), "click", () => $("files").click());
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
