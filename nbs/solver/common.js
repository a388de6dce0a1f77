// What the pages that run Python share: their language, forms and regions, and the ways in and out.
import { captions, menus } from "./content.js";
import { ask, say } from "./python.js";

export const $ = (id) => document.getElementById(id);
export const all = (selector, within = $("solver")) => [...within.querySelectorAll(selector)];
export const text = (key, values) => say($("lang").value, key, values);

export function on(target, type, action) {
  target.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    action(event);
  });
}

// The first of these that we speak, after the address's own and before the browser's.
export function speak(...languages) {
  const wanted = [new URLSearchParams(location.search).get("lang"), ...languages, navigator.language.slice(0, 2), "en"];
  $("lang").value = wanted.find((lang) => Object.hasOwn(captions, lang));
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  showCaptions();
}

// One page serves both editions, so its title and the site's menu follow its language too.
export function showCaptions() {
  const lang = ($("solver").lang = $("lang").value);
  document.title = `${text($("heading").dataset.say)} – id3lit`;
  for (const item of all(".navbar .menu-text", document)) {
    const english = (item.dataset.english ??= item.textContent);
    item.textContent = menus[lang]?.[english] ?? english;
    item.lang = lang;
  }
  for (const link of all(".navbar a[href$='entropy.html']", document)) link.href = `${lang === "zh" ? "zh/" : ""}entropy.html`;
  for (const element of all("[data-say]")) element.textContent = text(element.dataset.say, element.dataset);
  for (const element of all("[data-label]")) element.setAttribute("aria-label", text(element.dataset.label));
}

// A number for practice. It is far from those of a class set, which count up from its `first`.
export function freshSeed(first = 0) {
  const seed = 100_000 + Math.floor(Math.random() * 900_000);
  return Math.abs(seed - first) < 10_000 ? freshSeed(first) : [String(seed)];
}

// Forms and regions

export function valuesOf(form) {
  const data = new FormData(form);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).filter(Boolean)]));
}

export const filledIn = (form) => Object.fromEntries(Object.entries(valuesOf(form)).filter(([, values]) => values.length));

export function setValues(within, values) {
  for (const field of all("[name]:not(button)", within)) field.value = values[field.name]?.[0] ?? "";
}

// Python has escaped the reader's text. This says whether the element changed.
const written = new WeakMap();
export function write(element, html) {
  if (written.get(element) === html) return false;
  written.set(element, html);
  element.innerHTML = html;
  return true;
}

export function noticeOf(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: message });
  notice.setAttribute("role", "alert");
  return notice.outerHTML;
}

// Asking Python

let asking = 0;
export const isAsking = () => asking > 0;

export async function request(message) {
  $("busy").hidden = !++asking;
  const reply = await ask({ lang: $("lang").value, ...message }, (status, share) => {
    if ($("status").textContent !== status) $("status").textContent = status;
    if (share === undefined) $("progress").removeAttribute("value");
    else $("progress").value = share;
  });
  $("busy").hidden = !--asking;
  return reply;
}

// Ways out

export async function offerLink(link) {
  $("link").value = link;
  $("sharing").hidden = false;
  $("link").focus();
  $("link").select();
  // A page that is not served over HTTPS has no clipboard. The link is selected, ready to copy by hand.
  $("copied").textContent = (await navigator.clipboard?.writeText(link).then(() => text("copied"), () => "")) ?? "";
}

export function offerFile(name, contents, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Three times the picture's own size is sharp on a slide, but a phone's canvas holds only so many pixels.
export async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const [width, height] = svg.match(/viewBox="0 0 (\S+) (\S+)"/).slice(1).map(Number);
  const scale = Math.min(3, Math.sqrt(16e6 / (width * height)), 16e3 / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
