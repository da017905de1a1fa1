"""Read the schema.org data that a page gives about its own subject."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from browser_lookup.extract.tree import Element, ancestors, opening_of
from browser_lookup.extract.visible import word_set
from browser_lookup.text.entities import unescape

Entity: TypeAlias = dict[str, Any]

_MAX_VALUE_CHARS = 200
_MAX_MICRODATA_PROPERTIES = 500
_MAX_SCOPE_DISTANCE = 100
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_PLACEHOLDER = re.compile(r"^(?:null|undefined|NaN|Array|\[object Object\]|\{\{.*\}\}|\$\{.*\})$")
_ABOUT_THE_SITE = word_set(
    """website organization newsmediaorganization corporation person breadcrumblist itemlist
    imageobject sitenavigationelement wpheader wpfooter wpsidebar comment answer listitem"""
)


def subjects_of(root: Element) -> list[Entity]:
    """What the page is about, most specific first. Items of a list of like things are left out."""
    subjects = []
    for entities in (_json_ld(root), _microdata(root)):
        by_kind: dict[str, list[Entity]] = {}
        for entity in entities:
            by_kind.setdefault(kind_of(entity), []).append(entity)
        for kind, alike in by_kind.items():
            names = {value_of(entity, "headline") or value_of(entity, "name") for entity in alike}
            if kind not in _ABOUT_THE_SITE and len(names - {""}) <= 1:
                subjects += alike
    return sorted(subjects, key=lambda entity: _rank(kind_of(entity)))


def _rank(kind: str) -> int:
    return 2 if kind == "videoobject" else kind.endswith("page")


def kind_of(entity: Entity) -> str:
    return value_of(entity, "@type").rpartition("/")[2].lower()


def value_of(entity: object, *path: str, chars: int = _MAX_VALUE_CHARS) -> str:
    """The text at a path, taking the first of any list on the way and the name of any thing."""
    value = _first(entity)
    for key in path:
        value = _first(value.get(key)) if isinstance(value, dict) else None
    if isinstance(value, dict):
        value = value.get("name") or value.get("@value")
    if not isinstance(value, str):
        return ""
    # JSON can spell half of a surrogate pair, which nothing could write as UTF-8.
    text = value[: 2 * chars].encode(errors="ignore").decode()
    text = " ".join(_TAG.sub(" ", unescape(text)).split())[:chars]
    return "" if _PLACEHOLDER.search(text) else text


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _first(value: object) -> object:
    return value[0] if isinstance(value, list) and value else value


def _json_ld(root: Element) -> list[Entity]:
    entities: list[Entity] = []
    for script in root.css("script[type*='ld+json' i]"):
        try:
            # Numbers stay as written, so that a price of 19.90 keeps its last digit.
            data = json.loads(script.text(), strict=False, parse_float=str, parse_int=str)
        except (ValueError, RecursionError):
            continue
        for top in _entities_in(data):
            for entity in _entities_in(top.get("@graph", top)):
                entities += [entity, *_entities_in(entity.get("mainEntity"))]
    by_id = {value_of(entity, "@id"): entity for entity in entities if "name" in entity}
    by_id.pop("", None)
    for entity in entities:
        if "author" in entity:
            authors = listed(entity["author"])
            entity["author"] = [by_id.get(value_of(author, "@id"), author) for author in authors]
    return entities


def _entities_in(value: object) -> Iterator[Entity]:
    return (item for item in listed(value) if isinstance(item, dict))


def _microdata(root: Element) -> list[Entity]:
    entities: dict[int, Entity] = {}
    nested: set[int] = set()

    def entity_of(scope: Element) -> Entity:
        return entities.setdefault(scope.mem_id, {"@type": scope.attrs.sget("itemtype")})

    for element in root.css("[itemprop]")[:_MAX_MICRODATA_PROPERTIES]:
        around = islice(ancestors(element), _MAX_SCOPE_DISTANCE)
        scope = next((box for box in around if "itemscope" in box.attrs), None)
        if scope is None:
            continue
        attribute = element.attrs.sget
        value: Entity | str
        if "itemscope" in element.attrs:
            value = entity_of(element)
            if "mainEntity" not in attribute("itemprop"):
                nested.add(element.mem_id)
        else:
            is_text = element.tag != "link" and not any(islice(element.iter(), 3, None))
            value = (attribute("content") or attribute("datetime")) or (
                opening_of(element, _MAX_VALUE_CHARS) if is_text else attribute("href")
            )
        for name in attribute("itemprop").split():
            entity_of(scope).setdefault(name, value)
    return [entity for scope, entity in entities.items() if scope not in nested]
