"""A Stack Exchange question with its answers, through the API."""

import re
import time
from datetime import datetime

import anyio
from pydantic import AliasPath, BaseModel, ConfigDict, Field

from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import ServiceError
from browser_lookup.extract import to_blocks
from browser_lookup.net.client import HttpClient
from browser_lookup.net.services import parsed, service_refusal
from browser_lookup.read.document import Document
from browser_lookup.read.sites.sections import section
from browser_lookup.text.entities import unescape

_SECONDS_LEFT = re.compile(rb"available in (\d{1,6}) seconds")
_QUOTA_REST_SECONDS = 3600
_SPENT = "its quota for this address is spent"


class _Post(BaseModel):
    model_config = ConfigDict(defer_build=True)

    body: str
    author: str = Field("", validation_alias=AliasPath("owner", "display_name"))
    score: int = 0
    creation_date: datetime | None = None
    is_accepted: bool = False
    question_id: int | None = None
    answer_id: int | None = None
    title: str = ""
    tags: list[str] = []
    answer_count: int | None = None


class _Posts(BaseModel):
    model_config = ConfigDict(defer_build=True)

    items: list[_Post]
    backoff: float = 0
    quota_remaining: int | None = None


class StackExchangeRule:
    subject = "Stack Exchange's API"
    pattern = re.compile(
        r"https?://(?:www\.)?(?P<host>(?:[\w-]+\.){0,2}"
        r"(?:(?:stackoverflow|stackexchange|superuser|serverfault|askubuntu|stackapps)\.com"
        r"|mathoverflow\.net))/(?P<kind>questions|q|a)/(?P<id>\d+)(?:[/?].*)?"
    )

    def __init__(self, http: HttpClient) -> None:
        self._http = http
        self._rest = (0.0, "")
        """Until when, and why."""

    async def read(self, match: re.Match[str]) -> Document:
        if time.monotonic() < self._rest[0]:  # not pausing gets the address banned
            raise service_refusal(self.subject, self._rest[1])
        site, number = match["host"], match["id"]  # the API takes a domain for a site's name
        if match["kind"] == "a":
            number = str((await self._one(site, f"answers/{number}")).question_id)
        question = await self._one(site, f"questions/{number}")
        answers = []
        if question.answer_count != 0:
            answers = await self._posts(site, f"questions/{number}/answers", sort="votes")
        content = await anyio.to_thread.run_sync(_thread, question, answers, match.string)
        return Document(match.string, content)

    async def _one(self, site: str, path: str) -> _Post:
        if posts := await self._posts(site, path):
            return posts[0]
        raise ServiceError("Stack Exchange has no such post.", "it has no such post")

    async def _posts(self, site: str, path: str, **params: str) -> list[_Post]:
        response = await self._http.get(
            f"https://api.stackexchange.com/2.3/{path}",
            params={"site": site, "filter": "withbody", "pagesize": "100", **params},
        )
        if response.status != 200 and b"throttle_violation" in response.body:
            stated = _SECONDS_LEFT.search(response.body)
            self._pause(int(stated[1]) if stated else _QUOTA_REST_SECONDS, _SPENT)
            raise service_refusal(self.subject, _SPENT)
        posts = parsed(response, _Posts.model_validate)
        self._pause(posts.backoff, "it asked for a pause")
        if posts.quota_remaining == 0:
            self._pause(_QUOTA_REST_SECONDS, _SPENT)
        return posts.items

    def _pause(self, seconds: float, cause: str) -> None:
        self._rest = max(self._rest, (time.monotonic() + min(seconds, 86_400), cause))


def _thread(question: _Post, answers: list[_Post], url: str) -> Content:
    sections = [section("Question", 2, to_blocks(question.body, url))]
    for answer in sorted(answers, key=lambda post: (not post.is_accepted, -post.score)):
        kind = "Accepted answer" if answer.is_accepted else "Answer"
        author = f" by {unescape(answer.author)}" if answer.author else ""
        day = f", {answer.creation_date.date()}" if answer.creation_date else ""
        heading = f"{kind}{author} (score {answer.score}{day})"
        sections.append(section(heading, 2, to_blocks(answer.body, url), str(answer.answer_id)))
    facts = [
        ("Score", str(question.score)),
        ("Answers", str(question.answer_count or len(answers))),
    ]
    if question.tags:
        facts.append(("Tags", ", ".join(question.tags)))
    metadata = Metadata(
        unescape(question.title),
        unescape(question.author),
        question.creation_date.date() if question.creation_date else None,
        facts=tuple(facts),
    )
    return Content(tuple(sections), metadata)
