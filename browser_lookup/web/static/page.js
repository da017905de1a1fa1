// The conversation on the screen. The address's fragment says which one it is.

import * as api from "./api.js";
import * as conversations from "./conversations.js";
import { byId, copy, direction, element } from "./dom.js";
import { chosenModel, explain, refreshHealth, refreshModels } from "./server.js";
import { closeCard } from "./sources.js";
import { TurnView, answered, unanswered } from "./turn.js";

const MAX_QUESTION_CHARS = 2000;
const TURNS_SENT = 20;

const question = byId("question");
let current = { id: "", views: [] };
let running = null;

function open() {
  stop();
  closeCard();
  const stored = conversations.load(location.hash.slice(1));
  current = { id: stored?.id ?? conversations.newId(), views: [] };
  byId("turns").replaceChildren();
  stored?.turns.forEach(addTurn);
  drawFrame();
  if (stored) current.views.at(-1).node.scrollIntoView();
  refreshHealth();
}

function addTurn(turn) {
  const view = new TurnView(turn, () => answer(view));
  current.views.push(view);
  byId("turns").append(view.node);
  return view;
}

/** All that lies around the turns. */
function drawFrame() {
  const first = current.views[0]?.turn.question;
  document.title = first ? `${first.slice(0, 60)} – browser-lookup` : "browser-lookup";
  byId("start").hidden = Boolean(first);
  byId("actions").hidden = !first;
  question.placeholder = first ? "Ask a follow-up" : "Ask a question";
  const rows = first ? [] : conversations.all().map(earlierRow);
  byId("earlier").hidden = !rows.length;
  byId("earlier").lastElementChild.replaceChildren(...rows);
}

function earlierRow({ id, updated, turns: [{ question: title }] }) {
  const date = new Date(updated).toLocaleDateString(undefined, { dateStyle: "medium" });
  return element(
    "li",
    {},
    element("a", { href: `#${id}`, dir: direction(title) }, title),
    element("span", { className: "byline" }, date),
    element("button", { ariaLabel: `Delete ${title}`, onclick: once(() => remove(id)) }, "Delete"),
  );
}

async function answer(view) {
  if (running) return;
  const { id, views } = current;
  const history = views
    .slice(0, views.indexOf(view))
    .filter(({ turn }) => turn.answer)
    .map(({ turn }) => ({ question: turn.question, answer: turn.answer }))
    .slice(-TURNS_SENT);
  const turn = (view.turn = unanswered(view.turn.id, view.turn.question));
  const mine = { abort: new AbortController(), keep: () => keep(id, turn), view };
  setRunning(mine);
  view.draw("Starting");
  try {
    await refreshModels();
    const [mode, freshness, model] = [byId("mode").value, byId("freshness").value, chosenModel()];
    const asked = { question: turn.question, mode, freshness, model, history, drafts: true };
    await follow(api.ask(asked, mine.abort.signal), view, turn);
  } catch (error) {
    if (running === mine) turn.problem = explain(error);
  }
  if (running === mine) stop();
}

async function follow(events, view, turn) {
  let progress = "Starting";
  for await (const [name, data] of events) {
    if (name === "answer") return answered(turn, data);
    if (name === "error") throw new Error(data.error);
    if (name === "progress") progress = data.message;
    if (name === "sources") turn.sources = data.sources;
    if (name === "restart") turn.answer = "";
    if (name === "draft") turn.html = data.html;
    if (name === "delta") [turn.answer, progress] = [turn.answer + data.text, "Writing"];
    else view.draw(progress);
  }
  throw new Error("The server stopped before the answer was finished.");
}

/** Ends the answer that is on its way, and keeps it as far as it has come. */
function stop() {
  if (!running) return;
  running.abort.abort();
  running.keep();
  running.view.draw();
  setRunning(null);
}

function setRunning(answering) {
  running = answering;
  running?.keep();
  if (document.activeElement === byId("stop")) byId("submit").focus();
  byId("stop").hidden = !running;
  byId("submit").ariaDisabled = Boolean(running);
}

function keep(id, turn) {
  try {
    conversations.saveTurn(id, turn);
  } catch {
    notify("This conversation could not be saved. Copy it, or delete older ones to make room.");
  }
}

function remove(id) {
  if (id === current.id) stop();
  const removed = conversations.load(id);
  conversations.remove(id);
  history.replaceState(null, "", location.pathname);
  open();
  const undo = () => {
    conversations.save(removed);
    drawFrame();
    notify();
  };
  notify("Deleted. ", removed ? element("button", { onclick: undo }, "Undo") : "");
}

/** The second half of a double click may land on a button that the first half put there. */
function once(act) {
  return ({ detail }) => detail < 2 && act();
}

function notify(...message) {
  byId("notice").replaceChildren(...message);
}

function checkQuestion() {
  const excess = [...question.value.trim()].length - MAX_QUESTION_CHARS;
  const fault = `A question may have ${MAX_QUESTION_CHARS} characters. Remove ${excess}.`;
  byId("too-long").textContent = excess > 0 ? fault : "";
  question.dir = direction(question.value);
  return excess <= 0;
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = question.value.trim();
  if (running || !text || !checkQuestion()) return;
  if (!current.views.length) history.pushState(null, "", `#${current.id}`);
  const view = addTurn(unanswered(conversations.newId(), text));
  question.value = "";
  checkQuestion();
  notify();
  drawFrame();
  answer(view);
  if (current.views.length > 1) view.node.scrollIntoView();
});

byId("stop").addEventListener("click", once(stop));
byId("delete").addEventListener("click", () => remove(current.id));
byId("copy").addEventListener("click", () =>
  copy(conversations.asMarkdown(current.views.map(({ turn }) => turn))).then(
    () => notify("Copied as Markdown."),
    () => notify("The browser did not allow copying."),
  ),
);

question.addEventListener("input", checkQuestion);
question.addEventListener("keydown", (event) => {
  // With an input method for Chinese, Japanese or Korean, Enter picks a word.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("ask").requestSubmit();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    const citation = closeCard();
    if (citation) citation.focus();
    else stop();
  } else if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    question.focus();
  }
});

addEventListener("hashchange", () => {
  notify();
  open();
});
addEventListener("storage", drawFrame);
addEventListener("pagehide", stop);
open();
