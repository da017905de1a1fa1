"""What a controlled tab reports."""

from dataclasses import dataclass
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
class Line:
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

    @property
    def label(self) -> str:
        return f'[{self.ref}] {self.role} "{self.name}"'


@dataclass(frozen=True)
class Snapshot:
    lines: tuple[Line, ...]
    """In the page's order."""
    document: object
    """Equal for two snapshots of the same load of a page."""
    is_cut: bool = False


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
    error_status: int = 0
    unsettled: bool = False
    stopped_script: bool = False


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
    lines: tuple[Line, ...]
    events: Events
    gone: tuple[Line, ...] = ()
    familiar: frozenset[str] = frozenset()
    """References of a new page's links that the last page showed too, such as its menu."""
    focus: Line | None = None
    """The control that a key moved the focus to."""
    lines_below: int = 0
    is_cut: bool = False
    moved: bool = True
    """The title or the URL differs from the last report's."""
    opened_from: str = ""
    """The tab that the call was for, when this new one took over."""
    closed: str = ""
    """The tab that the call was for, when it closed itself."""


@dataclass(frozen=True)
class ScriptResult:
    text: str
    length: int
    """Of the whole result, of which `text` is the start."""
    events: Events = Events()
    moved_to: TabSummary | None = None
