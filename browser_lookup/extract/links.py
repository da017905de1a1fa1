"""Where a page's links lead."""

from dataclasses import dataclass

from ada_url import join_url

from browser_lookup.extract.tree import Element
from browser_lookup.net.urls import page_address

_SCHEMES = ("http://", "https://", "mailto:", "tel:", "ftp://", "magnet:")


@dataclass(frozen=True, slots=True)
class Resolver:
    page: str
    base: str

    @classmethod
    def for_page(cls, root: Element, url: str) -> "Resolver":
        declared = root.css_first("base[href]")
        base = _joined(url, declared.attrs.sget("href")) if declared else ""
        return cls(page_address(url), base if base.startswith(("http://", "https://")) else url)

    def target(self, href: str) -> str:
        """The absolute target, or "" for a link that leads nowhere else."""
        target = _joined(self.base, href) if href.strip("# ") else ""
        stays = "#" in target and page_address(target) == self.page
        return target if target.startswith(_SCHEMES) and not stays else ""


def _joined(base: str, href: str) -> str:
    try:
        return join_url(base if "://" in base else "about:blank", href)
    except ValueError:
        return ""
