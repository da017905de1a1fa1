// Runs before a page's own scripts, in one-off visits only.
(() => {
  // Windows that get past this are closed on sight.
  window.open = () => null;

  // A script cannot be stopped while its dialog is open, so an endless row of them is cut short.
  let dialogs = 0;
  for (const name of ["alert", "confirm", "prompt"]) {
    window[name] = new Proxy(window[name], {
      apply: (show, _, words) => (++dialogs <= 5 ? show.apply(window, words) : null),
    });
  }
})();
