// A control's row, and what becomes of the rows inside it. Not a script by itself.

const CARD_ROWS = 8; // with more, what listens for clicks is a page's frame, not one control
const BOARD_ROWS = 60; // the same for what takes a drop, such as a column of cards
const HINTED = new Set(["clickable", "draggable", "dropzone", "hoverable"]);

/** `el` is what a person clicks. It differs from `control` for the label of a hidden input. */
function controlRow(el, control, role, scope, labels) {
  const box = el.getBoundingClientRect(),
    value = valueOf(control, role);
  const inOneLine = tidy(value.slice(0, 2000).trim().replaceAll("\n", "\\n"));
  // One line loses indentation too.
  const isPartial =
    inOneLine.length > NAME_CHARS ||
    value.length > 2000 ||
    /\n[ \t]/.test(value) ||
    (value && isDrawnInPart(control));
  const whole = role === "select" ? optionLabels(control).join("\n") : isPartial ? value : "";
  const parts = holdsText(el) ? [] : el.querySelectorAll("*");
  const { el: seen, clip } = scope.unseen ? scope.seen : { el, clip: scope.clip };
  return {
    el,
    control,
    role,
    name: statedName(control, role, labels),
    value: shorten(inOneLine, NAME_CHARS),
    state: stateOf(control, role, scope),
    href: role === "link" ? tidy(el.getAttribute("href")).slice(0, 300) : "",
    place: placeOf(seen.getBoundingClientRect(), clip),
    focused: is(control, role === "editor" ? ":focus-within" : ":focus") ? 1 : "",
    inFooter: scope.inFooter ? 1 : "",
    isFixed: scope.isFixed,
    gridRow: scope.gridRow,
    whole: whole.slice(0, MAX_CHARS).split("\n").map(tidy).join("\r"),
    look: parts.length > 12 || holdsText(el) ? "" : hashed([el, ...parts].map(lookOf).join("")),
    isDot: Math.max(box.width, box.height) <= 16 && !isField(el) ? 1 : "",
  };
}

/** For the control at `start`, once the rows of its content follow it. */
function finishControl(rows, start, scope) {
  const row = rows[start],
    inner = rows.slice(start + 1, start + 1 + NAME_CHARS);
  // A tab or a menu item that holds only a link is one control, and it is the link that listens.
  const holdsLink = inner.length === 1 && /^(link|button)$/.test(inner[0].role);
  if (holdsLink && /^(tab|menuitem)$/.test(row.role)) {
    const state = row.state || inner[0].state;
    return rows.splice(start, 2, { ...inner[0], role: row.role, state });
  }
  const words = inner.filter((part) => !part.id).map((part) => part.name),
    text = words.join(" ");
  // As a name, a table's rows would run together. Its cells can be clicked by their words.
  const tableRows = new Set(inner.map((part) => part.tableRow).filter(Boolean));
  if (row.role === "clickable" && tableRows.size > 1) return rows.splice(start, 1);
  const isLeaf = words.length === inner.length && text.length <= NAME_CHARS;
  nameControl(row, text, isLeaf, scope);
  if (isLeaf) rows.length = start + 1;
  if (
    (!inner.length && takesNoRoom(row.el, scope.style)) ||
    (!isLeaf && onlyWraps(row, inner, text, scope)) ||
    (isLeaf && repeatsLink(row, rows[start - 1])) ||
    isSkipLink(row, start, scope)
  )
    rows.splice(start, 1);
  else sayNameOnce(rows, start);
}

function nameControl(row, text, isLeaf, { inDrawing, style }) {
  const [said, shown] = [row.name.toLowerCase(), text.toLowerCase()];
  if (isLeaf && said && /[\p{L}\p{N}]/u.test(text) && !said.includes(shown)) {
    if (shown.startsWith(said)) row.name = text;
    else row.value ||= text;
  }
  if (inDrawing && row.el.localName === "text") row.name = shapeName(row.el, style);
  const name = row.name || text || lastResortName(row.control, style);
  row.name = shorten(name, isLeaf ? NAME_CHARS : 50);
}

function takesNoRoom(el, style) {
  const { width, height } = el.getBoundingClientRect();
  return !(width && height) && !isField(el) && !awaitsPicture(el, style);
}

/** Its handler is there for what it holds. */
function onlyWraps({ role }, inner, text, scope) {
  const isForInner = (part) =>
    /^(combobox|editor)$/.test(part.role) || (part.id && scope.cursor !== "pointer");
  return (
    HINTED.has(role) &&
    (role === "clickable" ||
      inner.length > BOARD_ROWS ||
      inner.some((part) => /^(editor|textbox)$/.test(part.role))) &&
    (!text || inner.length > CARD_ROWS || inner.some(isForInner))
  );
}

/** A product's picture and its title are one link. */
const repeatsLink = (row, before) =>
  /^(?!#|javascript:)./.test(row.href) && before?.href === row.href && before.name === row.name;

/** It appears for the keyboard only. */
const isSkipLink = ({ el, href }, start, scope) =>
  /^#./.test(href) &&
  scope.style.position !== "static" &&
  (scope.unseen || (start < 3 && el.getBoundingClientRect().bottom + scrollY <= 0));

/** Drops the words that only repeat a control's name, inside it or just before it. */
function sayNameOnce(rows, start) {
  const { el, role, name } = rows[start],
    before = rows[start - 1];
  let rest = `${name} `;
  while (rows[start + 1]?.role === "text" && rest.startsWith(`${rows[start + 1].name} `)) {
    rest = rest.slice(rows.splice(start + 1, 1)[0].name.length + 1);
  }
  const isCaption =
    before?.role === "text" || (before?.role === "clickable" && before.el.localName === "label");
  if (isCaption && before.name === name && (holdsText(el) || /^(combobox|slider)$/.test(role)))
    before.isRepeat = true;
}
