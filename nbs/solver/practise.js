// Sends the student's answers to Python, and shows the parts that come back. Nothing here knows what a tree is.
import { $, all, filledIn, freshSeed, noticeOf, offerLink, on, request, setValues, speak, text, write } from "./common.js";
import { keep, kept } from "./keeping.js";
import { fromLink, linkTo } from "./link.js";
import { stop } from "./python.js";

let settings; // the recipe of the exercise on show, or of the one that is on its way
let answers;
let round = 0; // a reply to an earlier round is dropped
let released; // a remark must not move a button from under a click

// Each exercise keeps its own answers, so a new one, a link or a second tab loses nothing.
const shelf = () => `answers ${JSON.stringify(Object.entries(settings).sort())}`;
const lastOfKind = ({ seed, ...kind }) => `last ${JSON.stringify(Object.entries(kind).sort())}`;

function showParts(parts) {
  const work = $("work");
  while (work.children.length > parts.length) work.lastChild.remove();
  parts.forEach((html, n) => {
    const part = work.children[n] ?? work.appendChild(document.createElement("div"));
    if (write(part, html)) setValues(part, answers);
  });
  // Only the last choice is open. Those before it are right, or it would not have been asked.
  const open = work.querySelector(".fresh") ? undefined : all("button[name]", work).at(-1).name;
  for (const button of all("button[name]", work)) {
    button.setAttribute("aria-pressed", answers[button.name]?.[0] === button.value);
    button.setAttribute("aria-disabled", button.name !== open);
  }
}

async function update(notices = "") {
  const mine = ++round;
  $("work").setAttribute("aria-busy", true);
  const reply = await request({ do: "practise", settings, answers });
  await released;
  if (mine !== round) return;
  $("work").removeAttribute("aria-busy");
  write($("notices"), notices + (reply.problem ? noticeOf(reply.problem) : (reply.refused ?? "")));
  $("again").hidden = !reply.problem;
  if (reply.menus && write($("menus"), reply.menus)) setValues($("recipe"), settings);
  if (reply.refused) $("choices").open = true;
  if (!reply.parts) return $("notices").scrollIntoView({ block: "nearest" });
  for (const [region, html] of Object.entries(reply.regions)) write($(region), html);
  showParts(reply.parts);
}

// The address always holds the exercise, so a reload or a bookmark comes back to it, and Back to the one before.
async function begin(recipe, { another = false, notices = "" } = {}) {
  settings = { ...recipe, seed: recipe.seed ?? kept(lastOfKind(recipe)) ?? freshSeed() };
  keep(lastOfKind(recipe), settings.seed); // so that a link with no number comes back to the same exercise
  answers = kept(shelf()) ?? {};
  keep("practice", { settings, lang: $("lang").value });
  setValues($("recipe"), settings);
  $("work").replaceChildren();
  for (const region of ["sheet", "tree"]) write($(region), "");
  write($("notices"), notices);
  $("sharing").hidden = true;
  round += 1;
  history[another ? "pushState" : "replaceState"](null, "", await linkTo({ settings, lang: $("lang").value }));
  await update(notices);
}

async function open() {
  const saved = kept("practice");
  const shared = await fromLink().catch(() => null);
  speak(shared?.lang, saved?.lang);
  $("no-script")?.remove();
  await begin((shared ?? saved)?.settings ?? {}, { notices: shared === null ? noticeOf(text("bad_link")) : "" });
}

function answer({ name, value }) {
  answers[name] = [value];
  $("not-kept").hidden = keep(shelf(), { ...kept(shelf()), [name]: [value] }) !== false;
}

on($("work"), "input", ({ target }) => answer(target));
on($("work"), "change", () => update());
on($("work"), "submit", () => {});
on($("work"), "keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const controls = all("[name]", $("work"));
  (controls[controls.indexOf(event.target) + 1] ?? $("outcome")).focus({ preventScroll: true });
});
on($("work"), "pointerdown", () => {
  released = new Promise((done) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => setTimeout(done), { once: true });
  });
});
on($("solver"), "click", async ({ target }) => {
  if (target.matches(".fresh")) {
    scrollTo(0, 0);
    return begin({ ...settings, seed: freshSeed() }, { another: true });
  }
  if (!target.matches("#work [aria-disabled=false]")) return;
  answer(target);
  await update();
  target.closest("#work > div")?.scrollIntoView({ block: "start" });
});
on($("recipe"), "change", () => {
  const recipe = filledIn($("recipe"));
  begin($("menus").firstChild ? recipe : { ...settings, seed: recipe.seed }, { another: true }); // the menus come with Python
});
on($("recipe"), "submit", () => {});
on($("lang"), "change", () => {
  speak($("lang").value);
  begin(settings);
});
on($("copy-link"), "click", () => offerLink(location.href));
on($("again"), "click", () => update());
on($("stop"), "click", () => stop());
on(window, "hashchange", open);
open();
