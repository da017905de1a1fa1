const UNREACHABLE = "The server cannot be reached. Is “browser-lookup web” still running?";

export class Locked extends Error {
  message = "This server needs its access token.";
  hadToken = Boolean(sessionStorage.getItem("token"));
}

export function rememberToken(token) {
  sessionStorage.setItem("token", token);
}

export async function get(path) {
  return (await request(path)).json();
}

/** The events of one answer, as [name, data]. EventSource can neither POST nor send a token. */
export async function* ask(question, signal) {
  const response = await request("ask", {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "text/event-stream" },
    body: JSON.stringify(question, (_, value) => value?.toWellFormed?.() ?? value),
    signal,
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => ({ done: true }));
  let [unfinished, name] = ["", ""];
  for (let read = await next(); !read.done; read = await next()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      if (line.startsWith("event:")) name = line.slice(6).trim();
      if (line.startsWith("data:")) yield [name, JSON.parse(line.slice(5))];
    }
  }
}

async function request(path, { headers = {}, ...options } = {}) {
  const token = sessionStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  const response = await fetch(path, { headers, ...options }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.status === 401) throw new Locked();
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({ error: UNREACHABLE }))).error);
}
