// How many pixels are out of sight in a large box that scrolls by itself.
() => {
  let most = 0;
  for (const box of document.querySelectorAll("body, body *")) {
    const hidden = box.scrollHeight - box.clientHeight;
    if (hidden <= Math.max(most, 20) || box === document.scrollingElement) continue;
    const isLarge = box.clientWidth > innerWidth * 0.4 && box.clientHeight > 200;
    if (isLarge && /auto|scroll/.test(getComputedStyle(box).overflowY)) most = hidden;
  }
  return most;
};
