"""What a one-off visit brings back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Visit:
    url: str
    """Where the page ended up, after redirects and moves by script."""
    status: int
    title: str
    html: str
    """What is shown, with shadow roots and same-site frames in place. Empty for a screenshot."""
    text: str
    """The visible text. For a screenshot, the text inside the picture."""
    blocked_hosts: tuple[str, ...] = ()
    """Only those whose blocking may have cost content."""
    dialogs: tuple[str, ...] = ()
    """The messages of the dialogs that were dismissed."""


@dataclass(frozen=True)
class Screenshot:
    visit: Visit
    png: bytes
