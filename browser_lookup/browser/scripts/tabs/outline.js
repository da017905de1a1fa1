// Walks one document, and lists what it shows: text, headings and controls, in reading order.
// The object returned is held by a Playwright handle, so nothing is added to the page's globals.
() => {
  // include visible
  // include tabs/basics
  // include tabs/texts
  // include tabs/looks
  // include tabs/controls
  // include tabs/control_rows
  // include tabs/places
  // include tabs/tables
  // include tabs/scopes
  // include tabs/listing
  const MAX_DEPTH = 600;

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

  function collect() {
    const listing = new Listing(),
      { rows } = listing,
      passwordFields = [],
      found = new Map();
    const labels = new Map(); // `element.labels` searches the whole document each time
    let modalRows = null,
      pageLook = 0,
      canvases = 0;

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

    function addControl(el, control, role, scope) {
      const row = controlRow(el, control, role, scope, labels);
      const start = listing.addRow({ ...row, id: identify(control) });
      if (role === "password") passwordFields.push([control.name, control.value]);
      const inside = { ...scope, inControl: el, inWidget: !HINTED.has(role), sort: "" };
      if (role === "treeitem") inside.treeLevel++;
      if (!holdsText(el)) visitChildren(el, inside);
      listing.endLine();
      finishControl(rows, start, scope);
    }

    // Words that only a screen reader gets still name the control that they are in.
    const isReadable = (node, scope) =>
      scope.inControl || (!scope.unseen && showsText(node, scope.style));

    function visitChildren(el, scope) {
      if (el.shadowRoot) noteLabels(el.shadowRoot);
      for (const child of scope.row === el ? inColumnOrder(el) : childrenOf(el)) {
        if (listing.isFull) return;
        if (child.nodeType === Node.ELEMENT_NODE) visit(child, scope);
        else if (child.nodeType === Node.TEXT_NODE && scope.visible && isReadable(child, scope)) {
          listing.addText(child.data, child, scope);
        }
      }
    }

    function visit(el, outer) {
      const tag = el.localName;
      if (tag === "script" || tag === "style" || el.inert || outer.depth > MAX_DEPTH) return;
      const style = getComputedStyle(el),
        { display } = style;
      if (isAbsent(el, style)) return;
      const drawn = tag === "svg" ? el.innerHTML.slice(0, 5000) : "";
      pageLook = hashed(tag + lookOf(el) + drawn, pageLook);
      if (tag === "canvas" && canvases++ < 3) pageLook = hashed(canvasLook(el), pageLook);
      if (OPAQUE.has(tag) || isParked(el) || (outer.inDrawing && isUndrawn(el))) return;
      if (isDecoration(el, style)) return;
      if (isField(el) && el.namespaceURI !== "http://www.w3.org/1999/xhtml") return; // in an SVG
      const scope = scopeInside(el, style, outer),
        isRow = scope.row === el;
      const isCell = display === "table-cell" || Boolean(outer.row && is(el, CELLS));
      const breaks = tag === "br" || !(isCell || /^(inline|contents|ruby|math)/.test(display));
      const isBlock =
        isRow || (breaks && !el.ownerSVGElement && !(outer.row && style.position !== "fixed"));
      const isColumn = isCell && (outer.row || !outer.inWidget);
      if (isBlock) listing.endLine();
      else if (breaks || display !== "inline") listing.separate(isColumn ? " | " : " ");
      const start = rows.length,
        { additions } = listing;
      visitContent(el, style, scope, outer);
      if (isCell && outer.row && scope.visible && listing.additions === additions) {
        const icon = iconName(el);
        listing.addText(icon ? `(icon: ${icon})` : EMPTY_CELL, el, scope);
      }
      if (isRow && rowState(el)) listing.addText(` (${rowState(el)})`, el, scope);
      if (isBlock) listing.endLine();
      if (/^(grid|treegrid|table)$/.test(el.role)) orderGrid(el, rows, start);
      if (isBlock && rows.length > start && is(el, "dialog:modal, [aria-modal=true]")) {
        if (rows.slice(start).some((row) => row.place === "view")) modalRows = [start, rows.length];
      }
    }

    function visitContent(el, style, scope, outer) {
      const tag = el.localName,
        say = (words) => listing.addText(` ${words} `, el, scope);
      if (!scope.visible) return isField(el) ? undefined : visitChildren(el, scope);
      const role = tag === "svg" && scope.inDrawing ? "" : roleOf(el, style, outer),
        labelled = tag === "label" && el.control;
      if (role) {
        addControl(el, el, role, scope);
      } else if ((isToggle(labelled) || labelled?.type === "file") && !isShown(labelled)) {
        addControl(el, labelled, labelled.type, scope);
      } else if (tag === "iframe" || tag === "frame") {
        const box = el.getBoundingClientRect(),
          place = placeOf(box, scope.clip);
        if (box.width < 20 || box.height < 20) return;
        listing.addRow({ el, role: "frame", id: identify(el), place, isFixed: scope.isFixed });
      } else if (
        scope.inDrawing &&
        is(el, SHAPES) &&
        !scope.inControl &&
        (tag !== "text" || el.hasAttribute("fill"))
      ) {
        if (tag !== "path") say(`(${shapeName(el, style)}, ${shapePlace(el)})`);
      } else if (!scope.inControl && !el.firstChild && swatchName(el, style)) {
        say(`(colour: ${swatchName(el, style)})`);
      } else if (
        tag === "img" ||
        (tag === "svg" && !scope.inDrawing && !el.querySelector("text, a"))
      ) {
        const title = el.querySelector("title")?.textContent;
        const alt = shorten(tidy(el.getAttribute("aria-label") || el.alt || title), 80);
        if (!scope.inControl) alt && say(`(image: ${alt})`);
        else if (!(scope.inWidget && scope.inControl.innerText?.includes(alt))) say(alt);
      } else {
        // A label's words are its control's name, and would otherwise appear twice.
        const said = labelled && isShown(labelled) && (labelled.ariaLabel ?? el.textContent);
        const repeats = said && tidy(said) === tidy(el.textContent);
        visitChildren(el, repeats ? { ...scope, muted: true } : scope);
      }
    }

    noteLabels(document);
    if (document.documentElement) visit(document.documentElement, outermostScope());
    listing.endLine();
    markBehind(rows, modalRows);
    const refused = refusal;
    [elements, refusal] = [found, ""];
    return [listing.asTable(), passwordFields.slice(0, 20), pageLook, refused];
  }

  return {
    collect,
    element: (id) => (elements.get(id)?.isConnected ? elements.get(id) : null),
  };
};
