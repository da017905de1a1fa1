// Where a thing is: in view, off it, or under a banner. Not a script by itself.

function placeOf(box, clip) {
  if (box.bottom <= clip.top) return "above";
  return box.top >= clip.bottom || box.right <= clip.left || box.left >= clip.right
    ? "below"
    : "view";
}

function clipped(clip, box) {
  return {
    top: Math.max(clip.top, box.top),
    bottom: Math.min(clip.bottom, box.bottom),
    left: Math.max(clip.left, box.left),
    right: Math.min(clip.right, box.right),
    shut: clip.shut || !box.height || !box.width,
  };
}

// Whether a fixed sheet, such as a cookie banner's backdrop, is on top at this point.
function isUnderSheet(x, y) {
  let top = document.elementFromPoint(x, y);
  while (top && getComputedStyle(top).position !== "fixed") top = top.parentElement;
  return Boolean(top);
}

// A banner that is not marked as modal, but leaves nothing outside the fixed parts to click.
function isCovered(rows) {
  const controls = rows.filter((row) => row.id && row.place === "view");
  const under = controls.filter((row) => !row.isFixed).slice(0, 100);
  const corners = [
    [1, 1],
    [innerWidth / 2, innerHeight / 2],
    [innerWidth - 20, innerHeight - 20],
  ];
  return (
    under.length > 0 &&
    controls.some((row) => row.isFixed) &&
    corners.every(([x, y]) => isUnderSheet(x, y)) &&
    under.every((row) => {
      const box = row.el.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      return !document.elementFromPoint(x, y) || isUnderSheet(x, y);
    })
  );
}

/** `modal` is the range of the rows that a modal dialog holds, if one is open. */
function markBehind(rows, modal) {
  const covered = !modal && isCovered(rows);
  rows.forEach((row, at) => {
    if (modal ? at < modal[0] || at >= modal[1] : covered && !row.isFixed) row.place = "behind";
  });
}
