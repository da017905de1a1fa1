// Lists what one document shows: text, headings and controls, in reading order.
// The object returned is held by a Playwright handle, so nothing is added to the page's globals.
() => {
  // include visible
  const MAX_ROWS = 30000, MAX_CHARS = 3e6, MAX_DEPTH = 600;
  const LINE_CHARS = 320, NAME_CHARS = 120, OPTIONS_SHOWN = 12;
  const ROLES = new Set([
    'button', 'link', 'checkbox', 'radio', 'switch', 'tab', 'menuitem', 'menuitemcheckbox',
    'menuitemradio', 'option', 'treeitem', 'textbox', 'searchbox', 'combobox', 'slider',
    'spinbutton',
  ]);
  const INPUT_ROLES = {
    button: 'button', submit: 'button', reset: 'button', image: 'button', checkbox: 'checkbox',
    radio: 'radio', range: 'slider', file: 'file', color: 'color', date: 'date', time: 'time',
    month: 'month', week: 'week', 'datetime-local': 'datetime',
  };
  const OPAQUE = new Set(['script', 'style', 'noscript', 'template', 'video', 'audio', 'object']);
  const LISTS = new Set(['table', 'tbody', 'ul', 'ol']); // one handler often serves all their items
  const CARD_ROWS = 8; // with more, what listens for clicks is a page's frame, not one control
  const CONTROLS = 'a[href], button, input, select, textarea';

  const ids = new WeakMap();
  const passwords = new WeakSet(); // a "show password" button must not show it to the model
  const listening = window[Symbol.for('browser-lookup.listeners')];
  let elements = new Map(), lastId = 0;

  const tidy = text => (text || '').replace(/\s+/g, ' ').trim();
  const shorten = (text, limit) => text.length > limit ? text.slice(0, limit - 1) + '…' : text;
  const isToggle = el => el?.localName === 'input' && ['checkbox', 'radio'].includes(el.type);
  const isShown = el => el.checkVisibility({visibilityProperty: true});
  // A form's fields shadow its methods, so a field named "matches" would break `el.matches`.
  const isModal = el => Element.prototype.matches.call(el, 'dialog:modal, [aria-modal=true]');
  const isField = el => ['input', 'select', 'textarea'].includes(el.localName);

  function childrenOf(el) {
    if (el.shadowRoot) return el.shadowRoot.childNodes;
    if (el.localName === 'slot' && el.assignedNodes().length) return el.assignedNodes();
    if (el.localName === 'details' && !el.open) return el.querySelectorAll(':scope > summary');
    return el.childNodes;
  }

  function isPassword(el) {
    if (el.type === 'password' || /password/i.test(el.getAttribute('autocomplete'))
        || /disc|circle|square/.test(getComputedStyle(el).webkitTextSecurity)) passwords.add(el);
    return passwords.has(el);
  }

  function invitesClick(el, style, outer) {
    if (el.localName === 'body' || el.localName === 'html') return false;
    return (style.cursor === 'pointer' && outer.cursor !== 'pointer') || Boolean(el.onclick)
      || Boolean(listening?.has(el));
  }

  // A calendar is clicked by the cell, any other table by the row.
  function isItem(el) {
    const isWeek = row => [...row.children].every(cell => tidy(cell.textContent).length <= 3);
    if (el.localName === 'td') return tidy(el.textContent) && isWeek(el.parentNode);
    return el.localName === 'li' || (el.localName === 'tr' && !isWeek(el));
  }

  function roleOf(el, style, outer) {
    const tag = el.localName, stated = tidy(el.getAttribute('role')).split(' ')[0];
    if (tag === 'select') return 'select';
    if (tag === 'input' && isPassword(el)) return 'password';
    if (ROLES.has(stated)) return stated;
    if (tag === 'input') return INPUT_ROLES[el.type] || 'textbox';
    if (tag === 'textarea') return 'textbox';
    if (tag === 'button' || tag === 'summary') return 'button';
    if (tag === 'a' && el.hasAttribute('href')) return 'link';
    if (el.isContentEditable && !el.parentElement?.isContentEditable) return 'textbox';
    if (outer.inWidget || LISTS.has(tag) || (tag === 'label' && el.control)) return '';
    return (outer.inClickableList && isItem(el)) || invitesClick(el, style, outer) ? 'clickable' : '';
  }

  function labelText(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || isField(node) || OPAQUE.has(node.localName)) return '';
    return node.getAttribute('alt') || [...childrenOf(node)].map(labelText).join('');
  }

  function statedName(el, labels) {
    const named = tidy(el.getAttribute('aria-labelledby')).split(' ')
      .map(id => el.getRootNode().getElementById(id)).filter(Boolean);
    return tidy(named.map(labelText).join(' ')) || tidy(el.getAttribute('aria-label'))
      || tidy((labels.get(el) || []).map(labelText).join(' '));
  }

  function lastResortName(el) {
    const isButton = el.localName === 'input' && INPUT_ROLES[el.type] === 'button';
    const first = (...names) => tidy(names.map(name => el.getAttribute(name)).find(Boolean));
    return (isButton && (first('value', 'alt') || el.type))
      || first('placeholder', 'aria-placeholder', 'data-placeholder', 'title', 'alt')
      || shorten(first('name', 'href', 'id', 'class'), 40);
  }

  function stateOf(el, role) {
    const aria = name => el.getAttribute('aria-' + name), state = [];
    if (role === 'password') {
      if (el.value) state.push('filled');
    } else if (role === 'select') {
      const labels = [...el.options].slice(0, OPTIONS_SHOWN).map(o => shorten(tidy(o.label), 40));
      const more = el.options.length - labels.length;
      state.push('options: ' + labels.join(' | ') + (more ? ` | ${more} more` : ''));
    } else if (isToggle(el) || aria('checked')) {
      state.push((isToggle(el) ? el.checked : aria('checked') === 'true') ? 'checked' : 'unchecked');
    }
    const expanded = el.localName === 'summary' ? `${el.parentNode.open}` : aria('expanded');
    if (expanded) state.push(expanded === 'true' ? 'expanded' : 'collapsed');
    for (const name of ['selected', 'pressed']) if (aria(name) === 'true') state.push(name);
    if (aria('current') && aria('current') !== 'false') state.push('current');
    if (el.matches(':disabled') || aria('disabled') === 'true') state.push('disabled');
    if (el.readOnly) state.push('read-only');
    if (isField(el) && el.matches(':user-invalid')) state.push('invalid: ' + tidy(el.validationMessage));
    else if (aria('invalid') === 'true') state.push('invalid');
    return state.join(', ');
  }

  function valueOf(el, role) {
    if (role === 'select') return [...el.selectedOptions].map(option => option.label).join(', ');
    if (role === 'password' || role === 'button' || isToggle(el)) return '';
    if (isField(el)) return el.value;
    return el.isContentEditable ? el.innerText : el.getAttribute('aria-valuenow');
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
    let run = null, chars = 0, modalRows = null;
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
      const {first, last, scope} = run, text = tidy(run.text).replace(/^\| | \|$/g, '');
      run = null;
      if (!scope.inControl && !/[^\s\p{P}|]/u.test(text)) return;
      const {isFixed} = scope, {top, left, right} = boxOf(first), height = boxOf(last).bottom - top;
      for (let from = 0, to; from < text.length && !isFull(); from = to) {
        to = lineEnd(text, from);
        chars += to - from;
        // Measuring each part of a long text would take quadratic time, so interpolate.
        const [upper, lower] = [from, to].map(at => top + height * at / text.length);
        const place = placeOf({top: upper, bottom: lower, left, right}, scope.clip);
        const name = text.slice(from, to).trim();
        rows.push({role: scope.heading || 'text', name, place, isFixed});
      }
    }

    // `el` is what a person clicks. It differs from `control` for a styled checkbox's label.
    function addControl(el, control, role, scope) {
      endLine();
      const start = rows.length, box = el.getBoundingClientRect();
      if (role === 'password') passwordFields.push([control.name, control.value]);
      const row = {
        role, id: identify(control), name: statedName(control, labels),
        value: shorten(tidy(valueOf(control, role)), NAME_CHARS), state: stateOf(control, role),
        href: role === 'link' ? tidy(el.getAttribute('href')).slice(0, 300) : '',
        place: placeOf(box, scope.clip), focused: control.matches(':focus') ? 1 : '',
        inFooter: scope.inFooter ? 1 : '', isFixed: scope.isFixed,
      };
      rows.push(row);
      const inside = {...scope, inControl: true, inWidget: role !== 'clickable'};
      if (!isField(el) && !el.isContentEditable) visitChildren(el, inside);
      endLine();
      const inner = rows.slice(start + 1, start + 1 + NAME_CHARS);
      const text = inner.filter(part => !part.id).map(part => part.name).join(' ');
      const isLeaf = inner.every(part => !part.id) && text.length <= NAME_CHARS;
      const [said, shown] = [row.name.toLowerCase(), text.toLowerCase()];
      if (isLeaf && said && /[\p{L}\p{N}]/u.test(text) && !said.includes(shown)) {
        if (shown.startsWith(said)) row.name = text;
        else row.value ||= text;
      }
      row.name = shorten(row.name || text || lastResortName(control), isLeaf ? NAME_CHARS : 50);
      if (isLeaf) rows.length = start + 1;
      const isEmpty = !(box.width && box.height) && !inner.length && !isField(el);
      const isForInner = part => part.role === role || (part.id && scope.cursor !== 'pointer');
      const onlyWraps = role === 'clickable' && !isLeaf
        && (!text || inner.length > CARD_ROWS || inner.some(isForInner));
      const before = rows[start - 1]; // a product's picture and its title are one link
      const repeats = isLeaf && /^(?!#|javascript:)./.test(row.href)
        && before?.href === row.href && before.name === row.name;
      if (isEmpty || onlyWraps || repeats) rows.splice(start, 1);
    }

    // Words that only a screen reader gets still name the control that they are in.
    const isReadable = (node, scope) => scope.inControl || (!scope.unseen && showsText(node, scope.style));

    function visitChildren(el, scope) {
      if (el.shadowRoot) noteLabels(el.shadowRoot);
      for (const child of childrenOf(el)) {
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
      const {position} = style, level = /^h([1-6])$/.exec(el.localName)?.[1];
      if (position === 'fixed') Object.assign(scope, {clip: viewport, isFixed: true});
      if (LISTS.has(el.localName) && invitesClick(el, style, outer)) {
        scope.inClickableList = !el.querySelector(CONTROLS); // or the handler is for those
      }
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
      if (OPAQUE.has(tag) || el.inert || outer.depth > MAX_DEPTH) return;
      if (el.getAttribute('aria-hidden') === 'true' && !el.querySelector(CONTROLS)) return;
      const style = getComputedStyle(el), {display} = style;
      if (isAbsent(el, style)) return;
      const scope = scopeInside(el, style, outer);
      const isCell = display === 'table-cell';
      const isBlock = tag === 'br' || !(isCell || /^(inline|contents|ruby|math)/.test(display));
      if (isBlock) endLine();
      else if (run && display !== 'inline') run.text += isCell ? ' | ' : ' ';
      const start = rows.length;
      visitContent(el, style, scope, outer);
      if (isBlock) endLine();
      if (isBlock && rows.length > start && isModal(el)) {
        if (rows.slice(start).some(row => row.place === 'view')) modalRows = [start, rows.length];
      }
    }

    function visitContent(el, style, scope, outer) {
      const tag = el.localName;
      if (!scope.visible) return isField(el) ? undefined : visitChildren(el, scope);
      const role = roleOf(el, style, outer), labelled = tag === 'label' && el.control;
      if (role) {
        addControl(el, el, role, scope);
      } else if (isToggle(labelled) && !isShown(labelled)) {
        addControl(el, labelled, labelled.type, scope);
      } else if (tag === 'iframe' || tag === 'frame') {
        const box = el.getBoundingClientRect();
        const {isFixed} = scope;
        if (box.width < 20 || box.height < 20) return;
        endLine();
        rows.push({role: 'frame', id: identify(el), place: placeOf(box, scope.clip), isFixed});
      } else if (tag === 'img' || (tag === 'svg' && !el.querySelector('text, a'))) {
        const title = el.querySelector('title')?.textContent;
        const alt = shorten(tidy(el.getAttribute('aria-label') || el.alt || title), 80);
        if (alt) addText(scope.inControl ? ` ${alt} ` : ` (image: ${alt}) `, el, scope);
      } else {
        // A label's words are its control's name, and would otherwise appear twice.
        const repeats = labelled && isShown(labelled) && !labelled.getAttribute('aria-label');
        visitChildren(el, repeats ? {...scope, muted: true} : scope);
      }
    }

    noteLabels(document);
    if (document.documentElement) {
      visit(document.documentElement, {depth: 0, clip: viewport, positionedClip: viewport});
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
    const columns = ['role', 'id', 'place', 'name', 'value', 'state', 'href', 'focused', 'inFooter'];
    const table = rows.map(row => columns.map(name => row[name] ?? '').join('\t')).join('\n');
    return [table, passwordFields.slice(0, 20)];
  }

  return {
    collect,
    element: id => elements.get(id)?.isConnected ? elements.get(id) : null,
  };
}
