"""Source code and plain text."""

from browser_lookup.document.blocks import Blocks, Verbatim


def read_source(text: str) -> Blocks:
    """Exactly as written, but for the kind of line end and the blank space around the whole."""
    source = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()
    return (Verbatim(source),) if source else ()
