"""Takes snapshots of a page and its frames, and finds the element behind a reference."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

import anyio
from playwright.async_api import ElementHandle, Error, Frame, JSHandle, Page

from browser_lookup.browser.scripts import script
from browser_lookup.browser.settle import has_document
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.reports import Snapshot, SnapshotLine, Whereabouts

_MAX_FRAMES = 20
_ROW_LINES = 3
_FRAME_SECONDS = 6
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_WHEREABOUTS = {where.value: where for where in Whereabouts}


@dataclass(eq=False)
class _Document:
    """One load of one frame. Its handle, and so its references, die with that load."""

    outline: JSHandle
    refs: dict[str, str] = field(default_factory=dict)
    """By the id that the script gave the element."""
    rows: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Likewise, its name and those of the lines before it, which tell whose "Delete" it is."""


@dataclass
class _Reading:
    has_scrolled: bool = False
    documents: dict[Frame, _Document] = field(default_factory=dict)
    controls: dict[str, tuple[_Document, str, SnapshotLine]] = field(default_factory=dict)
    frames_tried: int = 0
    is_cut: bool = False
    looks: list[object] = field(default_factory=list)


class Outliner:
    def __init__(
        self,
        page: Page,
        new_refs: Iterator[str],
        passwords: Passwords,
        may_read: Callable[[Frame], Awaitable[bool]],
    ) -> None:
        self._page = page
        self._new_refs = new_refs
        self._passwords = passwords
        self._may_read = may_read
        self._last = _Reading()
        self.form_refusal = ""
        """Why the browser last refused to send a form."""

    def knows(self, ref: str) -> bool:
        return ref in self._last.controls

    @property
    def frames(self) -> list[Frame]:
        """Those that the last snapshot covered, the main one first."""
        return list(self._last.documents)

    async def snapshot(self, *, has_scrolled: bool = False) -> Snapshot:
        """A list may reuse its elements as it scrolls. Their references then end."""
        reading, main = _Reading(has_scrolled), self._page.main_frame
        lines = await self._read(main, reading)
        self._last = reading
        return Snapshot(tuple(lines), reading.documents[main], reading.is_cut, reading.looks)

    async def element(self, ref: str) -> tuple[SnapshotLine, ElementHandle] | None:
        """None when the element, or the page that held it, is gone."""
        if ref in self._last.controls:
            document, number, line = self._last.controls[ref]
            with suppress(Error):
                if element := await _element(document, number):
                    return line, element
        return None

    async def _read(self, frame: Frame, reading: _Reading) -> list[SnapshotLine]:
        document, (rows, password_fields, look, refusal) = await self._collect(frame)
        self._passwords.notice([(str(name), str(value)) for name, value in password_fields])
        reading.documents[frame] = document
        reading.looks.append(look)
        hide, refs, names = self._passwords.hide, {}, {}
        lines: list[SnapshotLine] = []
        for row in rows.split("\n"):
            if len(cells := row.split("\t")) != 12:
                continue
            role, number, place, name, value, state, href, focused, in_footer, *more = cells
            whole, look, is_dot = more
            where = _WHEREABOUTS.get(place, Whereabouts.BELOW)
            if role == "cut":
                reading.is_cut = True
            elif role == "frame":
                inner = await self._read_frame(document, number, reading)
                lines += (
                    inner if where is Whereabouts.VIEW else [replace(i, where=where) for i in inner]
                )
            elif number:
                names[number] = (name, *(earlier.name for earlier in lines[-_ROW_LINES:]))
                is_reused = reading.has_scrolled and names[number] != document.rows.get(number)
                kept = "" if is_reused else document.refs.get(number)
                ref = refs[number] = kept or next(self._new_refs)
                line = SnapshotLine(
                    role,
                    hide(name),
                    ref,
                    hide(value),
                    hide(state),
                    where,
                    href,
                    bool(focused),
                    bool(in_footer),
                    hide(whole.replace("\r", "\n")),
                    look,
                    bool(is_dot),
                )
                reading.controls[ref] = (document, number, line)
                lines.append(line)
                if refusal.startswith(f"{number} "):
                    self.form_refusal = f"{line.label}: {hide(refusal.partition(' ')[2])}"
            else:
                lines.append(
                    SnapshotLine(role if role in _HEADINGS else "text", hide(name), where=where)
                )
        document.refs, document.rows = refs, names
        return lines

    async def _collect(
        self, frame: Frame
    ) -> tuple[_Document, tuple[str, list[list[str]], object, str]]:
        if document := self._last.documents.get(frame):
            with suppress(Error):  # the frame has loaded another document
                return document, await document.outline.evaluate("it => it.collect()")
        document = _Document(await frame.evaluate_handle(script("tabs/outline")))
        return document, await document.outline.evaluate("it => it.collect()")

    async def _read_frame(
        self, parent: _Document, number: str, reading: _Reading
    ) -> list[SnapshotLine]:
        reading.frames_tried += 1
        if reading.frames_tried > _MAX_FRAMES:
            reading.is_cut = True
            return []
        with anyio.move_on_after(_FRAME_SECONDS), suppress(Error):
            if element := await _element(parent, number):
                frame = await element.content_frame()
                await element.dispose()
                if frame and has_document(frame) and await self._may_read(frame):
                    return await self._read(frame, reading)
        return []


async def _element(document: _Document, number: str) -> ElementHandle | None:
    found = await document.outline.evaluate_handle("(it, id) => it.element(+id)", number)
    return found.as_element()
