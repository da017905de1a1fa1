import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.document.writer import write
from browser_lookup.read.formats.openapi import read_openapi

URL = "https://example.org/api.json"
FARE = {"$ref": "#/components/schemas/Fare"}
API = {
    "openapi": "3.0.3",
    "info": {"title": "Ferries", "version": "2"},
    "servers": [{"url": "https://example.org/v2"}],
    "paths": {
        "/fares/{route}": {
            "parameters": [{"$ref": "#/components/parameters/Route"}],
            "get": {
                "tags": ["Fares"],
                "summary": "List fares",
                "parameters": [
                    {
                        "name": "land",
                        "in": "query",
                        "schema": {"enum": ["NO", "SE"], "default": "NO"},
                    }
                ],
                "responses": {
                    "200": {
                        "description": "Found",
                        "content": {"application/json": {"schema": {"items": FARE}}},
                    }
                },
            },
            "delete": {"tags": ["Fares"], "deprecated": True, "security": [{"key": []}]},
        }
    },
    "components": {
        "parameters": {"Route": {"name": "route", "in": "path", "required": True}},
        "schemas": {
            "Fare": {
                "type": "object",
                "required": ["price"],
                "properties": {"price": {"type": "number", "minimum": 0}, "back": FARE},
            }
        },
    },
}


@pytest.mark.parametrize("spell", [json.dumps, lambda api: yaml.dump(api, sort_keys=False)])
def test_each_operation_is_an_entry(spell):
    content = read_openapi(spell(API), URL)
    assert content.metadata.facts == (("Version", "2"), ("Base URL", "https://example.org/v2"))
    assert [entry.terms[0].plain for entry in content.blocks[0].blocks] == [
        "GET /fares/{route}",
        "DELETE /fares/{route}",
    ]
    text = write(content.blocks)
    for line in (
        "- route (in path, required)",
        "- land (in query, one of NO | SE, default NO)",
        "- Response 200 (array of Fare): Found",
        "Deprecated.",
        "Authentication: key",
        "- price (number, required, minimum 0)",
        "- back (Fare)",
    ):
        assert line in text


def test_swagger_2_is_read_too():
    limit = {"name": "limit", "in": "query", "type": "integer", "description": "At most 50."}
    api = {"swagger": "2.0", "info": {}, "paths": {"/fares": {"get": {"parameters": [limit]}}}}
    text = write(read_openapi(json.dumps(api), URL).blocks)
    assert "- limit (integer, in query): At most 50." in text


ALIASES = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    "rest",
    [
        "info: {}\npaths: 7",
        "info: {}\npaths: " + "[" * 100_000,
        "info: {}\npaths: {/a: {$ref: '#/paths/~1a'}}",
        f"a0: &a0 x\n{ALIASES}info: {{title: *a12}}\npaths: {{/a: {{get: {{}}}}}}",
        "is what this page is about: [",
    ],
    ids=["wrong shape", "deep", "circular", "aliases", "prose"],
)
def test_an_odd_description_is_left_as_text(rest):
    assert read_openapi(f"openapi: 3.0.0\n{rest}", URL) is None


@given(st.data(), st.sampled_from([None, True, 7, "", "\ud800", "#/", [[]], {}, {"$ref": 3}]))
def test_any_value_in_any_place_gives_text_or_leaves_the_file_as_it_is(data, odd):
    holder = api = json.loads(json.dumps(API))
    while True:
        key = data.draw(st.sampled_from(list(holder)))
        if not (isinstance(holder[key], dict) and data.draw(st.integers(0, 3))):
            break
        holder = holder[key]
    holder[key] = odd
    content = read_openapi(json.dumps(api), URL)
    assert content is None or write(content.blocks).encode()
