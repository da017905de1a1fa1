// Runs before a page's own scripts, in one-off visits only.
(() => {
  // Windows that get past this are closed on sight.
  window.open = () => null;

  // The browser refuses a move to another program, but would show an error in the page's place.
  window.navigation?.addEventListener("navigate", (move) => {
    if (!/^(https?|about|blob):/.test(move.destination.url)) move.preventDefault();
  });

  // Where a wait for a timer is skipped, the clocks must agree that the time has passed.
  const skipped = () => window[Symbol.for("browser-lookup.activity")]?.skipped ?? 0;
  const ahead = (owner, round) =>
    (owner.now = new Proxy(owner.now, {
      apply: (now, self) => Reflect.apply(now, self, []) + round(skipped()),
    }));
  ahead(Performance.prototype, Number);
  const dateNow = ahead(Date, Math.ceil);
  Date.prototype.constructor = window.Date = new Proxy(Date, {
    construct: (type, args, target) =>
      Reflect.construct(type, args.length ? args : [dateNow()], target === Date ? type : target),
  });

  // A script cannot be stopped while its dialog is open, so an endless row of them is cut short.
  let dialogs = 0;
  for (const name of ["alert", "confirm", "prompt"]) {
    window[name] = new Proxy(window[name], {
      apply: (show, _, words) => (++dialogs <= 5 ? show.apply(window, words) : null),
    });
  }
})();
