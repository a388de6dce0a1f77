// Tells a table whose columns were renamed from a new table, and carries the forms' values over to the new names.
const NAMING = ["target", "weights", "counts", "features", "ignore", "categorical", "text", "start", "at", "holdout"];

function namesIn(line) {
  const mark = ["\t", "|", ";", ",", "，"].find((one) => line.includes(one)) ?? " ";
  const cells = line.split(new RegExp(`[${mark}]${mark === " " ? "+" : ""}(?=(?:[^"]*"[^"]*")*[^"]*$)`));
  return { mark, names: cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")) };
}

// The new name of each renamed column, or nothing if these are the headers of two different tables.
export function renamings(before, after, sameRows) {
  const [old, now] = [namesIn(before), namesIn(after)];
  const gone = old.names.filter((name) => !now.names.includes(name));
  const come = now.names.filter((name) => !old.names.includes(name));
  const mostStay = old.names.length - gone.length > Math.max(old.names.length, now.names.length) / 2;
  if (old.mark !== now.mark || !(sameRows || mostStay)) return undefined;
  const inPlace = (name) => old.names.length === now.names.length && now.names[old.names.indexOf(name)];
  return new Map(gone.filter((name) => name && come.includes(inPlace(name))).map((name) => [name, inPlace(name)]));
}

// A name may be all of a value, an item of a list, or the start of a condition.
export function renamed(form, names) {
  if (!names.size) return form;
  const any = [...names.keys()].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pattern = new RegExp(`((?:^|^kind:|^order:|^is:|[,，、|─"\\n])\\s*)(${any})(?=\\s*(?:$|[,，、|"=<>!≠≤?\\n]))`, "g");
  const swap = (text) => text.replace(pattern, (_, lead, name) => lead + names.get(name));
  const entries = Object.entries(form).map(([field, values]) => [/[:|]/.test(field) ? swap(field) : field, NAMING.includes(field) ? values.map(swap) : values]);
  return Object.fromEntries(entries);
}
