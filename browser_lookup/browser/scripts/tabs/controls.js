// What kind of control an element is, and its name, value and state. Not a script by itself.

const NAME_CHARS = 120,
  OPTIONS_SHOWN = 12,
  OPTIONS_CHARS = 300;
const ROLES = new Set([
  "button",
  "link",
  "checkbox",
  "radio",
  "switch",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "treeitem",
  "textbox",
  "searchbox",
  "combobox",
  "slider",
  "spinbutton",
]);
const INPUT_ROLES = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  file: "file",
  color: "color",
  date: "date",
  time: "time",
  month: "month",
  week: "week",
  "datetime-local": "datetime",
};
const OPAQUE = new Set(["script", "style", "noscript", "template", "video", "audio", "object"]);
const LISTS = new Set(["table", "tbody", "ul", "ol"]); // one handler often serves all their items
// How pages that state nothing mark a choice: "active", "is-checked", "tab--selected".
const CHOSEN_CLASS = /(?:^|^is-|--|^ui-state-)(active|checked|selected|current|completed|done)$/;

const passwords = new WeakSet(); // a "show password" button must not show it to the model

const shorten = (text, limit) => (text.length > limit ? text.slice(0, limit - 1) + "…" : text);
const isToggle = (el) => el?.localName === "input" && ["checkbox", "radio"].includes(el.type);
// A widget that replaces a select keeps it in the form, out of sight and out of the Tab key's way.
const isParked = (el) =>
  el.localName === "select" && el.tabIndex < 0 && isUnseen(el, getComputedStyle(el));
const isShown = (el) =>
  el.checkVisibility({ visibilityProperty: true }) && el.ariaHidden !== "true" && !isParked(el);
// What is hidden from eyes and screen readers alike is a copy that the page only measures.
const isDecoration = (el, style) =>
  el.getAttribute("aria-hidden") === "true" &&
  (el.querySelector(CONTROLS) ? isUnseen(el, style) : !listening?.has(el));
const hostOf = (el) => el.getRootNode().host;

function childrenOf(el) {
  if (el.shadowRoot) return el.shadowRoot.childNodes;
  if (el.localName === "slot" && el.assignedNodes?.().length) return el.assignedNodes();
  if (el.localName === "details" && !el.open) return el.querySelectorAll(":scope > summary");
  return el.childNodes;
}

function isPassword(el) {
  if (
    el.type === "password" ||
    /password/i.test(el.getAttribute("autocomplete")) ||
    /disc|circle|square/.test(getComputedStyle(el).webkitTextSecurity)
  )
    passwords.add(el);
  return passwords.has(el);
}

/** The role that only the mouse's shape or a handler gives away. */
function invitation(el, style, outer) {
  if (el.localName === "body" || el.localName === "html") return "";
  const cursor = style.cursor === outer.cursor ? "" : style.cursor,
    heard = listening?.get(el);
  if (el.getAttribute("draggable") === "true" || /^(move|grab)$|-resize$/.test(cursor))
    return "draggable";
  if (cursor === "pointer" || el.onclick || el.ondblclick || el.oncontextmenu || el.onmousedown)
    return "clickable";
  if (el.role === "gridcell" && !(el.parentNode.children.length >= 7 && isWeek(el.parentNode)))
    return ""; // it only takes the cursor, and its row is a line
  return heard ?? (el.ondrop ? "dropzone" : "");
}

const isWeek = (row) => [...row.children].every((cell) => tidy(cell.textContent).length <= 3);

// A calendar is clicked by the cell, any other table by the row.
function isItem(el) {
  if (el.localName === "td") return tidy(el.textContent) && isWeek(el.parentNode);
  return el.localName === "li" || (el.localName === "tr" && !isWeek(el));
}

function roleOf(el, style, outer) {
  const tag = el.localName,
    stated = tidy(el.getAttribute("role")).split(" ")[0];
  if (tag === "select") return "select";
  if (tag === "input" && isPassword(el)) return "password";
  if (isEditor(el)) return "editor";
  if (
    el.ariaHasPopup === "listbox" &&
    (stated || tag) === "button" &&
    !el.parentNode.querySelector("[role=combobox]")
  )
    return "combobox";
  if (stated === "textbox" && outer.inWidget && !is(el, ":read-write")) return "";
  if (ROLES.has(stated)) return stated;
  if (tag === "input") return INPUT_ROLES[el.type] || "textbox";
  if (tag === "textarea") return "textbox";
  if (tag === "button" || tag === "summary") return "button";
  if (tag === "a" && el.hasAttribute("href")) return "link";
  if (el.isContentEditable && !el.parentElement?.isContentEditable) return "textbox";
  if (el.ariaHasPopup && el.hasAttribute("tabindex") && el.parentElement?.role === "menu")
    return "menuitem";
  if (el.ariaSort && !el.querySelector("a[href], button")) return "columnheader";
  if (outer.inWidget || LISTS.has(tag) || (tag === "label" && el.control)) return "";
  const isPart = outer.inDrawing ? is(el, SHAPES) : isItem(el);
  return invitation(el, style, outer) || (isPart && outer.partsRole) || "";
}

function labelText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || isField(node) || OPAQUE.has(node.localName)) return "";
  const text =
    node.getAttribute("alt") ||
    node.getAttribute("aria-label") ||
    [...childrenOf(node)].map(labelText).join("");
  return /^(div|p|li|br)$/.test(node.localName) ? ` ${text} ` : text;
}

