"""The wording of a torrent search's reply."""

from collections.abc import Mapping
from datetime import tzinfo

from browser_lookup.document.imitation import one_line
from browser_lookup.text.budget import Budget
from browser_lookup.text.stamps import stamp
from browser_lookup.tools.replies.layout import Reply, compose, room_for_content
from browser_lookup.torrent.results import Standing, Torrent, TorrentSearch

_STANDINGS: Mapping[Standing, str] = {
    Standing.PUBLISHER: "the publisher's own site",
    Standing.NAMESAKE: "a site named like the title, not confirmed as its publisher",
    Standing.OPEN_INDEX: "an index of freely licensed material",
    Standing.ARCHIVE: "a public archive that anyone may upload to",
    Standing.CONFIGURED: "a source that the user set up",
    Standing.WEB: "an unknown web page",
}
_CAUTION = "A source's description is no legal or safety judgement."


def torrents_reply(search: TorrentSearch, budget: Budget, zone: tzinfo) -> Reply:
    failures = one_line("; ".join(search.failures), 300)
    failed = f"Not searched: {failures}." if failures else ""
    query = one_line(search.query, 80)
    if not search.torrents:
        header = [f'No torrents found for "{query}". Try fewer words, or use web_search.']
        return Reply(compose(header, "", failed, budget), data=search)
    header = [f'Torrents for "{query}", {stamp(search.retrieved, zone)}. {_CAUTION}']
    entries = [_entry(number, each) for number, each in enumerate(search.torrents, 1)]
    last_line = failed
    # An entry is left out whole, since a link that is cut short leads nowhere.
    while entries and not room_for_content(header, last_line, budget).fits("\n\n".join(entries)):
        entries.pop()
        last_line = f"{len(search.torrents) - len(entries)} more did not fit. {failed}".strip()
    return Reply(compose(header, "\n\n".join(entries), last_line, budget), data=search)


def _entry(number: int, torrent: Torrent) -> str:
    facts = [_size(torrent.size)] if torrent.size else []
    for count, name in ((torrent.seeders, "seeders"), (torrent.leechers, "leechers")):
        if count is not None:
            facts.append(f"{count} {name}")
    title = one_line(torrent.name, 120) + (f" ({', '.join(facts)})" if facts else "")
    lines = [f"[{number}] {title}", f"From {torrent.source}, {_STANDINGS[torrent.standing]}"]
    if torrent.magnet:
        lines.append(torrent.magnet.uri(torrent.name))
    if torrent.file_url:
        lines.append(torrent.file_url + ("" if torrent.magnet else " (not checked)"))
    elif torrent.page_url:
        lines.append(torrent.page_url)
    elif not torrent.magnet:
        lines.append("No link that can be shown without a key: get it from the indexer itself.")
    return "\n".join(lines)


def _size(size: int) -> str:
    for unit, power in (("TB", 12), ("GB", 9), ("MB", 6), ("kB", 3)):
        if size >= 10**power:
            return f"{size / 10**power:.1f} {unit}"
    return f"{size} bytes"
