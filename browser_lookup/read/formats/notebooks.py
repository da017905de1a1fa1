"""Jupyter notebooks: prose, code and what the code printed, without encoded pictures."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from browser_lookup.document.blocks import Block, Code, Panel, paragraph
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.document.nesting import nest_sections
from browser_lookup.extract import to_blocks
from browser_lookup.read.formats.markdown import first_heading, markdown_blocks

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_ENCODED = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=\r\n]{100,}")


class _Output(BaseModel):
    text: str | list[str] = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Cell(BaseModel):
    cell_type: str
    source: str | list[str] = ""
    outputs: list[_Output] = []


class _Language(BaseModel):
    name: str = ""


class _About(BaseModel):
    language_info: _Language = _Language()


class _Notebook(BaseModel):
    nbformat: int
    cells: list[_Cell]
    metadata: _About = _About()


def read_notebook(text: str, url: str) -> Content | None:
    """None when it is other JSON."""
    try:
        notebook = _Notebook.model_validate_json(text)
    except ValidationError:
        return None
    flat: list[Block] = []
    for cell in notebook.cells:
        source = _joined(cell.source)
        if cell.cell_type == "markdown":
            flat += markdown_blocks(source, url)
        elif source:
            flat.append(
                Code(source, notebook.metadata.language_info.name * (cell.cell_type == "code"))
            )
        if shown := tuple(block for output in cell.outputs for block in _shown(output, url)):
            flat.append(Panel(Text("Output:"), shown))
    blocks = nest_sections(flat)
    return Content(blocks, Metadata(first_heading(blocks)))


def _shown(output: _Output, url: str) -> Iterator[Block]:
    html, markdown, latex, plain = (
        _joined(output.data.get(f"text/{kind}")) for kind in ("html", "markdown", "latex", "plain")
    )
    plain = plain or _joined(output.text) or (output.ename and f"{output.ename}: {output.evalue}")
    if any(kind.startswith("image/") for kind in output.data):
        yield paragraph("(A picture.)")
    elif html and ("<table" in html or plain.startswith("<") or not plain):
        yield from to_blocks(html, url)
    elif markdown:
        yield from markdown_blocks(markdown, url)
    elif latex and plain.startswith("<"):
        yield Code(latex, "latex")
    elif plain:  # of a progress bar, only its last state
        lines = (line.rstrip("\r").rpartition("\r")[2] for line in plain.split("\n"))
        yield Code(_COLOUR.sub("", "\n".join(lines)))


def _joined(lines: object) -> str:
    text = "".join(map(str, lines)) if isinstance(lines, list | str) else ""
    return _ENCODED.sub("…", text).strip("\n").rstrip()
