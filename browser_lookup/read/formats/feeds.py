"""RSS and Atom: each entry with its date and link.

feedparser runs in a child process: it raises on some tangled markup, and takes quadratic time on
such things as a long author's name, in calls that would stall every thread.
"""

import json
import re
import subprocess
import sys
from typing import Any

from browser_lookup.document.content import Content, Metadata
from browser_lookup.extract import fragment_to_markdown
from browser_lookup.read.formats.references import mend_references, unescape
from browser_lookup.read.formats.text import plain_text
from browser_lookup.read.limits import MAX_FEED_ENTRIES, MAX_FEED_SECONDS

_WORKER = (sys.executable, "-P", "-m", "browser_lookup.read.formats.feed_worker")
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_ENTRY_END = re.compile(r"</(?:item|entry)\s*>|<(?:item|entry)\s*/>", re.IGNORECASE)


def read_feed(text: str, url: str, *, links: bool) -> Content:
    """A feed that cannot be parsed is given as it stands."""
    if "<!ENTITY" in text:  # feedparser would expand entities without limit
        return Content.of_markdown(plain_text(text))
    facts: tuple[tuple[str, str], ...] = ()
    ends = [match.end() for match in _ENTRY_END.finditer(text)]
    if len(ends) > MAX_FEED_ENTRIES:
        text = text[: ends[MAX_FEED_ENTRIES - 1]]  # feedparser takes an unfinished document
        facts = (("Entries", f"only the first {MAX_FEED_ENTRIES} of {len(ends)}"),)
    feed = _parsed(text, url)
    if not feed or not feed["entries"]:
        return Content.of_markdown(plain_text(text))
    entries = "\n\n".join(_entry(entry, url, links) for entry in feed["entries"])
    return Content.of_markdown(entries, Metadata(_title(feed), facts=facts))


def _parsed(text: str, url: str) -> Any:
    worker = subprocess.run(
        (*_WORKER, str(MAX_FEED_SECONDS)),
        input=f"{url}\n{mend_references(text)}".encode(),
        capture_output=True,
        check=False,
        creationflags=_NO_CONSOLE,
    )
    return None if worker.returncode else json.loads(worker.stdout)


def _entry(entry: Any, url: str, links: bool) -> str:
    title = _title(entry) or "Untitled"
    authors, summary = entry["authors"], entry["summary"]
    about = ", ".join(filter(None, (*authors[:3], authors[3:] and "and others", entry["dated"])))
    source = f"{entry['link']} ({about})" if about else entry["link"]
    if not entry["is_plain"]:
        summary = fragment_to_markdown(summary, url, links=links)
    return "\n\n".join(filter(None, (f"## {title}\n{source.strip()}".strip(), summary.strip())))


def _title(item: Any) -> str:
    return " ".join(unescape(item["title"]).split())
