export class Locked extends Error {}

export function rememberToken(token) {
  sessionStorage.setItem("token", token);
}

export async function health() {
  return (await request("health")).json();
}

/** The events of one answer, as [name, data]. EventSource can neither POST nor send a token. */
export async function* ask(question, signal) {
  const response = await request("ask", {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "text/event-stream" },
    body: JSON.stringify(question),
    signal,
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, name] = ["", ""];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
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
  const response = await fetch(path, { headers, ...options });
  if (response.status === 401) throw new Locked(token ? "That is not the token." : "");
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
