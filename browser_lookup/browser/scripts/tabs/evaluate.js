// Runs a model's script and returns [the start of its result as text, the whole length].
// Cutting here keeps a huge result from crossing to the server.
async (source, limit) => {
  const AsyncFunction = (async () => {}).constructor;

  // Models write an expression, a function, statements, or a body with `return` and `await`.
  // Each reading is only parsed, so that the script runs once.
  function compile() {
    try {
      return AsyncFunction(`return (${source.trim().replace(/;$/, '')}\n)`);
    } catch {}
    try {
      (0, eval)(`throw null; {${source}\n}`);
    } catch (error) {
      return error === null ? () => (0, eval)(source) : AsyncFunction(source);
    }
  }

  function describe(result) {
    if (typeof result !== 'object' || result === null || result instanceof Error) return String(result);
    if (result instanceof Element) return result.outerHTML;
    const seen = new WeakSet();
    return JSON.stringify(result, (_, value) => {
      if (typeof value === 'bigint') return String(value);
      if (typeof value !== 'object' || value === null) return value;
      if (value instanceof Node) return value.innerText ?? value.textContent;
      if (seen.has(value)) return '(repeated)';
      seen.add(value);
      return value[Symbol.iterator] && !Array.isArray(value) ? [...value] : value;
    });
  }

  let result = await compile()();
  if (typeof result === 'function') result = await result();
  const text = String(describe(result));
  return [text.slice(0, limit), text.length];
}
