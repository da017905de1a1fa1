// Where a person would point at this element: [x, y] in its frame, or else why there is no such
// point. Scrolls it into view. A styled control is reached through its label or its own layer.
(el, isDrop) => {
  // include tabs/basics
  const SPOTS = [
    [0.5, 0.5],
    [0.1, 0.5],
    [0.9, 0.5],
    [0.5, 0.1],
    [0.5, 0.9],
    [0.02, 0.1],
    [0.98, 0.9],
    [0.3, 0.3],
    [0.7, 0.7],
  ];
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const lineage = (node) => {
    const found = [];
    for (; node; node = parentOf(node)) found.push(node);
    return found;
  };
  // Such as the bin on a row of mail. In a button or a link, whatever listens is a part of it.
  const hasOwnJob = (node) =>
    !isDrop &&
    (is(node, CONTROLS) || (isCard && (node.onclick || listening?.get(node) === "clickable")));
  const isCard = !is(el, CONTROLS) && !el.role;

  function topAt(x, y) {
    let top = document.elementFromPoint(x, y);
    for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top;)
      top = inner;
    return top;
  }

  function spotsOf(target) {
    const boxes = [...target.getClientRects()].filter((box) => box.width > 1 && box.height > 1);
    return boxes
      .slice(0, 3)
      .flatMap((box) => {
        const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
        const [right, bottom] = [
          Math.min(box.right, innerWidth),
          Math.min(box.bottom, innerHeight),
        ];
        if (right <= left || bottom <= top) return [];
        return SPOTS.map(([x, y]) => [left + (right - left) * x, top + (bottom - top) * y]);
      })
      .map((point) => ({ point, path: lineage(topAt(...point)) }));
  }

  // What lies over a control within a wrapper that holds no other is its own paint.
  function isOwnLayer(path) {
    const wrapper = lineage(el)
      .slice(1, 5)
      .find((node) => path.includes(node));
    if (!wrapper || wrapper === document.body || wrapper === document.documentElement) return false;
    const isVeil =
      !is(el, "input, select") &&
      !path[0].contains(el) &&
      !el.textContent.includes(path[0].textContent.trim()); // it has words of its own, as "Loading"
    const others = [...wrapper.querySelectorAll(CONTROLS)].filter((one) => !el.contains(one));
    return (
      !isVeil &&
      !others.some((one) => one.checkVisibility()) &&
      !path
        .slice(0, path.indexOf(wrapper))
        .some((node) => getComputedStyle(node).position === "fixed")
    );
  }

  if (!el.isConnected) return "gone";
  const isDot = (node) =>
    Math.min(node.getBoundingClientRect().width, node.getBoundingClientRect().height) <= 1;
  const children = isDot(el) ? [...el.children].slice(0, 5) : []; // they may float, or overflow it
  const targets = [el, ...(el.labels ?? []), ...children];
  const seen = [];
  for (const block of ["nearest", "center"]) {
    // the second gets out from under a sticky bar
    for (const target of targets.filter((one) => !isDot(one))) {
      target.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const spots = spotsOf(target);
      // Not on a link or a button inside it, which would do something else.
      const isClear = ({ path }) =>
        path.includes(target) &&
        !path.slice(0, path.indexOf(target)).some((node) => node !== el && hasOwnJob(node));
      const found =
        spots.find(isClear) ??
        (target === el && spots.find(({ path }) => path.includes(el) || isOwnLayer(path)));
      if (found) return found.point;
      seen.push(...spots.filter(({ path }) => !targets.some((one) => path.includes(one))));
    }
  }
  const isAncestor = ({ path }) => lineage(el).includes(path[0]);
  const cover = seen.find((spot) => spot.path.length && !isAncestor(spot));
  return cover
    ? "covered"
    : getComputedStyle(el).pointerEvents === "none" && !is(el, "input")
      ? "deaf"
      : "hidden";
};
