"""Who may use the server: not another site's page, and beyond loopback only a token's holder."""

from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import IPv4Address, IPv6Address, ip_address
from re import fullmatch

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from browser_lookup.errors import SettingsError

_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    listen_host: str = "127.0.0.1"
    token: str = field(default="", repr=False)
    other_names: tuple[str, ...] = ()
    mcp_origins: tuple[str, ...] = ()
    """Of hosts that run in a browser. They may use /mcp, and nothing else."""

    def __post_init__(self) -> None:
        exposed = not all(map(_is_loopback, (self.listen_host, *self.other_names)))
        if exposed and len(self.token) < _SHORTEST_TOKEN:
            raise SettingsError(
                "Serving beyond this computer needs a token. Set LOOKUP_WEB_TOKEN to at least "
                f"{_SHORTEST_TOKEN} random characters."
            )

    def check(self, headers: Headers, *, public: bool, is_mcp: bool = False) -> None:
        """Raises the refusal. A `public` path is one of the page's own files."""
        host = headers.get("host", "").lower()
        if not self._is_our_name(host):
            raise HTTPException(
                421, "Unknown Host. To use this name, start with --allow-host NAME."
            )
        if public:
            return
        # An image or a script that a page embeds is requested without an Origin.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        origin = headers.get("origin", f"http://{host}").lower()
        is_foreign = embedded or origin not in (f"http://{host}", f"https://{host}")
        if is_foreign and not (is_mcp and headers.get("origin") in self.mcp_origins):
            advice = " To let one in, start with --allow-origin ORIGIN." if is_mcp else ""
            raise HTTPException(403, f"Pages of other sites may not use this server.{advice}")
        scheme, _, token = headers.get("authorization", "").partition(" ")
        holds_token = compare_digest(token.strip().encode(), self.token.encode())
        if self.token and not (scheme.lower() == "bearer" and holds_token):
            raise HTTPException(
                401,
                "Send LOOKUP_WEB_TOKEN in the header Authorization: Bearer TOKEN.",
                {"WWW-Authenticate": "Bearer"},
            )

    def _is_our_name(self, host: str) -> bool:
        """DNS rebinding needs a name, so an address is ours wherever we listen on the network."""
        parts = fullmatch(r"(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", host)
        if parts is None:
            return False
        name = parts[1] or parts[2]
        if _is_loopback(name) or name in map(str.lower, (self.listen_host, *self.other_names)):
            return True
        return _address(name) is not None and not _is_loopback(self.listen_host)


def origin_of(address: str) -> str:
    """As a browser writes it in the Origin header. People paste the address of a whole page."""
    parts = fullmatch(
        r"([a-z][a-z\d+.-]*)://(\[[\da-f:]+\]|[a-z\d._-]+)(:\d{1,5})?(?:[/?#].*)?",
        address.strip().lower(),
    )
    if parts is None:
        raise SettingsError(
            f"--allow-origin takes one origin, such as http://localhost:8080, not “{address}”."
        )
    scheme, host, port = parts.groups("")
    is_usual_port = (scheme, port) in (("http", ":80"), ("https", ":443"))
    return f"{scheme}://{host}{'' if is_usual_port else port}"


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
