// Shows the frame that Python drew for the controls' present setting. Nothing is computed here.
document.querySelectorAll(".id3lit.explorer:not([data-ready])").forEach((panel) => {
  const store = panel.querySelector('script[type="application/json"]');
  if (!store) return;
  panel.dataset.ready = "yes";
  const { lines, frames, index } = JSON.parse(store.textContent);
  const view = panel.querySelector(".frame");
  const inputs = [...panel.querySelectorAll(".controls input, .controls select")];
  const [back, next, play] = panel.querySelectorAll(".controls button");
  const slider = inputs[0];
  const setting = () => inputs.map((input) => Number(input.value));
  let timer = null;

  // In a cell that the reader has run, the page sets askFrame, and Python draws what is not here.
  async function fetchFrame(picks) {
    const html = await panel.askFrame(picks);
    if (String(picks) === String(setting())) view.innerHTML = html;
  }

  function show() {
    const frame = frames[index[setting()]];
    if (!frame && panel.askFrame) fetchFrame(setting());
    else view.innerHTML = frame ? frame.map((n) => lines[n]).join("\n") : view.dataset.absent;
    for (const input of inputs.filter((input) => input.dataset.texts)) {
      const text = JSON.parse(input.dataset.texts)[input.value];
      input.nextElementSibling.textContent = text;
      input.setAttribute("aria-valuetext", text);
    }
    // aria-disabled, unlike disabled, lets a button keep the keyboard's focus.
    back?.setAttribute("aria-disabled", slider.value === slider.min);
    next?.setAttribute("aria-disabled", slider.value === slider.max);
  }

  function move(by) {
    slider.value = Number(slider.value) + by;
    show();
    if (slider.value === slider.max) stop();
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    play?.setAttribute("aria-pressed", false);
  }

  for (const input of inputs) input.addEventListener("input", () => { stop(); show(); });
  back?.addEventListener("click", () => { stop(); move(-1); });
  next?.addEventListener("click", () => { stop(); move(1); });
  play?.addEventListener("click", () => {
    if (timer) return stop();
    play.setAttribute("aria-pressed", true);
    timer = setInterval(() => move(1), 1800);
    move(slider.value === slider.max ? -Number(slider.max) : 1);
  });
  stop();
  show();
});
