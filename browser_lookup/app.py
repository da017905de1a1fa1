"""The services behind every front end, each imported and built on first use."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

import anyio
from anyio.abc import TaskGroup

from browser_lookup.cache import Cache
from browser_lookup.memory import keep_memory_small
from browser_lookup.net.addresses import AddressPolicy
from browser_lookup.net.dialler import Dialler
from browser_lookup.settings import Settings

if TYPE_CHECKING:
    from browser_lookup.ask.lm_studio import LmStudio
    from browser_lookup.browser.chromium import Chromium
    from browser_lookup.browser.tabs.control import TabControl
    from browser_lookup.browser.visits import Visitor
    from browser_lookup.facts.service import Facts
    from browser_lookup.net.client import HttpClient
    from browser_lookup.net.gate import Gatekeeper
    from browser_lookup.passages.ranking import Ranker
    from browser_lookup.read.formats.reader import FileReader
    from browser_lookup.read.reader import Reader
    from browser_lookup.research.researcher import Researcher
    from browser_lookup.search.searcher import Searcher
    from browser_lookup.torrent.finder import TorrentFinder

_CLOSING_SECONDS = 5


class _Closable(Protocol):
    async def aclose(self) -> None: ...


_Service = TypeVar("_Service", bound=_Closable)


class App:
    def __init__(self, settings: Settings, dialler: Dialler, tasks: TaskGroup) -> None:
        self.settings = settings
        self.dialler = dialler
        self.tasks = tasks
        self._opened = AsyncExitStack()
        self._closing = anyio.Lock()
        self._tabs: dict[str, TabControl] = {}

    @cached_property
    def cache(self) -> Cache:
        return self._owned(Cache(self.settings))

    @cached_property
    def http(self) -> HttpClient:
        from browser_lookup.net.client import HttpClient

        return self._owned(HttpClient(self.dialler))

    @cached_property
    def gates(self) -> Gatekeeper:
        from browser_lookup.net.cross_host import CrossHostRule
        from browser_lookup.net.gate import Gatekeeper

        return Gatekeeper(self.dialler, CrossHostRule(self.settings), self.tasks)

    @cached_property
    def chromium(self) -> Chromium:
        return self._new_chromium(headless=True)

    @cached_property
    def visitor(self) -> Visitor:
        from browser_lookup.browser.visits import Visitor

        return Visitor(self.chromium, self.gates, self.tasks)

    @cached_property
    def _visible_chromium(self) -> Chromium:
        """Visible tabs get a browser of their own, so that one-off visits open no windows."""
        return self._new_chromium(headless=False)

    def tabs_of(self, client: str) -> TabControl:
        from browser_lookup.browser.tabs.control import TabControl

        if client not in self._tabs:
            chromium = self.chromium if self.settings.browser_headless else self._visible_chromium
            self._tabs[client] = TabControl(self.settings, chromium, self.gates, self.tasks)
        return self._tabs[client]

    async def close_tabs_of(self, client: str) -> None:
        if tabs := self._tabs.pop(client, None):
            await tabs.aclose()

    @cached_property
    def files(self) -> FileReader:
        from browser_lookup.read.formats.reader import FileReader

        return FileReader()

    @cached_property
    def reader(self) -> Reader:
        from browser_lookup.read.reader import Reader

        return Reader(self.settings, self.http, self.cache, self.files, lambda: self.visitor)

    @cached_property
    def searcher(self) -> Searcher:
        from browser_lookup.search.searcher import Searcher

        return Searcher(self.settings, self.http, self.cache, lambda: self.visitor)

    @cached_property
    def ranker(self) -> Ranker:
        from browser_lookup.passages.embeddings import Embedder
        from browser_lookup.passages.model_files import has_libraries, has_model
        from browser_lookup.passages.ranking import Ranker

        folder = self.settings.model_folder
        if folder and has_model(folder) and has_libraries():
            return Ranker(Embedder(folder, patience=self.settings.deadline / 10))
        return Ranker()

    @cached_property
    def researcher(self) -> Researcher:
        from browser_lookup.research.researcher import Researcher

        return Researcher(self.settings, self.searcher, lambda: self.reader, self.ranker)

    @cached_property
    def facts(self) -> Facts:
        from browser_lookup.facts.service import Facts

        return Facts(self.settings, self.http, self.cache)

    @cached_property
    def torrents(self) -> TorrentFinder:
        from browser_lookup.torrent.finder import TorrentFinder

        return TorrentFinder(self.settings, self.http, self.searcher)

    @cached_property
    def lm_studio(self) -> LmStudio:
        from browser_lookup.ask.lm_studio import LmStudio

        return LmStudio(self.settings, self.http)

    async def aclose(self) -> None:
        """A second caller, such as a signal during the exit, waits for the first."""
        with anyio.move_on_after(_CLOSING_SECONDS, shield=True):
            async with self._closing, self._opened:
                for client in list(self._tabs):
                    await self.close_tabs_of(client)

    def _new_chromium(self, *, headless: bool) -> Chromium:
        from browser_lookup.browser.chromium import Chromium

        return self._owned(Chromium(self.settings, self.gates, self.tasks, headless=headless))

    def _owned(self, service: _Service) -> _Service:
        self._opened.push_async_callback(service.aclose)
        return service


class _Background(TaskGroup):
    """A view of an open task group, in which a task that fails does not end the server."""

    def __init__(self, tasks: TaskGroup) -> None:
        self.cancel_scope = tasks.cancel_scope
        self._tasks = tasks

    def create_task(self, coro: Coroutine[Any, Any, Any], **options: Any) -> Any:
        return self._tasks.create_task(_contained(coro), **options)

    async def start(self, *arguments: Any, **options: Any) -> Any:
        """Not contained, since its caller must learn of a failure to start."""
        return await self._tasks.start(*arguments, **options)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> bool:
        return False


async def _contained(work: Coroutine[Any, Any, Any]) -> None:
    try:
        await work
    except Exception as error:  # its message is left out, since it may quote a page or a key
        task = anyio.get_current_task().name
        logging.getLogger(__name__).error("%s failed: %s", task, type(error).__name__)


@asynccontextmanager
async def open_app(settings: Settings, dialler: Dialler | None = None) -> AsyncIterator[App]:
    """`dialler` is the one seam for tests: it carries DNS and the address policy."""
    try:
        async with anyio.create_task_group() as tasks:
            app = App(settings, dialler or Dialler(AddressPolicy(settings)), _Background(tasks))
            try:
                app.tasks.start_soon(keep_memory_small)
                app.tasks.start_soon(app.cache.keep_swept)
                yield app
            finally:
                await app.aclose()
                tasks.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        if len(group.exceptions) > 1:
            raise
        [failure] = group.exceptions
    else:
        return
    raise failure  # outside the handler, or it would become its own group's context
