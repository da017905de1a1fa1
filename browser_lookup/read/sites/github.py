"""GitHub through its API: a repository and its README, releases, issues and their comments."""

import re
from datetime import datetime
from typing import TypeVar

import anyio
from pydantic import AliasPath, BaseModel, ConfigDict, Field, RootModel

from browser_lookup.document.blocks import Blocks, Comment, Item, ItemList, paragraph
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.errors import ServiceError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.services import checked, parsed
from browser_lookup.read.document import Document
from browser_lookup.read.formats.markdown import markdown_blocks
from browser_lookup.read.freshness import UNSTATED_SECONDS
from browser_lookup.read.sites.sections import section

_NOT_OWNERS = (
    "about|apps|collections|customer-stories|enterprise|features|login|marketplace|orgs|resources"
    "|security|settings|solutions|sponsors|topics|trending|users|advisories"
)
_RELEASES, _ISSUES, _COMMENTS = 10, 30, 100


class _Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


_Reply = TypeVar("_Reply", bound=BaseModel)


class _Repository(_Shape):
    full_name: str
    description: str | None = None
    stargazers_count: int | None = None
    forks_count: int | None = None
    open_issues_count: int | None = None
    language: str | None = None
    licence: str | None = Field(None, validation_alias=AliasPath("license", "spdx_id"))
    homepage: str | None = None
    archived: bool = False
    pushed_at: datetime | None = None


class _Release(_Shape):
    tag_name: str
    name: str | None = None
    body: str | None = None
    prerelease: bool = False
    published_at: datetime | None = None


class _Comment(_Shape):
    id: int = 0
    author: str = Field("ghost", validation_alias=AliasPath("user", "login"))
    body: str | None = None
    created_at: datetime | None = None


class _Label(_Shape):
    name: str


class _Issue(_Comment):
    number: int
    title: str
    state: str = ""
    labels: list[_Label] = []
    comments: int | None = None
    pull_request: dict[str, object] | None = None


class GitHubRule:
    subject = "GitHub's API"
    pattern = re.compile(
        rf"https?://(?:www\.)?github\.com/(?!(?:{_NOT_OWNERS})/)"
        r"(?P<repository>[\w-]+/[\w.-]+?)(?:\.git)?"
        r"(?:/(?P<releases>releases(?:/latest|/tag/[^?]+?)?)|/(?P<issues>issues)"
        r"|/(?:issues|pull)/(?P<number>\d+))?/?"
        # A search or a later page of a list is left to the site.
        r"(?:\?(?!(?:.*&)?(?:q|page)=).*)?"
    )

    def __init__(self, http: HttpClient) -> None:
        self._http = http

    async def read(self, match: re.Match[str]) -> Document:
        name, url = match["repository"], match.string
        notes: list[str] = []
        if match["number"]:
            content = await self._issue(name, match["number"], url, notes)
        elif match["releases"]:
            content = await self._releases(name, match["releases"], url)
        else:
            content = await (self._issues if match["issues"] else self._repository)(name)
        return Document(url, content, notes=tuple(notes), fresh_seconds=UNSTATED_SECONDS)

    async def _get(self, path: str, shape: type[_Reply]) -> _Reply:
        headers = {"Accept": "application/vnd.github+json"}
        response = await self._http.get(f"https://api.github.com/repos/{path}", headers=headers)
        return parsed(response, shape.model_validate)

    async def _repository(self, name: str) -> Content:
        repository = await self._get(name, _Repository)
        response = await self._http.get(
            f"https://api.github.com/repos/{name}/readme",
            headers={"Accept": "application/vnd.github.raw+json"},
        )
        readme = "(No README.)" if response.status == 404 else checked(response).text
        facts = {
            "Status": "archived" if repository.archived else None,
            "Stars": repository.stargazers_count,
            "Forks": repository.forks_count,
            "Open issues and pull requests": repository.open_issues_count,
            "Language": repository.language,
            "Licence": None if repository.licence == "NOASSERTION" else repository.licence,
            "Last push": repository.pushed_at and repository.pushed_at.date(),
            "Website": repository.homepage or None,
        }
        stated = tuple((label, str(value)) for label, value in facts.items() if value is not None)
        blocks = await _blocks(readme, f"https://github.com/{name}/blob/HEAD/")
        about = (paragraph(repository.description),) if repository.description else ()
        return Content((*about, *blocks), Metadata(repository.full_name, facts=stated))

    async def _releases(self, name: str, path: str, url: str) -> Content:
        if path == "releases":
            listed = RootModel[list[_Release]]
            releases = (await self._get(f"{name}/releases?per_page={_RELEASES}", listed)).root
            title = f"Latest releases of {name}"
        else:
            releases = [await self._get(f"{name}/{path.replace('/tag/', '/tags/', 1)}", _Release)]
            title = f"Release {releases[0].tag_name} of {name}"
        if not releases:  # the page then lists the tags
            raise ServiceError("The repository has no releases.", "it lists no releases")
        sections = [section(_heading(one), 1, await _blocks(one.body, url)) for one in releases]
        return Content(tuple(sections), Metadata(title))

    async def _issues(self, name: str) -> Content:
        listed = (await self._get(f"{name}/issues?per_page=100", RootModel[list[_Issue]])).root
        issues = [issue for issue in listed if issue.pull_request is None][:_ISSUES]
        lines = [f"#{issue.number} {issue.title} ({_byline(issue)})" for issue in issues]
        if not lines:
            raise ServiceError("No open issue was listed.", "it lists no open issues")
        items = ItemList(tuple(Item((paragraph(line),)) for line in lines))
        return Content((items,), Metadata(f"Newest open issues of {name}"))

    async def _issue(self, name: str, number: str, url: str, notes: list[str]) -> Content:
        issue = await self._get(f"{name}/issues/{number}", _Issue)
        comments = []
        if issue.comments != 0:
            path = f"{name}/issues/{number}/comments?per_page={_COMMENTS}"
            comments = (await self._get(path, RootModel[list[_Comment]])).root
        if (issue.comments or 0) > len(comments):
            notes.append(f"Only the first {len(comments)} of {issue.comments} comments are here.")
        blocks = list(await _blocks(issue.body or "(No description.)", url))
        for post in comments:
            body, anchor = await _blocks(post.body, url), f"issuecomment-{post.id}"
            blocks.append(Comment(Text(_byline(post)), body, anchors=(anchor,)))
        facts = {
            "State": "merged" if (issue.pull_request or {}).get("merged_at") else issue.state,
            "Labels": ", ".join(label.name for label in issue.labels),
        }
        metadata = Metadata(
            f"{issue.title} (#{number} in {name})",
            issue.author,
            issue.created_at.date() if issue.created_at else None,
            facts=tuple((label, value) for label, value in facts.items() if value),
        )
        return Content(tuple(blocks), metadata)


async def _blocks(markdown: str | None, url: str) -> Blocks:
    return await anyio.to_thread.run_sync(markdown_blocks, markdown or "", url)


def _heading(release: _Release) -> str:
    about = [release.name if release.name != release.tag_name else None]
    about.append("pre-release" if release.prerelease else None)
    about.append(f"published {release.published_at.date()}" if release.published_at else None)
    return ", ".join(filter(None, [release.tag_name, *about]))


def _byline(post: _Comment) -> str:
    return f"{post.author}, {post.created_at.date()}" if post.created_at else post.author
