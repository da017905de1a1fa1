import gzip
import random
import zlib

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.errors import ConnectionBroke, LimitError
from browser_lookup.net.compression import decompress, zstd
from tests.harness.web import Page

SITE = "example.org"
TEXT = " ".join(map(str, random.Random(1).choices(range(9999), k=80_000))).encode()
CODINGS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("Deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=1)),
    ("zstd", zstd.compress),
    ("gzip, br", lambda data: brotli.compress(gzip.compress(data), quality=1)),
]


@pytest.mark.parametrize(("coding", "pack"), CODINGS, ids=[name for name, _ in CODINGS])
def test_each_coding_is_read_and_neither_half_of_it_nor_a_bomb_passes(web, start, coding, pack):
    host, packed = start(), pack(TEXT)

    def get(body, **options):
        web.routes[SITE] = Page(body, headers={"Content-Encoding": coding})
        return host.run(host.app.http.get, SITE, **options)

    assert (get(packed).body, get(packed).is_cut_off) == (TEXT, False)
    with pytest.raises(ConnectionBroke):
        get(packed[: len(packed) // 2])
    part = get(packed[: len(packed) * 3 // 4], keeps_part=True)
    assert part.is_cut_off
    assert TEXT.startswith(part.body)
    with pytest.raises(LimitError):
        get(pack(bytes(3 * 2**20)), max_bytes=2**20)


@given(st.sampled_from(CODINGS), st.binary(min_size=1), st.integers(1, 30))
def test_a_stream_is_whole_only_with_all_its_bytes(coding, data, missing):
    name, pack = coding
    packed = pack(data)
    assert decompress(packed, name, 2**20) == (data, True)
    assert not decompress(packed[: max(len(packed) - missing, 1)], name, 2**20)[1]
