// A link holds the settings, and any table, after its #, which a browser sends to no server.
// They are deflated, for a shorter link and for a checksum: a link that was cut short is refused, not misread.
import { limits } from "./content.js";

const MARK = "#shared-";

export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export const fromBase64 = (code) => Uint8Array.from(atob(code), (letter) => letter.charCodeAt(0));

export async function linkTo(shared, page = location.pathname) {
  const stream = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const code = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return new URL(page + MARK + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location).href;
}

// What the page's address holds, if anything. It throws if that is damaged, or far larger than any table may be.
export async function fromLink() {
  if (!location.hash.startsWith(MARK)) return undefined;
  const code = location.hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = fromBase64(code);
  let size = 0;
  const capped = new TransformStream({
    transform: (part, out) => ((size += part.length) > 3e6 * limits.size ? out.error(new RangeError()) : out.enqueue(part)),
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped);
  const { table = "", settings, interest = {}, lang, tab } = await new Response(stream).json();
  const strings = (form) => Object.fromEntries(Object.entries(form).map(([name, values]) => [name, values.map(String)]));
  return { table: String(table), settings: strings(settings), interest: strings(interest), lang, tab };
}
