// Gathers the rows of lists that keep only those in view, and leaves them all in the page.
// Returns "none" without such a list, "all", or "some" if `milliseconds` were too few.
async (milliseconds) => {
  if (matchMedia("(scripting: none)").matches) return "none";
  const TALL = 900;
  const MOST_ROWS = 3000;
  const PATIENCE_MS = 120; // lists redraw on the next frame, or on a throttled timer
  const deadline = performance.now() + milliseconds;
  const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const hasText = (element) => /\S/.test(element.textContent);
  const rowsOf = (list) => [...list.children].filter((row) => row.offsetHeight && hasText(row));

  // Such a list reserves the height of all its rows, by itself or with an empty spacer.
  function isMostlyEmpty(element) {
    const height = element.offsetHeight;
    if (!(height > TALL) || element.matches("html, body, img, video, canvas, iframe")) return false;
    if (statedRoom(element) < height * 0.3) return false;
    if (!element.children.length) return !hasText(element);
    let filled = 0;
    for (const child of element.children) filled += child.offsetHeight ?? 0;
    const isColumn = [...element.parentElement.children].some(
      (other) => other !== element && other.offsetHeight === height && hasText(other),
    );
    return filled < height * 0.7 && !isColumn;
  }

  // In pixels. Floats, pictures and the columns beside it leave a box empty too, but state none.
  function statedRoom(element) {
    const stated = (name) => String(element.computedStyleMap().get(name));
    if (stated("height") !== "auto" || stated("grid-template-rows").includes("px")) return Infinity;
    const pixels = (box, name, part) => (box && parseFloat(getComputedStyle(box, part)[name])) || 0;
    const own = ["minHeight", "flexBasis", "paddingTop", "paddingBottom"];
    return [
      ...[...own, "borderTopWidth", "borderBottomWidth"].map((name) => pixels(element, name)),
      ...["::before", "::after"].map((part) => pixels(element, "height", part)),
      pixels(element.firstElementChild, "marginTop"),
      pixels(element.lastElementChild, "marginBottom"),
    ].reduce((sum, length) => sum + length);
  }

  function scrollerOf(element) {
    for (let box = element.parentElement; box; box = box.parentElement) {
      const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY);
      if (scrolls && box.scrollHeight > box.clientHeight + 1 && box !== document.documentElement)
        return box;
    }
    return document.scrollingElement;
  }

  function listIn(region) {
    const levels = (list) => new Set(rowsOf(list).map((row) => row.getBoundingClientRect().top));
    const lists = [region, ...region.querySelectorAll(":has(> :nth-child(3))")].slice(0, 200);
    return lists.map((list) => [levels(list).size, list]).sort((a, b) => b[0] - a[0])[0][1];
  }

  async function gather(reserved) {
    const scroller = scrollerOf(reserved);
    const region = hasText(reserved) ? reserved : reserved.parentElement;
    let list = listIn(region);
    const origin = () =>
      (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) -
      scroller.scrollTop;
    const topOf = (element) => Math.round(element.getBoundingClientRect().top - origin());
    const leftOf = (element) => Math.round(element.getBoundingClientRect().left);
    // A list that reuses its elements keeps them in no order, and parks the spare ones out of sight.
    const shownRows = () =>
      rowsOf(list)
        .filter((row) => row.checkVisibility({ visibilityProperty: true }))
        .filter((row) => topOf(row) > topOf(region) - TALL)
        .sort((a, b) => topOf(a) - topOf(b) || leftOf(a) - leftOf(b));
    const rowTexts = () => shownRows().map((row) => row.textContent);
    async function scrollTo(top) {
      const [text, since, from] = [region.textContent, performance.now(), scroller.scrollTop];
      scroller.scrollTo({ top, behavior: "instant" });
      if (scroller.scrollTop === from) return;
      do await drawn();
      while (region.textContent === text && performance.now() - since < PATIENCE_MS);
      if (!list.isConnected) list = listIn(region);
    }

    const [began, first] = [scroller.scrollTop, rowTexts()];
    const start = Math.max(0, Math.min(topOf(reserved), topOf(list)) - scroller.clientHeight);
    const end = () => topOf(reserved) + reserved.offsetHeight - scroller.clientHeight;
    if (!first.length) return "none";
    await scrollTo(began < end() - 1 ? end() : start);
    const then = rowTexts();
    const leavesGaps = then.some((text) => !first.includes(text)) && isMostlyEmpty(reserved);
    if (!region.isConnected || (then[0] === first[0] && !leavesGaps)) {
      scroller.scrollTo({ top: began, behavior: "instant" });
      return "none";
    }

    const rows = new Map(); // by their place, since two may read the same
    let before = new Map(); // the places of the last rows shown, by their text
    let drift = 0; // a list that guesses its rows' height shifts them as it goes
    let isWhole = false;
    for (let top = start; !isWhole && rows.size < MOST_ROWS && performance.now() < deadline; ) {
      await scrollTo(top);
      const shown = shownRows();
      const texts = shown.map((row) => row.textContent);
      const view = scroller.clientHeight;
      const isPinned = shown.map((row) => /sticky|fixed/.test(getComputedStyle(row).position));
      // How far each row has moved since the last view; NaN unless its text names it in both.
      const moves = texts.map((text, at) =>
        !isPinned[at] && texts.indexOf(text) === texts.lastIndexOf(text)
          ? before.get(text) - topOf(shown[at]) - drift
          : NaN,
      );
      const move = moves.includes(0) ? 0 : (moves.findLast(Number.isFinite) ?? 0);
      drift += move;
      const places = shown.map((row) => topOf(row) + drift);
      shown.forEach((row, at) => {
        if (isPinned[at] ? before.has(texts[at]) : Math.abs(moves[at] - move) < view / 2) return;
        rows.set(`${places[at]} ${leftOf(row)}`, { place: places[at], copy: row.cloneNode(true) });
      });
      before = new Map(texts.map((text, at) => [text, places[at]]));
      const bottom = topOf(region) + Math.max(region.scrollHeight, region.offsetHeight);
      isWhole = scroller.scrollTop < top - 1 || top >= bottom;
      // On to the last row before any gap, which stays in view and so tells the drift.
      const reach = shown
        .map(topOf)
        .reduce((last, next) => (next > last + view ? last : Math.max(last, next)), top);
      top = Math.max(top + view / 2, reach - view / 4);
    }
    const found = [...rows.values()].sort((a, b) => a.place - b.place);
    const steps = found.slice(1).map(({ place }, at) => place - found[at].place);
    // The list itself stays, out of sight, so that the page's script keeps to it.
    const whole = list.cloneNode(false);
    whole.removeAttribute("id");
    whole.append(...found.map(({ copy }) => copy));
    for (const element of [whole, ...whole.children])
      Object.assign(element.style, { position: "static", transform: "none", height: "auto" });
    whole.style.minHeight = `${list.offsetHeight}px`;
    list.after(whole);
    list.style.setProperty("display", "none", "important");
    return isWhole && steps.every((step) => step <= scroller.clientHeight) ? "all" : "some";
  }

  const outcomes = [];
  for (const reserved of [...document.querySelectorAll("*")].filter(isMostlyEmpty).slice(0, 3)) {
    if (reserved.isConnected && isMostlyEmpty(reserved)) outcomes.push(await gather(reserved));
  }
  return ["some", "all"].find((outcome) => outcomes.includes(outcome)) ?? "none";
};
