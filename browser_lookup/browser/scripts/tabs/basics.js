// What every script of a tab needs. Not a script by itself.

const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea";
const listening = window[Symbol.for("browser-lookup.tab")]?.listening; // kept by resident.js

// A form's fields shadow its methods, so a field named "matches" would break `el.matches`.
const is = (el, selector) => Element.prototype.matches.call(el, selector);
const isField = (el) => ["input", "select", "textarea"].includes(el.localName);
const tidy = (text) => (text || "").replace(/\s+/g, " ").trim();
