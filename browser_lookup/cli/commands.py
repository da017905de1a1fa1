"""The commands of `browser-lookup`."""

import click

from browser_lookup.cli import admin, answer, lookup
from browser_lookup.cli.embeddings import embeddings
from browser_lookup.cli.login import login
from browser_lookup.cli.setup import setup
from browser_lookup.settings import APP_NAME


@click.group(
    commands=[*lookup.COMMANDS, login, *answer.COMMANDS, *admin.COMMANDS, embeddings, setup],
    context_settings={"help_option_names": ["-h", "--help"]},
    subcommand_metavar="[COMMAND] [ARGS]...",
)
@click.version_option(package_name=APP_NAME, prog_name=APP_NAME)
def command() -> None:
    """The live web for local models. With no command, serves MCP on stdio."""
