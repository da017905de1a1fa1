"""Docs that a script draws from a file on their own site: OpenAPI's viewers, and Docsify.

The script mostly comes from a CDN, which the cross-host rule blocks, and the file says more
than the viewer shows before it is clicked through.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from browser_lookup.document.content import Content
from browser_lookup.extract.tree import Element
from browser_lookup.net.urls import join_url
from browser_lookup.read.formats.openapi import read_openapi

_MOST_CODE = 200_000
_VIEWER = re.compile(r"swagger-?ui|\bredoc\b|api-?reference", re.IGNORECASE)
_SOURCE_ATTRIBUTES = {
    "[spec-url]": "spec-url",
    "[apidescriptionurl]": "apidescriptionurl",
    "#api-reference[data-url]": "data-url",
}
_SET_UP_SCRIPT = re.compile(
    r"(?:initializer|swagger[\w-]*(?:init|config)|/index)[^/]*\.js", re.IGNORECASE
)
_QUOTED = r"""\s*["'`]([^"'`\s]{1,2000})["'`]"""
_DESCRIPTION = re.compile(
    rf"""(?:\b(?:url|spec-?url)["']?\s*[:=]|Redoc\.init\(){_QUOTED}""", re.IGNORECASE
)
_INLINE = re.compile(r'\{\s*"(?:openapi|swagger|components|definitions|basePath|info)"\s*:')
_CONFIG = re.compile(rf"""\bconfigUrl["']?\s*:{_QUOTED}""")


@dataclass(frozen=True, slots=True)
class Viewer:
    sources: tuple[str, ...] = ()
    """Where the content may be, the likeliest first."""
    set_ups: tuple[str, ...] = ()
    """Scripts and settings that may name further sources."""
    is_markdown: bool = False
    """Otherwise each source should be an OpenAPI file."""
    index: str = ""
    """The file that lists the site's pages."""


def find_viewer(root: Element, url: str) -> Viewer:
    """For a page that is a shell."""
    scripts = root.css("script")
    code = "\n".join(script.text() for script in scripts)[:_MOST_CODE]
    linked = [source for script in scripts if (source := script.attrs.sget("src"))]
    if "$docsify" in code or any("docsify" in source for source in linked):
        return _docsify(code, url)
    named = [
        element.attrs.sget(attribute)
        for selector, attribute in _SOURCE_ATTRIBUTES.items()
        if (element := root.css_first(selector))
    ]
    if not (named or root.css_first("#swagger-ui") or _VIEWER.search(" ".join([*linked, code]))):
        return Viewer()
    sources = _absolute(url, named) or descriptions_in(code, url)
    set_ups = [*configs_in(code, url), *_absolute(url, list(filter(_SET_UP_SCRIPT.search, linked)))]
    return Viewer(sources, () if sources else tuple(set_ups[:2]))


def inline_description(root: Element, url: str) -> Content | None:
    """An OpenAPI description that stands as JSON in a shell's own script."""
    for code in (script.text() for script in root.css("script")):
        if opening := _INLINE.search(code):
            with suppress(ValueError, RecursionError):
                end = json.JSONDecoder().raw_decode(code, opening.start())[1]
                return read_openapi(code[opening.start() : end], url)
    return None


def descriptions_in(code: str, url: str) -> tuple[str, ...]:
    """The OpenAPI files that a viewer's set-up names."""
    return _absolute(url, _DESCRIPTION.findall(code[:_MOST_CODE]))


def configs_in(code: str, url: str) -> tuple[str, ...]:
    return _absolute(url, _CONFIG.findall(code[:_MOST_CODE]))


def _absolute(url: str, references: list[str]) -> tuple[str, ...]:
    targets = (join_url(url, one.replace("\\/", "/")) for one in references[:20] if one)
    return tuple(dict.fromkeys(one for one in targets if one.startswith(("http://", "https://"))))


def _docsify(code: str, url: str) -> Viewer:
    def option(name: str) -> str:
        found = re.search(rf"""\b{name}["']?\s*:{_QUOTED}""", code)
        return found[1] if found else ""

    parts, extension = urlsplit(url), option("ext") or ".md"
    if option("routerMode") == "history":
        folder, route = join_url(url, option("basePath") or "/"), parts.path
        route = route.removeprefix(urlsplit(folder).path.rstrip("/"))
    else:
        folder = join_url(url, option("basePath") or ".")
        route = parts.fragment.partition("?")[0] if parts.fragment.startswith("/") else ""
    path = route.lstrip("/").removesuffix(extension)
    if not path:
        files = [option("homepage") or f"README{extension}"]
    elif path.endswith("/"):
        files = [f"{path}README{extension}"]
    else:
        files = [f"{path}{extension}", f"{path}/README{extension}"]
    folder = f"{folder.rstrip('/')}/"
    sidebar = option("loadSidebar") or f"_sidebar{extension}"
    index = join_url(folder, sidebar) if re.search(r"loadSidebar\W+(?!false)\w", code) else ""
    return Viewer(_absolute(folder, files), is_markdown=True, index=index)
