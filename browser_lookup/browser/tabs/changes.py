"""What has changed on a page since it was last reported."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set
from dataclasses import replace

from browser_lookup.browser.tabs.reports import SnapshotLine, Whereabouts

_REDRAWN_SHOWN = 4


class Seen:
    """What one document held, and had shown, when it was last reported."""

    def __init__(self) -> None:
        self._lines: dict[Hashable, SnapshotLine] = {}
        self._viewed: set[Hashable] = set()

    def forget_earlier_views(self) -> None:
        """So that scrolling back shows again what was in view before."""
        self._viewed = _in_view(self._lines)

    def familiar(self, lines: Iterable[SnapshotLine]) -> frozenset[str]:
        """The references of those of another page's links that this one has shown."""
        shown = {_link(self._lines[key]) for key in self._viewed}
        return frozenset(line.ref for line in lines if line.href and _link(line) in shown)

    def update(
        self, lines: Sequence[SnapshotLine]
    ) -> tuple[list[SnapshotLine], list[SnapshotLine]]:
        """The lines that are new, changed or in view for the first time, and those now gone."""
        now = dict(zip(_keys(lines), lines, strict=True))
        unseen = _in_view(now) - self._viewed
        keys, moved = list(now), _reordered(list(self._lines), list(now))
        fresh = [
            at
            for at, key in enumerate(keys)
            if key not in self._lines or key in unseen or key in moved
        ]
        # A change of look is told only where it is the news, not beside new words or all over.
        redrawn = {
            at
            for at, key in enumerate(keys)
            if self._lines.get(key, now[key]).look != now[key].look
        }
        if fresh or len(redrawn) > _REDRAWN_SHOWN:
            redrawn = set()
        refs = {line.ref for line in lines if line.ref}
        gone = [line for key, line in self._lines.items() if not (key in now or line.ref in refs)]
        shown = {(self._lines[key].ref, self._lines[key].state) for key in self._viewed}
        self._lines, self._viewed = now, (self._viewed & now.keys()) | unseen
        changed = [_without_options(lines[at], shown) for at in _with_context(lines, fresh)]
        return changed or [_redrawn(lines[at]) for at in sorted(redrawn)], gone


def after_scrolling(
    lines: Sequence[SnapshotLine], changed: Sequence[SnapshotLine]
) -> tuple[SnapshotLine, ...]:
    """What came into view. If more has loaded, all that is below too, so that it has no gaps."""
    in_view = [line for line in changed if line.where is Whereabouts.VIEW]
    has_loaded = any(line.where is Whereabouts.BELOW for line in changed)
    return *in_view, *(line for line in lines if has_loaded and line.where is Whereabouts.BELOW)


def _reordered(before: Sequence[Hashable], after: Sequence[Hashable]) -> set[Hashable]:
    """The stretch of lines that stayed on the page, but not in their order."""
    kept = set(before) & set(after)
    old, new = ([key for key in keys if key in kept] for keys in (before, after))
    differ = [at for at, key in enumerate(new) if key != old[at]]
    return set(new[differ[0] : differ[-1] + 1]) if differ else set()


def _redrawn(line: SnapshotLine) -> SnapshotLine:
    return replace(line, state=", ".join(filter(None, [line.state, "looks different now"])))


def _without_options(line: SnapshotLine, shown: Set[tuple[str, str]]) -> SnapshotLine:
    """A select's options are not listed again with each choice."""
    is_known = line.role == "select" and (line.ref, line.state) in shown
    return replace(line, state="") if is_known else line


def _keys(lines: Iterable[SnapshotLine]) -> Iterable[Hashable]:
    counts: Counter[Hashable] = Counter()
    for line in lines:
        content = (line.ref, line.name, line.value, line.state, line.whole)
        counts[content] += 1
        yield content, counts[content]


def _link(line: SnapshotLine) -> tuple[str, str]:
    return line.name, line.href


def _in_view(lines: dict[Hashable, SnapshotLine]) -> set[Hashable]:
    return {key for key, line in lines.items() if line.where is Whereabouts.VIEW}


def _with_context(lines: Sequence[SnapshotLine], chosen: Sequence[int]) -> Iterable[int]:
    """A new row keeps the cells that happen to equal the old row's, and a figure its caption."""
    last = -1
    for at in chosen:
        if last >= 0 and at - last <= 3 and not any(line.ref for line in lines[last + 1 : at]):
            yield from range(last + 1, at)
        elif at - 1 > last and _is_short_text(lines[at], 20) and _is_short_text(lines[at - 1], 40):
            yield at - 1
        yield at
        last = at


def _is_short_text(line: SnapshotLine, limit: int) -> bool:
    return not line.ref and len(line.name) <= limit
