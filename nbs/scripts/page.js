// What every page of the site needs beyond Quarto's own scripts. It runs after them.
document.addEventListener("DOMContentLoaded", () => {
  const all = (selector) => document.querySelectorAll(selector);
  const cellsWith = (code) => [...all("main .cell")].filter((cell) => cell.querySelector("code.sourceCode")?.textContent.includes(code));
  const root = new URL(document.querySelector('meta[name="id3lit:root"]').content, location);

  // Quarto wraps each match of a search in <mark>, even where only text may stand.
  function unmarkWhatIsNotProse() {
    for (const mark of all("main :is(math, svg, style, script, select, textarea) mark")) {
      const parent = mark.parentNode;
      mark.replaceWith(...mark.childNodes);
      parent.normalize();
    }
  }

  // The page holds MathML, which needs no files. KaTeX sets it better, and can break a long line.
  function typeset() {
    for (const tex of all('main math annotation[encoding="application/x-tex"]')) {
      const math = tex.closest("math");
      const displayMode = math.getAttribute("display") === "block";
      const span = Object.assign(document.createElement("span"), { className: "math" });
      katex.render(tex.textContent, span, { displayMode, throwOnError: false });
      math.replaceWith(span);
    }
  }

  // Chinese may break between any two characters, so a table would squeeze a column to one a line.
  function leaveRoomForChinese() {
    for (const cell of all("main td:not(.id3lit *)")) {
      const characters = cell.textContent.match(/\p{Script=Han}/gu)?.length;
      if (characters) Object.assign(cell.style, { minWidth: `${Math.min(characters, 5)}em`, boxSizing: "content-box" });
    }
  }

  // A phone hides its scroll bars, so say when there is more to the side, and let the keyboard get there.
  function flagWhatScrolls() {
    for (const table of all("main table.table:not(.cell-output *, .id3lit *)")) {
      const box = Object.assign(document.createElement("div"), { className: "wide" });
      table.replaceWith(box);
      box.append(table);
    }
    const boxes = [...all("main :is(div, pre, .katex-display):not(.explorer *)")]
      .filter((box) => getComputedStyle(box).overflowX === "auto");
    function flag() {
      for (const box of boxes.filter((box) => box.scrollWidth > box.clientWidth + 1 !== box.matches(".scrolls"))) {
        if (box.classList.toggle("scrolls")) box.tabIndex = 0;
        // A tree opens on its root, which is near the middle.
        if (box.querySelector('img[src$=".svg"]')) box.scrollLeft = (box.scrollWidth - box.clientWidth) / 2;
      }
    }
    const watcher = new ResizeObserver(() => requestAnimationFrame(flag));
    boxes.forEach((box) => watcher.observe(box));
    document.fonts.addEventListener("loadingdone", flag);
  }

  // Quarto opens the sidebar's sections with links that have no address, which the keyboard passes over.
  function openSidebarToKeyboard() {
    all(".sidebar-item-toggle").forEach((arrow) => arrow.setAttribute("aria-hidden", true));
    for (const heading of all('.sidebar-item-text[data-bs-toggle="collapse"]')) {
      Object.assign(heading, { tabIndex: 0, role: "button" });
      heading.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        heading.click();
      });
    }
  }

  // The site does not know its address until it is read.
  function completeInstallLines() {
    for (const code of all(".install code")) {
      code.textContent = code.textContent.replaceAll("downloads/", new URL("downloads/", root).href);
    }
  }

  // The editors and Python are fetched only for a reader who asks for them, or who left edits here.
  function offerEditing(button) {
    let attempts = 0; // a browser remembers an import that failed
    async function begin(pressed = button, cell = undefined) {
      try {
        await (await import(new URL(`solver/editing.js${attempts ? `?${attempts}` : ""}`, root))).begin();
        button.nextElementSibling.textContent = "";
        all(".run-here").forEach((offer) => offer.remove());
        cell?.scrollIntoView({ block: "center", behavior: "instant" });
        cell?.querySelector(".CodeMirror").CodeMirror.focus();
      } catch {
        attempts += 1;
        pressed.nextElementSibling.textContent = button.dataset.failed;
      }
    }
    button.addEventListener("click", () => begin(button, document.querySelector(".cell:has(.CodeMirror)")));
    // An exercise is far below that button, so it has one of its own.
    for (const cell of [...cellsWith("book.mark("), ...cellsWith("\n    ...")]) {
      const offer = Object.assign(document.createElement("p"), { className: "page-tools run-here" });
      const own = offer.appendChild(button.cloneNode(true));
      own.removeAttribute("id");
      own.addEventListener("click", () => begin(own, cell));
      offer.append(button.nextElementSibling.cloneNode());
      cell.after(offer);
    }
    function resume() {
      try {
        if (JSON.parse(localStorage.getItem(`id3lit edits ${location.pathname}`))) begin();
      } catch {}
    }
    resume();
    addEventListener("storage", resume);
  }

  // What a check says is a sentence, so it may wrap.
  for (const cell of [...cellsWith("book.mark("), ...cellsWith("book.check(")]) cell.classList.add("checked");
  // A page and its twin have the same sections under other names, so the way across gives a section's number.
  function keepSectionAcrossLanguages(twin) {
    const sections = [...all("main section:is(.level2, .level3)")];
    const top = (section) => section.getBoundingClientRect().top;
    function reached() {
      // A short last section never gets to the top of the window, even for a reader who has jumped to it.
      const target = sections.findIndex((one) => one.matches(":target") && top(one) > 0 && top(one) < innerHeight);
      return scrollY && (target + 1 || sections.filter((one) => top(one) < innerHeight / 3).length);
    }
    for (const link of [...all("a[href]")].filter((link) => link.href === twin.href)) {
      for (const type of ["click", "auxclick", "contextmenu"]) {
        link.addEventListener(type, () => (link.hash = reached() ? `place-${reached()}` : ""));
      }
    }
    const wanted = sections[location.hash.match(/^#place-(\d+)$/)?.[1] - 1];
    if (wanted) location.replace(`#${wanted.id}`);
  }

  all("#edit-and-run").forEach(offerEditing);
  unmarkWhatIsNotProse();
  if (window.katex) typeset();
  completeInstallLines();
  leaveRoomForChinese();
  flagWhatScrolls();
  openSidebarToKeyboard();
  all(".page-tools [hreflang]").forEach(keepSectionAcrossLanguages);
});
