// Runs before a page's own scripts, and keeps track of what they are still waiting for.
(() => {
  const key = Symbol.for("browser-lookup.activity");
  if (window[key]) return;

  const ROUTINE_RUNS = 3; // a timer that ran this often and changed no text only keeps time
  const ANSWER_MS = 500; // how long a socket, worker or database gets to answer
  const now = performance.now.bind(performance);
  const delay = setTimeout.bind(window);
  const timers = new Map(); // id -> {due, kind}
  const runs = new Map(); // kind of timer -> runs since it last changed the text
  const lately = new Set(); // kinds that ran since the text was last looked at
  const work = new Set(); // {since}, for each promise or request under way
  let expectedUntil = 0;
  let hasScrollListener = false;

  // A proxy keeps the native name and source, which some pages check.
  const wrap = (owner, name, traps) => {
    if (typeof owner?.[name] === "function") owner[name] = new Proxy(owner[name], traps);
  };
  const before = (owner, name, hook) =>
    wrap(owner, name, {
      apply(call, self, args) {
        hook(self, args);
        return Reflect.apply(call, self, args);
      },
    });
  const expect = () => (expectedUntil = now() + ANSWER_MS);
  const begin = () => {
    const job = { since: now() };
    work.add(job);
    return () => work.delete(job);
  };

  for (const [set, clear, family] of [
    ["setTimeout", "clearTimeout", "timer"],
    ["setInterval", "clearInterval", "timer"],
    ["requestAnimationFrame", "cancelAnimationFrame", "frame"],
    ["requestIdleCallback", "cancelIdleCallback", "idle"],
  ]) {
    wrap(window, set, {
      apply(call, _, [callback, ...rest]) {
        const wait = (family === "timer" && Number(rest[0])) || 0;
        if (typeof callback !== "function") {
          const id = call.call(window, callback, ...rest); // source text, which cannot be wrapped
          timers.set(family + id, { due: now() + wait, unwatched: true });
          return id;
        }
        const kind = `${set} ${wait} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
        const timer = { due: now() + wait, kind };
        const id = call.call(window, run, ...rest);
        timers.set(family + id, timer);
        return id;

        function run(...args) {
          if (set === "setInterval") timer.due = now() + wait;
          else timers.delete(family + id);
          runs.set(kind, (runs.get(kind) ?? 0) + 1);
          lately.add(kind);
          return callback.apply(this, args);
        }
      },
    });
    before(window, clear, (_, [id]) => timers.delete(family + id));
  }

  for (const [owner, ...names] of [
    [window, "fetch"],
    [Response.prototype, "json", "text", "arrayBuffer", "blob"],
    [Blob.prototype, "text", "arrayBuffer"],
    [window.WebAssembly, "compile", "compileStreaming", "instantiate", "instantiateStreaming"],
    [window.SubtleCrypto?.prototype, "decrypt", "digest", "importKey", "deriveKey"],
    [window.CacheStorage?.prototype, "open", "match"],
  ]) {
    const apply = (call, self, args) => Reflect.apply(call, self, args).finally(begin());
    for (const name of names) wrap(owner, name, { apply });
  }
  before(XMLHttpRequest.prototype, "send", (request) =>
    request.addEventListener("loadend", begin(), { once: true }),
  );

  for (const name of ["WebSocket", "EventSource", "Worker", "SharedWorker"]) {
    wrap(window, name, {
      construct(type, args, target) {
        const channel = Reflect.construct(type, args, target);
        activity.hasChannel = true;
        channel.addEventListener("open", expect, { once: true });
        expect();
        return channel;
      },
    });
  }
  before(IDBFactory.prototype, "open", expect);
  before(IntersectionObserver.prototype, "observe", () => {
    hasScrollListener = true;
    requestAnimationFrame(() => setTimeout(() => {})); // its first report follows the next frame
  });
  before(EventTarget.prototype, "addEventListener", (target, [type]) => {
    if (type === "scroll" && [window, document, undefined].includes(target)) hasScrollListener = true;
  });
  window.navigation?.addEventListener("navigate", ({ destination }) => {
    if (!destination.sameDocument) expect();
  });

  const activity = {
    hasChannel: false,
    get watchesScrolling() {
      return hasScrollListener || Boolean(window.onscroll ?? document.onscroll);
    },
    delay,
    /** Milliseconds since the newest unfinished job began. */
    newestWork: () => now() - [...work].reduce((last, job) => Math.max(last, job.since), -Infinity),
    /** Milliseconds until the next timer or answer; `routine` also counts those that keep time. */
    nextDue(routine) {
      let next = expectedUntil > now() ? 0 : Infinity;
      for (const { due, kind, unwatched } of timers.values()) {
        const counts = unwatched ? due > now() - 50 : routine || !(runs.get(kind) >= ROUTINE_RUNS);
        if (counts) next = Math.min(next, Math.max(0, due - now()));
      }
      return next;
    },
    /** Timers that ran just before new text appeared may bring more. */
    credit(textIsNew) {
      if (textIsNew) for (const kind of lately) runs.delete(kind);
      lately.clear();
    },
  };
  Object.defineProperty(window, key, { value: activity });
})();
