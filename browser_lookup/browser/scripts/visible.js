// What a person can see: the one rule of the scripts that read a page. Not a script by itself.

/** The element and all inside it take no part in the layout, so nothing there can be used. */
function isAbsent(element, style) {
  if (style.display === "none") return true;
  return style.contentVisibility === "hidden" && element.hidden !== "until-found";
}

/** It is laid out, but transparent, far off the page or clipped to a dot. */
function isUnseen(element, style) {
  if (element === document.body || element === document.documentElement) return false; // often held transparent while fonts load
  // What is about to fade or slide in is content; what is only transparent is not.
  const mayAppear =
    style.opacity !== "0" ||
    parseFloat(style.transitionDuration) > 0 ||
    [style.animationName, style.transform, style.filter].some((value) => value !== "none");
  if (!mayAppear) return true;
  const placed = style.position === "absolute" || style.position === "fixed";
  if (!placed && style.overflow === "visible") return parseFloat(style.textIndent) < -900;
  const box = element.getBoundingClientRect();
  const clipped = style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display);
  const collapsed = clipped && Math.min(box.width, box.height) <= 1;
  const outside = placed && Math.max(-(box.right + scrollX), -(box.bottom + scrollY)) > 900;
  return outside || (collapsed && !holdsFloatingPart(element, style));
}

/** A box that holds only floating parts has no height, though they show. */
function holdsFloatingPart(element, style) {
  const escapes = style.position === "static" ? /^(absolute|fixed)$/ : /^fixed$/;
  const parts = [...element.querySelectorAll(":scope > *, :scope > * > *")].slice(0, 20);
  return parts.some((part) => escapes.test(getComputedStyle(part).position));
}

/** For a text node and its parent's style. Unlike the two above, a child can undo this. */
function showsText(node, style) {
  return style.visibility === "visible" && !(parseFloat(style.fontSize) < 2 && node.data.trim());
}
