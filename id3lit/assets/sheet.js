// Lets an exercise sheet be filled in on screen, keeps the work in the browser, and saves a file to hand in.
(() => {
  const sheet = JSON.parse(document.getElementById("sheet").textContent);
  const { words, classes } = sheet;
  const panel = document.querySelector(".id3lit");
  const tasks = panel.querySelectorAll(".task");
  const key = `id3lit-sheet:${sheet.recipe}:${sheet.sheet}`;
  const say = (phrase, value) => words[phrase].replace("{}", () => value);

  const make = (name, properties, ...children) => {
    const element = Object.assign(document.createElement(name), properties);
    element.append(...children);
    return element;
  };
  const status = make("p", {});
  status.setAttribute("role", "status");
  const copy = make("textarea", { readOnly: true, hidden: true, rows: 4, ariaLabel: words.save, onfocus: () => copy.select() });

  // The work is a text for each box, by the box's name. A node's name holds the choices that lead to it,
  // so a subtree comes back when its question is chosen again.
  // `id` tells a later file from this browser from that of a namesake. `cleared` is the work that Undo brings back.
  let work = {};
  function load() {
    try {
      work = { ...JSON.parse(localStorage.getItem(key)) };
    } catch {
      work = {};
    }
  }
  function keep() {
    try {
      localStorage.setItem(key, JSON.stringify(work));
      status.textContent = "";
    } catch {
      status.textContent = words.not_kept;
    }
  }
  const typed = name => String(work[name] ?? "").trim();

  function labelled(text, control, changed) {
    control.value = work[control.name] ?? "";
    control.addEventListener(control.tagName === "SELECT" ? "change" : "input", () => {
      work[control.name] = control.value;
      delete work.cleared;
      clear.textContent = words.clear;
      copy.hidden = true;
      keep();
      changed?.();
    });
    return make("label", {}, make("span", {}, text), control);
  }
  const box = (text, name, changed) =>
    labelled(text, make("input", { name, autocomplete: "off", spellcheck: false, maxLength: 100 }), changed);
  const option = (value, text = value) => make("option", { value }, text);
  const menu = (text, name, options, changed) =>
    labelled(text, make("select", { name }, option("", words.choose), ...options), changed);

  // A node's choice is "f" and a feature's position, or "c" and a class's, or "mean".
  const featureAt = name => (typed(name)[0] === "f" ? sheet.features[typed(name).slice(1)] : undefined);
  const childOf = (name, branch) => `${name}/${typed(name)}.${branch}`;
  const cutOf = name => childOf(name, "cut");

  function node(text, name) {
    const below = make("span", {});
    function fill() {
      const [feature, values] = featureAt(name) ?? [];
      if (values) {
        below.replaceChildren(...values.map((value, n) => node(`${feature} = ${value}`, childOf(name, n))));
      } else if (feature) {
        const sides = [0, 1].map(n => node("", childOf(name, n)));
        const relabel = () =>
          sides.forEach((side, n) => {
            side.querySelector("span").textContent = `${feature} ${"≤>"[n]} ${typed(cutOf(name)) || "?"}`;
          });
        relabel();
        below.replaceChildren(box(words.threshold, cutOf(name), relabel), ...sides);
      } else {
        below.replaceChildren(...(typed(name) === "mean" ? [box("=", `${name}/mean`)] : []));
      }
    }
    fill();
    const questions = sheet.features.map(([feature], n) => option(`f${n}`, say("ask", feature)));
    const leaves = classes.length ? classes.map((label, n) => option(`c${n}`, `→ ${label}`)) : [option("mean", `→ ${words.mean}`)];
    const groups = [make("optgroup", { label: words.questions }, ...questions), make("optgroup", { label: words.leaves }, ...leaves)];
    return make("div", { className: "node" }, menu(text, name, groups, fill), below);
  }

  // The tree as `to_dict` has it, with null where it is unfinished.
  function treeAt(name) {
    const [feature, values] = featureAt(name) ?? [];
    if (!feature) return (typed(name) === "mean" ? typed(`${name}/mean`) : typed(name) && classes[typed(name).slice(1)]) || null;
    const keys = values ?? ["<=", ">"].map(sign => `${sign} ${typed(cutOf(name))}`);
    const branches = keys.map((branch, n) => [branch, treeAt(childOf(name, n))]);
    if (!values && !typed(cutOf(name)) && branches.every(([, child]) => child === null)) return null;
    return { [feature]: Object.fromEntries(branches) };
  }

  function save() {
    if (!typed("student")) {
      status.textContent = words.need_name;
      return panel.querySelector("[name=student]").focus();
    }
    const names = ["whole", ...sheet.figures.map((_, n) => `figure${n + 1}`), "root", "prediction"];
    const answers = { ...Object.fromEntries(names.map(name => [name, typed(name)])), tree: treeAt("tree") };
    work.id ??= Math.random().toString(36).slice(2);
    keep();
    const script = { id3lit: 1, sheet: sheet.sheet, recipe: sheet.recipe, student: typed("student"), saved: new Date(), work: work.id, answers };
    // A chat app's browser may block the download without a word. Plain ASCII survives any app and any editor.
    copy.value = JSON.stringify(script).replace(/[^ -~]/g, letter => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
    copy.hidden = false;
    const download = `answers-${sheet.sheet}-${typed("student").slice(0, 40).replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
    const href = URL.createObjectURL(new Blob([JSON.stringify(script, null, 1)], { type: "application/json" }));
    make("a", { href, download }).click();
    const blanks = [...panel.querySelectorAll("input, select")].filter(control => !control.value.trim()).length;
    status.textContent = `${say("saved", download)} ${blanks ? say("blanks", blanks) : ""}`;
  }

  // Clearing is for a shared computer, and can be undone until something else is typed.
  const clear = make("button", { name: "clear" }, words.clear);
  clear.onclick = () => {
    work = work.cleared ?? { cleared: work };
    keep();
    draw();
  };

  const parts = [panel.querySelector(".name-line"), ...tasks].map(above => {
    const part = make("div", { className: "fill" });
    above.after(part);
    return part;
  });
  function draw() {
    clear.textContent = work.cleared ? words.undo : words.clear;
    copy.hidden = true;
    const root = sheet.asksRoot ? [menu(words.root, "root", sheet.features.map(([feature]) => option(feature)))] : [];
    [
      [make("p", { className: "note" }, words.how), box(words.student, "student")],
      [box(words.answer, "whole")],
      [...sheet.figures.map((name, n) => box(name, `figure${n + 1}`)), ...root],
      [make("p", { className: "note" }, words.tree), node(words.root, "tree")],
      [classes.length ? menu(words.answer, "prediction", classes.map(label => option(label))) : box(words.answer, "prediction")],
    ].forEach((controls, n) => parts[n].replaceChildren(...controls));
  }

  panel.classList.add("filling");
  panel.append(make("div", { className: "fill" }, make("button", { name: "save", onclick: save }, words.save), clear, status, copy));
  // The same sheet in a second tab shows the same work, so neither erases the other's.
  addEventListener("storage", event => event.key === key && (load(), draw()));
  load();
  draw();
})();
