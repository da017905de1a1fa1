"""What every reply about a page that was read has in common."""

from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from browser_lookup.document.content import Metadata
from browser_lookup.document.imitation import one_line
from browser_lookup.document.positions import Positions
from browser_lookup.read.document import Document
from browser_lookup.text.budget import Budget
from browser_lookup.text.stamps import stamp
from browser_lookup.tools.replies.layout import Reply, blocked_hosts_line, compose


@dataclass(frozen=True, slots=True)
class Reading:
    """The reply as data, for `--json`."""

    url: str
    metadata: Metadata
    retrieved: datetime
    notes: tuple[str, ...]
    blocked_hosts: tuple[str, ...]
    text: str
    length: int
    """Of the whole page, in characters."""
    next_offset: int | None


@dataclass(frozen=True, slots=True)
class View:
    """A document, and how the call wants it shown."""

    document: Document
    positions: Positions
    budget: Budget
    zone: tzinfo
    links: bool
    repeat: str
    """The arguments that a call with an offset must give again."""

    def noting(self, *notes: str) -> "View":
        noted = replace(self.document, notes=(*filter(None, notes), *self.document.notes))
        return replace(self, document=noted)

    def header(
        self, last_line: str, extras: list[str] | None = None, *, is_part: bool = False
    ) -> list[str]:
        """By default with the page's author and stated facts. Parts leave endnotes to the last."""
        document = replace(self.document, endnotes=()) if is_part else self.document
        extras = _about(document.content.metadata) if extras is None else extras
        return _header(document, extras, self.budget.less(last_line), self.zone)

    def ending(self, otherwise: str) -> str:
        """The last line of the last part."""
        endnotes = one_line(". ".join(self.document.endnotes), 700)
        return _shortened(endnotes, self.budget, 3) or otherwise

    def reply(
        self, header: list[str], text: str, last_line: str, next_offset: int | None = None
    ) -> Reply:
        document = self.document
        reading = Reading(
            document.url,
            document.content.metadata,
            document.retrieved,
            (*document.notes, *document.endnotes),
            document.blocked_hosts,
            text,
            self.positions.length,
            next_offset,
        )
        return Reply(compose(header, text, last_line, self.budget), data=reading)


def _header(document: Document, extras: list[str], budget: Budget, zone: tzinfo) -> list[str]:
    """At most two thirds of a small reply. Caveats are shortened; extras are dropped."""
    metadata = document.content.metadata
    room = replace(budget, limit=budget.limit * 2 // 3)
    dates = [f"published {metadata.published}"] if metadata.published else []
    if metadata.updated and metadata.updated != metadata.published:
        dates.append(f"updated {metadata.updated}")
    dates.append(f"retrieved {stamp(document.retrieved, zone)}")

    title = _shortened(one_line(metadata.title) or "(No title)", room, 4)
    address = _shortened(one_line(document.url, 500), room, 2)
    when = f" ({', '.join(dates)})"
    lines = [title, address + when if room.fits(f"{title}\n{address}{when}") else address]
    caveats = [one_line(note, 300) for note in (*document.notes, *document.endnotes)]
    for caveat in filter(None, (*caveats, blocked_hosts_line(document.blocked_hosts))):
        lines.append(_shortened(caveat, room.less("\n".join([*lines, ""])), 1))
    for extra in filter(None, extras):
        if 2 * budget.cost("\n".join([*lines, extra])) <= budget.limit:
            lines.append(extra)
    return lines


def _shortened(line: str, room: Budget, divisor: int) -> str:
    share = replace(room, limit=room.limit // divisor)
    return share.shorten(line) if share.limit > 10 or share.fits(line) else ""


def _about(metadata: Metadata) -> list[str]:
    facts = "; ".join(f"{label}: {value}" for label, value in metadata.facts)
    return [one_line(f"By {metadata.author}", 120) if metadata.author else "", one_line(facts, 400)]
