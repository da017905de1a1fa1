"""Settings, read from environment variables, since that is what mcp.json passes."""

import os
import re
from collections.abc import Mapping
from datetime import tzinfo
from enum import StrEnum
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    DirectoryPath,
    Field,
    ValidationError,
    field_validator,
)

from browser_lookup.errors import SettingsError

APP_NAME = "browser-lookup"
MAX_REPLY_CHARS = 45_000
"""LM Studio cuts a result at 50,000 characters, with no way to get the rest."""

ProviderName = Literal[
    "searxng", "brave", "exa", "ollama", "duckduckgo", "chromium", "keenable", "parallel", "tavily",
    "yahoo", "wikipedia", "github", "youtube", "bing-news", "google-news",
]  # fmt: skip
ReaderName = Literal["jina", "tavily", "ollama", "scribe"]
PROVIDER_NAMES: tuple[ProviderName, ...] = get_args(ProviderName)

# Variables that other programs read too keep their customary names.
_UNPREFIXED = ("searxng_url", "torznab_", "torrent_", "lm_studio_")
# What people put where a program insists on a key. Hiding these would only garble ordinary text.
_PLACEHOLDERS = ("{query}", "lm-studio", "lmstudio", "ollama", "not-needed")
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


class CrossHost(StrEnum):
    HOST = "host"
    SITE = "site"
    CDN = "cdn"
    PUBLIC = "public"


class PrivateHosts(NamedTuple):
    hosts: str
    """A name, `*.name`, an address or a CIDR range."""
    port: int | None = None


def variable_name(field: str) -> str:
    customary = field.startswith(_UNPREFIXED) or field.endswith("_api_key")
    return field.upper() if customary else f"LOOKUP_{field.upper()}"


def cache_folder() -> Path:
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def default_model_folder() -> Path:
    return data_folder() / "embeddings"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _split(value: str) -> list[str]:
    return list(dict.fromkeys(item.strip() for item in value.split(",") if item.strip()))


def _names(value: str) -> list[str]:
    return _split(re.sub(r"\s+", ",", value.lower()))


def _endpoint(value: str) -> str:
    url = value if "://" in value else f"http://{value}"
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:  # its message would repeat the URL, which may hold a key
        usable = False
    if not usable:
        raise ValueError("expected an http or https URL")
    return url


def _authority(value: str) -> SplitResult:
    """Of a name, `*.name`, `name:port`, an address or a URL."""
    try:
        return urlsplit(f"//[{IPv6Address(value)}]")
    except ValueError:
        return urlsplit(value if "://" in value else f"//{value}")


def _host(value: str) -> str:
    """A host as URLs spell it."""
    host = (_authority(value).hostname or "").removeprefix("*").strip(".").encode("idna").decode()
    if not re.fullmatch(r"[\w.:-]+", host):
        raise ValueError(f"{value!r} is not a host name")
    return host


def _private_hosts(value: str) -> PrivateHosts:
    if "/" in value.rstrip("/") and "://" not in value:
        return PrivateHosts(str(ip_network(value, strict=False)))
    return PrivateHosts("*." * ("*." in value) + _host(value), _authority(value).port)


