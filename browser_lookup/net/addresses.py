"""The address rule. Nothing here touches the network."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from browser_lookup.errors import AddressRefused, FakeIpRefused
from browser_lookup.net.interfaces import Networks, own_networks
from browser_lookup.settings import Settings

IPAddress = IPv4Address | IPv6Address

FAKE_IP = "a fake-IP VPN address"
_NAT64 = ip_network("64:ff9b::/96")

# IANA's special-purpose registries, spelled out because `is_global` varies with Python's version.
_NOT_PUBLIC = tuple(
    (ip_network(network), kind)
    for kind, networks in {
        "a loopback address": "127.0.0.0/8 ::1/128 0.0.0.0/8 ::/128",
        "a private address": "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7",
        "a link-local address": "169.254.0.0/16 fe80::/10",
        "a cloud host's internal address": "168.63.129.16/32",
        FAKE_IP: "198.18.0.0/15",
        "a multicast address": "224.0.0.0/4 ff00::/8",
        "a reserved address": "192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.51.100.0/24 "
        "203.0.113.0/24 240.0.0.0/4 2001::/23 2001:db8::/32 3fff::/20 "
        "::/3 4000::/2 8000::/1",  # all of IPv6 outside 2000::/3
    }.items()
    for network in networks.split()
)


class Endpoint(NamedTuple):
    address: IPAddress
    port: int


def unwrap(address: IPAddress) -> IPAddress:
    """The IPv4 address inside a mapped, NAT64 or 6to4 address; any other as it is."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(int(address) & 0xFFFFFFFF)
    return address.ipv4_mapped or address.sixtofour or address


def classify(endpoint: Endpoint) -> str | None:
    """Why an endpoint is not public, or None when it is."""
    address = unwrap(endpoint.address)
    return next((kind for network, kind in _NOT_PUBLIC if address in network), None)


def literal_address(host: str) -> IPAddress | None:
    with suppress(ValueError):
        return ip_address(host)
    return None


@dataclass(frozen=True, slots=True)
class AddressPolicy:
    settings: Settings
    classify: Callable[[Endpoint], str | None] = classify
    own_networks: Callable[[], Networks] = own_networks

    def why_not_public(self, host: str, endpoint: Endpoint, own: Networks = ()) -> str | None:
        """`own` is what `own_networks` has just returned."""
        kind = self.classify(endpoint)
        spellings = (endpoint.address, unwrap(endpoint.address))
        if kind in (None, FAKE_IP) and any(one in net for net in own for one in spellings):
            return "an address of this machine or its network"
        # Such a VPN hands out these addresses for names, so a literal one has no such excuse.
        if kind == FAKE_IP and self.settings.fake_ip and not _is_local_name(host):
            return None
        return kind

    def allows_private(self, host: str, endpoint: Endpoint) -> bool:
        """Whether the operator lets a call name this private host."""
        allowed = self.settings.allow_private_urls
        if isinstance(allowed, bool):
            return allowed
        address = unwrap(endpoint.address)
        return any(
            port in (None, endpoint.port) and _covers(hosts, host, address)
            for hosts, port in allowed
        )

    def refusal(self, host: str, endpoint: Endpoint, kind: str) -> AddressRefused:
        is_name = literal_address(host) is None
        subject = f"{host} resolves to {endpoint.address}," if is_name else f"{host} is"
        if kind == FAKE_IP and is_name and not self.settings.fake_ip:
            remedy = "If a VPN here answers DNS from 198.18.0.0/15, set LOOKUP_FAKE_IP=true."
            return FakeIpRefused(f"Refused: {subject} {kind}. {remedy}")
        if self.allows_private(host, endpoint):
            remedy = (
                "LOOKUP_ALLOW_PRIVATE_URLS covers only a URL that a call names, "
                "not one that a public page leads to."
            )
        else:
            remedy = "Use a public URL, or the user can add the host to LOOKUP_ALLOW_PRIVATE_URLS."
        return AddressRefused(f"Refused: {subject} {kind}. {remedy}")


def _covers(hosts: str, host: str, address: IPAddress) -> bool:
    if "/" in hosts:
        return address in ip_network(hosts)
    return host.endswith(hosts[1:]) if hosts.startswith("*.") else hosts in (host, str(address))


def _is_local_name(host: str) -> bool:
    """An address, or a name that a fake-IP VPN would itself resolve inside the user's network."""
    local_suffixes = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
    return literal_address(host) is not None or "." not in host or host.endswith(local_suffixes)
