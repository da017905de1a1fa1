"""The tools, from a terminal."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from pydantic_core import to_jsonable_python

from browser_lookup.app import App
from browser_lookup.cli.common import run_with_app, terminal_settings
from browser_lookup.errors import BadInput
from browser_lookup.settings import Settings
from browser_lookup.tools.catalogue import DEFAULT, enabled_tools, openai_functions
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.toolbox import Toolbox

_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_max_chars = click.option("--max-chars", type=int, help="The size of the reply.")


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@click.option("--links", is_flag=True, help="Only links and snippets; read no page.")
@click.option("--news", is_flag=True, help="Dated headlines.")
@click.option("--mode", help="Research more widely: auto, fast, balanced, deep or deepsearch.")
@click.option("--recency", help="day, week, month or year.")
@click.option("--domain", help="Only this site.")
@click.option("--provider", help="Ask only this provider.")
@click.option("--max-results", type=int, help="With --links or --news.")
@_max_chars
@_as_json
def search(words: tuple[str, ...], links: bool, news: bool, as_json: bool, **options: Any) -> None:
    """Search, read the top pages, and print the passages that answer."""
    if links or news:
        tool = "news_search" if news else "web_search"
    else:
        tool = "research" if options["mode"] else "search_and_fetch"
    _show(_call(tool, {"query": " ".join(words), **options}), as_json)


@click.command()
@click.argument("url")
@click.option("--query", help="Only the parts about this.")
@click.option("--offset", type=int, help="Continue from here.")
@click.option("--links", is_flag=True, help="Keep link targets.")
@click.option("--render", is_flag=True, help="Load the page in the browser.")
@_max_chars
@_as_json
def read(as_json: bool, **arguments: Any) -> None:
    """Print a page, PDF or transcript as Markdown."""
    _show(_call("read_url", arguments), as_json)


@click.command()
@click.argument("url")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The PNG file to write. Default: screenshot.png, numbered if that exists.",
)
@click.option("--width", type=int)
@click.option("--height", type=int)
@click.option("--full-page", is_flag=True, help="The whole page, not only its first screen.")
@_as_json
def screenshot(output: Path | None, as_json: bool, **arguments: Any) -> None:
    """Save a picture of a page, and print its visible text."""
    reply = _call("screenshot_url", arguments)
    if reply.is_error:
        _show(reply, as_json)
    path = output or _unused_path()
    try:
        path.write_bytes(reply.images[0].data)
    except OSError as error:
        raise BadInput(
            f"Could not write {path}: {error.strerror}. Choose another --output."
        ) from error
    _show(replace(reply, data={"file": str(path.resolve())}), as_json)
    if not as_json:
        click.echo(f"Saved {path}", err=True)


@click.command()
def tools() -> None:
    """Print the enabled tools in OpenAI's function format."""
    click.echo(json.dumps(openai_functions(enabled_tools(terminal_settings())), indent=2))


def _call(tool: str, arguments: dict[str, Any]) -> Reply:
    async def call(app: App) -> Reply:
        # The ceiling guards a model's context; a person may ask for more.
        ceiling = max(app.settings.max_chars, arguments.get("max_chars") or 0)
        reply = await Toolbox(app, tools=DEFAULT, ceiling=ceiling).call(tool, arguments)
        data = to_jsonable_python(reply.data, bytes_mode="base64")
        return replace(reply, data=_redacted(data, app.settings))

    return run_with_app(call)


def _redacted(data: object, settings: Settings) -> object:
    """JSON values, with keys hidden as they are in a reply's text."""
    match data:
        case str():
            return settings.redact(data)
        case dict():
            return {name: _redacted(value, settings) for name, value in data.items()}
        case list():
            return [_redacted(value, settings) for value in data]
    return data


def _show(reply: Reply, as_json: bool) -> None:
    if as_json:
        shown = {"ok": not reply.is_error, "text": reply.text, "data": reply.data}
        click.echo(json.dumps(shown, ensure_ascii=False, indent=2))
    else:
        click.echo(reply.text, err=reply.is_error)
    if reply.is_error:
        raise SystemExit(1)


def _unused_path() -> Path:
    path, number = Path("screenshot.png"), 1
    while path.exists():
        number += 1
        path = Path(f"screenshot-{number}.png")
    return path


COMMANDS = (search, read, screenshot, tools)
