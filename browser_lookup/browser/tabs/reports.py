"""What a controlled tab reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from browser_lookup.browser.visit_results import AnsweredDialog


class Whereabouts(StrEnum):
    """Where a line is on the screen, in the order that a snapshot lists them."""

    VIEW = "view"
    BELOW = "below"
    ABOVE = "above"
    BEHIND = "behind"
    """Under a modal dialog, or a banner that covers the page."""


@dataclass(frozen=True, slots=True)
class SnapshotLine:
    role: str
    """One of text, h1 to h6, and a control's role, such as button."""
    name: str
    ref: str = ""
    """Only controls have one."""
    value: str = ""
    state: str = ""
    where: Whereabouts = Whereabouts.VIEW
    href: str = ""
    focused: bool = False
    in_footer: bool = False
    whole: str = ""
    """A long value uncut, or all the options of a select, a line each."""
    look: str = ""
    """Differs when the control is drawn differently."""
    is_dot: bool = False
    """Tiny, like a cell of a heat map."""

    @property
    def words(self) -> str:
        return f"{self.name} {self.value}"

    @property
    def label(self) -> str:
        return f'[{self.ref}] {self.role} "{self.name}"' if self.ref else f'"{self.name}"'


def view_first(lines: Sequence[SnapshotLine]) -> tuple[SnapshotLine, ...]:
    return tuple(line for where in Whereabouts for line in lines if line.where is where)


def option_list(labels: Sequence[str]) -> str:
    return " | ".join(f'"{label}"' if "|" in label else label for label in labels)


@dataclass(frozen=True)
class Snapshot:
    lines: tuple[SnapshotLine, ...]
    """In the page's order."""
    document: object
    """Equal for two snapshots of the same load of a page."""
    is_cut: bool = False
    look: object = None
    """Differs when anything on the page is drawn differently."""


@dataclass(frozen=True)
class TabFile:
    """One that was downloaded, or is to be uploaded."""

    name: str
    url: str
    """The name again, for a file that has no address."""
    content_type: str
    body: bytes
    saved_as: str = ""
    readings: list[object] = field(default_factory=list, compare=False)
    """Its reader keeps what it made of the file here, for the parts that are asked for later."""


@dataclass(frozen=True)
class TabSummary:
    id: str
    title: str
    url: str
    owner: str = ""
    """Named when the tab is not ours."""
    is_current: bool = False


@dataclass(frozen=True)
class Events:
    """What happened in a tab since its last report."""

    dialogs: tuple[AnsweredDialog, ...] = ()
    blocked_hosts: tuple[str, ...] = ()
    blocked_window: bool = False
    file_url: str = ""
    """Of a file that one of the user's tabs went to, which their browser handles."""
    error_status: int = 0
    unsettled: bool = False
    stopped_script: bool = False
    request_status: int = 0
    """The answer to a change that the page's script asked its site for."""
    form_refusal: str = ""


class Scope(Enum):
    """Which lines a report holds."""

    PAGE = auto()
    CHANGES = auto()
    KEY = auto()
    """The changes, and where the focus is."""
    SCROLL = auto()
    MATCHES = auto()


@dataclass(frozen=True)
class TabReport:
    tab: TabSummary
    scope: Scope
    lines: tuple[SnapshotLine, ...]
    events: Events
    gone: tuple[SnapshotLine, ...] = ()
    familiar: frozenset[str] = frozenset()
    """References of a new page's links that the last page showed too, such as its menu."""
    focus: SnapshotLine | None = None
    """The control that a key moved the focus to."""
    lines_below: int = 0
    is_cut: bool = False
    moved: bool = True
    """The title or the URL differs from the last report's."""
    opened_from: str = ""
    """The tab that the call was for, when this new one took over."""
    closed: str = ""
    """The tab that the call was for, when it closed itself."""
    by_hand: bool = False
    """It answers a click or a key, which can be repeated with consent to a dialog."""
    looks_different: bool = False
    caveat: str = ""
    """How the action fell short of what was asked."""
    file: TabFile | None = None


@dataclass(frozen=True)
class ScriptResult:
    text: str
    length: int
    """Of the whole result, of which `text` is the start."""
    events: Events = Events()
    moved_to: TabSummary | None = None
    file: TabFile | None = None
