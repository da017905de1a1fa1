"""How much one read may cost. Each limit is above what real pages need; see docs/reading.md."""

MAX_DOWNLOAD_BYTES = 50 * 2**20
MAX_TEXT_BYTES = 16 * 2**20
"""For HTML and every other text format. The limits on markup are in extract/limits.py."""
MAX_FORWARDS = 3
"""Moves that the markup asks for, such as a meta refresh. HTTP redirects are counted apart."""
MAX_PARSED_MARKDOWN_CHARS = 1_000_000
MAX_FEED_ENTRIES = 500
MAX_PDF_PAGES = 3_000
MAX_PDF_SECONDS = 15
MAX_PDF_WORDS = 800_000
"""A PDF is read up to the page on which it reaches either of these two."""
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_PACKAGE_PARTS = 10_000
MAX_CELLS = 2_000_000
MAX_FILE_SECONDS = 25
"""For a file that a child process reads, as is the memory below."""
MAX_FILE_MEMORY_BYTES = 1536 * 2**20
MAX_IMAGE_PIXELS = 50_000_000
