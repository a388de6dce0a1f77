

// The tables that the reader has set aside. A table keeps its `id` through edits and reloads, so it is here only once.
import { examples } from "./content.js";
import { keep, kept } from "./keeping.js";

const MOST_TABLES = 20;
const MOST_CHARACTERS = 1.5e6; // a browser has room for only a few million

export const shelf = () => kept("tables") ?? [];
export const newId = () => Math.random().toString(36).slice(2);

// What can be opened again goes before anything that was typed. Of those, the largest goes if room is short, or else the oldest.
function leastNeeded(tables, roomIsShort) {
  const borrowed = tables.filter((one) => one.borrowed);
  const first = borrowed.length ? borrowed : tables;
  return roomIsShort ? first.reduce((one, other) => (other.table.length > one.table.length ? other : one)) : first.at(-1);
}

// Gives the tables that had to go, and whether the browser kept the rest.
export function shelve(work) {
  if (!work.table.trim() || Object.values(examples).some((example) => example.table === work.table)) return { gone: [], isKept: true };
  const same = shelf().find((other) => other.table === work.table);
  const entry = { ...work, borrowed: work.borrowed && (!same || same.borrowed), time: Date.now() };
  let tables = [entry, ...shelf().filter((other) => other.table !== work.table && other.id !== work.id)];
  const roomIsShort = () => tables.reduce((sum, { table }) => sum + table.length, 0) > MOST_CHARACTERS;
  const gone = [];
  while (roomIsShort() || tables.length > MOST_TABLES) {
    gone.push(work.table.length > MOST_CHARACTERS && !gone.length ? entry : leastNeeded(tables, roomIsShort()));
    tables = tables.filter((one) => !gone.includes(one));
  }
  return { gone, isKept: keep("tables", tables) };
}
