"""HTML text in; the main content as Markdown, and what the page says about itself, out."""

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, tostring
from markdownify import markdownify

from browser_lookup.read.document import Content, Metadata

__all__ = ["extract", "extract_tree", "fragment_to_markdown", "parse"]


def parse(html: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    return parser.makeelement("html") if root is None else root


def extract(html: str, url: str, *, links: bool = False) -> Content:
    return extract_tree(parse(html), url, links=links)


def extract_tree(root: HtmlElement, url: str, *, links: bool = False) -> Content:
    """Like `extract`, for a tree from `parse`. The tree is changed: inspect it first."""
    title = " ".join((root.findtext(".//title") or "").split())
    etree.strip_elements(root, "head", "script", "style", "nav", "footer", with_tail=False)
    markup = tostring(root, encoding="unicode")
    strip = ["img"] if links else ["img", "a"]
    return Content(markdownify(markup, heading_style="atx", strip=strip), Metadata(title))


def fragment_to_markdown(html: str, url: str) -> str:
    return extract(html, url).markdown
