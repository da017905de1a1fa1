"""The address rule, on the pure classifier: nothing here connects."""

from ipaddress import IPv4Address, IPv6Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.net.addresses import AddressPolicy, Endpoint, classify
from browser_lookup.settings import Settings

# The address before a range, its first and last, and the one after it.
RANGES = [
    ("9.255.255.255", "10.0.0.0", "10.255.255.255", "11.0.0.0"),
    ("100.63.255.255", "100.64.0.0", "100.127.255.255", "100.128.0.0"),
    ("126.255.255.255", "127.0.0.0", "127.255.255.255", "128.0.0.0"),
    ("169.253.255.255", "169.254.0.0", "169.254.255.255", "169.255.0.0"),
    ("172.15.255.255", "172.16.0.0", "172.31.255.255", "172.32.0.0"),
    ("191.255.255.255", "192.0.0.0", "192.0.0.255", "192.0.1.0"),
    ("192.167.255.255", "192.168.0.0", "192.168.255.255", "192.169.0.0"),
    ("198.17.255.255", "198.18.0.0", "198.19.255.255", "198.20.0.0"),
    ("203.0.112.255", "203.0.113.0", "203.0.113.255", "203.0.114.0"),
    ("2001:db7:ffff::", "2001:db8::", "2001:db8:ffff:ffff::", "2001:db9::"),
    ("2000:ffff::", "2001::", "2001:1ff:ffff::", "2001:200::"),
]


def endpoint(address):
    return Endpoint(ip_address(address), 80)


def policy(**environment):
    return AddressPolicy(Settings.from_environment(environment))


@pytest.mark.parametrize("edges", RANGES, ids=lambda edges: edges[1])
def test_a_range_ends_where_it_should(edges):
    assert [classify(endpoint(address)) is None for address in edges] == [True, False, False, True]


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "0.255.255.255", "224.0.0.0", "255.255.255.255"),
        *("169.254.169.254", "168.63.129.16", "100.100.100.200", "fd00:ec2::254"),
        *("::", "::1", "fe80::1", "fe80::1%eth0", "fec0::1", "fc00::", "ff02::1", "100::1"),
        *("::ffff:10.0.0.1", "64:ff9b::7f00:1", "2002:c0a8:101::", "::10.0.0.1"),
        *("64:ff9b:1::a00:1", "::ffff:0:10.0.0.1"),
    ],
)
def test_not_public(address):
    assert classify(endpoint(address))


@pytest.mark.parametrize(
    "address", ["1.0.0.0", "223.255.255.255", "2606:4700::1", "64:ff9b::808:808", "::ffff:8.8.8.8"]
)
def test_public(address):
    assert classify(endpoint(address)) is None


@given(st.ip_addresses(v=4))
def test_a_wrapped_address_is_judged_as_the_one_inside(address: IPv4Address):
    number = int(address)
    wrappers = (0xFFFF << 32 | number, 0x64FF9B << 96 | number, 0x2002 << 112 | number << 80)
    for wrapped in wrappers:
        assert classify(Endpoint(IPv6Address(wrapped), 80)) == classify(Endpoint(address, 80))


def test_the_fake_ip_refusal_names_its_own_narrow_setting():
    fake = endpoint("198.18.0.5")
    message = str(policy().refusal("example.org", fake, classify(fake)))
    assert "VPN" in message
    assert "LOOKUP_FAKE_IP=true" in message


@pytest.mark.parametrize(
    ("host", "address", "public"),
    [
        ("example.org", "198.18.0.5", True),
        ("198.18.0.5", "198.18.0.5", False),
        ("router.lan", "198.18.0.5", False),
        ("nas", "198.18.0.5", False),
        ("example.org", "192.168.0.5", False),
    ],
)
def test_fake_ip_covers_only_public_names_in_that_range(host, address, public):
    assert (policy(LOOKUP_FAKE_IP="true").why_not_public(host, endpoint(address)) is None) is public


@pytest.mark.parametrize(
    ("host", "address", "allowed"),
    [
        ("wiki.home", "10.9.9.9", True),
        ("other.home", "10.9.9.9", False),
        ("other.home", "192.168.1.255", True),
        ("other.home", "::ffff:192.168.1.7", True),
        ("other.home", "192.168.2.0", False),
        ("::1", "::1", True),
        ("git.corp.example", "10.9.9.9", True),
        ("notcorp.example", "10.9.9.9", False),
    ],
)
def test_the_operator_allows_hosts_and_ranges(host, address, allowed):
    rule = policy(
        LOOKUP_ALLOW_PRIVATE_URLS="http://Wiki.home/, 192.168.1.5/24 [::1] *.corp.example"
    )
    assert rule.allows_private(host, endpoint(address)) is allowed


@pytest.mark.parametrize("written", ["localhost:3000", "http://127.0.0.1:3000/app"])
def test_a_port_that_the_operator_names_is_the_only_one_allowed(written):
    rule, address = policy(LOOKUP_ALLOW_PRIVATE_URLS=written), IPv4Address("127.0.0.1")
    assert rule.allows_private("localhost", Endpoint(address, 3000))
    assert not rule.allows_private("localhost", Endpoint(address, 9222))
