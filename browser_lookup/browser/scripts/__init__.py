"""The JavaScript that runs in pages."""

from functools import cache
from importlib.resources import files


@cache
def script(name: str) -> str:
    return files(__name__).joinpath(f"{name}.js").read_text("utf-8")
