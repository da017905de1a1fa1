"""The `browser-lookup` command."""

import io
import os
import sys

import anyio
import click

from browser_lookup.cli import admin, answer, lookup
from browser_lookup.cli.embeddings import embeddings
from browser_lookup.cli.login import login
from browser_lookup.cli.setup import setup
from browser_lookup.errors import LookupFailure
from browser_lookup.settings import APP_NAME, Settings


@click.group(
    invoke_without_command=True,
    commands=[*lookup.COMMANDS, login, *answer.COMMANDS, *admin.COMMANDS, embeddings, setup],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name=APP_NAME, prog_name=APP_NAME)
@click.pass_context
def command(context: click.Context) -> None:
    """The live web for local models. With no command, serves MCP on stdio."""
    if context.invoked_subcommand is None:
        settings = Settings.from_environment(os.environ)
        from browser_lookup.server.stdio import serve

        if sys.stdin.isatty():
            click.echo("Waiting for an MCP client on stdio. See --help for commands.", err=True)
        anyio.run(serve, settings)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # not Windows' code page
    try:
        command(prog_name=APP_NAME, windows_expand_args=False)
    except LookupFailure as failure:
        sys.exit(f"{APP_NAME}: {failure}")
