"""Torrents from an RSS feed, with Torznab's attributes where it has them."""

from browser_lookup.net.services import service_failure
from browser_lookup.read.formats.feeds import FeedEntry, parse_feed
from browser_lookup.read.formats.xml import xml_root
from browser_lookup.torrent.magnets import Magnet, parse_magnet, v1_hash
from browser_lookup.torrent.results import Torrent, whole_number


def is_feed(body: bytes) -> bool:
    return b"<rss" in body[:1_000]


def torrents_in_feed(body: bytes) -> list[Torrent]:
    if feed := parse_feed(body):
        return [_torrent(entry) for entry in feed.entries]
    root = xml_root(body)
    if root is None or root.tag != "error":
        raise service_failure("The indexer", "not a feed")
    code, description = whole_number(root.get("code")), root.get("description", "")
    raise service_failure("The indexer", _reason(code, description))


def _reason(code: int | None, description: str) -> str:
    """In our own words, since an indexer's may quote the key."""
    if code in (100, 101, 102):
        return "refused the key in TORZNAB_URLS"
    return "reached its request limit" if "limit" in description.lower() else f"gave error {code}"


def _torrent(entry: FeedEntry) -> Torrent:
    item = entry.element
    attributes = {
        each.get("name", "").lower(): each.get("value", "") for each in item.iter("{*}attr")
    }
    enclosure = item.find("enclosure")
    enclosed = {} if enclosure is None else dict(enclosure.attrib)
    link, guid, comments = (item.findtext(tag, "").strip() for tag in ("link", "guid", "comments"))
    links = (attributes.get("magneturl", ""), link, enclosed.get("url", ""), guid)
    magnet = next(filter(None, map(parse_magnet, links)), None)
    if info_hash := v1_hash(attributes.get("infohash") or item.findtext("infohash", "").strip()):
        magnet = magnet or Magnet(info_hash)
    sizes = (attributes.get("size"), item.findtext("size"), enclosed.get("length"))
    seeders, leechers, peers = (
        whole_number(attributes.get(name)) for name in ("seeders", "leechers", "peers")
    )
    if leechers is None and seeders is not None and peers is not None and peers >= seeders:
        leechers = peers - seeders
    downloads = [url for url in (enclosed.get("url", ""), link) if url.startswith("http")]
    return Torrent(
        entry.title,
        magnet=magnet,
        file_url=downloads[0] if downloads else "",
        page_url=comments if comments.startswith("http") and comments not in downloads[:1] else "",
        size=next(filter(None, map(whole_number, sizes)), None),
        seeders=seeders,
        leechers=leechers,
    )
