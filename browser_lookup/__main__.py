"""The entry point, for `browser-lookup` and `python -m browser_lookup` alike."""

import gc
import sys


def main() -> None:
    # Importing makes no garbage, yet looking for some would take a good part of the start-up time.
    gc.disable()
    from browser_lookup.cli.main import run

    if len(sys.argv) == 1:
        import browser_lookup.server.stdio  # noqa: F401
    gc.freeze()
    gc.set_threshold(10_000)  # a page becomes many thousands of objects, none of them garbage yet
    gc.enable()
    run()


if __name__ == "__main__":
    main()
