import hashlib
from base64 import b32encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.torrent.magnets import Magnet, parse_magnet
from browser_lookup.torrent.metainfo import parse_metainfo
from tests.torrent.files import bencode, hash_of, info_of, torrent_file

V1, V2 = "ab" * 20, "cd" * 32


@given(st.binary(min_size=20, max_size=20), st.sampled_from([str.upper, str.lower]))
def test_every_spelling_of_a_hash_is_the_same(digest, case):
    for spelling in (digest.hex(), b32encode(digest).decode()):
        assert parse_magnet(case(f"magnet:?xt=urn:btih:{spelling}")) == Magnet(digest.hex())


@given(st.text(st.characters(codec="ascii"), max_size=80))
def test_a_name_stays_a_name(name):
    magnet = Magnet(V1, V2, name, ("udp://tracker.example.org:80/announce",))
    assert parse_magnet(magnet.uri()) == magnet
    assert len(magnet.uri().split()) == 1


@given(st.text(max_size=45))
def test_whatever_follows_a_hash_cannot_change_it(tail):
    magnet = parse_magnet(f"magnet:?xt=urn:btih:{V1}{tail}")
    assert magnet is None or magnet.v1 == V1


@pytest.mark.parametrize(
    "link",
    [
        "magnet:?xt=urn:btih:bad",
        f"magnet:?xt=urn:btih:{V1}0",
        f"magnet:?xt=urn:btih:{'1' * 32}",
        f"magnet:?xt=urn:btmh:1114{V2}",
        f"magnet:?xt=urn:btih:{V1}&xt=urn:btih:{'ef' * 20}",
        f"magnet:?xt=urn:sha1:{V1}",
        f"https://example.org/?xt=urn:btih:{V1}",
        "magnet:?dn=name",
    ],
)
def test_a_broken_magnet_is_refused(link):
    assert parse_magnet(link) is None


def test_trackers_that_may_hold_a_passkey_are_dropped():
    trackers = ("https://a.org/0f3c/announce", "https://a.org/announce?pk=1", "udp://b.org:80")
    link = f"magnet:?xt=urn%3Abtih%3A{V1}&xs=https://a.org/k&tr={'&tr='.join(trackers)}"
    assert parse_magnet(link).uri() == f"magnet:?xt=urn:btih:{V1}&tr=udp://b.org:80"


def test_the_hash_is_of_the_bytes_as_they_stand():
    info = info_of("Field notes.epub")
    assert list(info) != sorted(info)
    metainfo = parse_metainfo(torrent_file(info))
    assert metainfo.magnet.hashes == {hash_of(info)}
    assert (metainfo.magnet.name, metainfo.size) == ("Field notes.epub", 30_000)


def test_padding_files_do_not_count_as_size():
    info = info_of("Set") | {
        "files": [
            {"length": 10, "path": ["a"]},
            {"length": 16_374, "path": [".pad", "1"], "attr": "p"},
            {"length": 5, "path": ["b"]},
        ]
    }
    del info["length"]
    assert parse_metainfo(torrent_file(info)).size == 15


def test_version_2_and_hybrid_files():
    tree = {"meta version": 2, "file tree": {"folder": {"a": {"": {"length": 30_000}}}}}
    pure, hybrid = {"name": "A", "piece length": 16_384} | tree, info_of("A") | tree
    sha256 = [hashlib.sha256(bencode(info)).hexdigest() for info in (pure, hybrid)]
    assert parse_metainfo(torrent_file(pure)).magnet.hashes == {sha256[0]}
    assert parse_metainfo(torrent_file(hybrid)).magnet.hashes == {sha256[1], hash_of(hybrid)}
    assert parse_metainfo(torrent_file(pure)).size == 30_000


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<html>Not found</html>",
        b"d4:info" + b"l" * 5_000,
        torrent_file(info_of("A"))[:-5],
        torrent_file(info_of("")),
        torrent_file(info_of("A", length=-1)),
        torrent_file(info_of("A") | {"pieces": b"p" * 39}),
        torrent_file(info_of("A") | {"piece length": 0}),
        torrent_file(info_of("A") | {"files": []}),
    ],
    ids=range(9),
)
def test_a_broken_file_is_refused(data):
    assert parse_metainfo(data) is None


@given(st.integers(0, 150), st.binary(max_size=3))
def test_a_damaged_file_is_refused_or_read(at, damage):
    whole = torrent_file(info_of("Field notes"))
    metainfo = parse_metainfo(whole[:at] + damage + whole[at + 1 :])
    assert metainfo is None or len(metainfo.magnet.v1) == 40
