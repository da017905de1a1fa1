"""The ways in which manuals set a name above its description, restated as <dt> and <dd>."""

import re

from browser_lookup.extract.idioms.index import Index, class_line, class_pattern, opening_elements
from browser_lookup.extract.styles import declarations
from browser_lookup.extract.visible import BLOCK_TAGS, HEADINGS, Child, Visible, is_blank

# Of Doxygen, Javadoc, DocBook, mkdocstrings and rustdoc.
_SIGNATURE = class_pattern(
    r"memproto|(?:member|method|func|function|doc|api)[-_]?signature|doc-heading|code-header"
)
_INDENTED = class_pattern(r"bd-indent|indent(?:ed)?(?:block)?")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?)(em|%|)")
_NAME_TAGS = ("b", "strong", "code", "tt", "kbd")
_ENDS_PROSE = re.compile(r"(?:\w\w|\))[.:!?]$")
_BULLET = re.compile(r"[•·∙*o–-]|\(?(\d{1,3})[.)]")
_ENDS_ENTRY = HEADINGS | {"dl"}
_MAX_TERM_CHARS = 250


def restate_entries(index: Index) -> None:
    signatures = [box for box in index.classed(_SIGNATURE) if box.tag in BLOCK_TAGS]
    for signature in signatures:
        _restate_toggle(signature, index)
    members = set(signatures)
    for parent in dict.fromkeys(index.parents[box] for box in signatures if box.tag != "dt"):
        _pair_signatures(parent, members)

    styled = (box for box in index.indented if box.tag in ("p", "div"))
    indented = (*index.classed(_INDENTED), *index.tagged("blockquote"), *styled)
    for parent in dict.fromkeys(index.parents[box] for box in indented):
        _pair_by_indent(parent)
    for listing in index.tagged("dl"):
        _restate_bullets(listing)
        _join_aliases(listing)
    bare = {listing for listing in index.tagged("dl") if _is_bare_signature(listing)}
    for parent in dict.fromkeys(index.parents[listing] for listing in bare):
        _adopt_descriptions(parent, bare)


def _restate_toggle(signature: Visible, index: Index) -> None:
    """A signature inside the <summary> of its description."""
    for summary, _ in zip(index.ancestors(signature), range(3), strict=False):
        if summary.tag == "summary" and (details := index.parents[summary]).tag == "details":
            holder = index.parents[signature]
            term = Visible("dt", {"id": holder.get("id")}, signature.children)
            signature.tag, signature.children = "dt", []
            summary.tag, holder.attributes = "div", {}
            rest = [child for child in details.children if child is not summary]
            details.tag, details.children = "dl", [term, Visible("dd", {}, [*rest, summary])]
            return


def _pair_signatures(parent: Visible, signatures: set[Visible]) -> None:
    """Each is described by what follows it, up to the next heading or signature."""
    children: list[Child] = []
    holder = children
    for child in parent.children:
        if isinstance(child, Visible) and child in signatures:
            child.tag = "dt"
            if holder is not children and all(map(is_blank, holder)):
                entry = children[-1]
                assert isinstance(entry, Visible)
                entry.children.insert(-1, child)
                continue
            holder = []
            children.append(Visible("dl", {}, [child, Visible("dd", {}, holder)]))
            continue
        if isinstance(child, Visible) and child.tag in HEADINGS:
            holder = children
        holder.append(child)
    parent.children = children


def _join_aliases(listing: Visible) -> None:
    """An option with no description shares that of the next."""
    parts = listing.elements()
    for term, description, following in zip(parts, parts[1:], parts[2:], strict=False):
        is_empty = description.tag == "dd" and is_blank(description)
        if is_empty and term.text()[:1] == following.text()[:1] == "-":
            description.tag = "div"


def _is_bare_signature(listing: Visible) -> bool:
    parts = listing.elements()
    return len(parts) > 1 and "sig" in parts[0].classes() and is_blank(parts[-1])


