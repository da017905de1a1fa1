// Draws an answer and what comes with it.

import { element } from "./dom.js";
import { render } from "./markdown.js";

const [answer, warnings, sources, facts] = ["answer", "warnings", "sources", "facts"].map((id) =>
  document.getElementById(id),
);

export function clear() {
  answer.replaceChildren();
  warnings.hidden = sources.hidden = facts.hidden = true;
}

export function showText(text, known) {
  const drawMark = (id) => mark(id, known.find((source) => source.id === id));
  answer.replaceChildren(...render(text, drawMark));
}

export function showWarnings(texts) {
  warnings.hidden = !texts.length;
  warnings.lastElementChild.replaceChildren(...texts.map((text) => element("li", {}, text)));
}

export function showSources(all, { cited = all, open = false } = {}) {
  const row = (source) => {
    const className = cited.some(({ id }) => id === source.id) ? "" : "uncited";
    const details = element("details", { open }, heading("summary", source), ...quotes(source));
    return element("li", { className }, details);
  };
  sources.hidden = !all.length;
  sources.lastElementChild.replaceChildren(...all.map(row));
}

export function showResult(result) {
  const strategy = result.answer_strategy;
  if (strategy === "evidence") answer.replaceChildren();
  else if (strategy === "direct") answer.replaceChildren(element("p", {}, result.answer));
  else showText(result.answer, result.citations);
  showWarnings(result.warnings);
  showSources(result.sources, { cited: result.citations, open: strategy === "evidence" });
  showFacts(result);
}

/** Closes the open citation, if there is one, and returns its mark. */
export function closeCitation() {
  const open = answer.querySelector('.mark[aria-expanded="true"]');
  open?.setAttribute("aria-expanded", "false");
  answer.querySelector(".citation")?.remove();
  return open;
}

function mark(id, source) {
  if (!source) {
    return element("span", { className: "mark invented", title: "There is no such source" }, id);
  }
  const label = `Source ${id}: ${source.title}`;
  const button = element("button", { className: "mark", title: source.title }, id);
  button.setAttribute("aria-label", label);
  button.setAttribute("aria-expanded", "false");
  button.addEventListener("click", () => {
    if (closeCitation() === button) return;
    const card = element("aside", { className: "citation", tabIndex: -1 });
    card.setAttribute("aria-label", label);
    card.append(heading("div", source), ...quotes(source));
    button.setAttribute("aria-expanded", "true");
    button.closest("#answer > *").after(card);
    card.focus();
  });
  return button;
}

function heading(tag, source) {
  const byline = [
    source.url.split("/")[2]?.replace(/^www\./, ""),
    source.published,
    source.snippet_reason && `snippet only: ${source.snippet_reason}`,
  ];
  return element(
    tag,
    { className: "source" },
    element("span", { className: "number" }, source.id),
    element(
      "span",
      {},
      element("span", { className: "title", dir: "auto" }, source.title || source.url),
      element("span", { className: "byline" }, byline.filter(Boolean).join(" · ")),
    ),
  );
}

function quotes(source) {
  return source.passages.map(({ text, link }) => {
    const quote = element("blockquote", { dir: "auto" }, element("p", {}, text));
    if (/^https?:\/\//i.test(link)) {
      const label = source.snippet_reason ? "Open the page" : "Show on the page";
      quote.append(element("a", { href: link, target: "_blank", rel: "noreferrer" }, label));
    }
    return quote;
  });
}

function showFacts({ timings_ms: timings, cache, mode, model }) {
  const seconds = (ms) => ms !== undefined && `${(ms / 1000).toFixed(ms < 100 ? 2 : 1)} s`;
  const [hits, lookups] = [cache.cached_searches + cache.cached_pages, cache.searches + cache.pages];
  const rows = Object.entries({
    Total: seconds(timings.total),
    Research: seconds(timings.research),
    Writing: seconds(timings.writing),
    Cached: hits && `${hits} of ${lookups}`,
    Depth: mode,
    Model: model,
  });
  const row = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  facts.replaceChildren(...rows.filter(([, value]) => value).map(row));
  facts.hidden = false;
}
