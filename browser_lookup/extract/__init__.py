"""HTML in; its main content as blocks, and what the page says about itself, out.

Everything here is synchronous, thread-safe and free of the network.
"""

from browser_lookup.extract.page import extract, to_blocks
from browser_lookup.extract.tree import Element, parse

__all__ = ["Element", "extract", "parse", "to_blocks"]