ServiceUrl = Annotated[str, AfterValidator(_endpoint)]
BaseUrl = Annotated[ServiceUrl, AfterValidator(lambda url: url.rstrip("/"))]
Secret = Annotated[str, Field(repr=False, pattern=r"^[!-~]*$")]
_List = BeforeValidator(_split)
_NameList = BeforeValidator(_names)
_Digits = BeforeValidator(lambda number: number.replace(",", ""))
_Seconds = BeforeValidator(lambda time: re.sub(r"(?i)\s*s(?:ec(?:ond)?s?)?$", "", time))
_FromHome = BeforeValidator(os.path.expanduser)  # pathlib's raises on an unknown ~user


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=variable_name, defer_build=True)

    tools: Annotated[tuple[str, ...], _NameList] = ("default",)
    max_chars: Annotated[int, _Digits] = Field(12_000, ge=1_000)
    listed_providers: Annotated[tuple[ProviderName, ...], _NameList] = Field(
        (), alias="LOOKUP_PROVIDERS"
    )
    readers: Annotated[tuple[ReaderName, ...], _NameList] = ()
    guidance: bool = False
    deadline: Annotated[float, _Seconds] = Field(45, ge=5, le=600)
    region: str = ""
    """Empty, or a country with an optional language: "US", "ko-KR". See `country`, `language`."""
    timezone: str = ""
    location: str = ""
    cache_db: Annotated[str, _FromHome] = ""
    """A path, "off", "memory", or empty for the default path."""
    embeddings: Annotated[str, _FromHome] = ""
    contact: str = Field("", repr=False)

    cross_host: Annotated[CrossHost, BeforeValidator(str.lower)] = CrossHost.SITE
    allow_hosts: Annotated[tuple[Annotated[str, AfterValidator(_host)], ...], _NameList] = ()
    allow_private_urls: bool | tuple[PrivateHosts, ...] = False
    fake_ip: bool = False
    proxy: ServiceUrl = Field("", repr=False)

    browser_enabled: bool = False
    browser_headless: bool = True
    browser_path: Annotated[Path, _FromHome] | None = None
    browser_debug_url: BaseUrl = ""
    browser_profile: str = ""
    browser_files: Annotated[DirectoryPath, _FromHome] | None = None
    browser_script_user_tabs: bool = False

    searxng_url: Annotated[tuple[BaseUrl, ...], _List] = Field((), repr=False)
    searxng_autostart: bool = False
    brave_api_key: Secret = ""
    exa_api_key: Secret = ""
    keenable_api_key: Secret = ""
    tavily_api_key: Secret = ""
    ollama_api_key: Secret = ""
    torznab_urls: Annotated[tuple[ServiceUrl, ...], _List] = Field((), repr=False)
    torrent_site_urls: Annotated[tuple[ServiceUrl, ...], _List] = Field((), repr=False)

    lm_studio_base_url: BaseUrl = Field("http://127.0.0.1:1234/v1", repr=False)
    lm_studio_model: str = ""
    lm_studio_api_key: Secret = ""
    router: Annotated[Literal["rules", "model", "tools"], BeforeValidator(str.lower)] = "rules"
    router_model: str = ""
    max_searches: int = Field(3, ge=1, le=10)
    web_token: Secret = ""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        """An empty variable counts as unset."""
        values = {name: environment.get(name, "").strip() for name in cls.variables()}
        for name, value in values.items():
            if re.search("[\ud800-\udfff]", value):  # how Python keeps bytes that are not text
                raise SettingsError(f"{name} is not valid: it is not UTF-8. Correct or remove it.")
        try:
            return cls.model_validate({name: value for name, value in values.items() if value})
        except ValidationError as error:
            fault = error.errors()[0]
            reason = fault["msg"].removeprefix("Value error, ")
            raise SettingsError(
                f"{fault['loc'][0]} is not valid: {reason[0].lower()}{reason[1:]}. "
                "Correct or remove it."
            ) from None

    @classmethod
    def variables(cls) -> list[str]:
        return [field.alias or variable_name(name) for name, field in cls.model_fields.items()]

    @property
    def country(self) -> str:
        return self.region.rpartition("-")[2]

    @property
    def language(self) -> str:
        return self.region.rpartition("-")[0]

    @property
    def model_folder(self) -> Path | None:
        if self.embeddings.lower() in ("off", "false", "no", "0"):
            return None
        return Path(self.embeddings) if self.embeddings else default_model_folder()

    @property
    def zone(self) -> tzinfo:
        if self.timezone:
            return ZoneInfo(self.timezone)
        from dateutil.tz import tzlocal

        return tzlocal()

    @property
    def secrets(self) -> tuple[str, ...]:
        """Strings that must never reach a reply, a log or the cache."""
        keys = [value for name, value in self if name.endswith(("_api_key", "_token"))]
        urls = (*self.searxng_url, *self.torznab_urls, *self.torrent_site_urls)
        for parts in map(urlsplit, (self.proxy, self.lm_studio_base_url, *urls)):
            keys.append(unquote(parts.password or ""))
            keys += [v for name, v in parse_qsl(parts.query) if re.search("(?i)key|token", name)]
        real = [key for key in keys if len(key) >= 6 and key not in _PLACEHOLDERS]
        return tuple(dict.fromkeys([*real, *(quote(key, safe="") for key in real)]))

    def redact(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text

    @field_validator("allow_private_urls", mode="plain")
    @classmethod
    def _flag_or_hosts(cls, value: Any) -> bool | tuple[PrivateHosts, ...]:
        if value.lower() in _YES:
            return True
        if value.lower() in _NO:
            return False
        return tuple(map(_private_hosts, _names(value)))

    @field_validator("cache_db")
    @classmethod
    def _word_or_path(cls, value: str) -> str:
        """A word is never taken for the name of a new file, which the user would not expect."""
        word = value.lower().strip(":\"' ")
        if word in (*_NO, "none", "null", "disable", "disabled"):
            return "off"
        if word in (*_YES, "default", "enable", "enabled"):
            return ""
        if word == "memory":
            return word
        if re.fullmatch(r"[\w -]*", word) and not Path(value).is_file():
            raise ValueError("expected off, memory, or a file's path such as ~/lookup/cache.db")
        return value

    @field_validator("contact")
    @classmethod
    def _reachable(cls, value: str) -> str:
        if not re.fullmatch(r"(?=.*(?:@|://))[ -'*-~]{5,200}", value):
            raise ValueError("expected an e-mail address or a URL, in ASCII without parentheses")
        return value

    @field_validator("region")
    @classmethod
    def _known_region(cls, value: str) -> str:
        """Takes "KR", "ko-KR" and "ko_KR", and DuckDuckGo's order too: "kr-kr", "us-en"."""
        from babel.core import get_global

        codes = re.split("[-_]", value.lower())
        if codes == ["wt", "wt"]:  # DuckDuckGo's "no region"
            return ""
        spoken = get_global("territory_languages")
        readings = [
            (spoken[country].get(language, {}).get("population_percent", 0), language, country)
            for language, place in ((codes[0], codes[-1]), (codes[-1], codes[0]))
            if (country := "GB" if place == "uk" else place.upper()) in spoken
        ]
        if not readings or len(codes) > 2:
            raise ValueError("expected a country such as US, or a locale such as ko-KR")
        speakers, language, country = max(readings, key=lambda reading: reading[0])
        names_language = len(codes) == 2 and (speakers or codes[0] != codes[1])
        return f"{language}-{country}" if names_language else country

    @field_validator("browser_debug_url")
    @classmethod
    def _on_this_machine(cls, url: str) -> str:
        if not is_loopback(urlsplit(url).hostname or ""):
            raise ValueError("expected a loopback address, such as http://127.0.0.1:9222")
        return url

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, value: str) -> str:
        spelled = {name.lower(): name for name in available_timezones()}
        if zone := spelled.get(value.lower().replace(" ", "_")):
            return zone
        raise ValueError("expected an IANA zone such as Europe/Berlin")

    @field_validator("browser_profile")
    @classmethod
    def _plain_name(cls, value: str) -> str:
        if not re.fullmatch(r"\w[\w .-]{0,63}", value):
            raise ValueError("expected a name such as work, not a path")
        return value.lower()

    @field_validator("torrent_site_urls")
    @classmethod
    def _has_placeholder(cls, urls: tuple[str, ...]) -> tuple[str, ...]:
        if not all("{query}" in url for url in urls):
            raise ValueError("each URL needs {query} where the search words go")
        return urls
