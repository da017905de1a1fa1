// Draws one question, its answer and what comes with it.

import { byId, direction, element, showHtml } from "./dom.js";
import { sourceRow, toggleCard } from "./sources.js";

export class TurnView {
  #sources = null;

  constructor(turn, retry) {
    this.turn = turn;
    this.node = byId("turn").content.firstElementChild.cloneNode(true);
    const dir = direction(turn.question);
    Object.assign(this.#part("question"), { textContent: turn.question, dir });
    this.#part("retry").addEventListener("click", retry);
    this.#part("answer").addEventListener("click", ({ target }) => {
      const source = this.turn.sources.find(({ id }) => String(id) === target.dataset.source);
      if (source) toggleCard(target, source);
    });
    this.draw();
  }

  /** `progress` is null unless the answer is on its way. */
  draw(progress = null) {
    const { turn } = this;
    const answer = this.#part("answer");
    if (turn.strategy === "direct") answer.replaceChildren(element("p", {}, turn.answer));
    else showHtml(answer, turn.html);
    answer.classList.toggle("direct", turn.strategy === "direct");
    answer.classList.toggle("unfinished", progress === null && !turn.finished);
    answer.ariaBusy = progress !== null;
    this.#part("progress").textContent = progress ?? "";
    this.#part("problem").hidden = progress !== null || !turn.problem;
    this.#part("problem").firstElementChild.textContent = turn.problem;
    showList(this.#part("warnings"), turn.warnings);
    this.#drawSources();
    const fact = ([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", { dir: "auto" }, value));
    this.#part("facts").replaceChildren(...Object.entries(turn.facts).map(fact));
  }

  #drawSources() {
    const { sources, cited, strategy } = this.turn;
    const list = this.#part("sources");
    // Drawing the same rows again would close those that the reader has opened.
    if (this.#sources !== JSON.stringify(sources)) list.replaceChildren(...sources.map(sourceRow));
    this.#sources = JSON.stringify(sources);
    sources.forEach(({ id }, at) => {
      list.children[at].className = cited?.includes(id) === false ? "uncited" : "";
      if (strategy === "evidence") list.children[at].firstChild.open = true;
    });
  }

  #part(name) {
    return this.node.querySelector(`.${name}`);
  }
}

export function showList(section, texts) {
  section.hidden = !texts.length;
  section.querySelector("ul").replaceChildren(...texts.map((text) => element("li", {}, text)));
}

/** Until it is answered. This is what stays if the page is closed before then. */
export function unanswered(id, question) {
  const problem = "Stopped. The answer is unfinished and unchecked.";
  return { id, question, answer: "", html: "", sources: [], warnings: [], facts: {}, problem };
}

export function answered(turn, reply) {
  const { answer, html, sources, warnings, finished, timings_ms: timings, cache } = reply;
  const seconds = (ms) => ms !== undefined && `${(ms / 1000).toFixed(ms < 100 ? 2 : 1)} s`;
  const hits = cache.cached_searches + cache.cached_pages;
  const facts = Object.entries({
    Searched: reply.queries[0] !== turn.question && reply.queries[0],
    Total: seconds(timings.total),
    Research: seconds(timings.research),
    Writing: seconds(timings.writing),
    Cached: hits && `${hits} of ${cache.searches + cache.pages}`,
    Depth: reply.mode,
    Model: reply.model,
  });
  return Object.assign(turn, {
    ...{ answer, html, sources, warnings, finished, problem: "" },
    strategy: reply.answer_strategy,
    cited: reply.citations.map(({ id }) => id),
    facts: Object.fromEntries(facts.filter(([, value]) => value)),
  });
}
