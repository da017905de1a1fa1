"""Playwright's errors and the gate's refusals, as failures that a user can act on."""

import re
from collections.abc import Mapping

from playwright.async_api import Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from browser_lookup.errors import BrowserError, LookupFailure, NetworkError, PageError
from browser_lookup.net.urls import host_of, port_of

Refusals = Mapping[tuple[str, int], LookupFailure]


def _cause_of(error: Error | str) -> str:
    """The error's first line, without the URLs in it, which may hold any words."""
    return re.sub(r'https?://[^\s"]+', "the page", str(error).partition("\n")[0])


def network_code(error: Error | str) -> str:
    """Chromium's name for a network error, such as TIMED_OUT; empty for any other error."""
    return found[1] if (found := re.search(r"net::ERR_(\w+)", _cause_of(error))) else ""


def translate(error: Error | str, url: str, refusals: Refusals, status: int = 0) -> LookupFailure:
    """Why loading `url` failed, from Playwright's error or a request's `failure`.

    Pass the URL of the request that failed: after a redirect, the error names only the first.
    """
    message, code = _cause_of(error), network_code(error)
    host = host_of(url) or "The page"
    if code and (refusal := refusals.get((host, port_of(url)))):
        return refusal
    if code == "INVALID_AUTH_CREDENTIALS":
        return PageError(f"{host} asks for a password (401). Try another source.", "a login wall")
    if code == "HTTP_RESPONSE_CODE_FAILURE":
        answer = f"answered {status}" if status >= 400 else "answered with an error"
        return PageError(f"{host} {answer}. Check the URL, or search.", f"the page {answer}")
    if "Download is starting" in message:  # the event that says so comes too late
        return PageError(
            "This URL is a file to download, not a page. Try read_url on it.", "a download"
        )
    if code.startswith(("CERT_", "SSL_")):
        cause = code + ": an unknown issuer, or a missing intermediate" * ("AUTHORITY" in code)
        return NetworkError(
            f"{host} has no valid certificate ({cause}), so it was not opened. Try another source.",
            "a bad certificate",
        )
    if code == "TOO_MANY_REDIRECTS":
        return PageError(f"{host} redirects in a loop. Try another source.", "a redirect loop")
    if code in ("ABORTED", "BLOCKED_BY_ADMINISTRATOR"):  # the second: a link to another program
        return PageError(f"{host} sent no page to show. Try another source.", "no page was sent")
    if code == "UNSAFE_PORT":
        return NetworkError(f"Browsers refuse port {port_of(url)}. Check the URL.", "a barred port")
    if code:
        return NetworkError(f"{host} could not be loaded ({code}). Try again, or another source.")
    if isinstance(error, PlaywrightTimeout):
        return NetworkError(f"{host} did not load in time. Try another source.", "no answer")
    return BrowserError(f"The browser failed: {message[:200]}. Try again.")
