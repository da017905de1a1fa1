// Words for what has none: icons, colours and shapes. Not a script by itself.

const SHAPES = "circle, ellipse, rect, polygon, polyline, line, path, text";
// Icon sets write a prefix and then the name. Their other classes give a size or a style.
const ICON_CLASS =
  /(?:^|[-_])(?:[a-z]*icons?|fa|bi|mdi|lucide|ti|pi|ri|ph|feather)[-_]+([a-z][\w-]{2,})$|^([a-z][a-z-]{2,})[-_]icon$/i;
const ICON_STYLE =
  /^(solid|regular|light|brands|outlined?|fixed|only|small|large|left|right|wrapper|container|button|btn|svg|root|size.*|font.*)$/i;
const HUES = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "cyan"],
  [255, "blue"],
  [290, "purple"],
  [345, "pink"],
  [361, "red"],
];

const fileStem = (url) =>
  /^(?!data:|blob:)(?:.*[/#])?([a-z][\w-]{0,30})(?:\.\w+)*(?:\?.*)?$/i.exec(url ?? "")?.[1];

function iconName(el) {
  for (const part of [el, ...el.querySelectorAll("svg, use, img, i, span")].slice(0, 8)) {
    if (part.localName !== "use" && !part.checkVisibility({ visibilityProperty: true })) continue;
    const style = getComputedStyle(part);
    const classes = [...part.classList]
      .map((name) => ICON_CLASS.exec(name))
      .map((found) => found?.[1] ?? found?.[2]);
    const name =
      part.querySelector(":scope > title")?.textContent ||
      part.getAttribute("data-icon") ||
      (part !== el && (part.ariaLabel || part.getAttribute("title"))) ||
      classes.find((one) => one && !ICON_STYLE.test(one)) ||
      (is(part, "use, img") &&
        fileStem(
          part.getAttribute("href") ?? part.getAttribute("xlink:href") ?? part.getAttribute("src"),
        )) ||
      fileStem(/url\("(.*?)"/.exec(style.content + style.backgroundImage + style.maskImage)?.[1]);
    if (name) return tidy(name.replace(/^icons?[-_]|[-_]hover$|[-_]+/g, " "));
  }
  return "";
}

/** An icon without a stated size has none until its file arrives. */
const awaitsPicture = (el, style) =>
  style.content.startsWith("url(") ||
  [el, ...el.querySelectorAll("img")].some(
    (part) => part.complete === false && part.checkVisibility(),
  );

/** The page's own word for it if there is one, or else the nearest everyday one. */
function colourName(el, style) {
  const isShape = el instanceof SVGElement;
  const stated = isShape ? el.style.fill || el.getAttribute("fill") : el.style?.backgroundColor;
  const [r, g, b, alpha = 1] = (
    /^rgba?\((.*)\)/.exec(isShape ? style.fill : style.backgroundColor)?.[1].split(",") ?? []
  ).map(Number);
  if (r === undefined || alpha < 0.3) return "";
  if (/^(?!current|inherit)[a-z]+$/i.test(stated ?? "")) return stated.toLowerCase();
  const high = Math.max(r, g, b),
    spread = high - Math.min(r, g, b);
  const isTint = spread >= 12 && spread > 255 - high; // too near white for more spread
  if (spread < 30 && !isTint) return high < 60 ? "black" : high > 235 ? "white" : "grey";
  const hue = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
  const shade = high < 140 ? "dark " : high - spread > 150 ? "light " : "";
  return shade + HUES.find(([limit]) => hue < limit)[1];
}

/** The colour of an empty box that is there to show it, such as a swatch or a status light. */
function swatchName(el, style) {
  if (el.firstElementChild || tidy(el.textContent) || isField(el)) return "";
  const colour = colourName(el, style);
  if (!colour || (/^(black|white|grey)$/.test(colour) && !el.style?.backgroundColor)) return "";
  const { width, height } = el.getBoundingClientRect(),
    [short, long] = [width, height].sort((a, b) => a - b);
  return short >= 6 && long <= 100 && long <= 2 * short ? colour : "";
}

/** A drawing's notes and templates, and shapes that are shrunk to a dot until they open out. */
function isUndrawn(el) {
  if (!is(el, SHAPES))
    return is(el, "desc, metadata, defs, symbol, clipPath, mask, marker, pattern");
  const { width, height } = el.getBoundingClientRect();
  return Math.max(width, height) < 3;
}

function shapeName(el, style) {
  const { width, height } = el.getBoundingClientRect(),
    corners = el.points?.length;
  const kind =
    {
      rect: Math.abs(width - height) < 1 ? "square" : "rectangle",
      polygon: corners === 3 ? "triangle" : `polygon of ${corners} corners`,
      path: "shape",
      text: tidy(el.textContent),
    }[el.localName] ?? el.localName;
  return tidy(`${is(el, "line, polyline") ? "" : colourName(el, style)} ${kind}`);
}

/** Its size, and its middle from the drawing's top left corner, in pixels. */
function shapePlace(el) {
  const box = el.getBoundingClientRect(),
    frame = el.ownerSVGElement.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2 - frame.x, box.y + box.height / 2 - frame.y].map(
    Math.round,
  );
  return `${Math.round(box.width)}×${Math.round(box.height)} at ${x},${y}`;
}

function hashed(text, hash = 0) {
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** Changes when the element's look does, though not for the mouse or the focus passing over it. */
function lookOf(el) {
  const PASSING = /hover|focus|ripple|touched|pristine|dirty|^(tabindex|aria-describedby|value)$/i;
  let look = el.paused ?? "";
  for (const name of Element.prototype.getAttributeNames.call(el)) {
    if (PASSING.test(name)) continue;
    const value = Element.prototype.getAttribute.call(el, name).slice(0, 300);
    look +=
      name === "class"
        ? value
            .split(/\s+/)
            .filter((one) => !PASSING.test(one))
            .sort()
            .join("")
        : value || name.replace("style", "");
  }
  return look;
}

function canvasLook(canvas) {
  try {
    const pen = new OffscreenCanvas(48, 48).getContext("2d", { willReadFrequently: true });
    pen.imageSmoothingQuality = "high";
    pen.drawImage(canvas, 0, 0, 48, 48);
    return pen.getImageData(0, 0, 48, 48).data.join("");
  } catch {
    return ""; // it is empty, or shows another site's picture
  }
}
