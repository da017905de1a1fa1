// Runs before a page's own scripts, in our tabs. Notes which elements listen to the mouse, and keeps
// the files that scripts make, since a page may withdraw one as soon as its download has begun.
(() => {
  const key = Symbol.for("browser-lookup.tab");
  if (window[key]) return;
  const FILES_KEPT = 8;
  const ROLES = new Map([
    ...["click", "dblclick", "contextmenu", "mousedown", "pointerdown"].map((type) => [
      type,
      "clickable",
    ]),
    ["drop", "dropzone"],
    ...["mouseover", "mouseenter", "pointerover", "pointerenter"].map((type) => [
      type,
      "hoverable",
    ]),
  ]);
  const listening = new WeakMap(),
    files = new Map();
  let offer;
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.downloadRequest !== null && /^(blob|data):/.test(event.destination.url))
      offer = event;
  });
  /** Whether the page has begun to download a file of its own making since the last call. */
  function takeOffer() {
    const stands = offer?.defaultPrevented === false;
    offer = null;
    return stands;
  }
  Object.defineProperty(window, key, { value: { listening, files, takeOffer } });

  // No guard sees the connections of these, so they could reach the site of another tab.
  for (const name of ["SharedWorker", "RTCPeerConnection", "webkitRTCPeerConnection"])
    delete window[name];
  if (window.ServiceWorkerContainer) ServiceWorkerContainer.prototype.register = async () => {};

  const target = EventTarget.prototype;
  target.addEventListener = new Proxy(target.addEventListener, {
    apply(add, self, args) {
      const role = ROLES.get(args[0]);
      // A chart's shapes give their figures to a hover. Other elements have words to be found by.
      const kind = role === "hoverable" ? SVGGeometryElement : Element;
      if (role && self instanceof kind && listening.get(self) !== "clickable")
        listening.set(self, role);
      return Reflect.apply(add, self, args);
    },
  });
  URL.createObjectURL = new Proxy(URL.createObjectURL, {
    apply(create, self, args) {
      const url = Reflect.apply(create, self, args);
      if (args[0] instanceof Blob) files.set(url, args[0]);
      if (files.size > FILES_KEPT) files.delete(files.keys().next().value);
      return url;
    },
  });
})();
