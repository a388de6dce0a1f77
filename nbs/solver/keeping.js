// Keeps the reader's work in their own browser. One that forbids storage, or has no room, just keeps nothing.
const place = (name) => `id3lit ${name} ${location.pathname}`;

export function keep(name, value) {
  try {
    localStorage.setItem(place(name), JSON.stringify(value));
  } catch {}
}

export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(place(name)));
  } catch {}
}
