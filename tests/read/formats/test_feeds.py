from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.document.writer import write
from browser_lookup.read.formats.feeds import feed_content, parse_feed

ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/news/"><entry>{}</entry></feed>'


def rss(items):
    return f"<rss><channel>{items}</channel></rss>"


def written(feed):
    return write(feed_content(feed.encode(), "", "https://example.org/").blocks)


def test_a_feed_is_bounded_in_entries_however_their_tags_are_written():
    feed = feed_content(rss("<ITEM><title>News</title></ITEM ><item/>" * 300).encode(), "", "")
    assert len(feed.blocks) == 500
    assert feed.metadata.facts == (("Entries", "only the first 500 of 600"),)


def test_entities_are_not_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("treasure")
    entities = f'<!DOCTYPE rss [<!ENTITY a "sea"><!ENTITY b SYSTEM "{secret.as_uri()}">]>'
    assert written(entities + rss("<item><title>&a;&b;</title></item>")) == "## &a;&b;"


@pytest.mark.parametrize("reference", ["&#55357;", "&#x110000;", f"&#{'9' * 5000};"], ids=len)
def test_a_reference_to_no_character_costs_only_that_character(reference):
    for form in (reference, reference.replace("&", "&amp;")):
        assert written(rss(f"<item><title>Tides {form}</title></item>")) == "## Tides \ufffd"


def test_ampersands_as_people_write_them_lose_nothing():
    item = "<title>AT&T caf&eacute; &amp; bar</title><link>/?a=1&b=2</link>"
    item += "<description><![CDATA[R&amp;D <p>Soon]]></description>"
    expected = "## AT&T café & bar\n\nhttps://example.org/?a=1&b=2\n\nR&D\n\nSoon"
    assert written(rss(f"<item>{item}</item>")) == expected


def test_atom_gives_its_page_its_authors_and_its_xhtml():
    entry = """<title>Tides</title><link rel="self" href="s"/><link href="tides"/>
    <author><name>Anna</name><email>a@example.org</email></author><content type="xhtml">
    <div xmlns="http://www.w3.org/1999/xhtml"><p>High</p>Low</div></content>"""
    expected = "## Tides\n\nhttps://example.org/news/tides (Anna)\n\nHigh\n\nLow"
    assert written(ATOM.format(entry)) == expected


def test_rss_1_and_extensions():
    feed = parse_feed(
        b"""<rdf:RDF xmlns:rdf="r" xmlns:dc="d" xmlns:m="m"><channel><title>Port</title></channel>
        <item><m:title>Photo</m:title><title>Pier</title><guid>https://example.org/p</guid>
        <dc:date>2026-03-01T10:00:00Z</dc:date><dc:creator>Tom</dc:creator></item></rdf:RDF>"""
    )
    (entry,) = feed.entries
    assert (feed.title, entry.title, entry.link) == ("Port", "Pier", "https://example.org/p")
    assert (entry.published, entry.authors) == (datetime(2026, 3, 1, 10, tzinfo=UTC), ("Tom",))


PIECES = ["<item>", "</item>", "<title>", "<link href='", "&", "<![CDATA[", "]]>", "<a:b>", "é"]


@given(st.lists(st.sampled_from(PIECES)))
def test_any_tangle_after_an_entry_leaves_that_entry(pieces):
    feed = "<rss><channel><item><title>First</title></item>" + "".join(pieces)
    assert written(feed).startswith("## First")
