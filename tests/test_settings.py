import re
from pathlib import Path

import pytest

from browser_lookup.errors import SettingsError
from browser_lookup.settings import Settings


def settings(**environment):
    return Settings.from_environment(environment)


def test_empty_variables_count_as_unset():
    assert settings(**dict.fromkeys(Settings.variables(), " ")) == settings()


def test_case_and_spacing_do_not_matter():
    given = settings(
        LOOKUP_PROVIDERS=" DuckDuckGo,  yahoo,",
        LOOKUP_GUIDANCE="Yes",
        LOOKUP_MAX_CHARS="16,000",
        LOOKUP_BROWSER_PATH="~nobody-here/chrome",
        LOOKUP_TIMEZONE="america/new york",
        SEARXNG_URL="localhost:8080/ , https://search.example.org",
    )
    assert given.listed_providers == ("duckduckgo", "yahoo")
    assert (given.guidance, given.max_chars) == (True, 16_000)
    assert str(given.zone) == "America/New_York"
    assert given.searxng_url == ("http://localhost:8080", "https://search.example.org")


@pytest.mark.parametrize(
    ("written", "region"),
    [
        *[("kr", "KR"), ("ko_KR", "ko-KR"), ("kr-kr", "KR"), ("us-en", "en-US"), ("uk", "GB")],
        *[("uk-en", "en-GB"), ("uk-UA", "uk-UA"), ("ca-fr", "fr-CA"), ("de-DE", "de-DE")],
        ("wt-wt", ""),
    ],
)
def test_regions_in_either_order(written, region):
    assert settings(LOOKUP_REGION=written).region == region


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LOOKUP_MAX_CHARS", "lots"),
        ("LOOKUP_MAX_CHARS", "5"),
        ("TORZNAB_URLS", "localhost/api?key=sesame\udce9"),
        ("LOOKUP_PROVIDERS", "duckduckgo,altavista"),
        ("LOOKUP_CROSS_HOST", "all"),
        ("LOOKUP_ALLOW_PRIVATE_URLS", "10.0.0.0/99"),
        ("LOOKUP_ALLOW_HOSTS", "*"),
        ("LOOKUP_TIMEZONE", "Mars/Olympus"),
        ("LOOKUP_REGION", "Atlantis"),
        ("LOOKUP_PROXY", "socks5://me:hunter22@localhost:1080"),
        ("LOOKUP_BROWSER_DEBUG_URL", "http://192.168.1.5:9222"),
        ("LOOKUP_BROWSER_PROFILE", "../other"),
        ("BRAVE_API_KEY", "hunter22\r\nX-Header: 1"),
        ("TORRENT_SITE_URLS", "https://example.org/?key=hunter22"),
    ],
)
def test_a_bad_value_is_named_in_one_line_without_its_secret(name, value):
    with pytest.raises(SettingsError, match=f"^{name} is not valid[^\n]*$") as caught:
        settings(**{name: value})
    assert "hunter22" not in str(caught.value)


def test_secrets_are_known_and_not_shown():
    given = settings(
        BRAVE_API_KEY="brave-secret",
        LOOKUP_PROXY="http://me:proxy-secret@localhost:3128",
        TORZNAB_URLS="http://localhost:9117/api?apikey=index-secret&t=search",
        LM_STUDIO_BASE_URL="http://me:model%2Fsecret@localhost:1234/v1",
        OLLAMA_API_KEY="ollama",
    )
    text = "brave-secret proxy-secret index-secret model/secret model%2Fsecret ollama"
    assert given.redact(text) == "*** *** *** *** *** ollama"
    assert "secret" not in repr(given)


def test_every_variable_is_documented():
    manual = (Path(__file__).parents[1] / "docs/settings.md").read_text("utf-8")
    assert set(Settings.variables()) <= set(re.findall(r"`(\w+)`", manual))
