"""What a page states about itself, in its head, JSON-LD and microdata. Nothing is guessed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from browser_lookup.document.content import Metadata
from browser_lookup.extract.header import header_facts
from browser_lookup.extract.stated import Stated, stated_by
from browser_lookup.extract.structured import Entity, listed, subjects_of, value_of
from browser_lookup.extract.tree import Element, classes_of, squeeze, text_of
from browser_lookup.extract.visible import Visible
from browser_lookup.text.dates import parse_day

_PUBLISHED_TAGS = [
    "article:published_time",
    "og:article:published_time",
    "og:published_time",
    "citation_publication_date",
    "citation_date",
    "dc.date.issued",
    "dcterms.issued",
    "parsely-pub-date",
    "datepublished",
    "pubdate",
    "publishdate",
    "publish-date",
    "publish_date",
]
_UPDATED_TAGS = [
    "article:modified_time",
    "og:article:modified_time",
    "og:updated_time",
    "dcterms.modified",
    "dc.date.modified",
    "datemodified",
]
_AUTHOR_TAGS = ("citation_author", "author", "article:author", "dc.creator", "parsely-author")
_MAX_AUTHORS = 3
_MAX_CHARS = 300


@dataclass(frozen=True, slots=True)
class Hints:
    """What the head says that helps to find the content."""

    title: str
    kind: str
    """The og:type, such as "article", in lower case."""
    description: str
    stated: Stated


def read_metadata(root: Element) -> tuple[Metadata, Hints]:
    tags = _meta_tags(root)
    subjects = subjects_of(root)

    def named(names: Iterable[str], *keys: str) -> Iterator[str]:
        yield from (tags[name][0] for name in names if name in tags)
        yield from (value_of(subject, key) for key in keys for subject in subjects)

    published = _first_date(named(_PUBLISHED_TAGS, "datePublished", "dateCreated"))
    updated = _first_date(named(_UPDATED_TAGS, "dateModified"))
    metadata = Metadata(
        title=_title(root, tags),
        author=_author(tags, subjects),
        published=published or _marked_date(root),
        updated=updated,
        facts=header_facts(tags, subjects),
    )
    kind = tags.get("og:type", [""])[0]
    description = (tags.get("og:description") or tags.get("description") or [""])[0]
    return metadata, Hints(metadata.title, kind.lower(), description, stated_by(subjects))


def first_heading(tree: Visible) -> str:
    return next(map(Visible.text, tree.find("h1")), "")[:_MAX_CHARS]


def _meta_tags(root: Element) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for value in (tag.attributes.get for tag in root.css("meta")):
        name = value("property") or value("name")
        if name and (content := squeeze((value("content") or "")[:_MAX_CHARS])):
            tags.setdefault(name.strip().lower(), []).append(content)
    return tags


def title_of(root: Element) -> str:
    element = root.css_first("title:not(svg *)")
    return text_of(element)[:_MAX_CHARS] if element else ""


def _title(root: Element, tags: dict[str, list[str]]) -> str:
    title = title_of(root)
    shared = tags.get("og:title", [""])[0]
    site = tags.get("og:site_name", [""])[0]
    # og:title is often the title without the site's name, but at times one title for every page.
    if shared and shared != site and (title in ("", site) or title.startswith(shared)):
        return shared if title in ("", site) or 2 * len(shared) > len(title) else title
    return title or shared


def _author(tags: dict[str, list[str]], subjects: list[Entity]) -> str:
    sources = [[value_of(author) for author in listed(item.get("author"))] for item in subjects]
    for source in (*sources, *(tags.get(name, []) for name in _AUTHOR_TAGS)):
        names = [name for name in dict.fromkeys(source) if name and "://" not in name]
        if names:
            more = " and others" if len(names) > _MAX_AUTHORS else ""
            separator = "; " if any("," in name for name in names) else ", "
            return separator.join(names[:_MAX_AUTHORS]) + more
    return ""


def _marked_date(root: Element) -> date | None:
    """A <time> marked as the time of publication. Several dates mean a list of other pages."""
    dates = {
        parse_day(tag.attrs.sget("datetime"))
        for tag in root.css("time")
        if "pubdate" in tag.attrs or not {"published", "dt-published"}.isdisjoint(classes_of(tag))
    }
    return dates.pop() if len(dates) == 1 else None


def _first_date(texts: Iterable[str]) -> date | None:
    return next(filter(None, map(parse_day, texts)), None)
