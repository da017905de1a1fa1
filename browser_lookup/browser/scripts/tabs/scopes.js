// What an element hands down to all that is inside it. Not a script by itself.

function outermostScope() {
  const viewport = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
  return { depth: 0, viewport, clip: viewport, positionedClip: viewport, treeLevel: 0 };
}

function scopeInside(el, style, outer) {
  const scope = { ...outer, depth: outer.depth + 1, cursor: style.cursor, style };
  const { position } = style,
    tag = el.localName,
    level = /^h([1-6])$/.exec(tag)?.[1];
  if (position === "fixed") Object.assign(scope, { clip: outer.viewport, isFixed: true });
  scope.unseen ||= isUnseen(el, style);
  if (!scope.unseen) scope.seen = { el, clip: scope.clip };
  if (tag === "svg") scope.inDrawing = isDrawing(el, style, outer);
  const role =
    (LISTS.has(tag) || (tag === "svg" && scope.inDrawing)) && invitation(el, style, outer);
  if (role) scope.partsRole = !el.querySelector(CONTROLS) && role; // or the handler is for those
  if (isDataRow(el, style.display)) {
    Object.assign(scope, { row: el, gridRow: +el.ariaRowIndex || undefined });
  }
  scope.sort = sortOrder(el) || scope.sort;
  if (tag === "footer" || el.getAttribute("role") === "contentinfo") {
    scope.inFooter = !el.closest("article, main, section, dialog");
  }
  if (position === "absolute") scope.clip = outer.positionedClip;
  scope.visible = style.visibility === "visible" && !scope.clip.shut;
  const hasBox = !["inline", "contents"].includes(style.display);
  if (style.overflow !== "visible" && hasBox && outer.depth > 1) {
    scope.clip = clipped(scope.clip, el.getBoundingClientRect());
  }
  if (position !== "static") scope.positionedClip = scope.clip;
  if (level || el.getAttribute("role") === "heading") scope.heading = "h" + (level || 2);
  return scope;
}
