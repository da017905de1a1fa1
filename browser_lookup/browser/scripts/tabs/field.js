// The steps of typing and reading that only the page can take. Clipboard events are made up, with
// data of their own: editors take a paste as it is, and the user's clipboard stays out of reach.
(el, [step, text]) => {
  // include tabs/basics
  // include tabs/texts
  const input = isEditor(el) ? inputOf(el) : el;
  const takesText = (node) =>
    Boolean(node) && (is(node, ":read-write, input[type=color]") || isEditor(node));

  function focused() {
    let node = document.activeElement;
    while (node?.shadowRoot?.activeElement) node = node.shadowRoot.activeElement;
    return node;
  }

  function clipboard(type) {
    const clipboardData = new DataTransfer();
    if (text) clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent(type, {
      clipboardData,
      bubbles: true,
      cancelable: true,
      composed: true,
    });
    input.dispatchEvent(event);
    return event;
  }

  function laterInputs() {
    const inputs = [...el.getRootNode().querySelectorAll("input")].filter((one) =>
      one.checkVisibility(),
    );
    return inputs.slice(inputs.indexOf(el));
  }

  return {
    traits: () => ({
      kind: isEditor(el)
        ? "code"
        : el.localName === "input"
          ? el.type
          : isField(el)
            ? el.localName
            : el.isContentEditable
              ? "rich"
              : "",
      read_only: Boolean(input.readOnly) || input.ariaReadOnly === "true",
      searches: is(
        el,
        "[type=search], [name=q], [enterkeyhint=search], :is(search, [role=search]) *",
      ),
      is_box: el.maxLength === 1,
    }),
    text: () => textOf(el),
    options: () =>
      optionLabels(el).map((label, at) => [
        label,
        el[at].value,
        el[at].selected,
        is(el[at], ":disabled"),
      ]),
    focus: () => (input.focus(), input.contains(focused())),
    /** Where keys would go now, if that takes text. */
    typable: () =>
      input.contains(focused()) && takesText(el) ? el : takesText(focused()) ? focused() : null,
    select: () => el.select(),
    toEnd: () => getSelection().modify("move", "forward", "documentboundary"),
    /** Whether the editor took it over, and else whether it stirred at all. */
    paste() {
      const changes = new MutationObserver(() => {});
      changes.observe(el, { childList: true, subtree: true });
      const outcome = [clipboard("paste").defaultPrevented, changes.takeRecords().length > 0];
      changes.disconnect();
      return outcome;
    },
    copy: () => clipboard("copy").clipboardData.getData("text/plain"),
    asksEditor: () => isDrawnInPart(el) && textOf(el) !== "",
    /** The boxes of a split code, from this one on. */
    enterBox() {
      const boxes = laterInputs().slice(0, +text + 1),
        box = boxes[+text];
      if (!box || boxes.some((one) => one.maxLength !== 1)) return false;
      return (box.focus(), box.select(), true);
    },
    /** The page may have moved on to later fields while the text was typed. */
    laterValues: () =>
      el.localName === "input"
        ? laterInputs()
            .slice(0, 16)
            .map((one) => one.value)
        : [],
    accepts: () =>
      Object.assign(document.createElement("input"), { type: el.type, value: text }).value === text,
  }[step]();
};
