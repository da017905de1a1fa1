// What one frame shows, as HTML and as text: shadow roots and frames in place, hidden parts set aside.
// With `bottom`, only the text above that line of the page. Returns null past `limit` characters.
({ frames, limit, bottom }) => {
  const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  const NOT_CONTENT = /^(script|style|noscript|template|link|meta|title|base)$/;
  const FURNITURE = /^(a|nav|header|footer|aside|button)$/;
  const RENAMED = { frameset: "body", frame: "div", iframe: "div", plaintext: "pre", xmp: "pre" };
  const DATA = "script[type='application/ld+json'], script[type^='math/']";
  const METADATA = `title, meta, base, link[rel~=canonical], link[rel~=alternate], link[rel~=next], ${DATA}`;
  const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

  // A form's fields hide its own properties: <input name=children>.
  const getter = (type, name) => {
    const { get } = Object.getOwnPropertyDescriptor(type.prototype, name);
    return (node) => get.call(node);
  };
  const childrenOf = getter(Node, "childNodes");
  const attributesOf = getter(Element, "attributes");
  const nameOf = getter(Element, "localName");

  const escape = (value) => value.replace(/[&<>"]/g, (character) => ESCAPES[character]);
  const inlined = new Map(frames.map(([element, html, text]) => [element, { html, text }]));
  const isInner = window !== window.top;
  const range = document.createRange();
  const html = [];
  const text = [];
  let size = 0;
  let prose = 0;
  let spare = limit / 10; // for what is not shown

  const write = (markup) => {
    size += markup.length;
    if (bottom === null) html.push(markup);
  };

  function startTag(element, name, state = "") {
    let tag = `<${name}${state}${name === "input" && element.checked ? " checked" : ""}`;
    for (let { name: attribute, value } of attributesOf(element)) {
      // Visibility is decided here, and a reader of the HTML must not decide it again.
      if (/^(on|style$|hidden$|checked$|popover$|srcdoc$)|[^\w:-]/.test(attribute) || value.length > 4000) continue;
      if (isInner && /^(href|src)$/.test(attribute)) value = String(element[attribute] ?? value);
      tag += ` ${attribute}="${escape(value)}"`;
    }
    return `${tag}>`;
  }

  function writeMetadata(element) {
    const name = nameOf(element);
    const source = element.textContent;
    const content = name === "script" ? source.replace(/<(?=\/|!--)/g, "\\u003c") : escape(source);
    write(startTag(element, name) + (VOID.test(name) ? "" : `${content}</${name}>`));
  }

  // include visible

  function isPictured(node) {
    if (bottom === null) return true;
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    return box.bottom > 0 && box.top < bottom && box.right > 0 && box.left < innerWidth;
  }

  function visitText(node, { style, furniture, unshown }) {
    if (unshown) return write(escape(node.data));
    if (!showsText(node, style)) return;
    write(escape(node.data));
    const shown = style.whiteSpace.startsWith("pre") ? node.data : node.data.replace(/\s+/g, " ");
    if (!furniture) prose += shown.trim().length;
    if (shown === " " || isPictured(node)) text.push(shown);
  }

  function visitElement(element, parent) {
    const name = nameOf(element);
    if (NOT_CONTENT.test(name)) return element.matches(METADATA) && writeMetadata(element);
    const style = getComputedStyle(element);
    // Formulas keep their source in a part that is not shown.
    if (name === "math" || (name === "mjx-container" && !isAbsent(element, style)))
      return (write(element.outerHTML), text.push(isPictured(element) ? element.textContent : ""));
    if (name === "svg" && !element.querySelector("text, foreignObject"))
      return isAbsent(element, style) || writeIcon(element);
    const isFolded = style.visibility === "hidden" && element.role === "tabpanel";
    if (isAbsent(element, style) || (!parent.unshown && (isFolded || isUnseen(element, style))))
      return visitUnshown(element, name, style, parent);
    const gap =
      style.display === "table-cell" ? " " : /^(inline|contents)/.test(style.display) ? "" : "\n";
    if (!parent.unshown) text.push(name === "br" ? "\n" : gap);
    if (name === "iframe" || name === "frame") {
      const frame = inlined.get(element);
      if (!frame || style.visibility !== "visible")
        return write(`${startTag(element, "iframe")}</iframe>`);
      write(`<div>${frame.html}</div>`);
      prose += frame.text.length;
      if (isPictured(element)) text.push(`\n${frame.text}\n`);
      return;
    }
    const written = element === document.body && isInner ? "div" : (RENAMED[name] ?? name);
    const isStruck = style.textDecorationLine.includes("line-through");
    write(startTag(element, written, isStruck ? ' style="text-decoration:line-through"' : ""));
    if (VOID.test(name)) return;
    pending.push({ end: `</${written}>`, gap: parent.unshown ? "" : gap });
    const furniture = parent.furniture || FURNITURE.test(name);
    queueChildren(element, { style, furniture, unshown: parent.unshown });
  }

  function queueChildren(element, inherited) {
    const assigned = nameOf(element) === "slot" ? element.assignedNodes() : [];
    const children = assigned.length ? assigned : childrenOf(element.shadowRoot ?? element);
    for (let at = children.length - 1; at >= 0; at--)
      pending.push({ node: children[at], inherited });
  }

  function writeIcon(svg) {
    write(startTag(svg, "svg"));
    for (const part of [...svg.querySelectorAll(":scope > title, :scope > use")].slice(0, 2))
      write(`${startTag(part, nameOf(part))}${escape(part.textContent)}</${nameOf(part)}>`);
    write("</svg>");
  }

  // A folded tab, or words for a screen reader, may still belong to the content. That is for
  // extract/visibility.py to say; in a <template>, no other reader of the HTML sees them.
  function visitUnshown(element, name, style, parent) {
    const formula = element.querySelector(":scope > math");
    if (formula) return write(`${startTag(element, "span")}${formula.outerHTML}</span>`);
    if (name === "td" || name === "th") return write(`<${name}></${name}>`);
    const isSpoken =
      style.position === "absolute" && style.opacity !== "0" && !isAbsent(element, style);
    const mayBelong = /^(div|section|dd|p)$/.test(name) || (isSpoken && name === "span");
    if (bottom !== null || !mayBelong) return;
    if (!parent.unshown) {
      const { length } = element.outerHTML;
      if (length > spare) return;
      spare -= length;
    }
    const slidesOpen =
      !isAbsent(element, style) && !element.clientHeight && parseFloat(style.transitionDuration) > 0;
    const state = isSpoken ? ' style="clip:rect(0 0 0 0)"' : slidesOpen ? "" : " hidden";
    write(`<template data-unshown>${startTag(element, name, state)}`);
    pending.push({ end: `</${name}></template>`, gap: "" });
    queueChildren(element, { ...parent, style, unshown: true });
  }

  // include animations
  finishAnimations();

  const root = document.documentElement;
  if (root && !isInner) {
    write(`<!doctype html>${startTag(root, "html")}<head>`);
    document.head?.querySelectorAll(METADATA).forEach(writeMetadata);
    write("</head>");
  }
  // A stack, not recursion: scripts can nest elements without limit.
  const pending = root ? [{ node: document.body ?? root, inherited: {} }] : [];
  while (pending.length && (bottom !== null || size <= limit)) {
    const { node, inherited, end, gap } = pending.pop();
    if (end) (write(end), text.push(gap));
    else if (node instanceof Text) visitText(node, inherited);
    else if (node instanceof Element) visitElement(node, inherited);
  }
  if (bottom === null && size > limit) return null;
  return {
    title: String(document.title).slice(0, 1000),
    html: html.join(""),
    text: text.join("").slice(0, limit),
    prose,
    height: Math.max(root?.scrollHeight ?? 0, document.body?.scrollHeight ?? 0),
    watches_scrolling:
      Boolean(window[Symbol.for("browser-lookup.activity")]?.watchesScrolling) ||
      Boolean(document.querySelector("iframe[loading=lazy]")),
  };
};
