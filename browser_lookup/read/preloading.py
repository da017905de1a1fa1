"""Puts a server's first wait for a page to use, by loading what reading it will need."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from browser_lookup.document.writer import write
from browser_lookup.read.markup.reading import read_markup
from browser_lookup.text.decoding import decode_html

_HEAD_START_SECONDS = 0.03
"""For the request or the browser, which loading would slow by holding the GIL."""
_SAMPLE = '<meta property="article:published_time" content="2020-05-01"><p><b>Bold</b> <a>link</a>'


class Preloader:
    def __init__(self) -> None:
        self._has_begun = False

    @contextmanager
    def while_waiting(self) -> Iterator[None]:
        timer = threading.Timer(_HEAD_START_SECONDS, self._load)
        if not self._has_begun:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _load(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            write(read_markup(decode_html(_SAMPLE.encode()), "http://example.com/").content.blocks)
