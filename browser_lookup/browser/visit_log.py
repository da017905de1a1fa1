"""What happened during one visit: the status, dialogs, and requests that failed."""

from dataclasses import dataclass, field

from playwright.async_api import Request, Response

from browser_lookup import profiles
from browser_lookup.browser.content import well_formed
from browser_lookup.browser.failures import Refusals
from browser_lookup.errors import CrossHostBlocked
from browser_lookup.net.cross_host import is_within
from browser_lookup.net.gate import MAX_REFUSALS
from browser_lookup.net.urls import host_of

MAX_DIALOGS = 3

_SPARSE_PROSE = 500
_AMPLE_PROSE = 2000
"""With this much text, a script error is most likely a call to a blocked tracker."""
# Kinds of request, by how likely they are to carry content.
_DATA = ("xhr", "fetch", "document")
_CODE = ("script",)
_LOOKS = ("stylesheet", "image", "media", "font")


@dataclass
class VisitLog:
    status: int = 200
    is_pdf: bool = False
    dialogs: list[str] = field(default_factory=list)
    last_move: Request | None = None
    """The main frame's last request."""
    script_failed: bool = False
    _failed: dict[tuple[str, str], None] = field(default_factory=dict)
    """Kind and host of each request that failed, in order."""

    def note_dialog(self, message: str) -> None:
        message = well_formed(message[:500])
        if len(self.dialogs) < MAX_DIALOGS and message not in self.dialogs:
            self.dialogs.append(message)

    def note_request(self, request: Request) -> None:
        if _is_move(request):
            self.last_move = request

    def note_response(self, response: Response) -> None:
        if _is_move(response.request):
            self.status = response.status
            self.is_pdf = "application/pdf" in response.headers.get("content-type", "").lower()

    def note_failure(self, request: Request) -> None:
        if not _is_move(request) and len(self._failed) < MAX_REFUSALS:
            # A page's reports about its visitor are posts; so are some queries for its content.
            is_post = request.method != "GET"
            self._failed["post" if is_post else request.resource_type, host_of(request.url)] = None

    def costly_hosts(self, refusals: Refusals, *, prose: int, pictures: bool) -> tuple[str, ...]:
        """The blocked hosts that may have cost content, the likeliest first."""
        kinds: tuple[str, ...] = _DATA
        if prose < _SPARSE_PROSE:
            kinds = (*_CODE, *_DATA, "post")
        elif self.script_failed and prose < _AMPLE_PROSE:
            kinds = (*_CODE, *_DATA)
        if pictures:
            kinds += _LOOKS + _CODE
        blocked = {host for (host, _), why in refusals.items() if isinstance(why, CrossHostBlocked)}
        trackers = profiles.load("chromium")["trackers"]
        hosts = (host for wanted in kinds for kind, host in self._failed if kind == wanted)
        return tuple(h for h in dict.fromkeys(hosts) if h in blocked and not is_within(h, trackers))


def _is_move(request: Request) -> bool:
    return request.is_navigation_request() and request.frame.parent_frame is None
