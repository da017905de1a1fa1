// The page's view of the server: which models it has, what is wrong, and whether it is locked.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { showList } from "./turn.js";

const choice = byId("model");

export const chosenModel = () => choice.value;

/** Models are loaded and unloaded in another window, so this is asked again and again. */
export async function refreshModels() {
  let models = { loaded: [], default: null };
  try {
    models = await api.get("models");
  } finally {
    showModels(models);
  }
}

function showModels({ loaded, default: usual }) {
  const names = [...new Set([usual, ...loaded])].filter(Boolean);
  const wanted = [sessionStorage.getItem("model"), usual].find((name) => names.includes(name));
  const prompt = names.length ? "Choose a model" : "No model";
  const options = (wanted ? names : ["", ...names]).map((name) => new Option(name || prompt, name));
  // Replacing the options would close the list while the reader is choosing from it.
  const labels = (all) => [...all].map(({ text }) => text).join();
  if (labels(options) !== labels(choice.options)) choice.replaceChildren(...options);
  choice.value = wanted ?? "";
  choice.disabled = options.length < 2;
}

export async function refreshHealth() {
  try {
    await refreshModels();
    if (byId("start").hidden) return;
    const model = choice.value || (choice.options[1]?.value ?? "");
    const { warnings } = await api.get(`health?${new URLSearchParams({ model })}`);
    showList(byId("health"), warnings);
  } catch (error) {
    const cause = explain(error);
    showList(byId("health"), error instanceof api.Locked ? [] : [cause]);
  }
}

/** What to tell the reader. A locked server also gets its token asked for. */
export function explain(error) {
  if (error instanceof api.Locked && byId("unlock").hidden) {
    byId("refused").hidden = !error.hadToken;
    byId("unlock").hidden = false;
    byId("token").focus();
  }
  return error.message;
}

choice.addEventListener("change", () => {
  sessionStorage.setItem("model", choice.value);
  refreshHealth();
});

byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  api.rememberToken(byId("token").value.trim());
  byId("unlock").hidden = true;
  byId("question").focus();
  refreshHealth();
});

addEventListener("focus", refreshHealth);
