"""The entry point, for `browser-lookup` and `python -m browser_lookup` alike."""

import gc
import io
import os
import sys
from collections.abc import Callable
from functools import partial

from browser_lookup.errors import LookupFailure


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # not Windows' code page
    # Our arrays are small, and its threads would spin on every core while numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # Importing makes no garbage, yet looking for some would take a good part of the start.
        gc.disable()
        run = _load_commands() if sys.argv[1:] else _load_server()
        gc.freeze()
        gc.set_threshold(10_000)  # a page becomes many thousands of objects, none of them garbage
        gc.enable()
        run()
    except LookupFailure as failure:
        sys.exit(f"browser-lookup: {failure}")


def _load_commands() -> Callable[[], object]:
    from browser_lookup.cli.commands import command

    return partial(command, prog_name="browser-lookup", windows_expand_args=False)


def _load_server() -> Callable[[], object]:
    import anyio
    from pydantic import BaseModel

    from browser_lookup.settings import Settings

    settings = Settings.from_environment(os.environ)
    # The MCP library declares hundreds of models, and a session uses a dozen.
    BaseModel.model_config["defer_build"] = True
    from browser_lookup.server.stdio import serve

    if sys.stdin.isatty():
        print("Waiting for an MCP client on stdio. See --help for commands.", file=sys.stderr)
    return partial(anyio.run, serve, settings)


if __name__ == "__main__":
    main()
