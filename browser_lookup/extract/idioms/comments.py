"""Readers' comments, reviews and a forum's posts, each under its author's name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from browser_lookup.extract.idioms.index import Index, class_pattern, opening_elements
from browser_lookup.extract.visible import COMMENT, HEADINGS, Visible, is_blank

_POST = class_pattern(
    r"(?:\S*[-_])?(comment|review|reply|answer|post|message)"
    r"(?:[-_]*(?:item|container|wrapper|card|entry))?"
)
_BARE_COMMENT = class_pattern("comment")
_POST_TAGS = ("div", "li", "article", "section", "blockquote")
_AUTHOR = re.compile(
    r"author|user-?_?(?:name|link|details)|creator|poster|nickname|reviewer|commenter|\bfn\b",
    re.IGNORECASE,
)
_MAX_AUTHOR_CHARS = 50
_MAX_PARTS = 400


def restate_comments(index: Index) -> None:
    posts = [box for box in index.classed(_POST) if box.tag in _POST_TAGS]
    signed: dict[str, list[tuple[Visible, Visible]]] = defaultdict(list)
    claimed: set[Visible] = set()
    for post in sorted(posts, key=lambda box: -len(list(index.ancestors(box)))):
        kind = _kind_of(post)
        # Teasers of a blog's posts have authors too, but under a title.
        titles = ("h1",) if kind in ("comment", "review") else ("h1", "h2")
        parts = list(islice(_parts_of(post, claimed), _MAX_PARTS))
        if not any(part.tag in titles for part in parts) and (author := _author_of(post, parts)):
            signed[kind].append((post, author))
            claimed.add(post)
    for kind, alike in signed.items():
        if kind == "comment" or len(alike) > 1:  # a lone review or post is the page's own
            for post, author in alike:
                index.make_label(post, author)
                post.tag = COMMENT
    around = {box for post in claimed for box in index.ancestors(post)}
    for post in posts:
        is_free = post not in around and claimed.isdisjoint(index.ancestors(post))
        if is_free and _BARE_COMMENT.search(post.get("class")) and _is_in_thread(post, index):
            post.tag = COMMENT


def _kind_of(post: Visible) -> str:
    named = _POST.search(post.get("class"))
    return "comment" if _BARE_COMMENT.search(post.get("class")) or not named else named[1].lower()


def _is_in_thread(post: Visible, index: Index) -> bool:
    """Manuals have a class "comment" too."""
    names = (box.get("id") + box.get("class") for box in islice(index.ancestors(post), 4))
    return any("comments" in name.lower() for name in names)


def _parts_of(box: Visible, replies: set[Visible]) -> Iterator[Visible]:
    for part in box.elements():
        if part not in replies:
            yield part
            yield from _parts_of(part, replies)


def _author_of(post: Visible, parts: list[Visible]) -> Visible | None:
    author = next(filter(_names_author, parts), None)
    if author is None and _BARE_COMMENT.search(post.get("class")):
        stand_out = (
            e for e in opening_elements(post) if e.tag in HEADINGS | {"b", "strong", "cite"}
        )
        author = next(stand_out, None)
    while author and (inner := next(filter(_names_author, _parts_of(author, set())), None)):
        author = inner
    name = author.text() if author else ""
    return (
        author if 0 < len(name) <= _MAX_AUTHOR_CHARS < 10 * (len(post.text()) - len(name)) else None
    )


def _names_author(element: Visible) -> bool:
    names = " ".join(map(element.get, ("class", "itemprop", "rel")))
    return bool(_AUTHOR.search(names)) and "avatar" not in names and not is_blank(element)
