"""An OpenAPI or Swagger description, as one entry for each operation and each schema."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from browser_lookup.document.blocks import (
    Block,
    Blocks,
    Entry,
    Item,
    ItemList,
    Section,
    own_text,
    paragraph,
)
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.read.formats.markdown import markdown_blocks

_VERSION = re.compile(
    r"""(?:^|[{,]\s*)["']?(?:openapi|swagger)["']?\s*:\s*["']?[23]\.""", re.MULTILINE
)
_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_COMBINATIONS = {"allOf": " and ", "oneOf": " or ", "anyOf": " or "}
_FLAGS = ("nullable", "deprecated", "readOnly", "writeOnly")
_VALUES = (
    "format", "const", "enum", "default", "minimum", "maximum", "exclusiveMinimum",
    "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "example",
)  # fmt: skip
_DEEPEST_FIELD = 5
_DEEPEST_YAML = 100
_MOST_GROWTH = 10
"""References and YAML's aliases let a small file stand for an endless one."""


def read_openapi(text: str, url: str) -> Content | None:
    """None for any other text, and for a description that is too odd to rely on."""
    if not ("openapi" in text or "swagger" in text) or not _VERSION.search(text):
        return None
    try:
        spec = json.loads(text) if text.lstrip().startswith("{") else _load_yaml(text)
        is_description = "info" in spec and ("openapi" in spec or "swagger" in spec)
        return _Description(spec, url, len(text)).content() if is_description else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _load_yaml(text: str) -> Any:
    import yaml

    depth = 0
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):  # deep nesting would crash the loader
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST_YAML:
                raise ValueError("nested too deeply")
        # Every value stays as written: YAML 1.1 would make the country NO a boolean.
        return yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise ValueError("not YAML") from error


