// Scrolls down a screen at a time as far as `bottom`, then to the very end, and back, so that parts
// which load or appear on sight do so.
async (bottom) => {
  if (matchMedia("(scripting: none)").matches) return; // nothing is lazy, and no frame callback runs
  async function show(top) {
    scrollTo({ top, behavior: "instant" });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  }
  const start = scrollY;
  const end = document.scrollingElement?.scrollHeight ?? 0;
  for (let top = innerHeight; top < Math.min(bottom, end); top += innerHeight) await show(top);
  for (const top of [end, end]) await show(top); // an observer is told a frame late
  await show(start);
};
