"""Replace each formula, which pages carry in up to three renderings, with its TeX."""

import re
from itertools import islice

from browser_lookup.extract.styles import style_hides
from browser_lookup.extract.tree import Element, blank, classes_of, text_of

_WRAPPER_CLASSES = frozenset({"katex", "katex-display", "mwe-math-element"})
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}")
_CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff\u2061-\u2064]")
_MAX_MATHML_DEPTH = 50
_MATHML = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msub": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munder": "{}_{{{}}}",
    "mover": "{}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
}


def replace_formulas(root: Element) -> None:
    """Run before hidden text is dropped: the TeX is often in the rendering that is hidden."""
    for script in list(root.iter("script")):
        kind = script.get("type", "").lower()
        if kind.startswith("math/tex"):  # MathJax 2 puts its renderings just before the source
            for rendering in islice(script.itersiblings(preceding=True), 2):
                if rendering.get("class", "").startswith(("MathJax", "mjx-")):
                    blank(rendering)
            _replace(script, script.text or "", display="display" in kind)

    for math in list(root.iter("math")):
        if next(math.iterancestors("html"), None) is None:
            continue  # it was inside a formula that has been replaced
        wrapper = math
        for ancestor in islice(math.iterancestors(), 3):
            if ancestor.tag == "mjx-container" or _WRAPPER_CLASSES & set(classes_of(ancestor)):
                wrapper = ancestor
        _replace(wrapper, _tex_of(math), display=math.get("display") == "block")

    for image in list(root.iter("img")):
        if image.get("alt") and not {"latex", "math", "tex"}.isdisjoint(classes_of(image)):
            _replace(image, image.get("alt", "").strip("$"), display=False)


def _replace(element: Element, tex: str, *, display: bool) -> None:
    tex = _CONTROLS.sub("", " ".join(tex.split()))
    if wrapped := _STYLE_WRAPPER.fullmatch(tex):
        tex = wrapped[1].strip()
    hidden = "hidden" in element.attrib or style_hides(element.get("style", ""))
    blank(element)
    if tex and not hidden:
        element.tag = "p" if display else "span"
        element.text = f"$${tex}$$" if display else f"${tex}$"


def _tex_of(math: Element) -> str:
    for annotation in math.iter("annotation"):
        if "tex" in annotation.get("encoding", "").lower():
            return text_of(annotation)
    return math.get("alttext") or _from_mathml(math, 0)


def _from_mathml(element: Element, depth: int) -> str:
    tag = str(element.tag)
    if tag.startswith("annotation") or tag == "mphantom":
        return ""
    if not len(element) or depth > _MAX_MATHML_DEPTH:
        return text_of(element)
    parts = [_from_mathml(child, depth + 1) for child in element]
    if tag in _MATHML:
        return _MATHML[tag].format(*parts, "", "")
    if tag == "msqrt":
        return rf"\sqrt{{{''.join(parts)}}}"
    if tag == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    if tag == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    return (" & " if tag == "mtr" else "").join(parts)
