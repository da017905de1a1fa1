"""Runs a tool call for any front end: arguments, deadline, errors, and the last check on text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import anyio

from browser_lookup.app import App
from browser_lookup.document.imitation import clean
from browser_lookup.errors import BadInput, LimitError, LookupFailure
from browser_lookup.tools.catalogue import enabled_tools
from browser_lookup.tools.habits import Habits
from browser_lookup.tools.health.error_log import record_error
from browser_lookup.tools.replies import advice
from browser_lookup.tools.replies.layout import Reply, add_header_lines
from browser_lookup.tools.tool import MIN_REPLY_CHARS, Call, Progress, Scalar, Tool

_WINDING_UP_SHARE = 0.05
"""Of the deadline: the time to clean up and still reply inside it."""


async def no_progress(message: str) -> None:
    """For a caller that shows none."""


class Toolbox:
    def __init__(
        self,
        app: App,
        *,
        tools: Iterable[Tool] | None = None,
        ceiling: int | None = None,
        client: str = "",
    ) -> None:
        self.tools = enabled_tools(app.settings) if tools is None else tuple(tools)
        self._app = app
        self._client = client
        self._ceiling = ceiling or app.settings.max_chars
        self._sources: tuple[str, ...] = ()
        self._habits = Habits(guidance=app.settings.guidance)

    async def call(
        self, name: str, arguments: Mapping[str, object], progress: Progress = no_progress
    ) -> Reply:
        """Never raises: a failure is a reply that says what to do next."""
        limit = self._ceiling
        try:
            tool = self._find(name)
            mended = tool.arguments_from(arguments)
            if isinstance(max_chars := mended.get("max_chars"), int) and max_chars > 0:
                limit = min(limit, max(max_chars, MIN_REPLY_CHARS))
            reply = await self._run(tool, mended, progress)
        except Exception as error:
            cause = _first_cause(error)
            record_error(name, cause)
            reply = Reply(advice.failure(name[:40], _explain(cause)), is_error=True)
        text = self._app.settings.redact(clean(reply.text))
        return replace(reply, text=text[:limit])

    def _find(self, name: str) -> Tool:
        for tool in self.tools:
            if tool.name == name.strip().lower():
                return tool
        names = ", ".join(tool.name for tool in self.tools)
        raise BadInput(f"There is no such tool. Use one of: {names}.")

    async def _run(self, tool: Tool, arguments: Mapping[str, Scalar], progress: Progress) -> Reply:
        attempt, notices = self._habits.begin(tool, arguments)
        reserved = sum(len(line) + 1 for line in notices)
        call = Call(self._app, progress, self._ceiling, reserved, self._client, self._sources)
        deadline = self._app.settings.deadline
        with anyio.move_on_after(deadline * (1 - _WINDING_UP_SHARE)):
            reply = await tool.handler(call, **arguments)
            attempt.succeeded = True
            self._sources = reply.sources or self._sources
            return replace(reply, text=add_header_lines(reply.text, notices))
        raise LimitError(
            f"It did not finish in {deadline:g} seconds. Try again, or try another source."
        )


def _first_cause(error: Exception) -> Exception:
    return _first_cause(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


def _explain(error: Exception) -> str:
    if isinstance(error, LookupFailure):
        return str(error)
    # Its message is left out, since it may quote a page or a key.
    return (
        f"An unexpected {type(error).__name__} occurred in browser-lookup. Try another tool or "
        "source; `browser-lookup doctor` shows where it happened."
    )
