// Hides cookie notices and their backdrops. Nothing is clicked, so no consent is given.
(known) => {
  const SUSPECTS =
    "[id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i], [id*=gdpr i], " +
    "[class*=gdpr i], [aria-label*=cookie i], [role=dialog], [role=alertdialog], dialog[open], body > *";
  const floats = (element) => /^(fixed|sticky)$/.test(getComputedStyle(element).position);
  const floatingBox = (element) =>
    !element || element === document.body
      ? null
      : floats(element)
        ? element
        : floatingBox(element.parentElement);
  // An app's whole shell can be fixed, and a bakery's menu bar can mention cookies.
  const isNotice = (box) =>
    box &&
    /cookie|쿠키|クッキー/i.test(box.innerText) &&
    /accept|agree|allow|consent|reject|got it|\bok\b|we use|uses cookies|akzept|zustimm|acept|accett|aceit|同意|동의|принять/i.test(
      box.innerText,
    ) &&
    box.innerText.length < 3000 &&
    !box.querySelector("main, article, nav");

  const suspects = new Set([...document.querySelectorAll(SUSPECTS)].slice(0, 500).map(floatingBox));
  const notices = [...document.querySelectorAll(known), ...[...suspects].filter(isNotice)];
  if (!notices.length) return;
  const hide = (element) => element.style.setProperty("display", "none", "important");
  notices.forEach(hide);
  for (const element of document.elementsFromPoint(innerWidth / 2, innerHeight / 2)) {
    const { width, height } = element.getBoundingClientRect();
    const covers = width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
    const isEmpty =
      !element.innerText?.trim() && !element.querySelector("img, video, canvas, iframe");
    if (!(element.localName === "div" && floats(element) && covers && isEmpty)) break;
    hide(element);
  }
};