class _Description:
    def __init__(self, spec: dict[str, Any], url: str, size: int) -> None:
        self._spec, self._url = spec, url
        self._room = _MOST_GROWTH * size

    def content(self) -> Content | None:
        spec, info = self._spec, self._spec["info"]
        components = spec.get("components") or {}
        by_tag: defaultdict[str, list[Block]] = defaultdict(list)
        for tag in spec.get("tags") or ():
            by_tag[self._words(tag["name"])] += self._prose(tag.get("description"))
        for tag, entry in self._operations():
            by_tag[tag].append(entry)
        schemes = components.get("securitySchemes") or spec.get("securityDefinitions") or {}
        schemas = components.get("schemas") or spec.get("definitions") or {}
        by_tag["Authentication"] += [self._scheme(*pair) for pair in schemes.items()]
        by_tag["Schemas"] += [self._schema(*pair) for pair in schemas.items()]
        sections = [
            Section(Text(tag), 2, tuple(blocks)) for tag, blocks in by_tag.items() if blocks
        ]
        servers = [server["url"] for server in spec.get("servers") or ()]
        base = self._words(servers or f"{spec.get('host', '')}{spec.get('basePath', '')}")
        facts = {"Version": self._words(info.get("version")), "Base URL": base}
        stated = tuple((label, value) for label, value in facts.items() if value)
        blocks = (*self._prose(info.get("description")), *sections)
        return (
            Content(blocks, Metadata(self._words(info.get("title")), facts=stated))
            if sections
            else None
        )

    def _operations(self) -> Iterator[tuple[str, Entry]]:
        for group in ("paths", "webhooks"):
            for path, item in (self._spec.get(group) or {}).items():
                shared = {} if path.startswith("x-") else self._resolved(item)
                for method in filter(_METHODS.__contains__, shared):
                    operation = shared[method]
                    tag = self._words((operation.get("tags") or ["Operations"])[0])
                    kind = " (webhook)" * (group == "webhooks")
                    name = self._words(f"{method.upper()} {path}{kind}")
                    label = self._words(operation.get("operationId"))
                    anchors = (label, f"operation/{label}", f"tag/{tag}/operation/{label}")
                    blocks = self._operation(operation, shared.get("parameters") or [])
                    yield tag, Entry((Text(name),), blocks, anchors=anchors if label else ())

    def _operation(self, operation: dict[str, Any], shared: list[Any]) -> Blocks:
        listed = map(self._resolved, [*shared, *(operation.get("parameters") or ())])
        parameters = {(one.get("name") or one["$ref"], one.get("in")): one for one in listed}
        items = [self._part(name, one, one.get("in")) for (name, _), one in parameters.items()]
        if body := operation.get("requestBody"):
            items.append(self._part("Request body", self._resolved(body)))
        for status, response in (operation.get("responses") or {}).items():
            if not status.startswith("x-"):
                items.append(self._part(f"Response {status}", self._resolved(response)))
        security = operation.get("security", self._spec.get("security")) or ()
        needs = " or ".join(self._words(list(choice)) or "none" for choice in security)
        lines = [
            "Deprecated." * _is_set(operation, "deprecated"),
            self._words(operation.get("summary")),
        ]
        return (
            *map(paragraph, filter(None, lines)),
            *self._prose(operation.get("description")),
            *([paragraph(f"Authentication: {needs}")] if needs else ()),
            *_listed(items),
        )

    def _part(self, name: str, part: dict[str, Any], place: str | None = None) -> Item:
        """A parameter, a body or a response. In Swagger 2, a parameter is its own schema."""
        media = part.get("content") or {}
        first = next(iter(media.values()), None) or {}
        schema = part.get("schema") or first.get("schema") or part
        forms = [form for form in media if list(media) != ["application/json"]]
        traits = [place and f"in {place}", "required" * _is_set(part, "required"), *forms]
        traits.append("deprecated" * (schema is not part and _is_set(part, "deprecated")))
        return self._field(name, schema, traits, 0, part.get("description"))

    def _field(
        self, name: str, schema: Any, traits: list[Any], depth: int, description: Any = None
    ) -> Item:
        schema = schema if isinstance(schema, dict) else {}  # JSON Schema allows `true`
        traits = [self._type(schema), *traits, *self._limits(schema)]
        label = self._words(name) + (f" ({stated})" if (stated := self._words(traits)) else "")
        said = self._words(description or schema.get("description"))
        fields = _listed(list(self._fields(schema, depth + 1)))
        return Item((paragraph(f"{label}: {said}" if said else label), *fields))

    def _fields(self, schema: Any, depth: int) -> Iterator[Item]:
        if not isinstance(schema, dict) or depth > _DEEPEST_FIELD:
            return
        self._spend(1)
        required = schema.get("required")
        needed = set(required) if isinstance(required, list) else set()
        for name, field in (schema.get("properties") or {}).items():
            yield self._field(name, field, ["required" * (name in needed)], depth)
        for inner in (schema.get("items"), *(schema.get("allOf") or ())):
            yield from self._fields(inner, depth)
        choices = schema.get("oneOf") or schema.get("anyOf") or ()
        for number, choice in enumerate(choices, 1):
            if isinstance(choice, dict) and "properties" in choice:
                yield self._field(f"Choice {number}", choice, [], depth)

    def _type(self, schema: Any) -> str:
        if not isinstance(schema, dict):
            return ""
        if "$ref" in schema:
            return self._words(schema["$ref"].rpartition("#/")[2].rpartition("/")[2])
        for combination, word in _COMBINATIONS.items():
            if parts := schema.get(combination):
                return word.join(filter(None, map(self._limited_type, parts)))
        if "items" in schema:
            return f"array of {self._limited_type(schema['items']) or 'any'}"
        if values := self._type(schema.get("additionalProperties")):
            return f"map of {values}"
        return self._words(schema.get("type")).replace(", ", " or ")

    def _limited_type(self, schema: Any) -> str:
        limits = self._words(self._limits(schema)) if isinstance(schema, dict) else ""
        return f"{self._type(schema)} [{limits}]" if limits else self._type(schema)

    def _limits(self, schema: dict[str, Any]) -> list[str]:
        values = (
            f"{'one of' if name == 'enum' else name} {self._words(schema[name], ' | ') or 'empty'}"
            for name in _VALUES
            if name in schema
        )
        return [*(flag for flag in _FLAGS if _is_set(schema, flag)), *values]

    def _schema(self, name: str, schema: Any) -> Entry:
        said, *fields = self._field(name, schema, [], 0).blocks
        return Entry((Text(own_text(said)),), tuple(fields), anchors=(name,))

    def _scheme(self, name: str, scheme: dict[str, Any]) -> Entry:
        settings = {key: value for key, value in scheme.items() if key != "description"}
        blocks = (paragraph(self._words(settings)), *self._prose(scheme.get("description")))
        return Entry((Text(self._words(name)),), blocks)

    def _resolved(self, part: Any) -> dict[str, Any]:
        """A reference to another file stays as it is."""
        while (reference := (part or {}).get("$ref", "")).startswith("#/"):
            self._spend(len(reference))
            part = self._spec
            for step in unquote(reference[2:]).split("/"):
                key = step.replace("~1", "/").replace("~0", "~")
                part = part[int(key) if isinstance(part, list) else key]
        return part or {}

    def _prose(self, markdown: Any) -> Blocks:
        if not isinstance(markdown, str):
            return ()
        self._spend(len(markdown))
        return markdown_blocks(markdown, self._url)

    def _words(self, value: Any, between: str = ", ") -> str:
        if isinstance(value, dict):
            value = [f"{key}: {self._words(inner)}" for key, inner in value.items()]
        if isinstance(value, list):
            self._spend(len(value))
            return between.join(filter(None, map(self._words, value)))
        text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
        self._spend(len(text) + 1)
        return " ".join(text.encode(errors="replace").decode().split())

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise ValueError("it stands for too much text")


def _is_set(part: dict[str, Any], flag: str) -> bool:
    return part.get(flag) in (True, "true", "True")


def _listed(items: list[Item]) -> Blocks:
    return (ItemList(tuple(items)),) if items else ()
