"""URLs as models and people write them, made into the one spelling that is judged and fetched."""

import re
from urllib.parse import unquote, urlsplit

from upa_url import URL

from browser_lookup.errors import BadInput

MAX_URL_CHARS = 8_000

_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\((\S+)\)")
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_ROUTE = re.compile(r"[/!?]|(?!page=\d)\w+=")


def normalise_url(text: str) -> str:
    """Parses as a browser does (WHATWG), so the HTTP client and Chromium agree on the host."""
    if len(text) > MAX_URL_CHARS:
        raise BadInput(f"The URL is over {MAX_URL_CHARS} characters long. Pass a shorter one.")
    text = text.strip()
    if link := _MARKDOWN_LINK.fullmatch(text):
        text = link[1]
    if text[:1] + text[-1:] in ("<>", '""', "''", "``"):
        text = text[1:-1].strip()
    scheme = _SCHEME.match(text)
    if scheme:
        _require_web(scheme[1])
    if url := _parse(text if scheme else f"https://{text.removeprefix('//')}"):
        if not scheme and _is_local_server(url.hostname, url.port):
            url.protocol = "http:"
        if all(url.hostname.removesuffix(".").split(".")):  # DNS and TLS take no empty label
            return str(url.href)
    raise BadInput(
        f"{text[:80]!r} is not a URL. Pass one such as https://example.org/page, "
        "or search to find it."
    )


def resolve_url(base: str, reference: str) -> str:
    """Where a link or a redirect on `base` leads."""
    if not (url := join_url(base, reference)):
        raise BadInput(f"{host_of(base)} points to {reference[:80]!r}, which is no URL.")
    _require_web(url.partition(":")[0])  # or tel:911 would pass for a host and its port
    return normalise_url(url)


def join_url(base: str, reference: str) -> str:
    """Like `resolve_url`, but of any scheme, and empty for what is no URL."""
    url = _parse(reference, base or "about:blank")
    return url.href if url else ""


def page_address(url: str) -> str:
    """The URL less a fragment that is a place in the page, such as `#usage` or `#page=6`.

    A route, such as `#/inbox` or `#id=7`, picks the content, and stays. Only its page can tell
    whether a bare word is a route too, so the reader asks the page before it reuses a render.
    """
    address, _, fragment = url.partition("#")
    return url if _ROUTE.match(fragment) else address


def page_key(url: str) -> str:
    """For listing a page once: also ignores the scheme, `www.`, escapes and a last slash."""
    parts = urlsplit(page_address(url))
    path = unquote(parts.path).rstrip("/")
    return f"{parts.netloc.removeprefix('www.')}{path}?{parts.query}#{parts.fragment}"


def host_of(url: str) -> str:
    """In lower case, without port, brackets or final dot; empty when there is none."""
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def port_of(url: str) -> int:
    parts = urlsplit(url)
    return parts.port or (443 if parts.scheme in ("https", "wss") else 80)


def _parse(*reference_and_base: str) -> URL | None:
    try:
        return URL.parse(*reference_and_base)
    except TypeError:  # a lone surrogate
        return None


def _require_web(scheme: str) -> None:
    if scheme.lower() not in ("http", "https"):
        raise BadInput(f"Only http and https URLs can be opened, not {scheme[:20]}: ones.")


def _is_local_server(host: str, port: str) -> bool:
    """Development servers, as in `localhost:3000`, seldom have a certificate."""
    return bool(port) and (host == "localhost" or host[-1].isdigit() or host.startswith("["))
