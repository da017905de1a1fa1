"""Where a page's links lead."""

from collections.abc import Callable
from typing import TypeAlias

from browser_lookup.extract.tree import Element
from browser_lookup.net.urls import join_url, page_address

Resolve: TypeAlias = Callable[[str], str]
"""Gives a link's absolute target, or "" if it leads nowhere else."""

_SCHEMES = ("http://", "https://", "mailto:", "tel:", "ftp://", "magnet:")


def resolver_for(root: Element, url: str) -> Resolve:
    declared = root.css_first("base[href]")
    base = join_url(url, declared.attrs.sget("href")) if declared else ""
    base, page = base if base.startswith(("http://", "https://")) else url, page_address(url)

    def resolve(href: str) -> str:
        target = join_url(base, href) if href.strip("# ") else ""
        stays = "#" in target and page_address(target) == page
        return target if target.startswith(_SCHEMES) and not stays else ""

    return resolve
