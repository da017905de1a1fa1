"""A program of its own: a line with a URL, then its feed, on stdin; the entries as JSON on stdout.

Its argument is the seconds that it may take.
"""

import faulthandler
import io
import json
import sys
from typing import Any

import feedparser


def read(body: bytes, url: str) -> dict[str, Any]:
    # A stream, because feedparser takes a string for a URL or a file name to open.
    feed = feedparser.parse(
        io.BytesIO(body),
        response_headers={
            "content-type": "application/xml; charset=utf-8",
            "content-location": url,
        },
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    return {"title": feed.feed.get("title") or "", "entries": list(map(_entry, feed.entries))}


def _entry(entry: Any) -> dict[str, Any]:
    fields = dict(entry)  # feedparser's own mapping answers for a missing date with the other one
    dates = (
        "{} {:04}-{:02}-{:02}".format(kind, *moment[:3])
        for kind in ("published", "updated")
        if (moment := fields.get(f"{kind}_parsed"))
    )
    return {
        **{name: entry.get(name) or "" for name in ("title", "link", "summary")},
        "authors": [author["name"] for author in fields.get("authors", ()) if author.get("name")],
        "dated": next(dates, ""),
        "is_plain": entry.get("summary_detail", {}).get("type") == "text/plain",
    }


if __name__ == "__main__":
    faulthandler.dump_traceback_later(float(sys.argv[1]), exit=True)
    address, _, document = sys.stdin.buffer.read().partition(b"\n")
    sys.stdout.write(json.dumps(read(document, address.decode())))
