"""What a page or file says, and what it says about itself."""

from dataclasses import dataclass, field
from datetime import date

from browser_lookup.document.blocks import Blocks, Verbatim
from browser_lookup.document.writer import write


@dataclass(frozen=True, slots=True)
class Metadata:
    """What a page states about itself. Nothing here is guessed."""

    title: str = ""
    author: str = ""
    published: date | None = None
    updated: date | None = None
    facts: tuple[tuple[str, str], ...] = ()
    """Labelled facts from structured data, such as ("Price", "19.99 USD")."""


@dataclass(frozen=True, slots=True)
class Content:
    blocks: Blocks
    metadata: Metadata = field(default_factory=Metadata)
    margins: Blocks = ()
    """Visible blocks that are not the main content, so that a query can still find a fact there."""

    # TODO: the three members below serve code that does not make or walk blocks yet.
    @classmethod
    def of_markdown(
        cls, markdown: str, metadata: Metadata | None = None, remainder: str = ""
    ) -> "Content":
        blocks, margins = ((Verbatim(text),) if text else () for text in (markdown, remainder))
        return cls(blocks, metadata or Metadata(), margins)

    @property
    def markdown(self) -> str:
        return _markdown(self.blocks)

    @property
    def remainder(self) -> str:
        return _markdown(self.margins)


def _markdown(blocks: Blocks) -> str:
    match blocks:
        case (Verbatim(source),):
            return source
    return write(blocks)
