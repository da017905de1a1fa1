// Runs before a page's own scripts, and notes which elements listen for clicks.
(() => {
  const key = Symbol.for('browser-lookup.listeners');
  if (window[key]) return;
  const listening = new WeakSet();
  Object.defineProperty(window, key, {value: listening});
  const target = EventTarget.prototype;
  target.addEventListener = new Proxy(target.addEventListener, {
    apply(add, self, args) {
      if (args[0] === 'click' && self instanceof Element) listening.add(self);
      return Reflect.apply(add, self, args);
    },
  });
})();
