// Keeps the reader's work in their own browser, for each page. Its tabs share what is in localStorage.
// What a browser refuses, because it forbids storage or has no room, lasts until the page is closed.
const place = (name) => `id3lit ${name} ${location.pathname}`;
const refused = new Map();

// Says whether the browser took it. "sessionStorage" keeps it for this tab alone.
export function keep(name, value, store = "localStorage") {
  try {
    window[store].setItem(place(name), JSON.stringify(value));
    refused.delete(store + name);
    return true;
  } catch {
    refused.set(store + name, JSON.stringify(value));
    return false;
  }
}

export function kept(name, store = "localStorage") {
  try {
    return JSON.parse(refused.get(store + name) ?? window[store].getItem(place(name)));
  } catch {}
}

// Calls `action` whenever another tab may have changed something. A tab that was asleep hears of it on waking.
export function watch(name, action) {
  addEventListener("storage", ({ key }) => key === place(name) && action());
  addEventListener("pageshow", ({ persisted }) => persisted && action());
  document.addEventListener("visibilitychange", () => document.hidden || action());
}
