"""HTML text in; the main content as Markdown, and what the page says about itself, out.

Everything here is synchronous, thread-safe and free of the network.
"""

from browser_lookup.extract.page import extract, extract_tree, fragment_to_markdown
from browser_lookup.extract.tree import parse

__all__ = ["extract", "extract_tree", "fragment_to_markdown", "parse"]
