"""The JavaScript that runs in pages."""

import re
from functools import cache
from importlib.resources import files


@cache
def script(name: str) -> str:
    """A line `// include other` stands for the text of other.js."""
    source = files(__name__).joinpath(f"{name}.js").read_text("utf-8")
    return re.sub(r"(?m)^ *// include (\S+)$", lambda line: script(line[1]), source)
