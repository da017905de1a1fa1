"""A formula, which pages carry in up to three renderings, as its TeX."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import islice

from browser_lookup.extract.tree import Element, ancestors, opening_of, text_of
from browser_lookup.extract.visible import Visible, word_set

FORMULA_TAGS = word_set("math mjx-container")
_WRAPPER_CLASSES = word_set("katex katex-display mwe-math-element")
_MATHJAX_2_CLASSES = word_set(
    "MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML mjx-chtml"
)
_IMAGE_CLASSES = word_set("latex math tex formulaInl formulaDsp equation_image")
FORMULA_CLASSES = _WRAPPER_CLASSES | _MATHJAX_2_CLASSES | _IMAGE_CLASSES

_SOURCE_ATTRIBUTES = ("data-math", "data-tex", "data-latex", "data-formula", "data-equation")
_GLYPH_CLASS = re.compile(r"mjx-c([0-9A-F]{2,5})\b")
_GLYPH_CODE = re.compile("([0-9A-F]{2,5})")
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}")
_CONTROLS = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff\u2061-\u2064]")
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


def formula_of(element: Element, classes: list[str]) -> Visible | None:
    """What stands for an element that is a formula or one of its renderings."""
    tag = element.tag
    if not _IMAGE_CLASSES.isdisjoint(classes) and (alt := _alt_of(element)):
        return written(alt.strip("$"), display=tag == "div")
    if not _MATHJAX_2_CLASSES.isdisjoint(classes) and _is_tex_script(element.next):
        return Visible("span")
    if tag not in FORMULA_TAGS and _WRAPPER_CLASSES.isdisjoint(classes):
        return None
    math = element.css_first("math")
    mode = (math or element).attrs.get("display")
    sources = (source_in(box.attributes) for box in (element, *islice(ancestors(element), 2)))
    tex = next(filter(None, sources), "") or (math and _tex_of(math)) or _alt_of(element)
    display = "katex-display" in classes or mode in ("block", "true")
    return written(tex or _from_glyphs(element, 0), display=display)


def formula_in(script: Element) -> Visible | None:
    is_display = "display" in script.attrs.sget("type")
    return written(script.text(), display=is_display) if _is_tex_script(script) else None


def source_in(attributes: Mapping[str, str | None]) -> str:
    return next(filter(None, map(attributes.get, _SOURCE_ATTRIBUTES)), "")


def _alt_of(element: Element) -> str:
    """Of a picture, or of an element that holds nothing else."""
    image = next((part for part in islice(element.traverse(), 5) if part.tag == "img"), None)
    return image.attrs.sget("alt") if image and not opening_of(element, 1) else ""


def _is_tex_script(element: Element | None) -> bool:
    return (
        element is not None
        and element.tag == "script"
        and element.attrs.sget("type").lower().startswith("math/tex")
    )


def written(tex: str, *, display: bool = False) -> Visible:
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


def _from_glyphs(node: Element, depth: int) -> str:
    """The last resort: the characters that KaTeX or MathJax drew, grouped as they were."""
    if not node.is_element_node or depth > _MAX_MATHML_DEPTH:
        return node.text().strip("\u200b")
    names = node.attrs.sget("class")
    if code := _GLYPH_CLASS.search(names) or _GLYPH_CODE.fullmatch(node.attrs.sget("data-c")):
        return unicodedata.normalize("NFKC", chr(int(code[1], 16)))
    parts = [p for child in node.iter(include_text=True) if (p := _from_glyphs(child, depth + 1))]
    kind = node.attrs.sget("data-mml-node") or str(node.tag).replace("mjx-frac", "mfrac")
    kind = kind.removeprefix("mjx-")
    if names == "vlist":
        return _stacked(node, parts)
    if kind == "script" and len(parts) == 2:
        return "^{{{}}}_{{{}}}".format(*parts)
    if kind in ("msubsup", "munderover") and len(parts) == 3:
        # An SVG draws the two in either order.
        *_, last = node.iter(include_text=True)
        is_raised_last = ",-" not in (last.attributes.get("transform") or "")
        return _MATHML[kind].format(parts[0], *parts[1:][:: 1 if is_raised_last else -1])
    if kind in ("under", "over"):
        return f"{'_' if kind == 'under' else '^'}{{{''.join(parts)}}}"
    if kind in ("mfrac", "msub", "msup") and len(parts) == 2:
        return _MATHML[kind].format(*parts)
    if kind == "msqrt" or "sqrt" in names.split():
        return rf"\sqrt{{{''.join(parts).strip('√')}}}"
    return "".join(parts)


def _stacked(stack: Element, parts: list[str]) -> str:
    """KaTeX lists the parts of a fraction, and a subscript and superscript, from the bottom up."""
    kind = " ".join(box.attrs.sget("class") for box in islice(ancestors(stack), 3)).split()
    if "mfrac" in kind and len(parts) == 2:
        return _MATHML["mfrac"].format(*reversed(parts))
    if "msupsub" in kind and parts:
        signs = "_^" if "vlist-t2" in kind else "^"
        return "".join(f"{sign}{{{part}}}" for sign, part in zip(signs, parts, strict=False))
    return "".join(parts)
