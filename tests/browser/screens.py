"""What a reader can see at once, and how well."""

from math import inf
from pathlib import Path

CHAPTERS = sorted([*Path("nbs").glob("0*.ipynb"), *Path("nbs/beyond").glob("*.ipynb")])
PHONE, LAPTOP = {"width": 390, "height": 740}, {"width": 1366, "height": 768}
BAR = 64  # the site's navigation bar may cover this much of the top


UNSEEN = """async (control, [explorer, bar, gains]) => {
  control.style.scrollMarginTop = bar + "px";
  control.scrollIntoView({ behavior: "instant" });
  const all = (selector) => [...explorer.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const parts = [
    control,
    ...all(gains ? ".verdict, .scores .picture" : ".verdict"),
    ...all("rect[stroke-width='2.5'], .lit b").slice(-1),  // the ring of the current node
    ...all(".cards ~ .formula").filter((formula) => formula.textContent.startsWith("Gain(D")),
  ];
  const seen = await new Promise((done) => {
    const watcher = new IntersectionObserver((entries) => { watcher.disconnect(); done(entries); });
    parts.forEach((part) => watcher.observe(part));
  });
  const unseen = seen.filter((entry) => entry.intersectionRatio < 0.95).map((entry) => entry.target.outerHTML.slice(0, 80));
  return document.documentElement.scrollWidth > innerWidth ? [...unseen, "the page's right edge"] : unseen;
}"""


def assert_on_one_screen(explorer, control, gains=True):
    """With a control at the top, its verdict, current node and gains are in view, and the page is not too wide."""
    unseen = control.evaluate(UNSEEN, [explorer.element_handle(), BAR, gains])
    assert not unseen, unseen


CUT_OFF = """(panel) => [...panel.querySelectorAll(".picture")].flatMap((picture) => {
  const parts = [...picture.querySelectorAll("rect, text, li b, li small")].filter((part) => part.checkVisibility());
  const frames = [{ left: 0, right: innerWidth, top: -Infinity, bottom: Infinity }];
  for (let box = picture; box !== panel.parentElement; box = box.parentElement) frames.push(box.getBoundingClientRect());
  const outside = (a, b) => Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 1;
  const cut = parts.filter((part) => frames.some((frame) => outside(part.getBoundingClientRect(), frame)));
  return parts.length ? cut.map((part) => part.outerHTML) : ["an empty picture"];
})"""


def assert_whole(panel):
    """No leaf, nor any other part of a panel's pictures, lies outside a box that holds it, or is too small to read."""
    cut_off = panel.evaluate(CUT_OFF)
    assert not cut_off, cut_off
    assert (size := smallest_text(panel)) >= 10, size


def smallest_text(panel):
    """The size in pixels of the smallest text in a panel's drawings. A list is never scaled."""
    size = "all => all.map((text) => text.getAttribute('font-size') * text.getScreenCTM().a)"
    return min(panel.locator("text:visible").evaluate_all(size), default=inf)


def faint_texts(page):
    """The texts in panels whose contrast with what is behind them is under WCAG's 4.5."""
    return page.evaluate("""() => {
      const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
        .map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
      const behind = (e) => {
        const colour = getComputedStyle(e).backgroundColor;
        return colour.startsWith("rgba") ? behind(e.parentElement) : colour;
      };
      return [...document.querySelectorAll(".id3lit *")].filter((e) => {
        if (!e.checkVisibility() || ![...e.childNodes].some((n) => n.data?.trim())) return false;
        const style = getComputedStyle(e);
        const [ink, paper] = [light(e.tagName === "text" ? style.fill : style.color), light(behind(e))];
        return Math.max(ink / paper, paper / ink) < 4.5;
      }).map((e) => e.textContent);
    }""")
