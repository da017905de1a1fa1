// What one frame shows, and what it is waiting for. Works without activity.js too.
// First skips `skip` seconds of that waiting. One that `hurries` also sees animations and counts out.
async ({ skip, hurries }) => {
  const LULL_MS = 120;
  const FRAME_MS = 17;
  const LOADING =
    /^[ \t]*(loading|please wait|chargement|cargando|carregando|caricamento|wird geladen|laden|загрузка|読み込み中|加载中|載入中|로딩)[^\n]{0,30}$/im;
  const activity = window[Symbol.for("browser-lookup.activity")];
  const seen = (window[Symbol.for("browser-lookup.texts")] ??= { texts: new Set() });

  // include animations

  // A late document.write() turns the state back to "loading", for good.
  const loadEnd = () => performance.getEntriesByType("navigation")[0]?.loadEventEnd;
  const isLoaded = () => document.readyState === "complete" || Boolean(loadEnd());

  // Where scripts are off, as in a sandboxed frame, no callback would ever run.
  const scripted = !matchMedia("(scripting: none)").matches;
  if (scripted) {
    // Waiting here for the end of short work saves round trips.
    const pause = (ms) => new Promise((done) => (activity?.delay ?? setTimeout)(done, ms));
    // A hidden frame is never drawn, while a busy machine may take long over the page.
    const drawn = () => Promise.race([activity.drawn(), pause(window === top ? 1000 : LULL_MS)]);
    if (skip && activity?.isIdle) {
      activity.skip(skip * 1000);
      await (activity.isDrawing ? drawn() : pause(0));
    }
    const soon = hurries ? FRAME_MS : LULL_MS; // a later timer may be skipped
    const busy = () => !isLoaded() || activity?.newestWork() < 1000 || activity?.nextDue() < soon;
    const until = performance.now() + LULL_MS;
    while (busy() && performance.now() < until) await pause(4);
    // A script may put the final text in place when its animation ends.
    if (hurries && activity && finishAnimations(2500)) await drawn();
  }
  // A framework that renders in slices keeps the task queue full, and this waits behind it.
  const drained =
    !scripted ||
    !window.Scheduler?.prototype?.postTask ||
    (await new Promise((done) => {
      (activity?.delay ?? setTimeout)(done, LULL_MS, false);
      scheduler.postTask?.(() => done(true), { priority: "background" }) ?? done(true);
    }));

  const lookingSince = performance.now();
  let text = document.body?.innerText ?? document.documentElement?.textContent ?? "";
  for (const roots = [document]; roots.length;) {
    for (const { shadowRoot } of roots.pop().querySelectorAll("*")) {
      if (!shadowRoot) continue;
      roots.push(shadowRoot);
      for (const child of shadowRoot.children) {
        if (child.checkVisibility?.()) text += `\n${child.innerText ?? ""}`;
      }
    }
  }

  // Digits are left out and earlier texts remembered, so clocks and carousels are not news.
  let [words, figures] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 48 || code > 57) words = (Math.imul(words, 31) + code) | 0;
    else figures = (Math.imul(figures, 31) + code) | 0;
  }
  const textIsNew = !seen.texts.has(words);
  const isCounting = hurries && figures !== (seen.figures ?? figures);
  seen.cycles ||= !textIsNew && words !== seen.words;
  seen.texts.add(words);
  Object.assign(seen, { words, figures });
  activity?.credit(textIsNew, isCounting);

  const refresh = /^\s*(\d+)\s*[;,]/.exec(
    document.querySelector("meta[http-equiv=refresh i]")?.content ?? "",
  );
  const loadedAt = loadEnd() || performance.now();
  const sinceLoad = performance.now() - loadedAt;
  const refreshIn = refresh ? refresh[1] * 1000 - sinceLoad : Infinity;
  const due = (routine) =>
    Math.min(activity?.nextDue(routine) ?? Infinity, refreshIn > -1000 ? refreshIn : Infinity) /
    1000;
  return {
    parsing: document.readyState === "loading" && !isLoaded(),
    loaded: isLoaded(),
    since_load: sinceLoad / 1000,
    may_be_filled: scripted && document.scripts.length > 0 && Math.min(innerWidth, innerHeight) > 1,
    watched: Boolean(activity),
    drained,
    characters: text.trim().length,
    text_is_new: textIsNew,
    is_counting: isCounting,
    cycles: seen.cycles,
    says_loading:
      LOADING.test(text) ||
      Boolean(document.querySelector("[aria-busy=true]")?.checkVisibility?.()),
    newest_work: (activity?.newestWork() ?? Infinity) / 1000,
    next_timer: due(false),
    next_tick: due(true),
    has_channel: Boolean(activity?.hasChannel),
    may_skip: !scripted || (Boolean(activity?.isIdle) && !(refreshIn < 10_000)),
    looking: (performance.now() - lookingSince) / 1000,
  };
};
