"""Where a URL came from, which decides whether it may lead to a private address."""

from enum import Enum, auto


class Trust(Enum):
    PUBLIC = auto()
    """From a page or a search result, or a public service: public addresses only."""
    NAMED = auto()
    """Named by a call: also the private addresses that LOOKUP_ALLOW_PRIVATE_URLS allows."""
    CONFIGURED = auto()
    """An endpoint from the operator's own settings: any address, but not across a redirect."""
