// A source and its passages: as a row of the list, and as the card that a citation opens.

import { IN_A_NEW_TAB, byId, direction, element } from "./dom.js";

const card = byId("card");
let opener = null;

export function sourceRow(source) {
  const details = element("details", {}, heading("summary", source), ...quotes(source));
  return element("li", {}, details);
}

/** Right under the citation, over the text, so that nothing moves while an answer is written. */
export function toggleCard(button, source) {
  const wasOpen = opener === button;
  closeCard();
  if (wasOpen) return;
  const wanted = button.dataset.passages.split(" ");
  const passages = source.passages.filter((_, at) => wanted.includes(String(at)));
  card.replaceChildren(heading("div", source), ...quotes({ ...source, passages }));
  card.ariaLabel = `Source ${source.id}: ${source.title}`;
  card.hidden = false;
  (opener = button).ariaExpanded = "true";
  placeCard();
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

/** Returns the citation that was open, if one was. */
export function closeCard() {
  const button = opener;
  button?.removeAttribute("aria-expanded");
  [opener, card.hidden] = [null, true];
  return button;
}

function placeCard() {
  if (opener) card.style.top = `${opener.getBoundingClientRect().bottom + scrollY}px`;
}

function heading(tag, { id, url, title, published, snippet_reason: reason }) {
  const host = url.split("/")[2]?.replace(/^www\./, "");
  const byline = [host, published, reason && `snippet only: ${reason}`].filter(Boolean);
  return element(
    tag,
    { className: "source" },
    element("span", { className: "number" }, id),
    element(
      "span",
      {},
      element("span", { className: "title", dir: direction(title) }, title || url),
      element("span", { className: "byline" }, byline.join(" · ")),
    ),
  );
}

function quotes(source) {
  return source.passages.map(({ text, link }) => {
    const quote = element("blockquote", { dir: direction(text) }, element("p", {}, text));
    if (/^https?:\/\//i.test(link)) {
      const label = source.snippet_reason ? "Open the page" : "Show on the page";
      quote.append(element("a", { href: link, ...IN_A_NEW_TAB }, label));
    }
    return quote;
  });
}

addEventListener("resize", placeCard);
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#card, button.citation")) closeCard();
});
