"""Link targets: absolute, and safe to write inside Markdown's parentheses."""

from dataclasses import dataclass
from itertools import islice

from ada_url import join_url

from browser_lookup.extract.tree import Element

_SCHEMES = ("http://", "https://", "mailto:", "tel:", "ftp://", "magnet:")
_ESCAPES = str.maketrans({" ": "%20", "<": "%3C", ">": "%3E", "|": "%7C"})
_MAX_LABEL_CHARS = 100


@dataclass(frozen=True, slots=True)
class Resolver:
    page: str
    base: str

    @classmethod
    def for_page(cls, root: Element, url: str) -> "Resolver":
        plain = cls(url, url)
        declared = next((tag.get("href") for tag in root.iter("base") if tag.get("href")), None)
        base = plain._join(declared or "")
        return cls(url, base) if base.startswith(("http://", "https://")) else plain

    def target(self, href: str | None) -> str:
        """The absolute target, or "" for a link that leads nowhere else."""
        if not href or not href.strip("# "):
            return ""
        target = self._join(href)
        same_page = "#" in target and target.partition("#")[0] == self.page.partition("#")[0]
        is_route = "#/" in target or "#!" in target
        if not target.startswith(_SCHEMES) or (same_page and not is_route):
            return ""
        if target.count("(") != target.count(")"):
            target = target.replace("(", "%28").replace(")", "%29")
        return target.translate(_ESCAPES)

    def _join(self, href: str) -> str:
        try:
            return join_url(self.base, href)
        except ValueError:
            return ""


def labelled_links(root: Element, resolver: Resolver) -> dict[str, str]:
    """Every link's label by its target, in page order."""
    labels: dict[str, str] = {}
    for link in root.iter("a"):
        target = resolver.target(link.get("href"))
        if target and not labels.get(target):
            labels[target] = _label_of(link)
    return labels


def _label_of(link: Element) -> str:
    text = (
        " ".join(islice(link.itertext(), 30)).strip() or link.get("aria-label") or link.get("title")
    )
    label = text or next((image.get("alt", "") for image in link.iter("img")), "")
    return " ".join(label.split())[:_MAX_LABEL_CHARS]


def write_link(label: str, target: str) -> str:
    if not label or label == target:
        return f"<{target}>"
    if label.count("[") != label.count("]") or "](" in label:
        label = label.replace("[", r"\[").replace("]", r"\]")
    return f"[{label}]({target})"
