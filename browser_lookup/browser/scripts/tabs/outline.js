// Lists what one document shows: text, headings and controls, in reading order.
// The object returned is held by a Playwright handle, so nothing is added to the page's globals.
() => {
  // include visible
  // include tabs/texts
  // include tabs/looks
  // include tabs/controls
  // include tabs/places
  // include tabs/tables
  const MAX_ROWS = 30000,
    MAX_CHARS = 3e6,
    MAX_DEPTH = 600,
    LINE_CHARS = 320;
  const CARD_ROWS = 8; // with more, what listens for clicks is a page's frame, not one control
  const BOARD_ROWS = 60; // the same for what takes a drop, such as a column of cards
  const EMPTY = "\ue000"; // holds an empty cell's place until its line is written
  const HINTED = new Set(["clickable", "draggable", "dropzone", "hoverable"]);

  const ids = new WeakMap();
  let elements = new Map(),
    lastId = 0,
    refusal = "";
  // The browser shows why it will not send a form in a bubble, which is no part of the page.
  addEventListener(
    "invalid",
    ({ target }) =>
      setTimeout(() => {
        if (target === document.activeElement)
          refusal = `${ids.get(target)} ${tidy(target.validationMessage)}`;
      }),
    true,
  );

  const isModal = (el) => is(el, "dialog:modal, [aria-modal=true]");

  // Where to end a line that starts at `from`: after a sentence if possible, else after a word.
  function lineEnd(text, from) {
    const start = text.slice(from, from + LINE_CHARS);
    if (start.length < LINE_CHARS) return text.length;
    for (const mark of [". ", "。", " "]) {
      const at = start.lastIndexOf(mark);
      if (at > LINE_CHARS / 3) return from + at + mark.length;
    }
    return from + start.replace(/[\ud800-\udbff]$/, "").length;
  }

  function collect() {
    const rows = [],
      passwordFields = [],
      found = new Map(),
      range = document.createRange();
    const viewport = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
    const labels = new Map(); // `element.labels` searches the whole document each time
    let run = null,
      chars = 0,
      modalRows = null,
      pageLook = 0,
      canvases = 0;
    const isFull = () => rows.length >= MAX_ROWS || chars >= MAX_CHARS;

    function noteLabels(root) {
      for (const label of root.querySelectorAll("label")) {
        if (!labels.has(label.control)) labels.set(label.control, []);
        labels.get(label.control).push(label);
      }
    }

    function identify(el) {
      if (!ids.has(el)) ids.set(el, ++lastId);
      found.set(ids.get(el), el);
      return ids.get(el);
    }

    function boxOf(node) {
      if (node.nodeType === Node.ELEMENT_NODE) return node.getBoundingClientRect();
      range.selectNodeContents(node);
      return range.getBoundingClientRect();
    }

    function addText(text, node, scope) {
      if (scope.muted || scope.clip.shut || (!run && !text.trim())) return;
      run ??= { text: "", first: node, scope };
      run.text += text.slice(0, MAX_CHARS);
      if (text.trim()) run.last = node;
    }

    function endLine() {
      if (!run) return;
      const { first, last, scope } = run,
        text = tidy(
          tidy(run.text)
            .replace(/^\| | \|$/g, "")
            .replaceAll(EMPTY, ""),
        );
      run = null;
      if (!scope.inControl && !/[^\s\p{P}|]/u.test(text)) return;
      const { isFixed, gridRow } = scope,
        { top, left, right } = boxOf(first),
        height = boxOf(last).bottom - top;
      for (let from = 0, to; from < text.length && !isFull(); from = to) {
        to = lineEnd(text, from);
        chars += to - from;
        // Measuring each part of a long text would take quadratic time, so interpolate.
        const [upper, lower] = [from, to].map((at) => top + (height * at) / text.length);
        const place = placeOf({ top: upper, bottom: lower, left, right }, scope.clip);
        const name = text.slice(from, to).trim();
        rows.push({ role: scope.heading || "text", name, place, isFixed, gridRow });
      }
    }

    function controlRow(el, control, role, scope) {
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
        role,
        id: identify(control),
        name: statedName(control, role, labels),
        value: shorten(inOneLine, NAME_CHARS),
        state: stateOf(control, role, scope),
        href: role === "link" ? tidy(el.getAttribute("href")).slice(0, 300) : "",
        place: placeOf(seen.getBoundingClientRect(), clip),
        focused: is(control, role === "editor" ? ":focus-within" : ":focus") ? 1 : "",
        inFooter: scope.inFooter ? 1 : "",
        isFixed: scope.isFixed,
        gridRow: scope.gridRow,
        whole: whole
          .slice(0, MAX_CHARS - chars)
          .split("\n")
          .map(tidy)
          .join("\r"),
        look: parts.length > 12 || holdsText(el) ? "" : hashed([el, ...parts].map(lookOf).join("")),
        isDot: Math.max(box.width, box.height) <= 16 && !isField(el) ? 1 : "",
      };
    }

    // `el` is what a person clicks. It differs from `control` for the label of a hidden input.
    function addControl(el, control, role, scope) {
      endLine();
      const start = rows.length,
        box = el.getBoundingClientRect(),
        row = controlRow(el, control, role, scope);
      if (role === "password") passwordFields.push([control.name, control.value]);
      chars += row.whole.length;
      rows.push(row);
      const inside = { ...scope, inControl: true, inWidget: !HINTED.has(role), sort: "" };
      if (role === "treeitem") inside.treeLevel++;
      if (!holdsText(el)) visitChildren(el, inside);
      endLine();
      const inner = rows.slice(start + 1, start + 1 + NAME_CHARS);
      // A tab or a menu item that holds only a link is one control, and it is the link that listens.
      if (
        /^(tab|menuitem)$/.test(role) &&
        inner.length === 1 &&
        /^(link|button)$/.test(inner[0].role)
      ) {
        return rows.splice(start, 2, { ...inner[0], role, state: row.state || inner[0].state });
      }
      const text = inner
        .filter((part) => !part.id)
        .map((part) => part.name)
        .join(" ");
      const isLeaf = inner.every((part) => !part.id) && text.length <= NAME_CHARS;
      const [said, shown] = [row.name.toLowerCase(), text.toLowerCase()];
      if (isLeaf && said && /[\p{L}\p{N}]/u.test(text) && !said.includes(shown)) {
        if (shown.startsWith(said)) row.name = text;
        else row.value ||= text;
      }
      if (scope.inDrawing && el.localName === "text") row.name = shapeName(el, scope.style);
      row.name = shorten(
        row.name || text || lastResortName(control, scope.style),
        isLeaf ? NAME_CHARS : 50,
      );
      if (isLeaf) rows.length = start + 1;
      const isEmpty =
        !(box.width && box.height) &&
        !inner.length &&
        !isField(el) &&
        !awaitsPicture(el, scope.style);
      const isForInner = (part) =>
        /^(combobox|editor)$/.test(part.role) || (part.id && scope.cursor !== "pointer");
      const onlyWraps =
        HINTED.has(role) &&
        !isLeaf &&
        (role === "clickable" ||
          inner.length > BOARD_ROWS ||
          inner.some((part) => /^(editor|textbox)$/.test(part.role))) &&
        (!text || inner.length > CARD_ROWS || inner.some(isForInner));
      const before = rows[start - 1]; // a product's picture and its title are one link
      const repeats =
        isLeaf &&
        /^(?!#|javascript:)./.test(row.href) &&
        before?.href === row.href &&
        before.name === row.name;
      const isSkipLink =
        row.href.startsWith("#") &&
        row.href.length > 1 &&
        scope.style.position !== "static" &&
        (scope.unseen || (box.bottom + scrollY <= 0 && start < 3)); // it appears for the keyboard only
      if (isEmpty || onlyWraps || repeats || isSkipLink) return rows.splice(start, 1);
      // Words that only repeat the control's name, inside it or just before it, are said once.
      for (
        let rest = `${row.name} `;
        rows[start + 1]?.role === "text" && rest.startsWith(`${rows[start + 1].name} `);
      ) {
        rest = rest.slice(rows.splice(start + 1, 1)[0].name.length + 1);
      }
      const isCaption =
        before?.role === "text" ||
        (before?.role === "clickable" && found.get(before.id).localName === "label");
      if (
        isCaption &&
        before.name === row.name &&
        (holdsText(el) || role === "combobox" || role === "slider")
      )
        before.isRepeat = true;
    }

    // Words that only a screen reader gets still name the control that they are in.
    const isReadable = (node, scope) =>
      scope.inControl || (!scope.unseen && showsText(node, scope.style));

    function visitChildren(el, scope) {
      if (el.shadowRoot) noteLabels(el.shadowRoot);
      for (const child of scope.row === el ? inColumnOrder(el) : childrenOf(el)) {
        if (isFull()) return;
        if (child.nodeType === Node.ELEMENT_NODE) visit(child, scope);
        else if (child.nodeType === Node.TEXT_NODE && scope.visible && isReadable(child, scope)) {
          addText(child.data, child, scope);
        }
      }
    }

    function scopeInside(el, style, outer) {
      const scope = { ...outer, depth: outer.depth + 1, cursor: style.cursor, style };
      scope.unseen ||= isUnseen(el, style);
      if (!scope.unseen)
        scope.seen = { el, clip: style.position === "fixed" ? viewport : outer.clip };
      const { position } = style,
        level = /^h([1-6])$/.exec(el.localName)?.[1];
      if (position === "fixed") Object.assign(scope, { clip: viewport, isFixed: true });
      if (el.localName === "svg") scope.inDrawing = isDrawing(el, style, outer);
      const role =
        (LISTS.has(el.localName) || (el.localName === "svg" && scope.inDrawing)) &&
        invitation(el, style, outer);
      if (role) scope.partsRole = !el.querySelector(CONTROLS) && role; // or the handler is for those
      if (isDataRow(el, style.display)) {
        Object.assign(scope, { row: el, gridRow: +el.ariaRowIndex || undefined });
      }
      scope.sort = sortOrder(el) || scope.sort;
      if (el.localName === "footer" || el.getAttribute("role") === "contentinfo") {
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

    function visit(el, outer) {
      const tag = el.localName;
      if (tag === "script" || tag === "style" || el.inert || outer.depth > MAX_DEPTH) return;
      const style = getComputedStyle(el),
        { display } = style;
      if (isAbsent(el, style)) return;
      pageLook = hashed(
        tag + lookOf(el) + (tag === "svg" ? el.innerHTML.slice(0, 5000) : ""),
        pageLook,
      );
      if (tag === "canvas" && canvases++ < 3) pageLook = hashed(canvasLook(el), pageLook);
      if (OPAQUE.has(tag) || isParked(el) || (outer.inDrawing && isUndrawn(el))) return;
      if (
        el.getAttribute("aria-hidden") === "true" &&
        !el.querySelector(CONTROLS) &&
        !listening?.has(el)
      )
        return;
      const scope = scopeInside(el, style, outer),
        isRow = scope.row === el;
      const isCell = display === "table-cell" || Boolean(outer.row && is(el, CELLS));
      const breaks = tag === "br" || !(isCell || /^(inline|contents|ruby|math)/.test(display));
      const isBlock =
        isRow || (breaks && !el.ownerSVGElement && !(outer.row && style.position !== "fixed"));
      if (isBlock) endLine();
      else if (run && (breaks || display !== "inline")) run.text += isCell ? " | " : " ";
      const start = rows.length,
        said = run?.text.trim().length;
      visitContent(el, style, scope, outer);
      if (
        isCell &&
        outer.row &&
        scope.visible &&
        rows.length === start &&
        run?.text.trim().length === said
      ) {
        const icon = iconName(el);
        addText(icon ? `(icon: ${icon})` : EMPTY, el, scope);
      }
      if (isRow && rowState(el)) addText(` (${rowState(el)})`, el, scope);
      if (isBlock) endLine();
      if (/^(grid|treegrid|table)$/.test(el.role)) orderGrid(el, rows, start);
      if (isBlock && rows.length > start && isModal(el)) {
        if (rows.slice(start).some((row) => row.place === "view")) modalRows = [start, rows.length];
      }
    }

    function visitContent(el, style, scope, outer) {
      const tag = el.localName;
      if (!scope.visible) return isField(el) ? undefined : visitChildren(el, scope);
      const role = tag === "svg" && scope.inDrawing ? "" : roleOf(el, style, outer),
        labelled = tag === "label" && el.control;
      if (role) {
        addControl(el, el, role, scope);
      } else if ((isToggle(labelled) || labelled?.type === "file") && !isShown(labelled)) {
        addControl(el, labelled, labelled.type, scope);
      } else if (tag === "iframe" || tag === "frame") {
        const box = el.getBoundingClientRect();
        const { isFixed } = scope;
        if (box.width < 20 || box.height < 20) return;
        endLine();
        rows.push({ role: "frame", id: identify(el), place: placeOf(box, scope.clip), isFixed });
      } else if (
        scope.inDrawing &&
        is(el, SHAPES) &&
        !scope.inControl &&
        (tag !== "text" || el.hasAttribute("fill"))
      ) {
        if (tag !== "path") addText(` (${shapeName(el, style)}, ${shapePlace(el)}) `, el, scope);
      } else if (!scope.inControl && !el.firstChild && swatchName(el, style)) {
        addText(` (colour: ${swatchName(el, style)}) `, el, scope);
      } else if (
        tag === "img" ||
        (tag === "svg" && !scope.inDrawing && !el.querySelector("text, a"))
      ) {
        const title = el.querySelector("title")?.textContent;
        const alt = shorten(tidy(el.getAttribute("aria-label") || el.alt || title), 80);
        if (alt) addText(scope.inControl ? ` ${alt} ` : ` (image: ${alt}) `, el, scope);
      } else {
        // A label's words are its control's name, and would otherwise appear twice.
        const said = labelled && isShown(labelled) && (labelled.ariaLabel ?? el.textContent);
        const repeats = said && tidy(said) === tidy(el.textContent);
        visitChildren(el, repeats ? { ...scope, muted: true } : scope);
      }
    }

    noteLabels(document);
    if (document.documentElement) {
      visit(document.documentElement, {
        depth: 0,
        clip: viewport,
        positionedClip: viewport,
        treeLevel: 0,
      });
    }
    endLine();
    elements = found;
    const covered = !modalRows && isCovered(rows, found);
    rows.forEach((row, at) => {
      const isOutsideModal = modalRows && (at < modalRows[0] || at >= modalRows[1]);
      if (isOutsideModal || (covered && !row.isFixed)) row.place = "behind";
    });
    if (isFull()) rows.push({ role: "cut", place: "below" });
    // One string crosses to Python many times faster than an array of objects.
    const columns = [
      "role",
      "id",
      "place",
      "name",
      "value",
      "state",
      "href",
      "focused",
      "inFooter",
      "whole",
      "look",
      "isDot",
    ];
    const table = rows
      .filter((row) => !row.isRepeat)
      .map((row) => columns.map((name) => row[name] ?? "").join("\t"))
      .join("\n");
    const refused = refusal;
    refusal = "";
    return [table, passwordFields.slice(0, 20), pageLook, refused];
  }

  return {
    collect,
    element: (id) => (elements.get(id)?.isConnected ? elements.get(id) : null),
  };
};
