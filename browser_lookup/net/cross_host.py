"""The cross-host rule: which other hosts a page may load from."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from browser_lookup import profiles
from browser_lookup.settings import CrossHost, Settings


@cache
def _site_finder() -> Callable[[str], str]:
    from tldextract import TLDExtract

    # Without the private section, every *.github.io would be one site.
    extract = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
    return lambda host: extract(host).top_domain_under_public_suffix


def site_of(host: str) -> str:
    """The registrable domain; the host itself for an address or an unlisted suffix."""
    return _site_finder()(host) or host


def is_within(host: str, domains: Iterable[str]) -> bool:
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


def setting_to_allow(hosts: Sequence[str]) -> str:
    """The least that the user could set so that a page may load from these hosts."""
    shared = [is_within(host, profiles.load("sites")["cdn"]["hosts"]) for host in hosts]
    settings = ["LOOKUP_CROSS_HOST=cdn"] * any(shared) + ["LOOKUP_ALLOW_HOSTS"] * (not all(shared))
    return " and ".join(settings)


class CrossHostRule:
    def __init__(self, settings: Settings) -> None:
        listed = profiles.load("sites")
        self._level = settings.cross_host
        self._assets: dict[str, list[str]] = listed["assets"]
        self._for_any_page = list(settings.allow_hosts)
        if self._level is CrossHost.CDN:
            self._for_any_page += listed["cdn"]["hosts"]

    def permits(self, page_host: str, host: str) -> bool:
        return (
            self._level is CrossHost.PUBLIC
            or self.is_own(page_host, host)
            or is_within(host, self._for_any_page)
            or (
                self._level is not CrossHost.HOST
                and is_within(host, self._assets.get(site_of(page_host), ()))
            )
        )

    def domains_for(self, page_host: str) -> list[str] | None:
        """Every other host that `permits` allows is within one of these. None if all are."""
        if self._level is CrossHost.PUBLIC:
            return None
        site = site_of(page_host)
        own = [] if self._level is CrossHost.HOST else [site, *self._assets.get(site, ())]
        return [*own, *self._for_any_page]

    def is_own(self, page_host: str, host: str) -> bool:
        if host == page_host:
            return True
        return self._level is not CrossHost.HOST and site_of(host) == site_of(page_host)
