// The one way from a string to HTML, which the page's policy enforces where a browser can.
const rules = { createHTML: (html) => html };
const policy = globalThis.trustedTypes?.createPolicy("answer", rules) ?? rules;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so nothing that a page or a model wrote is parsed as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** dir="auto" goes by the first letter, so a Latin name would turn an Arabic sentence round. */
export function direction(text, around = "ltr") {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const share = words.filter((word) => RIGHT_TO_LEFT.test(word)).length / words.length;
  if (!words.length) return around;
  return share > (around === "rtl" ? 0 : 1 / 3) ? "rtl" : "ltr";
}

/** For an answer that the server has rendered, with the model's own HTML escaped. */
export function showHtml(parent, html) {
  const { content } = element("template", { innerHTML: policy.createHTML(html) });
  const withoutCode = content.cloneNode(true);
  withoutCode.querySelectorAll("code").forEach((code) => code.remove());
  const overall = direction(withoutCode.textContent);
  [...content.children].forEach((block, at) => {
    block.dir = direction(withoutCode.children[at].textContent, overall);
  });
  content.querySelectorAll("a").forEach((link) => Object.assign(link, IN_A_NEW_TAB));
  patch(parent, content);
}

export const IN_A_NEW_TAB = { target: "_blank", rel: "noreferrer" };

/** Keeps the nodes that are already there, so that a click, the focus or a selection survives. */
function patch(parent, model) {
  const wanted = [...model.childNodes];
  wanted.forEach((fresh, at) => {
    const old = parent.childNodes[at];
    if (old?.nodeName !== fresh.nodeName) {
      if (old) old.replaceWith(fresh);
      else parent.append(fresh);
    } else if (old instanceof Text) {
      if (fresh.data.startsWith(old.data)) old.appendData(fresh.data.slice(old.length));
      else old.data = fresh.data;
    } else if (!old.isEqualNode(fresh)) {
      for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
      patch(old, fresh);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Over plain HTTP from another computer, a page has only the older way.
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
}
