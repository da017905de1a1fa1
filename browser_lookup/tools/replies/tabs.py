"""Replies of the browser_* tools."""

from collections.abc import Sequence

from browser_lookup.browser.tabs.reports import (
    Events,
    Scope,
    ScriptResult,
    SnapshotLine,
    TabFile,
    TabReport,
    TabSummary,
    Whereabouts,
)
from browser_lookup.browser.visit_results import AnsweredDialog
from browser_lookup.document.blocks import Verbatim
from browser_lookup.document.imitation import one_line
from browser_lookup.document.writer import write
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import (
    Image,
    Reply,
    blocked_hosts_line,
    compose,
    room_for_content,
)
from browser_lookup.tools.replies.snapshots import describe, fitting

_LAST_LINE_ROOM = "." * 110
_FENCE_ROOM = 20
_GONE_SHOWN = 3
_SHORT = 3
"""Lines out of view come unasked only if they take no more than this part of the budget."""


def snapshot_reply(report: TabReport, find: str, offset: int, budget: Budget) -> Reply:
    header, total = _header(report), len(report.lines)
    if not total and report.scope is Scope.MATCHES:
        header.append(f"Nothing matches {one_line(find, 60)!r}. Try one word, or leave find out.")
    elif offset >= total:
        header.append(f"There are only {total} lines." if total else "The page shows nothing.")
    room = room_for_content(header, _LAST_LINE_ROOM, budget)
    offset = max(offset, 0)
    content, shown = fitting(report.lines[offset:], room, marked=report.scope is Scope.PAGE)
    left = total - offset - shown
    narrow = "the same find" if report.scope is Scope.MATCHES else ""
    more = f"{left} more lines. Continue with {narrow and narrow + ' and '}offset={offset + shown}"
    return Reply(compose(header, content, more if left > 0 else "", budget))


def action_reply(report: TabReport, budget: Budget, done: str = "Done.") -> Reply:
    """What is in view, and the rest only when it is short."""
    header, lines, done = (
        _header(report),
        report.lines,
        one_line(f"Careful: {report.caveat}", 400) if report.caveat else done,
    )
    if report.scope is Scope.PAGE:
        header += [done] * bool(report.caveat)
        header += [] if lines else ["The page shows nothing. Try browser_wait."]
    else:
        header = _changes_header(report, done, header)
    room = room_for_content(header, _LAST_LINE_ROOM, budget)
    content, shown = fitting(
        _worth_showing(lines, budget), room, marked=True, familiar=report.familiar
    )
    last_line = ""
    if report.scope is Scope.SCROLL:
        below = report.lines_below - sum(line.where is Whereabouts.BELOW for line in lines[:shown])
        unshown = sum(line.where is Whereabouts.VIEW for line in lines[shown:])
        last_line = f"{below} more lines below" if below else "End of what has loaded"
        if unshown:
            last_line = f"{unshown} more lines in view. Call browser_snapshot"
    elif left := len(lines) - shown:
        paging = f" or offset={shown}" if report.scope is Scope.PAGE else ""
        last_line = f"{left} more lines. Use browser_read, or browser_snapshot with find{paging}"
    return Reply(compose(header, content, last_line, budget))


def screenshot_reply(report: TabReport, png: bytes, budget: Budget) -> Reply:
    header = [*_header(report), "The user sees the image. If you cannot, rely on this text."]
    in_view = [line for line in report.lines if line.where is Whereabouts.VIEW]
    content, _ = fitting(in_view, room_for_content(header, "", budget))
    return Reply(compose(header, content, "", budget), (Image(png, "image/png"),))


def script_reply(result: ScriptResult, budget: Budget) -> Reply:
    moved = _tab_line(result.moved_to) if result.moved_to else ""
    file = f"{_file_line(result.file)} Call browser_read for it." if result.file else ""
    header = [moved, file, *_event_lines(result.events, can_repeat=False), "The script returned:"]
    room = room_for_content(header, _LAST_LINE_ROOM, budget)
    shown = room.less(_FENCE_ROOM).cut(result.text)
    is_cut = len(shown) < result.length
    cut = f"Cut at {len(shown)} of {result.length} characters. Return less" if is_cut else ""
    return Reply(compose(header, write((Verbatim(shown),)) or '""', cut, budget))


def tabs_reply(tabs: Sequence[TabSummary], find: str, budget: Budget, closed: str = "") -> Reply:
    opening = f"Closed {closed}. " if closed else ""
    if not tabs:
        return Reply(f"{opening}No tab is open. Open one with browser_open.")
    words = find.casefold().split()
    tabs = [tab for tab in tabs if all(w in f"{tab.title} {tab.url}".casefold() for w in words)]
    header = [opening + ("Open tabs:" if tabs else "No tab matches. Leave find out.")]
    room, lines = room_for_content(header, _LAST_LINE_ROOM, budget), []
    for tab in tabs:
        line = _tab_line(tab) + f" ({tab.owner})" * bool(tab.owner) + " (current)" * tab.is_current
        if not room.fits(line):
            break
        lines.append(line)
        room = room.less(line + "\n")
    left = len(tabs) - len(lines)
    more = f"{left} more tabs. Pass find to narrow the list" if left else ""
    return Reply(compose(header, "\n".join(lines), more, budget))


