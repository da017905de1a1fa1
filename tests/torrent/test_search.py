"""Every reply here is synthetic."""

from base64 import b32encode

import pytest

from tests.harness.web import Page, article, as_json
from tests.torrent.files import hash_of, info_of, torrent_file

NOTES = info_of("Field Notes.epub")
A, B = "a" * 40, "b" * 40
KEY = "k3y-0f/the+indexer"


def magnet(info_hash, name):
    return f'<a href="magnet:?xt=urn:btih:{info_hash}&amp;dn={name}">Magnet</a>'


def feed(*items):
    namespace = 'xmlns:torznab="http://torznab.com/schemas/2015/feed"'
    body = "".join(f"<item>{item}</item>" for item in items)
    return Page(
        f'<?xml version="1.0"?><rss {namespace}><channel>{body}</channel></rss>', "text/xml"
    )


def attributes(**values):
    return "".join(f'<torznab:attr name="{name}" value="{v}"/>' for name, v in values.items())


@pytest.fixture
def search(web, start):
    """Searches with the given pages as the web's results."""

    def search(query, *urls, tool="torrent_search", **environment):
        results = [{"url": url, "title": query, "content": query} for url in urls]
        web.routes["searx.example.org"] = as_json({"results": results, "unresponsive_engines": []})
        host = start(
            LOOKUP_TOOLS="default,torrent_search",
            LOOKUP_PROVIDERS="searxng",
            SEARXNG_URL="http://searx.example.org",
            **environment,
        )
        return host.text(tool, query=query)

    # Plain refusals cost the tests no certificates.
    for name in ("archive.org", "fosstorrents.com", "academictorrents.com", "linuxtracker.org"):
        web.dns[name] = []
    return search


def test_the_tool_is_listed_only_on_request(start):
    assert "torrent_search" not in start().tools


def test_links_on_a_page_are_checked_and_merged(web, search):
    base32 = b32encode(bytes.fromhex(hash_of(NOTES))).decode()
    files = ("field-notes", "field-notes-gone", "field-notes-fake")
    links = "".join(f'<a href="/{name}.torrent">Download</a>' for name in files)
    links += magnet(base32, "Field+Notes") + magnet("bad", "Field+Notes") + magnet(A, "Other+Book")
    links += f'<a href="{web.canary.url}field-notes.torrent">Field Notes</a>'
    web.routes["books.example.org/"] = article("Library", links)
    web.routes["books.example.org/field-notes.torrent"] = Page(torrent_file(NOTES))
    web.routes["books.example.org/field-notes-fake.torrent"] = Page("<h1>Win a prize</h1>")
    _, entry, _ = search("field notes", "http://books.example.org/").split("\n\n")
    assert entry.split("\n") == [
        "[1] Field Notes.epub (30.0 kB)",
        "From books.example.org, an unknown web page",
        f"magnet:?xt=urn:btih:{hash_of(NOTES)}&dn=Field+Notes.epub"
        "&tr=udp://tracker.example.org:6969",
        "http://books.example.org/field-notes.torrent",
    ]
    assert not web.canary.hits
    assert "tracker.example.org" not in web.lookups


def test_the_publisher_comes_first_and_a_lookalike_is_not_called_one(web, search):
    hosts = ("mirror.example.org", "debian.net.example.org", "debian.io", "forums.debian.org")
    for digit, host in enumerate((*hosts, "cdimage.debian.org")):
        links = magnet(str(digit) * 40, "debian-12.5.0-amd64.iso") + magnet(A, "debian-11.9.iso")
        web.routes[host] = article("Images", links)
    text = search("Debian 12", *(f"http://{host}/" for host in (*hosts, "cdimage.debian.org")))
    sources = [line for line in text.split("\n") if line.startswith("From")]
    assert sources[0] == "From cdimage.debian.org, the publisher's own site"
    assert sources[1].startswith("From debian.io, a site named like the title, not confirmed")
    assert all(source.endswith("an unknown web page") for source in sources[2:])
    assert A not in text


def test_a_link_without_a_name_takes_the_title_of_its_page(web, search):
    web.routes["a.example.org"] = article("Field Notes", f"<code>magnet:?xt=urn:btih:{A}</code>")
    assert "[1] Field Notes\n" in search("field notes torrent", "http://a.example.org/")


def test_a_row_with_a_huge_cell_is_read_once(web, search):
    links = "".join(magnet(f"{number:040}", "Field+Notes") for number in range(1, 2_000))
    web.routes["a.example.org"] = Page(f"<table><tr><td>{'<b></b>' * 100_000}{links}")
    assert "[5] Field Notes\n" in search("field notes", "http://a.example.org/")


