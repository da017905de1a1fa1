"""Where a page's links lead."""

from dataclasses import dataclass

from browser_lookup.extract.tree import Element
from browser_lookup.net.urls import join_url, page_address

_SCHEMES = ("http://", "https://", "mailto:", "tel:", "ftp://", "magnet:")


@dataclass(frozen=True, slots=True)
class Resolver:
    page: str
    base: str

    @classmethod
    def for_page(cls, root: Element, url: str) -> "Resolver":
        declared = root.css_first("base[href]")
        base = join_url(url, declared.attrs.sget("href")) if declared else ""
        return cls(page_address(url), base if base.startswith(("http://", "https://")) else url)

    def target(self, href: str) -> str:
        """The absolute target, or "" for a link that leads nowhere else."""
        target = join_url(self.base, href) if href.strip("# ") else ""
        stays = "#" in target and page_address(target) == self.page
        return target if target.startswith(_SCHEMES) and not stays else ""
