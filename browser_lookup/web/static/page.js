import * as api from "./api.js";
import * as view from "./view.js";

const byId = (id) => document.getElementById(id);
let running = null;

async function ask() {
  const question = byId("question").value.trim();
  if (!question) return;
  running?.abort();
  const mine = (running = new AbortController());
  view.clear();
  byId("hint").hidden = byId("failure").hidden = true;
  setBusy(true, "Starting");
  try {
    const [mode, freshness] = [byId("mode").value, byId("freshness").value];
    await follow(api.ask({ question, mode, freshness }, mine.signal));
  } catch (error) {
    if (!mine.signal.aborted) showFailure(error);
  }
  if (running !== mine) return;
  running = null;
  setBusy(false, mine.signal.aborted ? "Stopped. The answer is unfinished and unchecked." : "");
}

async function follow(events) {
  let [text, sources] = ["", []];
  for await (const [name, data] of events) {
    if (name === "answer") return view.showResult(data);
    if (name === "error") throw new Error(data.error);
    if (name === "progress") byId("progress").textContent = data.message;
    if (name === "sources") view.showSources((sources = data.sources));
    if (name === "restart") view.showText((text = ""), sources);
    if (name === "delta") {
      byId("progress").textContent = "";
      view.showText((text += data.text), sources);
    }
  }
  throw new Error("The server stopped before the answer was finished. Ask again.");
}

function setBusy(busy, message) {
  const buttonHadFocus = document.activeElement.matches("#stop, #submit");
  document.body.classList.toggle("busy", busy);
  byId("answer").setAttribute("aria-busy", busy);
  byId("progress").textContent = message;
  byId("stop").hidden = !busy;
  byId("submit").hidden = busy;
  if (buttonHadFocus) byId(busy ? "stop" : "submit").focus();
}

function showFailure(error) {
  if (error instanceof api.Locked) {
    byId("unlock").hidden = false;
    byId("token").focus();
  }
  const unreachable = "The server cannot be reached. Is “browser-lookup web” still running?";
  byId("failure").textContent = error instanceof TypeError ? unreachable : error.message;
  byId("failure").hidden = !error.message;
}

async function showHealth() {
  try {
    const { model, warnings } = await api.health();
    byId("health").textContent = model.name ?? "No model";
    if (!byId("hint").hidden) view.showWarnings(warnings);
  } catch (error) {
    showFailure(error);
  }
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});

byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  api.rememberToken(byId("token").value.trim());
  byId("unlock").hidden = byId("failure").hidden = true;
  byId("question").focus();
  showHealth();
});

byId("stop").addEventListener("click", () => running?.abort());

byId("question").addEventListener("keydown", (event) => {
  // With an input method for Chinese, Japanese or Korean, Enter picks a word.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("ask").requestSubmit();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    const mark = view.closeCitation();
    if (mark) mark.focus();
    else running?.abort();
  } else if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    byId("question").focus();
    byId("question").select();
  }
});

showHealth();
