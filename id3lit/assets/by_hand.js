// Keeps the reader's picks, and shows the turn that Python draws for them. Nothing is computed here.
document.querySelectorAll(".id3lit.by-hand:not([data-ready])").forEach((panel) => {
  const store = panel.querySelector("script.game");
  if (!store) return;
  panel.dataset.ready = "yes";
  const { game, turns } = JSON.parse(store.textContent);
  const [controls, note, view] = [".controls", "[role=status]", ".frame"].map((part) => panel.querySelector(part));
  const buttons = [...controls.querySelectorAll("button")];
  const siteRoot = document.querySelector('meta[name="id3lit:root"]')?.content;
  let picks = [];
  let waiting = false;
  let attempts = 0;

  // A browser remembers an import that failed, so each new attempt needs an address of its own.
  async function python() {
    const address = new URL(`${siteRoot}solver/python.js${attempts ? `?${attempts}` : ""}`, location).href;
    return import(address).catch(() => {
      attempts += 1;
      throw new Error(note.dataset.failed);
    });
  }

  async function fetchTurn(wanted) {
    if (siteRoot === undefined) throw new Error(note.dataset.away);
    const { ask } = await python();
    const reply = await ask({ do: "turn", game, picks: wanted, lang: panel.lang }, (text) => (note.textContent = text));
    if (!reply.turn) throw new Error(reply.problem);
    return reply.turn;
  }

  function show() {
    const [frame, offered] = turns[picks];
    view.innerHTML = frame;
    // aria-disabled, unlike disabled, lets a button keep the keyboard's focus.
    for (const button of buttons) {
      const usable = button.value === "undo" ? picks.length > 0 : offered.includes(Number(button.value));
      button.setAttribute("aria-disabled", !usable);
    }
  }

  async function press(button, clicks) {
    const undo = button.value === "undo";
    if (waiting || button.getAttribute("aria-disabled") === "true" || (clicks > 1 && !undo)) return;
    await go(undo ? picks.slice(0, -1) : [...picks, Number(button.value)]);
  }

  async function go(wanted) {
    panel.ariaBusy = waiting = true;
    try {
      turns[wanted] ??= await fetchTurn(wanted);
      picks = wanted;
      note.textContent = "";
      show();
      panel.dispatchEvent(new CustomEvent("picked", { detail: picks, bubbles: true }));
      // Python starts while the reader thinks. If it cannot, the next pick says so.
      if (siteRoot !== undefined) python().then(({ start }) => start()).catch(() => {});
    } catch (error) {
      note.textContent = error.message;
    }
    panel.ariaBusy = waiting = false;
  }

  panel.addEventListener("resume", ({ detail }) => detail.length && go(detail));
  for (const button of buttons) button.addEventListener("click", (event) => press(button, event.detail));
  show();
});
