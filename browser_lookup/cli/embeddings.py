"""`embeddings`."""

from pathlib import Path

import click

from browser_lookup.cli.common import terminal_settings
from browser_lookup.settings import default_model_folder


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
def embeddings(folder: Path | None) -> None:
    """Download the model that ranks passages by meaning."""
    from browser_lookup.admin.embeddings import fetch_model

    in_use = terminal_settings().model_folder
    folder = (folder or in_use or default_model_folder()).expanduser().resolve()
    fetch_model(folder, click.echo)
    if not in_use or folder != in_use.resolve():
        click.echo(f"To use it, set LOOKUP_EMBEDDINGS to {folder}.")
