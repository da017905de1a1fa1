"""YouTube's result page, which knows channel, length and views."""

import json
import re
from typing import Any
from urllib.parse import quote

from browser_lookup.net.client import Response
from browser_lookup.net.services import unknown_reply
from browser_lookup.search.providers.base import Provider, Request
from browser_lookup.search.providers.parsing import one_spaced, rows_at, value_at
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult

_DATA = re.compile(r"""ytInitialData(?:["']\])? ?= ?(?=\{)""")
_SECTIONS = (
    "contents",
    "twoColumnSearchResultsRenderer",
    "primaryContents",
    "sectionListRenderer",
    "contents",
)
_UPLOADED_WITHIN = (("day", "Ag"), ("week", "Aw"), ("month", "BA"), ("year", "BQ"))


class YouTubeSearch(Provider):
    name = "youtube"
    home = "youtube.com"

    def request(self, query: SearchQuery) -> Request:
        params = {"search_query": query.text[:400]}
        if query.recency:
            # The site's own links encode this value twice.
            params["sp"] = f"EgII{dict(_UPLOADED_WITHIN)[query.recency.value]}%3D%3D"
        # The answer "Reject all" to the consent page, where visitors from the EU are else sent.
        return Request("https://www.youtube.com/results", params, headers={"Cookie": "SOCS=CAE="})

    def parse(self, response: Response) -> list[SearchResult]:
        sections = rows_at(_initial_data(response.text), *_SECTIONS)
        if sections is None:
            raise unknown_reply(self.label)
        videos = [
            row["videoRenderer"]
            for section in sections
            for row in rows_at(section, "itemSectionRenderer", "contents") or ()
            if one_spaced(value_at(row, "videoRenderer", "videoId"))
        ]
        return [_result(video) for video in videos]


def _initial_data(page: str) -> Any:
    start = _DATA.search(page)
    try:
        return json.JSONDecoder().raw_decode(page, start.end())[0] if start else None
    except (ValueError, RecursionError):
        return None


def _result(video: dict[str, Any]) -> SearchResult:
    channel, length = _text(video.get("ownerText")), _text(video.get("lengthText"))
    facts = (
        channel and f"Channel {channel}",
        length and f"length {length}",
        _text(video.get("viewCountText")),
        _text(video.get("publishedTimeText")),
    )
    details = rows_at(video, "detailedMetadataSnippets") or [{}]
    about = _text(details[0].get("snippetText")) or _text(video.get("descriptionSnippet"))
    return SearchResult(
        url=f"https://www.youtube.com/watch?v={quote(one_spaced(video['videoId']), safe='')}",
        title=_text(video.get("title")),
        snippet=". ".join(filter(None, (", ".join(filter(None, facts)), about))),
    )


def _text(field: object) -> str:
    runs = "".join(str(run.get("text", "")) for run in rows_at(field, "runs") or ())
    return one_spaced(runs or value_at(field, "simpleText"))