def test_torznab_results_never_show_a_key(web, search):
    encoded = "k3y-0f%2Fthe%2Bindexer"
    web.routes["indexer.example.org/feed/api"] = feed(
        f"<title>Field Notes {KEY}</title><link>http://indexer.example.org/dl/s3cret</link>"
        f"<comments>http://site.example.org/?r={encoded}</comments>"
        '<enclosure url="http://indexer.example.org/dl/s3cret" length="0"/><size>2500000</size>'
        + attributes(infohash=A.upper(), seeders=7, peers=10),
        "<title>Field Notes, signed</title><comments>http://site.example.org/2</comments>"
        f"<link>magnet:?xt=urn:btih:{B}&amp;tr=http://t.example.org/s3cret/announce</link>"
        + attributes(seeders=90, leechers=1),
        "<title>Field Notes, private</title><link>http://indexer.example.org/dl/s3cret</link>",
    )
    text = search(
        "Field Notes torrent",
        tool="search_and_fetch",
        TORZNAB_URLS=f"http://indexer.example.org/feed/?apikey={encoded}",
    )
    [request] = web.seen("indexer.example.org")
    assert request.params == {"apikey": KEY, "t": "search", "q": "Field Notes"}
    assert "[1] Field Notes, signed (90 seeders, 1 leechers)" in text
    assert "[2] Field Notes (2.5 MB, 7 seeders, 3 leechers)" in text
    assert f"btih:{A}" in text
    assert "http://site.example.org/2" in text
    assert "get it from the indexer itself" in text
    assert "k3y" not in text
    assert "s3cret" not in text


def test_a_refused_key_is_not_taken_for_no_results(web, search):
    error = '\ufeff<?xml version="1.0"?> <error code="100" description="Wrong key abc"/>'
    web.routes["indexer.example.org"] = Page(error, "text/xml")
    text = search("Field Notes", TORZNAB_URLS="http://indexer.example.org/api?apikey=abc")
    assert "indexer.example.org (refused the key in TORZNAB_URLS)" in text


def test_a_configured_site_is_read_by_its_table(web, search):
    key = "0123456789abcdefKEY"
    web.routes["site.example.org"] = Page(
        "<table><tr><th>Name</th><th></th><th>Size</th><th>Seeders</th><th>Leechers</th></tr>"
        f'<tr><td>Field Notes, 2nd edition</td><td><a href="magnet:?xt=urn:btih:{A}">get</a></td>'
        "<td>1.5 GiB</td><td>1,204</td><td>0</td></tr>"
        '<tr><td><a href="field-notes.torrent">Field Notes</a></td></tr></table>'
    )
    text = search("field notes", TORRENT_SITE_URLS=f"http://site.example.org/{key}/{{query}}")
    assert [request.path for request in web.seen("site.example.org")] == [f"/{key}/field%20notes"]
    assert "[1] Field Notes, 2nd edition (1.6 GB, 1204 seeders, 0 leechers)" in text
    assert key not in text


def test_the_archive_and_the_open_indexes(web, search):
    web.dns.clear()
    items = [{"identifier": "notes1", "title": ["Field Notes"], "btih": A, "item_size": "2000"}, {}]
    web.routes["archive.org"] = as_json({"response": {"docs": items}})
    web.routes["academictorrents.com"] = Page(f'<a href="/details/{B}">Field notes corpus</a>')
    web.routes["fosstorrents.com/feed/torrents.xml"] = feed(
        "<title>Field Notes 2</title><link>https://fosstorrents.com/n.torrent</link>",
        "<title>Unrelated</title><link>https://fosstorrents.com/u.torrent</link>",
    )
    web.routes["fosstorrents.com/n.torrent"] = Page(torrent_file(NOTES))
    text = search('field: "notes")')
    assert web.seen("archive.org")[0].params["q"] == (
        'title:("field" AND "notes") AND format:"Archive BitTorrent"'
    )
    assert all(f"btih:{info_hash}" in text for info_hash in (A, B, hash_of(NOTES)))
    assert "https://archive.org/download/notes1/notes1_archive.torrent" in text
    assert "Unrelated" not in text
    assert "linuxtracker.org (HTTP 404)" in text


def test_a_small_budget_never_cuts_a_link(web, search):
    links = "".join(magnet(f"{digit}" * 40, f"Field+Notes+{digit}") for digit in range(5))
    web.routes["a.example.org"] = article("Library", links)
    text = search("field notes", "http://a.example.org/", LOOKUP_MAX_CHARS="2100")
    assert "…" not in text
    assert "more did not fit" in text
    assert len(text) <= 700


@pytest.mark.usefixtures("search")
def test_it_is_an_error_when_no_source_answers(start):
    host = start(LOOKUP_TOOLS="torrent_search", LOOKUP_PROVIDERS="wikipedia")
    assert "No source answered" in host.error("torrent_search", query="field notes")
