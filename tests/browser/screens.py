"""What a reader can see at once, and how well."""

from pathlib import Path

CHAPTERS = sorted([*Path("nbs").glob("0*.ipynb"), *Path("nbs/beyond").glob("*.ipynb")])
PHONE, LAPTOP = {"width": 390, "height": 740}, {"width": 1366, "height": 768}
BAR = 64  # the site's navigation bar may cover this much of the top


UNSEEN = """async (control, [explorer, bar]) => {
  control.style.scrollMarginTop = bar + "px";
  control.scrollIntoView({ behavior: "instant" });
  const all = (selector) => [...explorer.querySelectorAll(selector)];
  const parts = [
    control,
    ...all(".verdict, .scores"),
    ...all("rect[stroke-width='2.5']").slice(-1),  // the ring of the current node
    ...all(".scores text[font-weight]").slice(0, 2),  // the winner and its gain
    ...all(".cards ~ .formula").filter((formula) => formula.textContent.startsWith("Gain(D")),
  ];
  const seen = await new Promise((done) => {
    const watcher = new IntersectionObserver((entries) => { watcher.disconnect(); done(entries); });
    parts.forEach((part) => watcher.observe(part));
  });
  const unseen = seen.filter((entry) => entry.intersectionRatio < 0.95).map((entry) => entry.target.outerHTML.slice(0, 80));
  return document.documentElement.scrollWidth > innerWidth ? [...unseen, "the page's right edge"] : unseen;
}"""


def assert_on_one_screen(explorer, control):
    """With a control at the top, its verdict, current node and gains are in view, and the page is not too wide."""
    unseen = control.evaluate(UNSEEN, [explorer.element_handle(), BAR])
    assert not unseen, unseen


def smallest_text(panel):
    """The size in pixels of the smallest text in a panel's pictures."""
    return panel.evaluate(
        "p => Math.min(...[...p.querySelectorAll('text')].map(t => t.getAttribute('font-size') * t.getScreenCTM().a))"
    )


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
