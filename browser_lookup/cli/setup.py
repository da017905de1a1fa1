"""What the setup scripts run once the environment exists."""

import shutil
import sys
import sysconfig
import textwrap
from dataclasses import replace
from functools import partial
from typing import Any

import anyio
import click

from browser_lookup.admin.environment import terminal_environment
from browser_lookup.admin.install import Choices, chosen_environment, context_tokens, updated_entry
from browser_lookup.admin.mcp_json import new_entry
from browser_lookup.cli.admin import choices_from, install_entry, install_options, print_entry
from browser_lookup.cli.common import terminal_settings
from browser_lookup.errors import BadInput, BrowserMissing, LookupFailure, ServiceError
from browser_lookup.settings import APP_NAME, Settings
from browser_lookup.tools.health import searxng
from browser_lookup.tools.health.docker import find_docker


@click.command()
@click.argument("question", nargs=-1)
@click.option("--install", is_flag=True, help="Add the entry to LM Studio's mcp.json.")
@install_options
@click.option("--open", "open_app", is_flag=True, help="Then open LM Studio.")
@click.option("--browser-only", is_flag=True, hidden=True)
def setup(
    question: tuple[str, ...], install: bool, open_app: bool, browser_only: bool, **options: Any
) -> None:
    """Find or get a browser, try the server on local pages, and answer a QUESTION from the web."""
    from browser_lookup.admin.trial import ensure_browser, prove, try_live, try_locally
    from browser_lookup.search.roster import recipients

    settings, choices = terminal_settings(), choices_from(**options)
    installs = install or choices != Choices()
    try:
        click.echo(f"Browser: {ensure_browser(settings)}")
        missing_browser = None
    except BrowserMissing as error:
        missing_browser = error
    if browser_only:
        if missing_browser:
            raise missing_browser
        return
    _fetch_model(settings)
    if not anyio.run(partial(try_locally, settings, _show, with_browser=not missing_browser)):
        raise ServiceError("The trial on local pages failed. The reply above says why.")
    anyio.run(
        prove, updated_entry(choices) if installs else new_entry(chosen_environment(choices, {}))
    )
    _show("Who receives your searches", recipients(settings))
    answered = not question or anyio.run(
        try_live, " ".join(question), terminal_environment(), _show
    )
    click.secho("\nThe entry for LM Studio's mcp.json", bold=True)
    print_entry(choices)
    if installs:
        install_entry(choices)
    elif sys.stdin.isatty() and sys.stdout.isatty():
        if click.confirm("\nAdd it to LM Studio now?", default=True):
            install_entry(_ask_choices())
            open_app = open_app or (sys.platform == "win32" and click.confirm("Open LM Studio?"))
    else:
        click.echo("\nTo add it to LM Studio, run this again with --install.")
    program = shutil.which(APP_NAME, path=sysconfig.get_path("scripts")) or APP_NAME
    click.echo(f"The command, for `doctor` and the rest, is {program}")
    if open_app:
        click.launch("lmstudio://")
    if missing_browser:
        click.secho(f"\n{missing_browser}", fg="yellow", err=True)
    if not answered:
        raise ServiceError(
            "Set-up is done, but the live search failed. Run `browser-lookup doctor`."
        )


def _fetch_model(settings: Settings) -> None:
    from browser_lookup.admin.embeddings import fetch_model

    try:
        if folder := settings.model_folder:
            fetch_model(folder, click.echo)
    except LookupFailure as failure:  # the server works without it
        click.echo(failure)


def _show(heading: str, reply: str) -> None:
    click.secho(f"\n{heading}", bold=True)
    click.echo(textwrap.indent(reply, "    "))


def _ask_choices() -> Choices:
    """Each default leaves the setting as it is."""
    choices = Choices(
        context=click.prompt(
            "Your model's context length, such as 8k (Enter to skip)",
            default="",
            show_default=False,
            value_proc=_context_or_none,
        ),
        browser=click.confirm("Let the model click and type in browser tabs?") or None,
        cdn=click.confirm("Let pages load from shared static hosts, such as jsDelivr?") or None,
    )
    if find_docker() and click.confirm("Run a local SearXNG in Docker, for steadier search?"):
        return replace(choices, searxng_url=searxng.local_url(searxng.DEFAULT_PORT))
    return choices


def _context_or_none(text: str) -> int | None:
    try:
        return context_tokens(text) if text else None
    except BadInput as error:
        raise click.UsageError(str(error)) from error  # which makes click ask again
