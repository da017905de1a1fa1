"""The machine's interfaces are made up here, and their addresses are only judged, never dialled."""

import socket

import anyio
import psutil
import pytest

from browser_lookup.errors import AddressRefused
from browser_lookup.net.addresses import AddressPolicy
from browser_lookup.net.dialler import Dialler
from browser_lookup.net.trust import Trust
from browser_lookup.settings import Settings

HOME = (socket.AF_INET6, "2a00:aa:1:2::10", "ffff:ffff:ffff:ffff::")


@pytest.fixture
def interfaces(monkeypatch):
    addresses = [(socket.AF_INET, "127.0.0.1", "255.0.0.0"), (psutil.AF_LINK, "00:11", None)]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"lan": addresses})
    return addresses


def is_refused(dialler, host):
    try:
        anyio.run(dialler.check, f"http://{host}/", Trust.PUBLIC)
    except AddressRefused as refusal:
        return "this machine or its network" in str(refusal)
    return False


@pytest.fixture
def dialler():
    return Dialler(AddressPolicy(Settings.from_environment({})))


@pytest.mark.parametrize(
    ("interface", "host", "refused"),
    [
        (HOME, "[2a00:aa:1:2::10]", True),
        (HOME, "[2a00:aa:1:2:ffff::1]", True),
        (HOME, "[2a00:aa:1:3::10]", False),
        ((socket.AF_INET6, "2a00:aa:1:2::10%en0", None), "[2a00:aa:1:2::20]", True),
        ((socket.AF_INET6, "2a00:aa:1:2::10", "ffff:" * 7 + "ffff"), "[2a00:aa:1:2::20]", True),
        ((socket.AF_INET6, "2a00:aa:1:2::10", "ffff:ffff:ffff::"), "[2a00:aa:1:9::1]", True),
        ((socket.AF_INET6, "2a00:aa:1:2::10", "e000::"), "[2600::1]", False),
        ((socket.AF_INET, "45.1.2.3", "255.255.0.0"), "45.1.2.3", True),
        ((socket.AF_INET, "45.1.2.3", "255.255.0.0"), "[64:ff9b::45.1.2.3]", True),
        ((socket.AF_INET, "45.1.2.3", "255.255.0.0"), "45.1.2.4", False),
    ],
)
def test_own_addresses_and_ipv6_neighbours_are_private(
    interfaces, dialler, interface, host, refused
):
    interfaces.append(interface)
    assert is_refused(dialler, host) is refused


def test_the_rule_follows_a_change_of_network(interfaces, dialler):
    assert not is_refused(dialler, "[2a00:aa:1:2::20]")
    interfaces.append(HOME)
    assert is_refused(dialler, "[2a00:aa:1:2::20]")
    interfaces.remove(HOME)
    assert not is_refused(dialler, "[2a00:aa:1:2::20]")
