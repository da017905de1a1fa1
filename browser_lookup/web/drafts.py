"""The answer so far as HTML, for a page that shows it while it is written."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

import anyio
import anyio.to_thread

from browser_lookup.ask.events import Delta, Event, Restart, Sources, UserQuestion
from browser_lookup.ask.review import Reviewer
from browser_lookup.document.imitation import clean
from browser_lookup.web.schemas import Draft

_LEAST_PAUSE_SECONDS = 0.05
_PAUSE_PER_WORK = 10
"""Each draft is made anew, so a long answer gets fewer. The model needs the processor more."""


class Drafter:
    def __init__(self, question: UserQuestion, today: date) -> None:
        self._reviewer_of = partial(Reviewer, question, today=today)
        self._reviewer = self._reviewer_of(())
        self._text = ""
        self._changed = anyio.Event()

    def follow(self, event: Event) -> None:
        if isinstance(event, Sources):
            self._reviewer = self._reviewer_of(event.sources)
        elif isinstance(event, Delta | Restart):
            self._text = self._text + clean(event.text) if isinstance(event, Delta) else ""
            self._changed.set()

    async def run(self, send: Callable[[Draft], Awaitable[None]]) -> None:
        while True:
            await self._changed.wait()
            self._changed = anyio.Event()
            started = anyio.current_time()
            review = partial(self._reviewer.review, self._text, is_draft=True)
            await send(Draft((await anyio.to_thread.run_sync(review)).html))
            work = anyio.current_time() - started
            await anyio.sleep(_LEAST_PAUSE_SECONDS + min(work * _PAUSE_PER_WORK, 2))