def _adopt_descriptions(parent: Visible, bare: set[Visible]) -> None:
    """Sphinx lets an author describe a function after its entry instead of inside it."""
    holder = children = list[Child]()
    for child in parent.children:
        if isinstance(child, Visible) and (child.tag in _ENDS_ENTRY or child.has(*HEADINGS)):
            holder = children
        holder.append(child)
        if isinstance(child, Visible) and child in bare:
            holder = child.elements()[-1].children
    parent.children = children


def _pair_by_indent(parent: Visible) -> None:
    children: list[Child] = []
    last: Visible | None = None
    """The element before, if nothing stands between."""
    margin = 0.0
    for child in parent.children:
        if isinstance(child, str) or (child.tag == "br" and last):
            last = last if is_blank(child) else None
        elif last and _indent_of(child) > margin and (description := _description_of(last, child)):
            child.tag = "div" if child.tag == "blockquote" else child.tag
            description.children.append(child)
            continue
        else:
            last, margin = child, _indent_of(child)
        children.append(child)
    parent.children = children


def _description_of(before: Visible, indented: Visible) -> Visible | None:
    """The <dd> in which an indented block belongs. A paragraph that is a name becomes an entry."""
    is_quotation = indented.tag == "blockquote"
    if before.tag == "p" and _is_term(before, must_stand_out=is_quotation):
        terms = [Visible("dt", {}, line) for line in _lines_of(before)]
        before.tag, before.children = "dl", [*terms, Visible("dd")]
    elif before.tag != "dl" or is_quotation:
        return None
    ending = next((c for c in reversed(before.children) if isinstance(c, Visible)), None)
    return ending if ending and ending.tag == "dd" else None


def _is_term(paragraph: Visible, *, must_stand_out: bool) -> bool:
    text = paragraph.text()
    if not 0 < len(text) < _MAX_TERM_CHARS:
        return False
    tags = {element.tag for element in opening_elements(paragraph)}
    if must_stand_out:
        is_code = text.startswith("-") or not tags.isdisjoint(_NAME_TAGS[2:])
        return is_code and not _ENDS_PROSE.search(text)
    is_brief = len(text.split()) <= 6 or not tags.isdisjoint(_NAME_TAGS)
    return text.startswith("-") or (is_brief and not _ENDS_PROSE.search(text))


def _lines_of(paragraph: Visible) -> list[list[Child]]:
    lines: list[list[Child]] = [[]]
    for child in paragraph.children:
        if isinstance(child, Visible) and child.tag == "br":
            lines.append([])
        else:
            lines[-1].append(child)
    return lines


def _indent_of(box: Visible) -> float:
    """Roughly in pixels."""
    if box.tag == "blockquote" or _INDENTED.search(class_line(box.get("class"))):
        return 40
    style = declarations(box.get("style"))
    length = _LENGTH.match(style.get("margin-left") or style.get("padding-left", ""))
    return float(length[1]) * (12 if length[2] else 1) if length else 0


def _restate_bullets(listing: Visible) -> None:
    """Manual pages make their lists of <dl>, with the bullet for a term."""
    parts = listing.elements()
    terms, descriptions = parts[::2], parts[1::2]
    if not parts or [part.tag for part in parts] != ["dt", "dd"] * len(descriptions):
        return
    bullets = [bullet for term in terms if (bullet := _BULLET.fullmatch(term.text()))]
    is_numbered = all(bullet[1] for bullet in bullets)
    if len(bullets) == len(terms) and (is_numbered or len({b[0] for b in bullets}) == 1):
        listing.tag = "ol" if is_numbered else "ul"
        for term, description, bullet in zip(terms, descriptions, bullets, strict=True):
            term.clear()
            description.tag, description.attributes = "li", {"value": bullet[1]}
        listing.children = [c for c in listing.children if isinstance(c, str) or c.children]
