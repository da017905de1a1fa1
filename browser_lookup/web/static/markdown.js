// The little Markdown that models write. Links and images stay text: only a source gets a link.

import { element } from "./dom.js";

// The marks that answer/claims.py reads.
const LABEL = "(?:[Ss]ources?|SOURCES?|Quellen?|[Ff]uentes?|[Ии]сточник|출처|来源|來源|出典):? ?";
const ITEM = String.raw`(?:${LABEL})?[#^]?\d{1,3}`;
const MORE = `(?:(?:,? and | ?[,;，、‑–-] ?)${ITEM}){0,20}`;
const MARK =
  String.raw`\\?[\[【［] ?${ITEM}${MORE}(?:†[^\]】]{0,30})? ?\\?[\]】］]` +
  String.raw`|[(（]${LABEL}\d{1,3}${MORE}[)）]` +
  String.raw`|(?:(?<![Oo]pen[ -])\bS|(?<=\bto )s)ources? \d\d?(?:(?:, \d\d?){0,9},? and \d\d?)?` +
  String.raw`(?![.,]?\d)`;
const INLINE = new RegExp(
  "`(?<code>[^`\\n]+)`" +
    String.raw`|\*\*(?<strong>[^*\n]+)\*\*|(?<![\w*])\*(?<em>[^*\s][^*\n]*)\*(?!\w)` +
    String.raw`| ?(?<mark>${MARK})`,
  "g",
);
const LIST_ITEM = /^\s*(?:[-*•]|(\d{1,3})[.)])\s+(.*)/;

/** Block elements for `text`. `drawMark(number)` makes the element for a citation. */
export function render(text, drawMark) {
  return text.split("```").flatMap((part, index) =>
    index % 2
      ? element("pre", { tabIndex: 0 }, part.replace(/^[\w+#-]*\n/, "").trimEnd())
      : blocks(part, (line) => inline(line, drawMark)),
  );
}

function blocks(text, spans) {
  const found = [];
  let open = null;
  const continued = (tag, properties) => {
    if (open?.localName !== tag) found.push((open = element(tag, properties)));
    return open;
  };
  for (const line of text.split("\n")) {
    const [item, heading] = [line.match(LIST_ITEM), line.match(/^#{1,6} (.*)/)];
    if (!line.trim()) {
      open = null;
    } else if (heading) {
      found.push((open = element("h3", {}, ...spans(heading[1]))));
    } else if (item) {
      const list = item[1] ? continued("ol", { start: item[1] }) : continued("ul");
      list.append(element("li", {}, ...spans(item[2])));
    } else if (line.startsWith("|")) {
      if (/^[|:\s-]+$/.test(line)) continue;
      const cells = line.trim().replace(/^\||\|$/g, "").split("|");
      const row = element("tr", {}, ...cells.map((cell) => element("td", {}, ...spans(cell))));
      continued("table").append(row);
    } else {
      const paragraph = continued("p");
      paragraph.append(paragraph.hasChildNodes() ? "\n" : "", ...spans(line));
    }
  }
  return found.map((block) =>
    block.localName === "table" ? element("div", { className: "table" }, block) : block,
  );
}

function inline(text, drawMark) {
  const nodes = [];
  let position = 0;
  for (const match of text.matchAll(INLINE)) {
    const { code, strong, em, mark } = match.groups;
    const before = text.slice(position, match.index);
    // A mark is kept on one line with the word before it.
    const word = mark ? before.match(/(?:\b[!-~]{1,20})?$/)[0] : "";
    nodes.push(before.slice(0, before.length - word.length));
    position = match.index + match[0].length;
    if (code) nodes.push(element("code", {}, code));
    if (strong || em) {
      nodes.push(element(strong ? "strong" : "em", {}, ...inline(strong ?? em, drawMark)));
    }
    if (mark) {
      const [first, ...others] = citedNumbers(mark).map(drawMark);
      nodes.push(element("span", { className: "unbroken" }, word, first), ...others);
    }
  }
  return [...nodes, text.slice(position)];
}

function citedNumbers(mark) {
  const ranges = mark.split("†")[0].matchAll(/(\d+)(?: ?[‑–-] ?(\d+))?/g);
  return [...ranges].flatMap(([, first, last = first]) => {
    const length = last - first + 1;
    if (length < 1 || length > 20) return [Number(first), Number(last)];
    return Array.from({ length }, (_, step) => Number(first) + step);
  });
}
