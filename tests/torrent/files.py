"""Small .torrent files, made here."""

import hashlib


def bencode(value):
    """Keys stay in the order given, as they do in some real files."""
    if isinstance(value, int):
        return b"i%de" % value
    if isinstance(value, list):
        return b"l%be" % b"".join(map(bencode, value))
    if isinstance(value, dict):
        return b"d%be" % b"".join(bencode(key) + bencode(item) for key, item in value.items())
    data = value.encode() if isinstance(value, str) else value
    return b"%d:%b" % (len(data), data)


def info_of(name, length=30_000):
    return {"name": name, "piece length": 16_384, "pieces": b"p" * 40, "length": length}


def torrent_file(info, announce="udp://tracker.example.org:6969"):
    return bencode({"announce": announce, "info": info})


def hash_of(info):
    return hashlib.sha1(bencode(info)).hexdigest()
