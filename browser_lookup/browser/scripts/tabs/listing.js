// The rows of a snapshot, and how running text becomes lines. Not a script by itself.

const MAX_ROWS = 30000,
  MAX_CHARS = 3e6,
  LINE_CHARS = 320;
const EMPTY_CELL = "\ue000"; // holds its place until the line is written
const LINE_BREAK = "\ue001"; // one that shows, as in code or a log
const COLUMNS = "role id place name value state href focused inFooter whole look isDot".split(" ");

// Where to end a line that starts at `from`: after a sentence if possible, else after a word.
function lineEnd(text, from) {
  const start = text.slice(from, from + LINE_CHARS);
  if (start.includes(LINE_BREAK)) return from + start.indexOf(LINE_BREAK) + 1;
  if (start.length < LINE_CHARS) return text.length;
  for (const mark of [". ", "。", " "]) {
    const at = start.lastIndexOf(mark);
    if (at > LINE_CHARS / 3) return from + at + mark.length;
  }
  return from + start.replace(/[\ud800-\udbff]$/, "").length;
}

class Listing {
  rows = [];
  /** How many pieces of text and rows were ever added. */
  additions = 0;
  #chars = 0;
  #run = null;
  #range = document.createRange();

  get isFull() {
    return this.rows.length >= MAX_ROWS || this.#chars >= MAX_CHARS;
  }

  addRow(row) {
    this.endLine();
    row.whole &&= row.whole.slice(0, MAX_CHARS - this.#chars);
    this.#chars += row.whole?.length ?? 0;
    this.additions++;
    return this.rows.push(row) - 1;
  }

  addText(text, node, scope) {
    const isBlank = !text.trim();
    if (scope.muted || scope.clip.shut || (isBlank && !this.#run)) return;
    this.#run ??= { text: "", first: node, scope };
    const keepsBreaks = !scope.row && /^(pre|break)/.test(scope.style.whiteSpace);
    this.#run.text += text.slice(0, MAX_CHARS).replaceAll("\n", keepsBreaks ? LINE_BREAK : " ");
    if (isBlank) return;
    this.#run.last = node;
    this.additions++;
  }

  separate(mark) {
    if (this.#run) this.#run.text += mark;
  }

  endLine() {
    if (!this.#run) return;
    const { first, last, scope, text: written } = this.#run;
    const text = tidy(
      tidy(written)
        .replace(/^\| | \|$/g, "")
        .replaceAll(EMPTY_CELL, ""),
    );
    this.#run = null;
    if (!scope.inControl && !/[^\s\p{P}|]/u.test(text)) return;
    const { isFixed, gridRow } = scope,
      { top, left, right } = this.#boxOf(first),
      height = this.#boxOf(last).bottom - top;
    for (let from = 0, to; from < text.length && !this.isFull; from = to) {
      to = lineEnd(text, from);
      this.#chars += to - from;
      // Measuring each part of a long text would take quadratic time, so interpolate.
      const [upper, lower] = [from, to].map((at) => top + (height * at) / text.length);
      const place = placeOf({ top: upper, bottom: lower, left, right }, scope.clip);
      const name = text.slice(from, to).replace(LINE_BREAK, "").trim();
      const role = scope.heading || "text";
      if (name) this.rows.push({ role, name, place, isFixed, gridRow, tableRow: scope.row });
    }
  }

  /** One string crosses to Python many times faster than an array of objects. */
  asTable() {
    return [...this.rows, ...(this.isFull ? [{ role: "cut", place: "below" }] : [])]
      .filter((row) => !row.isRepeat)
      .map((row) => COLUMNS.map((name) => row[name] ?? "").join("\t"))
      .join("\n");
  }

  #boxOf(node) {
    if (node.nodeType === Node.ELEMENT_NODE) return node.getBoundingClientRect();
    this.#range.selectNodeContents(node);
    return this.#range.getBoundingClientRect();
  }
}
