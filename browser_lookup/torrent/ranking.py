"""Which torrents answer a query, which are the same one, and what order they go in."""

import re
from collections.abc import Iterable
from dataclasses import replace

from browser_lookup import profiles
from browser_lookup.net.cross_host import site_of
from browser_lookup.text.terms import key_terms, terms
from browser_lookup.torrent.magnets import public_trackers
from browser_lookup.torrent.results import Standing, Torrent

_FILLER = re.compile(r"(?i)\b(?:torrents?|magnet(?: links?)?|download|official)\b|토렌트|마그넷")
_ANYONE_WRITES = re.compile(r"(?:ask|bbs|bug|community|disc|forum|lists|paste|people|wiki)\w*\.")
_ENOUGH = 0.6  # of the query's words: two of three, but not one of two


class SoughtTitle:
    def __init__(self, query: str) -> None:
        self.title = " ".join((_FILLER.sub(" ", query).strip() or query).split())
        self._terms = frozenset(key_terms(_spaced(self.title), "en"))
        self._words = _spaced(self.title).lower().split()

    def share_in(self, name: str) -> float:
        """The share of the query's words in a name; 0 if too few, or if a version differs."""
        missing = self._terms - set(terms(_spaced(name[:500])))
        share = 1 - len(missing) / max(len(self._terms), 1)
        other_version = any(re.search(r"\d", term) for term in missing)
        return share if share >= _ENOUGH and not other_version else 0

    def standing_of(self, host: str) -> Standing:
        """Anyone can register a name like a title, so only listed sites count as publishers."""
        if _ANYONE_WRITES.match(host):
            return Standing.WEB
        site = site_of(host)
        if set(profiles.load("torrents")["publishers"].get(site, ())) & set(self._words):
            return Standing.PUBLISHER
        label = site.partition(".")[0].replace("-", "")
        starts = ("".join(self._words[:count]) for count in range(1, len(self._words) + 1))
        return Standing.NAMESAKE if label in starts else Standing.WEB

    def ordered(self, torrents: Iterable[Torrent]) -> list[Torrent]:
        def rank(torrent: Torrent) -> tuple[int, float, int, int]:
            own_site = min(_place(torrent), 2)
            return own_site, -self.share_in(torrent.name), _place(torrent), -(torrent.seeders or 0)

        return sorted(torrents, key=rank)


def merged(torrents: Iterable[Torrent]) -> list[Torrent]:
    """One entry for each info hash or file, under the source of the best standing."""
    entries: list[Torrent] = []
    seen: dict[str, int] = {}
    # Hybrids go first, since only they show that a version 1 and a version 2 hash are one torrent.
    for torrent in sorted(torrents, key=lambda t: not (t.magnet and t.magnet.v1 and t.magnet.v2)):
        keys = torrent.magnet.hashes if torrent.magnet else {torrent.file_url or torrent.name}
        at = next((seen[key] for key in keys if key in seen), len(entries))
        if at == len(entries):
            entries.append(torrent)
        else:
            entries[at] = _joined(entries[at], torrent)
        seen |= dict.fromkeys(keys, at)
    return entries


def _joined(first: Torrent, second: Torrent) -> Torrent:
    best, other = sorted((first, second), key=_place)
    counted = max(best, other, key=lambda each: -1 if each.seeders is None else each.seeders)
    # A file or a tracker from another site would borrow the standing of this one.
    same_site = (best, other) if other.source == best.source else (best,)
    trackers = (t for each in same_site if each.magnet for t in each.magnet.trackers)
    magnet = first.magnet and replace(first.magnet, trackers=public_trackers(trackers))
    file_url = best.file_url or same_site[-1].file_url
    return replace(
        best,
        name=best.name or other.name,
        magnet=magnet,
        file_url=file_url,
        size=best.size or other.size,
        seeders=counted.seeders,
        leechers=counted.leechers,
    )


def _place(torrent: Torrent) -> int:
    return list(Standing).index(torrent.standing)


def _spaced(text: str) -> str:
    """Names join their words with points, hyphens and underscores."""
    return re.sub(r"[^\w\u0300-\u0dff]|_", " ", text)
