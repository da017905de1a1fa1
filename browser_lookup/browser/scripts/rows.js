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
    if (!element.children.length) return !hasText(element);
    let filled = 0;
    for (const child of element.children) filled += child.offsetHeight ?? 0;
    const isColumn = [...element.parentElement.children].some(
      (other) => other !== element && other.offsetHeight === height && hasText(other),
    );
    return filled < height * 0.7 && !isColumn;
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
    async function scrollTo(top) {
      const [text, since, from] = [region.textContent, performance.now(), scroller.scrollTop];
      scroller.scrollTo({ top, behavior: "instant" });
      if (scroller.scrollTop === from) return;
      do await drawn();
      while (region.textContent === text && performance.now() - since < PATIENCE_MS);
      if (!list.isConnected) list = listIn(region);
    }

    const [began, first] = [scroller.scrollTop, rowsOf(list)[0]?.textContent];
    const start = Math.max(0, Math.min(topOf(reserved), topOf(list)) - scroller.clientHeight);
    const end = () => topOf(reserved) + reserved.offsetHeight - scroller.clientHeight;
    if (!first) return "none";
    await scrollTo(began < end() - 1 ? end() : start);
    if (!region.isConnected || rowsOf(list)[0]?.textContent === first) {
      scroller.scrollTo({ top: began, behavior: "instant" });
      return "none";
    }

    const rows = new Map(); // by their place, since two may read the same
    let before = new Set();
    let isWhole = false;
    for (let top = start; !isWhole && rows.size < MOST_ROWS && performance.now() < deadline; ) {
      await scrollTo(top);
      const shown = rowsOf(list);
      const texts = shown.map((row) => row.textContent);
      shown.forEach((row, at) => {
        // A list that guesses its rows' height shifts them as it goes.
        const isAlone = texts.indexOf(texts[at]) === texts.lastIndexOf(texts[at]);
        if (!(isAlone && before.has(texts[at]))) rows.set(topOf(row), row.cloneNode(true));
      });
      before = new Set(texts);
      isWhole = scroller.scrollTop < top - 1 || top >= topOf(region) + region.scrollHeight;
      top = Math.max(top + scroller.clientHeight / 2, ...shown.map(topOf));
    }
    const places = [...rows.keys()].sort((a, b) => a - b);
    const steps = places.slice(1).map((place, at) => place - places[at]);
    // The list itself stays, out of sight, so that the page's script keeps to it.
    const whole = list.cloneNode(false);
    whole.removeAttribute("id");
    whole.append(...places.map((place) => rows.get(place)));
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
