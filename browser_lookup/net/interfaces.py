"""The addresses that are this machine's own, or its neighbours', although they look public."""

import socket
from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from typing import TypeAlias

Networks: TypeAlias = tuple[IPv4Network | IPv6Network, ...]

_SUBNET_BITS = 64
"""DHCPv6 hands out /128, and Windows reports no prefix, yet the neighbours share the /64."""
_FEWEST_BITS = 32
"""A tunnel may claim a prefix that covers strangers too."""


def own_networks() -> Networks:
    """As they are at this moment, since a laptop moves between networks. Blocking."""
    return tuple(network for network in _networks() if not network.is_loopback)


def _networks() -> Iterator[IPv4Network | IPv6Network]:
    import psutil

    for addresses in psutil.net_if_addrs().values():
        for family, address, mask, *_ in addresses:
            if family == socket.AF_INET:
                yield IPv4Network(address)
            elif family == socket.AF_INET6 and address != "::1":
                bits = int(IPv6Address(mask)).bit_count() if mask and ":" in mask else _SUBNET_BITS
                bits = min(max(bits, _FEWEST_BITS), _SUBNET_BITS)
                yield ip_network((address.partition("%")[0], bits), strict=False)
