"""Readers' comments, reviews and a forum's posts, each under its author's name."""

import re
from collections import Counter
from itertools import islice

from browser_lookup.extract.idioms.index import Index, class_pattern, opening_elements
from browser_lookup.extract.visible import BLOCK_TAGS, COMMENT, HEADINGS, LISTS, Visible, is_blank

_AUTHOR = re.compile(
    r"author|user(?:\S{0,8}name|[-_]*(?:link|details))|hnuser|creator|poster|nickname|reviewer"
    r"|commenter|postuser|fn\b(?<!\wfn)"
)
_POST = re.compile("comment|comtr|review|repl[yi]|answer|post|message|thread|discus")
_COMMENT = class_pattern("comment")
_FIGURE = re.compile(r"\b\d+")
_STANDS_OUT = HEADINGS | {"b", "strong", "cite"}
_NOT_POSTS = LISTS | {"tbody", "td", "p", "dl", "dt", "dd", "header", "footer"}
_MAX_AUTHOR_CHARS = 50
_MAX_LEVELS = 12
_SAMPLE = 600


def restate_comments(index: Index) -> None:
    comments = [box for box in index.classed(_COMMENT) if box.tag in ("div", "li", "article")]
    comments += index.with_role("comment")
    signed = _posts_by_author(_authors(index), index, set(comments))
    around = {box for post in signed for box in index.ancestors(post)}
    for post, author in signed.items():
        index.make_label(post, author)
        post.tag = COMMENT
    for post in comments:
        if post in signed or post in around or not signed.keys().isdisjoint(index.ancestors(post)):
            continue
        name = next(filter(_stands_out, opening_elements(post)), None)
        is_signed = name and _is_name(name.text()) and name.text() != post.text()
        # Manuals have a class "comment" too.
        names = (box.get("id") + box.get("class") for box in islice(index.ancestors(post), 4))
        if "comments" in " ".join(names).lower() or (is_signed and post.has("p")):
            if name and is_signed:
                index.make_label(post, name)
            post.tag = COMMENT


def _stands_out(part: Visible) -> bool:
    return part.tag in _STANDS_OUT or part.get("class").endswith(("name", "user"))


def _authors(index: Index) -> list[Visible]:
    """The innermost elements that are marked as an author's name, in page order."""
    marked = {*index.classed(_AUTHOR), *index.with_role("author")}
    named = {part for part in marked if "avatar" not in part.get("class") and not is_blank(part)}
    named -= {box for part in named for box in islice(index.ancestors(part), _MAX_LEVELS)}
    authors = [_name_in(part) for part in index.parents if part in named] if named else []
    return [author for author in authors if _is_name(author.text())]


def _is_name(text: str) -> bool:
    """Not an avatar's initial, a badge, a date or a count of posts."""
    is_figures = len(_FIGURE.findall(text)) > 1
    return 1 < len(text) <= _MAX_AUTHOR_CHARS and not (is_figures or "author" in text.lower())


def _name_in(author: Visible) -> Visible:
    """Without the rank or date that often stands beside it."""
    names = (part for part in author.find("a", "b", "strong", "cite") if not is_blank(part))
    return next((part for part in islice(names, 1) if "#" not in part.get("href")), author)


def _posts_by_author(
    authors: list[Visible], index: Index, comments: set[Visible]
) -> dict[Visible, Visible]:
    """A post is the widest box that one template repeats around each author's name."""
    paths = {author: list(islice(index.ancestors(author), _MAX_LEVELS)) for author in authors}
    first: dict[Visible, Visible] = {}
    for author in sorted(authors, key=lambda name: _is_editor(paths[name])):
        for box in paths[author]:
            first.setdefault(box, author)
    siblings = Counter((index.parents.get(box), _look_of(box)) for box in first)
    repeated = {look for (_, look), count in siblings.items() if count > 1 and look != ("div", "")}
    posts = {}
    for author, path in paths.items():
        own = [box for box in path if first[box] is author and box.tag not in _NOT_POSTS]
        post = next(
            (box for box in own[::-1] if box in comments or _look_of(box) in repeated), None
        )
        is_block = post and (post.tag in BLOCK_TAGS or "-" in post.tag)
        if (
            post
            and is_block
            and _is_named(path[: path.index(post) + 2])
            and _is_remark(post, author)
        ):
            posts[post] = author
    return posts


def _is_editor(path: list[Visible]) -> bool:
    """Whose name may stand before the author's."""
    parts = (part for box in path[:2] for part in islice(box.descendants(), 8))
    return any(
        isinstance(part, str) and part.strip().lower().startswith("edited") for part in parts
    )


def _look_of(box: Visible) -> tuple[str, str]:
    return box.tag, box.get("class").strip().partition(" ")[0].rstrip("0123456789")


def _is_named(path: list[Visible]) -> bool:
    names = (
        name
        for box in path
        for name in (box.tag, box.get("id"), box.get("itemprop"), *box.classes())
    )
    return any(_POST.search(name) and not _AUTHOR.search(name) for name in map(str.lower, names))


def _is_remark(post: Visible, author: Visible) -> bool:
    """It says something, and is not the page's own article or a teaser of another."""
    has_words = False
    if any(islice(post.find("h2"), 2, None)):
        return False
    for part in islice(post.descendants(), _SAMPLE):
        if isinstance(part, str):
            has_words = has_words or len(part.strip()) > 30
        elif part.tag == "h1" or (part.tag in HEADINGS and _leads_away(part, author)):
            return False
        else:
            has_words = has_words or (part.tag == "p" and part.text() not in ("", author.text()))
    return has_words or "comment" in post.classes()


def _leads_away(heading: Visible, author: Visible) -> bool:
    links = heading.find("a")
    return any("#" not in a.get("href") and a.text() not in ("", author.text()) for a in links)