def _worth_showing(lines: Sequence[SnapshotLine], budget: Budget) -> Sequence[SnapshotLine]:
    in_view = sum(line.where is Whereabouts.VIEW for line in lines)
    rest = [line for line in lines[in_view:] if line.where is not Whereabouts.BEHIND]
    _, short = fitting(rest, Budget(budget.limit // _SHORT, budget.in_bytes))
    return lines[: in_view + short] if short == len(rest) or not in_view else lines[:in_view]


def _tab_line(tab: TabSummary) -> str:
    return " ".join(filter(None, [f"[{tab.id}]", one_line(tab.title, 80), one_line(tab.url, 160)]))


def file_notes(report: TabReport, file: TabFile) -> tuple[str, ...]:
    """What a reply that is the file's own text must say besides."""
    notes = [_file_line(file)]
    if report.lines:
        notes.append(f"Tab {report.tab.id} has changed too: see browser_snapshot.")
    return (*notes, *_event_lines(report.events, can_repeat=False))


def _file_line(file: TabFile) -> str:
    kept = f"saved as {file.saved_as}" if file.saved_as else "not saved"
    return f"Downloaded {one_line(file.name, 80)} ({len(file.body):,} bytes), {kept}."


def _header(report: TabReport) -> list[str]:
    lines = [_tab_line(report.tab)]
    if report.opened_from:
        lines.append(f"A new tab. {report.opened_from} is still open.")
    if report.closed:
        lines.append(f"{report.closed} closed itself.")
    if report.is_cut:
        lines.append("The page is too large: its end is left out.")
    return lines + _event_lines(report.events, can_repeat=report.by_hand)


def _changes_header(report: TabReport, done: str, header: list[str]) -> list[str]:
    """The tab's title and URL are repeated only when they have changed."""
    tab_line, *notes = header
    if report.focus:
        notes.append(f"Focus: {describe(report.focus)}")
    if report.gone and not any(line.where is Whereabouts.VIEW for line in report.lines):
        names = ", ".join(f'"{one_line(line.name, 30)}"' for line in report.gone[:_GONE_SHOWN])
        rest = len(report.gone) - _GONE_SHOWN
        notes.append(f"Gone: {names}" + (f" and {rest} more lines" if rest > 0 else ""))
    if report.scope is Scope.SCROLL:
        outcome = "Now in view:" if report.lines else "Nothing new came into view."
    elif report.lines:
        outcome = f"{done} Changed:"
    elif len(notes) > bool(report.focus) or report.moved:
        outcome = done
    elif report.looks_different:
        outcome = f"{done} The page looks different, but its words are the same."
    elif report.events.request_status:
        outcome = f"{done} The page sent a request to its site, and shows no change."
    elif report.focus:  # it may have moved
        outcome = done
    else:
        outcome = f"{done} Nothing changed on the page."
    if report.lines:
        return [tab_line * report.moved, *notes, outcome]
    return [tab_line * report.moved, outcome, *notes]


def _event_lines(events: Events, *, can_repeat: bool) -> list[str]:
    lines = [_dialog_line(dialog, can_repeat) for dialog in events.dialogs]
    if events.error_status:
        lines.append(f"The site answered {events.error_status}, an error.")
    if events.request_status >= 400:
        lines.append(
            f"The site answered a request of the page with {events.request_status}, an error."
        )
    if events.form_refusal:
        lines.append(f"The form was not sent. {one_line(events.form_refusal)}")
    if events.file_url:
        lines.append(f"That is a file, not a page. Try read_url on {one_line(events.file_url)}")
    if events.blocked_window:
        lines.append("A pop-up window was blocked.")
    if events.unsettled:
        lines.append("The page is still loading or changing.")
    if events.stopped_script:
        lines.append("The page froze, and its script was stopped.")
    return [*lines, *filter(None, [blocked_hosts_line(events.blocked_hosts)])]


def _dialog_line(dialog: AnsweredDialog, can_repeat: bool) -> str:
    message = one_line(dialog.message) or "Leave this page? Changes may be lost."
    if dialog.kind == "alert":
        return f'Alert: "{one_line(dialog.message)}"'
    if dialog.accepted:
        return f'Accepted the dialog "{message}"'
    advice = "To accept, repeat the call with accept_dialog=true."
    if dialog.kind == "prompt":
        advice = "To answer it, use browser_click with dialog_text."
    return f'Cancelled the dialog "{message}" {advice * can_repeat}'.strip()
