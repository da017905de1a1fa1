"""A formula, which pages carry in up to three renderings, as its TeX."""

import re
from itertools import islice

from browser_lookup.extract.tree import Element, text_of
from browser_lookup.extract.visible import Visible, word_set

FORMULA_TAGS = word_set("math mjx-container script")
_WRAPPER_CLASSES = word_set("katex katex-display mwe-math-element")
_MATHJAX_2_CLASSES = word_set(
    "MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML mjx-chtml"
)
_IMAGE_CLASSES = word_set("latex math tex")
FORMULA_CLASSES = _WRAPPER_CLASSES | _MATHJAX_2_CLASSES | _IMAGE_CLASSES

_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}")
_CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff\u2061-\u2064]")
_MAX_MATHML_DEPTH = 50
_MAX_WRAPPER_ELEMENTS = 2000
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


def formula_of(element: Element) -> Visible | None:
    """What stands for an element that is a formula or one of its renderings."""
    tag, classes = element.tag, element.attrs.sget("class").split()
    if _is_tex_script(element):
        return _written(element.text(), display="display" in element.attrs.sget("type"))
    if tag == "img" and not _IMAGE_CLASSES.isdisjoint(classes):
        return _written(element.attrs.sget("alt").strip("$"), display=False)
    if not _MATHJAX_2_CLASSES.isdisjoint(classes) and _is_tex_script(element.next):
        return Visible("span")
    if tag in ("math", "mjx-container") or not _WRAPPER_CLASSES.isdisjoint(classes):
        for part in islice(element.traverse(), _MAX_WRAPPER_ELEMENTS):
            if part.tag == "math":
                return _written(_tex_of(part), display=part.attrs.sget("display") == "block")
    return None


def _is_tex_script(element: Element | None) -> bool:
    return (
        element is not None
        and element.tag == "script"
        and element.attrs.sget("type").lower().startswith("math/tex")
    )


def _written(tex: str, *, display: bool) -> Visible:
    tex = _CONTROLS.sub("", " ".join(tex.split()))
    if wrapped := _STYLE_WRAPPER.fullmatch(tex):
        tex = wrapped[1].strip()
    sign = "$$" if display else "$"
    return Visible("p" if display else "span", {}, [sign + tex + sign] if tex else [])


def _tex_of(math: Element) -> str:
    if annotation := math.css_first("annotation[encoding*=tex i]"):
        return text_of(annotation)
    return math.attrs.sget("alttext") or _from_mathml(math, 0)


def _from_mathml(element: Element, depth: int) -> str:
    tag = str(element.tag)
    if tag.startswith("annotation") or tag == "mphantom":
        return ""
    children = [child for child in element.iter() if child.is_element_node]
    if not children or depth > _MAX_MATHML_DEPTH:
        return text_of(element)
    parts = [_from_mathml(child, depth + 1) for child in children]
    if tag in _MATHML:
        return _MATHML[tag].format(*parts, "", "")
    if tag == "msqrt":
        return rf"\sqrt{{{''.join(parts)}}}"
    if tag == "mfenced":
        return element.attrs.sget("open", "(") + ",".join(parts) + element.attrs.sget("close", ")")
    if tag == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    return (" & " if tag == "mtr" else "").join(parts)
