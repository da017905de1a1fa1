// Scrolls down to `bottom` and back, so that parts which load or appear on sight do so.
async (bottom) => {
  if (matchMedia("(scripting: none)").matches) return; // nothing is lazy, and no frame callback runs
  const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = scrollY;
  const end = Math.min(bottom, document.scrollingElement?.scrollHeight ?? 0);
  for (let top = innerHeight; top < end; top += innerHeight) {
    scrollTo({ top, behavior: "instant" });
    await drawn();
  }
  scrollTo({ top: start, behavior: "instant" });
  await drawn();
};
