// Runs before a page's own scripts, and keeps track of what they are still waiting for.
(() => {
  const key = Symbol.for("browser-lookup.activity");
  if (window[key]) return;

  const ROUTINE_RUNS = 3; // a timer that ran this often and changed no text only keeps time
  const ANIMATION_MS = 50;
  const CLOCK_MS = 500; // figures that change no faster than this tell the time, and are no count
  const CATCH_UP_MS = 100; // or a costly drawing would be made hundreds of times in a row
  const ANSWER_MS = 500; // how long a socket, worker or database gets to answer
  const now = performance.now.bind(performance);
  const delay = setTimeout.bind(window);
  const nextFrame = requestAnimationFrame.bind(window);
  const cancel = clearTimeout.bind(window);
  const timers = new Map(); // id -> {due, kind, move, stop}
  const runs = new Map(); // kind of timer -> runs since it last changed the text
  const lately = new Map(); // kind -> wait, for those that ran since the text was last looked at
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
        const timer = { due: now() + wait };
        const isText = typeof callback !== "function"; // source text, which cannot be wrapped
        if (!isText)
          timer.kind = `${set} ${wait} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
        const id = call.call(window, isText ? callback : run, ...rest);
        timers.set(family + id, timer);
        let standIn = id; // the page knows only the first id
        timer.stop = () => standIn === id || cancel(standIn);
        if (family === "timer") timer.move = move;
        return id;

        function move(sooner, at) {
          cancel(standIn);
          timer.due -= sooner;
          const repeats = set === "setInterval";
          // A count that goes by ticks gets those that were skipped.
          const isAnimation = repeats && wait > 0 && wait <= ANIMATION_MS;
          let missed = isAnimation ? (at - timer.due) / Math.max(wait, 4) : 0;
          const fire = () => {
            if (repeats) standIn = call.call(window, isText ? callback : run, ...rest);
            if (isText) return delay(callback);
            const until = now() + CATCH_UP_MS;
            do run.apply(window, rest.slice(1));
            while (--missed > 0 && timers.has(family + id) && !work.size && now() < until);
          };
          standIn = delay(fire, Math.ceil(timer.due - at));
        }

        function run(...args) {
          if (set === "setInterval") timer.due = now() + wait;
          else timers.delete(family + id);
          runs.set(timer.kind, (runs.get(timer.kind) ?? 0) + 1);
          lately.set(timer.kind, wait);
          if (family === "frame") args[0] += activity.skipped;
          return callback.apply(this, args);
        }
      },
    });
    before(window, clear, (_, [id]) => {
      timers.get(family + id)?.stop();
      timers.delete(family + id);
    });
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
  const untilLoaded = (loader) => loader.addEventListener("loadend", begin(), { once: true });
  before(XMLHttpRequest.prototype, "send", untilLoaded);
  for (const kind of ["Text", "DataURL", "ArrayBuffer", "BinaryString"])
    before(FileReader.prototype, `readAs${kind}`, untilLoaded);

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
      for (const { due, kind } of timers.values()) {
        const counts = kind ? routine || !(runs.get(kind) >= ROUTINE_RUNS) : due > now() - 50;
        if (counts) next = Math.min(next, Math.max(0, due - now()));
      }
      return next;
    },
    /** Milliseconds by which the page's time is ahead. visitor.js sets its clocks by this. */
    skipped: 0,
    /** Whether it waits for nothing that takes real time: a server, a worker or a database. */
    get isIdle() {
      return !(work.size || this.hasChannel || expectedUntil > now());
    },
    get isDrawing() {
      return [...timers.keys()].some((id) => id.startsWith("frame"));
    },
    drawn: () => new Promise(nextFrame),
    /** Brings all timers forward alike, so that they still run in their order. */
    skip(milliseconds) {
      this.skipped += milliseconds;
      const at = now();
      const inOrder = [...timers.values()].sort((a, b) => a.due - b.due);
      for (const timer of inOrder) if (timer.kind || timer.due > at) timer.move?.(milliseconds, at);
    },
    /** Timers that ran just before new text or figures appeared may bring more. */
    credit(textIsNew, isCounting) {
      for (const [kind, wait] of lately)
        if (textIsNew || (isCounting && wait < CLOCK_MS)) runs.delete(kind);
      lately.clear();
    },
  };
  Object.defineProperty(window, key, { value: activity });
})();
