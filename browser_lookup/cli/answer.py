"""Finished answers: in the terminal, and over HTTP."""

import io
import logging
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import click
from pydantic_core import to_json

from browser_lookup.app import App
from browser_lookup.ask.events import (
    Answer,
    Delta,
    Depth,
    Event,
    ProgressNote,
    Restart,
    Turn,
    UserQuestion,
)
from browser_lookup.cli.common import run_with_app, terminal_settings
from browser_lookup.document.imitation import clean, one_line
from browser_lookup.errors import LookupFailure
from browser_lookup.search.query import Recency
from browser_lookup.tools.replies.answers import DISREGARD, STOPPED, after_the_stream


class _Terminal:
    """The answer on stdout as it comes, and on stderr one line of progress for a person."""

    def __init__(self, *, streaming: bool) -> None:
        self._streaming = streaming
        self._status = ""
        self.has_text = False

    async def listen(self, event: Event) -> None:
        if isinstance(event, ProgressNote):
            self.show_status(f"{one_line(event.message, 70)}…")
        elif isinstance(event, Delta) and self._streaming:
            self.show_status("")
            click.echo(clean(event.text), nl=False)
            self.has_text = True
        elif isinstance(event, Restart) and self.has_text:
            click.echo(DISREGARD, nl=False)
            self.has_text = False

    def show_status(self, status: str) -> None:
        if sys.stderr.isatty() and status != self._status:
            # Under an answer that has begun, it takes a line of its own and leaves that alone.
            start = "\n" if self.has_text and not self._status else "\r\x1b[K"
            click.echo(f"{start}{click.style(status, dim=True)}", err=True, nl=False)
        self._status = status


@click.command()
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@click.option(
    "--mode",
    type=click.Choice(get_args(Depth), case_sensitive=False),
    default="auto",
    help="How widely to search.",
)
@click.option(
    "--freshness",
    "--recency",
    type=click.Choice(Recency, case_sensitive=False),
    help="Only pages from this past period.",
)
@click.option("--model", default="", help="Instead of LM_STUDIO_MODEL.")
@click.option("--json", "as_json", is_flag=True, help="Print the finished answer as JSON.")
def ask(
    words: tuple[str, ...], mode: Depth, freshness: Recency | None, model: str, as_json: bool
) -> None:
    """Research a question, and have the model in LM Studio answer it with citations.

    With no question, holds a conversation.
    """
    question = UserQuestion(" ".join(words), mode, freshness, model=model.strip())
    if words:
        _answer(question, as_json)
        return
    is_typed = sys.stdin.isatty()
    if is_typed:
        click.echo(
            "Ask a question, then follow it up. Ctrl+C stops an answer, or leaves.", err=True
        )
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # not Windows' code page
    failed = False
    while (text := _next_question(is_typed)) is not None:
        try:
            turn = Turn(text, _answer(replace(question, text=text), as_json).answer)
            question = replace(question, history=(*question.history, turn))
        except LookupFailure as failure:
            click.echo(failure, err=True)
            failed = True
        except KeyboardInterrupt:
            if not is_typed:
                raise
    sys.exit(int(failed and not is_typed))


def _next_question(is_typed: bool) -> str | None:
    """None at the end of the input."""
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            click.echo("\n> " if is_typed else "", nl=False, err=True)
            if text := input().strip():
                return text
    click.echo(err=True, nl=is_typed)
    return None


def _answer(question: UserQuestion, as_json: bool) -> Answer:
    from browser_lookup.tools.answering import answer_question

    terminal = _Terminal(streaming=not as_json)
    try:
        answer = run_with_app(lambda app: answer_question(app, question, terminal.listen))
    except KeyboardInterrupt:
        click.echo(STOPPED if terminal.has_text else "", nl=False)
        raise
    finally:
        terminal.show_status("")
    if terminal.has_text:
        click.echo("\n")
    click.echo(to_json(answer, indent=2).decode() if as_json else after_the_stream(answer))
    return answer


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Beyond loopback needs LOOKUP_WEB_TOKEN."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8787, show_default=True)
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A name under which others reach the server.",
)
@click.option(
    "--allow-origin",
    multiple=True,
    metavar="ORIGIN",
    help="A host that runs in a browser, such as http://localhost:8080, and may use /mcp.",
)
def web(host: str, port: int, allow_host: tuple[str, ...], allow_origin: tuple[str, ...]) -> None:
    """Serve a web page, an HTTP API and MCP over HTTP."""
    from browser_lookup.web.access import Access, origin_of
    from browser_lookup.web.listening import listen
    from browser_lookup.web.site import open_site

    settings = terminal_settings()
    access = Access(host, settings.web_token, allow_host, tuple(map(origin_of, allow_origin)))

    async def serve(app: App) -> None:
        async with open_site(app, access, log=click.echo) as server:
            if settings.searxng_autostart:
                from browser_lookup.tools.health.searxng import keep_up

                app.tasks.start_soon(keep_up, app)
            # uvicorn stops on these, then raises them again, which would skip closing the browser.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, lambda *_: None)
            await server.serve([listener])
            # The clients have been told and are gone. The SDK would warn that it cannot tell them.
            logging.getLogger("mcp").setLevel(logging.ERROR)

    with listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        click.echo(f"Serving http://{name}:{listener.getsockname()[1]} (Ctrl+C stops)", err=True)
        run_with_app(serve, settings)


COMMANDS = (ask, web)
