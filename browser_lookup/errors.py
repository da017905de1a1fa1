"""Every failure that a user can meet. A message names the cause and the next step.

LookupFailure
├── BadInput
├── SettingsError
├── LimitError
├── NetworkError
│   ├── ConnectionBroke
│   ├── Stalled
│   ├── UnknownIssuer
│   ├── AddressRefused
│   │   └── FakeIpRefused
│   └── CrossHostBlocked
├── PageError
│   └── NothingToRead
├── BrowserError
│   ├── BrowserBarred
│   └── BrowserMissing
└── ServiceError
    └── ServiceRefused
"""

from collections.abc import Sequence
from copy import copy
from typing import Self


class LookupFailure(Exception):
    brief = "it failed"
    """The cause in a few words, for where the whole message would cost too many tokens."""

    def __init__(self, message: str, brief: str = "") -> None:
        super().__init__(message)
        if brief:
            self.brief = brief

    def amid(self, before: Sequence[str], after: str = "") -> Self:
        """The same failure, with sentences around its message."""
        told = copy(self)
        told.args = (" ".join([*before, str(self), after]).strip(),)
        return told


class BadInput(LookupFailure):
    """An argument that cannot be mended."""

    brief = "not a usable request"


class SettingsError(LookupFailure):
    """A setting is wrong, or rules out what was asked."""

    brief = "ruled out by a setting"


class LimitError(LookupFailure):
    """Input past a stated limit of size, nesting, time or rate."""

    brief = "too large"


class NetworkError(LookupFailure):
    brief = "no connection"


class ConnectionBroke(NetworkError):
    """The server took the connection, then hung up, or garbled its handshake or reply."""

    brief = "the connection broke"


class Stalled(NetworkError):
    """The server did not answer in time."""

    brief = "no answer"


class UnknownIssuer(NetworkError):
    """The certificate leads to no known root, mostly for want of an intermediate one."""


class AddressRefused(NetworkError):
    """The address rule: the host is not on the public internet."""

    brief = "not a public address"


class FakeIpRefused(AddressRefused):
    """The name resolved as a fake-IP VPN would have it, and LOOKUP_FAKE_IP is not set."""


class CrossHostBlocked(NetworkError):
    """The cross-host rule: a page asked for another site."""

    brief = "another site"


class PageError(LookupFailure):
    """The server answered, but not with content: an error page, a wall, an unknown format."""

    brief = "the page could not be read"


class NothingToRead(PageError):
    """The page is gone, or is a file that we do not read, so no other route is worth trying."""


class BrowserError(LookupFailure):
    brief = "the browser failed"


class BrowserBarred(BrowserError):
    brief = "a policy forbids driving the browser"


class BrowserMissing(BrowserError):
    brief = "no browser is installed"


class ServiceError(LookupFailure):
    """An outside service, such as a search provider, gave no usable answer."""

    brief = "the service failed"


class ServiceRefused(ServiceError):
    """A challenge, a rate limit or a rejected key: asking again at once would not help."""

    brief = "the service refused"

    def __init__(self, message: str, retry_after: float | None = None, brief: str = "") -> None:
        super().__init__(message, brief)
        self.retry_after = retry_after
