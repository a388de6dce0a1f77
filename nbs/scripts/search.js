// Ranks the search results. Quarto hands its index to `Fuse`, and this class takes that library's place.
// Fuse ranks by spelling alone, so the source code outranked the chapters, and "max depth" missed max_depth.
(() => {
  // The book writes 结点, as the textbooks do, and most people type 节点.
  const plain = (text) => text.toLowerCase().replaceAll("’", "'").replaceAll("节点", "结点").replace(/[\s_-]+/g, " ").trim();
  const startsAWord = (text, part) => ` ${text}`.includes(` ${part}`) || (/^[^a-z]/.test(part) && text.includes(part));

  // Chinese has no spaces, so the browser finds its words. Where it cannot, each character is a word.
  const isChinese = (text) => /\p{Script=Han}/u.test(text);
  const segmenter = Intl.Segmenter && new Intl.Segmenter("zh", { granularity: "word" });
  const segments = (text) => segmenter ? Array.from(segmenter.segment(text), (one) => one.segment) : text.match(/[!-~]+|./gu);
  const wordsOf = (phrase) => phrase.split(" ").flatMap((part) => isChinese(part) ? segments(part) : part);
  const isNamed = (name, phrase) => startsAWord(name, phrase) || (isChinese(name) && name.length > 1 && phrase.includes(name));

  // Lower comes first: a term by the book's name, by another name and by part of one, then pages, then the appendix.
  function tier(entry, phrase) {
    if (!entry.names) return entry.inAppendix ? 4 : 3;
    if (entry.names.includes(phrase)) return entry.names[0] === phrase ? 0 : 1;
    return 2;
  }

  function score(entry, phrase) {
    if (entry.names) return -Math.min(...entry.names.filter((name) => isNamed(name, phrase)).map((name) => Math.abs(name.length - phrase.length)));
    const mentions = Math.min(entry.text.split(phrase).length - 1, 5);
    return 20 * startsAWord(entry.title, phrase) + 10 * startsAWord(entry.section, phrase) + 6 * entry.inChapter + mentions;
  }

  function matches(entry, phrase, words) {
    if (entry.names) return entry.names.some((name) => isNamed(name, phrase));
    return words.every((word) => [entry.title, entry.section, entry.text].some((text) => text.includes(word)));
  }

  window.Fuse = class {
    entries = [];

    add(item) {
      this.entries.push({
        item,
        title: plain(item.title),
        section: plain(item.section),
        text: plain(item.text),
        names: item.names?.map(plain),
        inChapter: item.part === "chapter",
        inAppendix: item.part === "appendix",
      });
    }

    search(query, { limit }) {
      const phrase = plain(query);
      const words = wordsOf(phrase);
      // Another Chinese name for a term also finds the pages that use the book's own.
      const term = isChinese(phrase) && this.entries.find((entry) => entry.names?.includes(phrase));
      const own = term ? term.names.find(isChinese) : phrase;
      const isFound = (entry) => matches(entry, phrase, words) || (!entry.names && matches(entry, own, [own]));
      const best = (entry) => Math.max(score(entry, phrase), entry.names ? -Infinity : score(entry, own));
      // Of a page and its twin, a Chinese query gets the Chinese one, and any other the one in this page's language.
      const lang = isChinese(phrase) ? "zh" : document.documentElement.lang.slice(0, 2);
      const ranked = this.entries
        .filter((entry) => phrase && (entry.item.lang ?? lang) === lang && isFound(entry))
        .map((entry) => ({ item: entry.item, tier: tier(entry, phrase), score: best(entry) }))
        .sort((a, b) => a.tier - b.tier || b.score - a.score);
      // A page keeps its three best places, to leave room for other pages. Quarto would list its top before them.
      const kept = new Map();
      return ranked.filter(({ item }) => {
        const [page, place] = item.href.split("#");
        const before = kept.get(page) ?? 0;
        return before < (place ? 3 : 1) && kept.set(page, before + 1);
      }).slice(0, limit);
    }
  };
})();
