// Conversations live in this browser only, each under a key of its own.

const FORMAT = 1;
const PREFIX = "conversation:";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** null if there is none. One in another format is neither read nor overwritten. */
export function load(id) {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + id));
    return stored?.format === FORMAT && stored.turns[0].question ? stored : null;
  } catch {
    return null;
  }
}

export function all() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const found = keys.map((key) => load(key.slice(PREFIX.length))).filter(Boolean);
  return found.sort((one, other) => other.updated - one.updated);
}

/** Turn by turn, since another tab may have added to the same conversation. Throws when full. */
export function saveTurn(id, turn) {
  const turns = load(id)?.turns ?? [];
  const at = turns.findIndex((other) => other.id === turn.id);
  turns[at < 0 ? turns.length : at] = turn;
  save({ format: FORMAT, id, updated: Date.now(), turns });
}

export function save(conversation) {
  localStorage.setItem(PREFIX + conversation.id, JSON.stringify(conversation));
}

export function remove(id) {
  localStorage.removeItem(PREFIX + id);
}

export function asMarkdown(turns) {
  const plain = (text) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>]/g, "\\$&");
  const source = ({ id, title, url }) => `- \\[${id}\\] ${plain(title)} <${url}>`;
  const parts = turns.flatMap((turn) => [
    `## ${plain(turn.question)}`,
    turn.answer,
    turn.sources.filter(({ id }) => turn.cited?.includes(id) ?? true).map(source).join("\n"),
    ...[turn.problem, ...turn.warnings].filter(Boolean).map((text) => `> ${plain(text)}`),
  ]);
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
