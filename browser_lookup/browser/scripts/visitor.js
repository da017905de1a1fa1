// Runs before a page's own scripts, in one-off visits only.
(() => {
  // Windows that get past this are closed on sight.
  window.open = () => null;

  // The browser refuses a move to another program, but would show an error in the page's place.
  window.navigation?.addEventListener("navigate", (move) => {
    if (!/^(https?|about|blob):/.test(move.destination.url)) move.preventDefault();
  });

  // A script cannot be stopped while its dialog is open, so an endless row of them is cut short.
  let dialogs = 0;
  for (const name of ["alert", "confirm", "prompt"]) {
    window[name] = new Proxy(window[name], {
      apply: (show, _, words) => (++dialogs <= 5 ? show.apply(window, words) : null),
    });
  }
})();