/** The label that stands just before a field, or before the hidden one that a widget replaces. */
function nearbyLabel(el, labels) {
  for (let up = 0; el && up < 4; up++, el = el.parentElement) {
    for (let before = el, back = 0; back < 3 && (before = before.previousElementSibling); back++) {
      if (before.localName === "label")
        return before.control && isShown(before.control) ? [] : [before];
      if (isField(before) && !isShown(before) && labels.has(before)) return labels.get(before);
      if (isShown(before) && (is(before, CONTROLS) || before.querySelector(CONTROLS))) return [];
    }
  }
  return [];
}

function statedName(el, role, labels) {
  const said = (nodes) => tidy(nodes.map(labelText).join(" "));
  const named = tidy(el.getAttribute("aria-labelledby"))
    .split(" ")
    .map((id) => el.getRootNode().getElementById(id));
  // A dropdown that is labelled by a part of itself is only saying what is chosen.
  const name =
    said(named.filter((node) => node && !(role === "combobox" && el.contains(node)))) ||
    tidy(el.getAttribute("aria-label")) ||
    said(labels.get(el) ?? []);
  if (name || !(isField(el) || /^(combobox|editor|textbox|slider)$/.test(role))) return name;
  return (
    tidy(hostOf(el)?.getAttribute("label") || hostOf(el)?.ariaLabel) ||
    (isToggle(el) || INPUT_ROLES[el.type] === "button" ? "" : said(nearbyLabel(el, labels))) ||
    (role === "editor" ? (!is(el, ".ace_editor") && tidy(inputOf(el).ariaLabel)) || "Code" : "")
  );
}

function lastResortName(el, style) {
  const isButton = el.localName === "input" && INPUT_ROLES[el.type] === "button";
  const first = (...names) => tidy(names.map((name) => el.getAttribute(name)).find(Boolean));
  return (
    (isButton && (first("value", "alt") || el.type)) ||
    first(
      "placeholder",
      "aria-placeholder",
      "data-placeholder",
      "title",
      "alt",
      "data-tooltip-content",
      "data-tooltip",
    ) ||
    (!isField(el) && !el.isContentEditable && iconName(el)) ||
    (el.ownerSVGElement && is(el, SHAPES) ? shapeName(el, style) : swatchName(el, style)) ||
    shorten(first("name", "href", "id") || [...el.classList].slice(0, 2).join(" "), 40)
  );
}

/** As many as fit, and uncut: long ones often differ only at the end. */
function someOptions(select) {
  const shown = [];
  for (const label of optionLabels(select)) {
    if (shown.length === OPTIONS_SHOWN || shown.join("").length > OPTIONS_CHARS) break;
    shown.push(shorten(tidy(label), 200));
  }
  const more = select.options.length - shown.length;
  const quoted = shown.map((label) => (label.includes("|") ? `"${label}"` : label));
  return `options: ${quoted.join(" | ")}${more ? ` | ${more} more` : ""}`;
}

function stateOf(el, role, scope) {
  const aria = (name) => el.getAttribute("aria-" + name),
    state = [];
  if (role === "password") {
    if (el.value) state.push("filled");
  } else if (role === "select") {
    state.push((el.multiple ? "multiple, " : "") + someOptions(el));
  } else if (role === "slider") {
    state.push(
      `${+(aria("valuemin") ?? el.min ?? 0)} to ${+(aria("valuemax") ?? (el.max || 100))}`,
    );
  } else if (el.indeterminate || aria("checked") === "mixed") {
    state.push("partly checked");
  } else if (isToggle(el) || aria("checked")) {
    state.push((isToggle(el) ? el.checked : aria("checked") === "true") ? "checked" : "unchecked");
  }
  const expanded = el.localName === "summary" ? `${el.parentNode.open}` : aria("expanded");
  if (expanded) state.push(expanded === "true" ? "expanded" : "collapsed");
  else if (role === "menuitem" && /^(true|menu)$/.test(aria("haspopup")))
    state.push("has a submenu");
  for (const name of ["selected", "pressed"]) if (aria(name) === "true") state.push(name);
  if (aria("current") && aria("current") !== "false") state.push("current");
  if (!state.length && !isField(el)) {
    state.push(
      ...new Set([...el.classList].map((name) => CHOSEN_CLASS.exec(name)?.[1]).filter(Boolean)),
    );
  }
  if (scope.sort) state.push(scope.sort);
  const level = role === "treeitem" && (+aria("level") || scope.treeLevel + 1);
  if (level > 1) state.push(`level ${level}`);
  if (scope.inDrawing && is(el, SHAPES)) state.push(shapePlace(el));
  if (is(el, ":disabled") || aria("disabled") === "true") state.push("disabled");
  if (el.readOnly && role !== "combobox") state.push("read-only");
  if (isField(el) && is(el, ":user-invalid")) state.push("invalid: " + tidy(el.validationMessage));
  else if (aria("invalid") === "true") state.push("invalid");
  return state.join(", ");
}

function valueOf(el, role) {
  if (role === "password" || role === "button" || isToggle(el)) return "";
  return (
    el.getAttribute("aria-valuetext") ||
    (holdsText(el) ? textOf(el) : el.getAttribute("aria-valuenow")) ||
    ""
  );
}

/** More than an icon, and either there to be used or plain enough to put in words. */
function isDrawing(svg, style, outer) {
  const { width, height } = svg.getBoundingClientRect(),
    shapes = [...svg.querySelectorAll(SHAPES)];
  if (Math.min(width, height) < 60 || outer.inWidget) return false;
  const isPlain = shapes.length <= 30 && !svg.querySelector("path, title") && !svg.ariaLabel;
  return (
    isPlain ||
    (shapes.length <= 60 && invitation(svg, style, outer)) ||
    shapes
      .slice(0, 500)
      .some((shape) => invitation(shape, getComputedStyle(shape), { cursor: style.cursor }))
  );
}
