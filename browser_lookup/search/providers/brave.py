"""The Brave Search API."""

from browser_lookup.net.client import Response
from browser_lookup.net.services import retry_after, service_failure, unknown_reply
from browser_lookup.search.editions import news_edition, region_edition
from browser_lookup.search.providers.base import (
    QUOTA_REST_SECONDS,
    Provider,
    Request,
    with_sites,
)
from browser_lookup.search.providers.parsing import (
    json_in,
    plain_result,
    rows_at,
    value_at,
    without_highlights,
)
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult

# The API takes only the values that it lists.
_COUNTRIES = """AR AU AT BE BR CA CL DK FI FR DE HK IN ID IT JP KR MY MX NL NZ NO CN PL PT PH RU SA
    ZA ES SE CH TW TR GB US"""
_LANGUAGES = """ar bg bn ca cs da de en es et fi fr he hi hr hu is it ko lt lv ms nb nl pl ro ru sk
    sl sr sv ta th tr uk vi"""
_OWN_LANGUAGE_CODES = (
    ("ja-JP", "jp"),
    ("pt-BR", "pt-br"),
    ("pt-PT", "pt-pt"),
    ("zh-CN", "zh-hans"),
    ("zh-HK", "zh-hant"),
    ("zh-TW", "zh-hant"),
)


class Brave(Provider):
    name = "brave"
    setting = "BRAVE_API_KEY"
    needs_setting = searches_news = True
    pause = 1.0  # the smallest plan's rate

    def request(self, query: SearchQuery) -> Request:
        params = {"q": with_sites(query.text, query.sites), "count": str(query.max_results)}
        if query.recency:
            params["freshness"] = f"p{query.recency.value[0]}"
        settings = self.settings
        if edition := news_edition(query.text, settings) if self.news else region_edition(settings):
            if edition.country in _COUNTRIES.split():
                params["country"] = edition.country
            if edition.language in _LANGUAGES.split():
                params["search_lang"] = edition.language
            elif code := dict(_OWN_LANGUAGE_CODES).get(edition.tag):
                params["search_lang"] = code
        return Request(
            f"https://api.search.brave.com/res/v1/{'news' if self.news else 'web'}/search",
            params,
            headers={"X-Subscription-Token": self.key, "Accept": "application/json"},
        )

    def check_status(self, response: Response) -> None:
        if response.status < 400:
            return
        code = value_at(json_in(response), "error", "code")
        if code == "SUBSCRIPTION_TOKEN_INVALID":  # a 422, not a 401
            raise self.wrong_key()
        if code == "OPTION_NOT_IN_PLAN":
            raise service_failure(
                self.label, "the plan of BRAVE_API_KEY does not cover this search"
            )
        if code == "QUOTA_LIMITED":
            raise self.refusal("the quota is spent", retry_after(response) or QUOTA_REST_SECONDS)
        if response.status == 429:
            raise self.refusal("too many requests", retry_after(response) or _reset(response))
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        data = json_in(response)
        rows = rows_at(data, "results") if self.news else rows_at(data, "web", "results")
        if rows is None and value_at(data, "query") is None:  # `web` is absent if nothing matches
            raise unknown_reply(self.label)
        return [
            plain_result(row, "description", "page_age", without_highlights) for row in rows or ()
        ]


def _reset(response: Response) -> float | None:
    """The header holds two waits: for the limit per second, then for the monthly one."""
    first = response.headers.get("x-ratelimit-reset", "").partition(",")[0].strip()
    return float(first) if first.isdecimal() else None
