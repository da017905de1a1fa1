import socket
import struct

import anyio
import pytest

from browser_lookup import profiles
from browser_lookup.errors import AddressRefused, CrossHostBlocked
from browser_lookup.net.cross_host import CrossHostRule, site_of
from browser_lookup.net.gate import Origin
from browser_lookup.settings import Settings


@pytest.mark.parametrize(
    ("level", "page", "host", "permitted"),
    [
        ("site", "www.example.co.uk", "static.example.co.uk", True),
        ("site", "www.example.co.uk", "other.co.uk", False),
        ("site", "ann.github.io", "bob.github.io", False),
        ("site", "github.com", "github.githubassets.com", True),
        ("site", "github.com", "notgithubassets.com", False),
        ("site", "example.org", "github.githubassets.com", False),
        ("site", "example.org", "cdn.jsdelivr.net", False),
        ("site", "example.org", "img.friend.net", True),
        ("site", "1.2.3.4", "9.2.3.4", False),
        ("host", "www.example.org", "static.example.org", False),
        ("host", "github.com", "github.githubassets.com", False),
        ("CDN", "example.org", "cdn.jsdelivr.net", True),
        ("cdn", "example.org", "example.net", False),
        ("public", "example.org", "example.net", True),
    ],
)
def test_the_cross_host_rule(level, page, host, permitted):
    settings = {"LOOKUP_CROSS_HOST": level, "LOOKUP_ALLOW_HOSTS": "*.Friend.net"}
    assert CrossHostRule(Settings.from_environment(settings)).permits(page, host) is permitted


def test_asset_domains_are_listed_under_whole_sites():
    assert [site for site in profiles.load("sites")["assets"] if site_of(f"a.{site}") != site] == []


def dial(gate, name, port=80):
    """An open tunnel, or None when the gate refuses."""
    client = socket.create_connection(("127.0.0.1", int(gate.proxy_url.rpartition(":")[2])), 10)
    client.sendall(b"\x05\x01\x00")
    assert client.recv(2) == b"\x05\x00"
    client.sendall(bytes([5, 1, 0, 3, len(name)]) + name.encode() + struct.pack("!H", port))
    return client if client.recv(10)[1] == 0 else client.close()


def open_gate(host, *origins):
    gate = host.run(host.app.gates.open)
    host.run(gate.allow, origins)
    return gate


def test_another_site_is_not_even_looked_up(web, start):
    gate = open_gate(start(), Origin("example.org"))
    assert dial(gate, "secret.example.net") is None
    assert isinstance(gate.refusals["secret.example.net", 80], CrossHostBlocked)
    assert not web.lookups


def test_a_gate_starts_closed_even_at_the_loosest_level(start):
    assert dial(open_gate(start(LOOKUP_CROSS_HOST="public")), "example.org") is None


def test_revoking_a_site_closes_its_tunnels(start):
    gate = open_gate(host := start(), Origin("example.org"))
    with dial(gate, "static.example.org") as tunnel:
        host.run(gate.allow, [Origin("example.net")])
        assert tunnel.recv(1) == b""


def test_no_pair_of_settings_lets_a_public_page_reach_a_private_address(web, start):
    web.dns["inside.example.org"] = [web.canary.endpoint]
    host = start(LOOKUP_CROSS_HOST="public", LOOKUP_ALLOW_PRIVATE_URLS="true")
    gate = open_gate(host, host.run(host.app.gates.origin, "http://example.org/", named=True))
    for target in (("inside.example.org", 80), ("127.0.0.1", web.canary.port)):
        assert dial(gate, *target) is None
        assert isinstance(gate.refusals[target], AddressRefused)
    assert web.canary.hits == 0


def test_a_named_private_page_reaches_only_its_own_site(web, start):
    web.dns["wiki.example.org"] = web.dns["router.example.net"] = [web.canary.endpoint]
    host = start(LOOKUP_CROSS_HOST="public", LOOKUP_ALLOW_PRIVATE_URLS="true")
    gate = open_gate(host, host.run(host.app.gates.origin, "http://wiki.example.org/", named=True))
    assert dial(gate, "router.example.net") is None
    with dial(gate, "wiki.example.org") as tunnel:
        tunnel.sendall(b"GET / HTTP/1.1\r\nHost: wiki.example.org\r\n\r\n")
        assert tunnel.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("noise", [b"GET / HTTP/1.1\r\n\r\n", b"\x05", b"\x05\x00\x05\x03\x00\x09"])
def test_noise_does_not_stop_the_gate(start, noise):
    gate = open_gate(start(), Origin("example.org"))
    with socket.create_connection(("127.0.0.1", int(gate.proxy_url.rpartition(":")[2]))) as client:
        client.sendall(noise)
    with dial(gate, "example.org") as tunnel:
        assert tunnel


def test_a_gate_outlasts_a_shortage_of_file_descriptors(start):
    resource = pytest.importorskip("resource")
    gate = open_gate(host := start(), Origin("example.org"))
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with socket.socket() as client:
        resource.setrlimit(resource.RLIMIT_NOFILE, (3, limits[1]))
        try:
            client.connect(("127.0.0.1", int(gate.proxy_url.rpartition(":")[2])))
            host.run(anyio.sleep, 0.05)
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    with dial(gate, "example.org") as tunnel:
        assert tunnel
