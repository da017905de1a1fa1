// Lists what one document shows: text, headings and controls, in reading order.
// The object returned is held by a Playwright handle, so nothing is added to the page's globals.
() => {
  // include visible
  // include tabs/texts
  // include tabs/looks
  // include tabs/controls
  const MAX_ROWS = 30000, MAX_CHARS = 3e6, MAX_DEPTH = 600, LINE_CHARS = 320;
  const CARD_ROWS = 8; // with more, what listens for clicks is a page's frame, not one control
  const BOARD_ROWS = 60; // the same for what takes a drop, such as a column of cards
  const CELLS = '[role=gridcell], [role=cell], [role=columnheader], [role=rowheader]';
  const EMPTY = '\ue000'; // holds an empty cell's place until its line is written
  const HINTED = new Set(['clickable', 'draggable', 'dropzone', 'hoverable']);

  const ids = new WeakMap();
  let elements = new Map(), lastId = 0, refusal = '';
  // The browser shows why it will not send a form in a bubble, which is no part of the page.
  addEventListener('invalid', ({target}) => setTimeout(() => {
    if (target === document.activeElement) refusal = `${ids.get(target)} ${tidy(target.validationMessage)}`;
  }), true);

  const isModal = el => is(el, 'dialog:modal, [aria-modal=true]');
  // A table that lays out a page has long cells, whose lines stay apart.
  const isDataRow = (el, display) => el.role === 'row'
    || (display === 'table-row' && el.textContent.length < 2000 && !el.querySelector('table, h1, h2, h3, li')
      && tidy(el.textContent).length <= LINE_CHARS);

  /** More than an icon, and either there to be used or plain enough to put in words. */
  function isDrawing(svg, style, outer) {
    const {width, height} = svg.getBoundingClientRect(), shapes = [...svg.querySelectorAll(SHAPES)];
    if (Math.min(width, height) < 60 || outer.inWidget) return false;
    const isPlain = shapes.length <= 30 && !svg.querySelector('path, title') && !svg.ariaLabel;
    return isPlain || (shapes.length <= 60 && invitation(svg, style, outer))
      || shapes.slice(0, 500).some(shape => invitation(shape, getComputedStyle(shape), {cursor: style.cursor}));
  }

  function placeOf(box, clip) {
    if (box.bottom <= clip.top) return 'above';
    return box.top >= clip.bottom || box.right <= clip.left || box.left >= clip.right ? 'below' : 'view';
  }

  function clipped(clip, box) {
    return {
      top: Math.max(clip.top, box.top), bottom: Math.min(clip.bottom, box.bottom),
      left: Math.max(clip.left, box.left), right: Math.min(clip.right, box.right),
      shut: clip.shut || !box.height || !box.width,
    };
  }

  // Whether a fixed sheet, such as a cookie banner's backdrop, is on top at this point.
  function isUnderSheet(x, y) {
    let top = document.elementFromPoint(x, y);
    while (top && getComputedStyle(top).position !== 'fixed') top = top.parentElement;
    return Boolean(top);
  }

  // A banner that is not marked as modal, but leaves nothing outside the fixed parts to click.
  function isCovered(rows, elements) {
    const controls = rows.filter(row => row.id && row.place === 'view');
    const under = controls.filter(row => !row.isFixed).slice(0, 100);
    const corners = [[1, 1], [innerWidth / 2, innerHeight / 2], [innerWidth - 20, innerHeight - 20]];
    return under.length > 0 && controls.some(row => row.isFixed)
      && corners.every(([x, y]) => isUnderSheet(x, y))
      && under.every(row => {
        const box = elements.get(row.id).getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        return !document.elementFromPoint(x, y) || isUnderSheet(x, y);
      });
  }

  // Where to end a line that starts at `from`: after a sentence if possible, else after a word.
  function lineEnd(text, from) {
    const start = text.slice(from, from + LINE_CHARS);
    if (start.length < LINE_CHARS) return text.length;
    for (const mark of ['. ', '。', ' ']) {
      const at = start.lastIndexOf(mark);
      if (at > LINE_CHARS / 3) return from + at + mark.length;
    }
    return from + start.replace(/[\ud800-\udbff]$/, '').length;
  }

  function collect() {
    const rows = [], passwordFields = [], found = new Map(), range = document.createRange();
    const viewport = {top: 0, left: 0, bottom: innerHeight, right: innerWidth};
    const labels = new Map(); // `element.labels` searches the whole document each time
    let run = null, chars = 0, modalRows = null, pageLook = 0, canvases = 0;
    const isFull = () => rows.length >= MAX_ROWS || chars >= MAX_CHARS;

    function noteLabels(root) {
      for (const label of root.querySelectorAll('label')) {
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
      run ??= {text: '', first: node, scope};
      run.text += text.slice(0, MAX_CHARS);
      if (text.trim()) run.last = node;
    }

    function endLine() {
      if (!run) return;
      const {first, last, scope} = run, text = tidy(tidy(run.text).replace(/^\| | \|$/g, '').replaceAll(EMPTY, ''));
      run = null;
      if (!scope.inControl && !/[^\s\p{P}|]/u.test(text)) return;
      const {isFixed, gridRow} = scope, {top, left, right} = boxOf(first), height = boxOf(last).bottom - top;
      for (let from = 0, to; from < text.length && !isFull(); from = to) {
        to = lineEnd(text, from);
        chars += to - from;
        // Measuring each part of a long text would take quadratic time, so interpolate.
        const [upper, lower] = [from, to].map(at => top + height * at / text.length);
        const place = placeOf({top: upper, bottom: lower, left, right}, scope.clip);
        const name = text.slice(from, to).trim();
        rows.push({role: scope.heading || 'text', name, place, isFixed, gridRow});
      }
    }

    // `el` is what a person clicks. It differs from `control` for the label of a hidden input.
    function addControl(el, control, role, scope) {
      endLine();
      const start = rows.length, box = el.getBoundingClientRect();
      if (role === 'password') passwordFields.push([control.name, control.value]);
      const value = valueOf(control, role), 
        // Indentation would be lost in one line, so the value is cut before any.
        inOneLine = tidy(value.slice(0, 2000).trim().replace(/\n[ \t].*/s, '…').replaceAll('\n', '\\n'));
      const isLong = inOneLine.length > NAME_CHARS || /\n[ \t]|.{2000}/s.test(value.slice(0, 2000).trim() + value.slice(2000, 2001)) || (value && isDrawnInPart(control));
      const whole = role === 'select' ? [...control.options].map(one => one.label).join('\n') : value;
      const holdsText = isField(el) || role === 'editor' || el.isContentEditable;
      const parts = holdsText ? [] : el.querySelectorAll('*');
      const row = {
        role, id: identify(control), name: statedName(control, role, labels),
        value: shorten(inOneLine, NAME_CHARS), state: stateOf(control, role, scope),
        href: role === 'link' ? tidy(el.getAttribute('href')).slice(0, 300) : '',
        place: scope.unseen ? placeOf(scope.seen.el.getBoundingClientRect(), scope.seen.clip) : placeOf(box, scope.clip),
        focused: is(control, role === 'editor' ? ':focus-within' : ':focus') ? 1 : '',
        inFooter: scope.inFooter ? 1 : '', isFixed: scope.isFixed, gridRow: scope.gridRow,
        whole: isLong || role === 'select' ? whole.slice(0, MAX_CHARS - chars).split('\n').map(tidy).join('\r') : '',
        look: parts.length > 12 || holdsText ? '' : hashed([el, ...parts].map(lookOf).join('')),
        isDot: Math.max(box.width, box.height) <= 16 && !isField(el) ? 1 : '',
      };
      chars += row.whole.length;
      rows.push(row);
      const inside = {...scope, inControl: true, inWidget: !HINTED.has(role), sort: ''};
      if (role === 'treeitem') inside.treeLevel++;
      if (!holdsText) visitChildren(el, inside);
      endLine();
      const inner = rows.slice(start + 1, start + 1 + NAME_CHARS);
      // A tab or a menu item that holds only a link is one control, and it is the link that listens.
      if (/^(tab|menuitem)$/.test(role) && inner.length === 1 && /^(link|button)$/.test(inner[0].role)) {
        return rows.splice(start, 2, {...inner[0], role, state: row.state || inner[0].state});
      }
      const text = inner.filter(part => !part.id).map(part => part.name).join(' ');
      const isLeaf = inner.every(part => !part.id) && text.length <= NAME_CHARS;
      const [said, shown] = [row.name.toLowerCase(), text.toLowerCase()];
      if (isLeaf && said && /[\p{L}\p{N}]/u.test(text) && !said.includes(shown)) {
        if (shown.startsWith(said)) row.name = text;
        else row.value ||= text;
      }
      if (scope.inDrawing && el.localName === 'text') row.name = shapeName(el, scope.style);
      row.name = shorten(row.name || text || lastResortName(control, scope.style), isLeaf ? NAME_CHARS : 50);
      if (isLeaf) rows.length = start + 1;
      const isEmpty = !(box.width && box.height) && !inner.length && !isField(el) && !awaitsPicture(el, scope.style);
      const isForInner = part => /^(combobox|editor)$/.test(part.role) || (part.id && scope.cursor !== 'pointer');
      const onlyWraps = HINTED.has(role) && !isLeaf && (role === 'clickable' || inner.length > BOARD_ROWS || inner.some(part => /^(editor|textbox)$/.test(part.role)))
        && (!text || inner.length > CARD_ROWS || inner.some(isForInner));
      const before = rows[start - 1]; // a product's picture and its title are one link
      const repeats = isLeaf && /^(?!#|javascript:)./.test(row.href)
        && before?.href === row.href && before.name === row.name;
      const isSkipLink = row.href.startsWith('#') && row.href.length > 1 && scope.style.position !== 'static'
        && (scope.unseen || (box.bottom + scrollY <= 0 && start < 3)); // it appears for the keyboard only;
      if (isEmpty || onlyWraps || repeats || isSkipLink) return rows.splice(start, 1);
      // Words that only repeat the control's name, inside it or just before it, are said once.
      for (let rest = `${row.name} `; rows[start + 1]?.role === 'text' && rest.startsWith(`${rows[start + 1].name} `);) {
        rest = rest.slice(rows.splice(start + 1, 1)[0].name.length + 1);
      }
      const isCaption = before?.role === 'text' || (before?.role === 'clickable' && found.get(before.id).localName === 'label');
      if (isCaption && before.name === row.name && (holdsText || role === 'combobox' || role === 'slider')) before.isRepeat = true;
    }

    // Words that only a screen reader gets still name the control that they are in.
    const isReadable = (node, scope) => scope.inControl || (!scope.unseen && showsText(node, scope.style));

    function inColumnOrder(row) {
      const children = [...childrenOf(row)];
      return children.every(child => child.ariaColIndex || !tidy(child.data ?? child.textContent))
        ? children.sort((a, b) => (a.ariaColIndex ?? 0) - (b.ariaColIndex ?? 0)) : children;
    }

    // A grid that draws only the rows in view keeps them in any order, and pinned columns apart.
    function orderGrid(grid, start) {
      let last = 0;
      const numbered = rows.splice(start).map(row => [last = row.gridRow ?? last, row]);
      for (const [, row] of numbered.sort((a, b) => a[0] - b[0])) {
        const before = rows.length > start && rows.at(-1);
        if (row.gridRow && before.gridRow === row.gridRow && !before.id && !row.id) before.name += ` | ${row.name}`;
        else rows.push(row);
      }
      const drawn = new Set(numbered.map(([number]) => number)).size;
      if (last && +grid.ariaRowCount > drawn) {
        rows.push({...rows.at(-1), id: '', role: 'text', name: `(${drawn} of ${+grid.ariaRowCount} rows. Scroll for others.)`});
      }
    }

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
      const scope = {...outer, depth: outer.depth + 1, cursor: style.cursor, style};
      scope.unseen ||= isUnseen(el, style);
      if (!scope.unseen) scope.seen = {el, clip: style.position === 'fixed' ? viewport : outer.clip};
      const {position} = style, level = /^h([1-6])$/.exec(el.localName)?.[1];
      if (position === 'fixed') Object.assign(scope, {clip: viewport, isFixed: true});
      if (el.localName === 'svg') scope.inDrawing = isDrawing(el, style, outer);
      const role = (LISTS.has(el.localName) || (el.localName === 'svg' && scope.inDrawing)) && invitation(el, style, outer);
      if (role) scope.partsRole = !el.querySelector(CONTROLS) && role; // or the handler is for those
      if (isDataRow(el, style.display)) {
        Object.assign(scope, {row: el, gridRow: +el.ariaRowIndex || undefined});
      }
      const order = /(?:^|[\s_-])(a|de)sc(?:ending)?(?!\S)/.exec(el.ariaSort ?? (el.localName === 'th' ? el.className : ''));
      if (order) scope.sort = `sorted ${order[1]}scending`;
      if (el.localName === 'footer' || el.getAttribute('role') === 'contentinfo') {
        scope.inFooter = !el.closest('article, main, section, dialog');
      }
      if (position === 'absolute') scope.clip = outer.positionedClip;
      scope.visible = style.visibility === 'visible' && !scope.clip.shut;
      const hasBox = !['inline', 'contents'].includes(style.display);
      if (style.overflow !== 'visible' && hasBox && outer.depth > 1) {
        scope.clip = clipped(scope.clip, el.getBoundingClientRect());
      }
      if (position !== 'static') scope.positionedClip = scope.clip;
      if (level || el.getAttribute('role') === 'heading') scope.heading = 'h' + (level || 2);
      return scope;
    }

    function visit(el, outer) {
      const tag = el.localName;
      if (tag === 'script' || tag === 'style' || el.inert || outer.depth > MAX_DEPTH) return;
      const style = getComputedStyle(el), {display} = style;
      if (isAbsent(el, style)) return;
      pageLook = hashed(tag + lookOf(el) + (tag === 'svg' ? el.innerHTML.slice(0, 5000) : ''), pageLook);
      if (tag === 'canvas' && canvases++ < 3) pageLook = hashed(canvasLook(el), pageLook);
      if (OPAQUE.has(tag) || isParked(el) || (outer.inDrawing && isUndrawn(el))) return;
      if (el.getAttribute('aria-hidden') === 'true' && !el.querySelector(CONTROLS) && !listening?.has(el)) return;
      const scope = scopeInside(el, style, outer), isRow = scope.row === el;
      const isCell = display === 'table-cell' || Boolean(outer.row && is(el, CELLS));
      const breaks = tag === 'br' || !(isCell || /^(inline|contents|ruby|math)/.test(display));
      const isBlock = isRow || (breaks && !el.ownerSVGElement && !(outer.row && style.position !== 'fixed'));
      if (isBlock) endLine();
      else if (run && (breaks || display !== 'inline')) run.text += isCell ? ' | ' : ' ';
      const start = rows.length, said = run?.text.trim().length;
      visitContent(el, style, scope, outer);
      if (isCell && outer.row && scope.visible && rows.length === start && run?.text.trim().length === said) {
        const icon = iconName(el);
        addText(icon ? `(icon: ${icon})` : EMPTY, el, scope);
      }
      if (isRow && el.ariaSelected === 'true') addText(' (selected)', el, scope);
      if (isRow && el.ariaExpanded) addText(el.ariaExpanded === 'true' ? ' (expanded)' : ' (collapsed)', el, scope);
      if (isRow && el.ariaLevel > 1) addText(` (level ${+el.ariaLevel})`, el, scope);
      if (isBlock) endLine();
      if (/^(grid|treegrid|table)$/.test(el.role)) orderGrid(el, start);
      if (isBlock && rows.length > start && isModal(el)) {
        if (rows.slice(start).some(row => row.place === 'view')) modalRows = [start, rows.length];
      }
    }

    function visitContent(el, style, scope, outer) {
      const tag = el.localName;
      if (!scope.visible) return isField(el) ? undefined : visitChildren(el, scope);
      const role = tag === 'svg' && scope.inDrawing ? '' : roleOf(el, style, outer), labelled = tag === 'label' && el.control;
      if (role) {
        addControl(el, el, role, scope);
      } else if ((isToggle(labelled) || labelled?.type === 'file') && !isShown(labelled)) {
        addControl(el, labelled, labelled.type, scope);
      } else if (tag === 'iframe' || tag === 'frame') {
        const box = el.getBoundingClientRect();
        const {isFixed} = scope;
        if (box.width < 20 || box.height < 20) return;
        endLine();
        rows.push({role: 'frame', id: identify(el), place: placeOf(box, scope.clip), isFixed});
      } else if (scope.inDrawing && is(el, SHAPES) && !scope.inControl && (tag !== 'text' || el.hasAttribute('fill'))) {
        if (tag !== 'path') addText(` (${shapeName(el, style)}, ${shapePlace(el)}) `, el, scope);
      } else if (!scope.inControl && !el.firstChild && swatchName(el, style)) {
        addText(` (colour: ${swatchName(el, style)}) `, el, scope);
      } else if (tag === 'img' || (tag === 'svg' && !scope.inDrawing && !el.querySelector('text, a'))) {
        const title = el.querySelector('title')?.textContent;
        const alt = shorten(tidy(el.getAttribute('aria-label') || el.alt || title), 80);
        if (alt) addText(scope.inControl ? ` ${alt} ` : ` (image: ${alt}) `, el, scope);
      } else {
        // A label's words are its control's name, and would otherwise appear twice.
        const repeats = labelled && isShown(labelled) 
          && tidy(labelled.getAttribute('aria-label') ?? el.textContent) === tidy(el.textContent);
        visitChildren(el, repeats ? {...scope, muted: true} : scope);
      }
    }

    noteLabels(document);
    if (document.documentElement) {
      visit(document.documentElement, {depth: 0, clip: viewport, positionedClip: viewport, treeLevel: 0});
    }
    endLine();
    elements = found;
    const covered = !modalRows && isCovered(rows, found);
    rows.forEach((row, at) => {
      const isOutsideModal = modalRows && (at < modalRows[0] || at >= modalRows[1]);
      if (isOutsideModal || (covered && !row.isFixed)) row.place = 'behind';
    });
    if (isFull()) rows.push({role: 'cut', place: 'below'});
    // One string crosses to Python many times faster than an array of objects.
    const columns = ['role', 'id', 'place', 'name', 'value', 'state', 'href', 'focused', 'inFooter', 'whole', 'look', 'isDot'];
    const table = rows.filter(row => !row.isRepeat).map(row => columns.map(name => row[name] ?? '').join('\t')).join('\n');
    const refused = refusal;
    refusal = '';
    return [table, passwordFields.slice(0, 20), pageLook, refused];
  }

  return {
    collect,
    element: id => elements.get(id)?.isConnected ? elements.get(id) : null,
  };
}
