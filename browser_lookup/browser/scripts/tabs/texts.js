// What a field or an editor holds. Not a script by itself.

// Code editors draw only the lines in view, and take their keys through a part that is not shown.
const CODE_LINES = ".CodeMirror-line, .cm-line, .view-line, .ace_line";
const isEditor = (el) =>
  is(el, ".CodeMirror, .cm-editor, .monaco-editor, .ace_editor") && Boolean(inputOf(el));
const inputOf = (editor) =>
  editor.querySelector(".cm-content, .native-edit-context, textarea, [contenteditable=true]");

const holdsText = (el) => isField(el) || isEditor(el) || el.isContentEditable;
const isDrawnInPart = (el) => isEditor(el) && modelText(el) === undefined;

/** From CodeMirror 5, Ace or CodeMirror 6, which leave a way to their text on an element. */
function modelText(editor) {
  const { cmTile, cmView } = inputOf(editor);
  const view = cmTile?.root?.view ?? cmView?.view;
  return (editor.CodeMirror ?? editor.env?.editor)?.getValue?.() ?? view?.state?.doc?.toString();
}

/** With its group's name where two would otherwise read the same. */
function optionLabels(select) {
  const options = [...select.options],
    counts = new Map();
  for (const { label } of options) counts.set(label, (counts.get(label) ?? 0) + 1);
  return options.map(({ label, parentNode: group }) =>
    counts.get(label) > 1 && group.localName === "optgroup" ? `${group.label}: ${label}` : label,
  );
}

/** Whole, except for a code editor that offers no way to ask. */
function textOf(el) {
  if (el.localName === "select")
    return optionLabels(el)
      .filter((_, at) => el.options[at].selected)
      .join(", ");
  if (el.type === "file") return [...el.files].map((file) => file.name).join(", ");
  if (isField(el)) return el.value;
  if (isEditor(el)) return modelText(el) ?? drawnLines(el);
  return el.isContentEditable ? richText(el) : (el.innerText ?? el.textContent);
}

function drawnLines(editor) {
  const lines = [...editor.querySelectorAll(CODE_LINES)];
  return lines
    .map((line) => [line.getBoundingClientRect().top, line.textContent])
    .sort((a, b) => a[0] - b[0])
    .map(([, text]) => text)
    .join("\n")
    .replaceAll("\xa0", " ");
}

/** A line for each paragraph, as it was typed. `innerText` adds blank lines. */
function richText(root) {
  const lines = [];
  const hasGaps = is(root, ".mce-content-body"); // TinyMCE makes a paragraph at each blank line
  let open = false;
  (function walk(parent) {
    const keepsSpaces = /^(pre|break)/.test(getComputedStyle(parent).whiteSpace);
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = keepsSpaces ? node.data : node.data.replace(/[ \t\r\n]+/g, " ");
        if (open) lines[lines.length - 1] += text;
        else if (keepsSpaces ? text : text !== " ") open = lines.push(text);
      } else if (node.localName === "br") {
        if (!open) lines.push("");
        open = false;
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        const { display } = getComputedStyle(node),
          isBlock = !/^(inline|contents|none)/.test(display);
        if (isBlock) open = false;
        if (hasGaps && node.localName === "p" && lines.length) lines.push("");
        if (display !== "none") walk(node);
        if (isBlock) open = false;
      }
    }
  })(root);
  return lines
    .join("\n")
    .replaceAll("\xa0", " ")
    .replace(/[\u200b\ufeff]/g, "");
}
