"""What people type after --to. Nothing here opens a socket."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard_tools.controllers import parse, plan
from lifeboard_tools.errors import LifeboardError


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    """This computer is on 192.0.2.0/25, and has a tunnel with one address."""
    own = [
        SimpleNamespace(family=socket.AF_INET, address="192.0.2.9", netmask="255.255.255.128"),
        SimpleNamespace(family=socket.AF_INET, address="198.51.100.1", netmask="255.255.255.255"),
        SimpleNamespace(family=socket.AF_INET6, address="fd00::1", netmask="ffff::"),
    ]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": own})
    monkeypatch.setattr(socket, "socket", None)


@pytest.mark.parametrize(
    "url, scheme, host, port, pixel_port",
    [
        ("wled://wall.local", "wled", "wall.local", 80, 4048),
        (" WLED://Wall.Local:8080/ ", "wled", "wall.local", 8080, 4048),
        ("wled://wall/?ddp_port=5000", "wled", "wall", 80, 5000),
        ("ddp://192.0.2.50", "ddp", "192.0.2.50", 4048, 4048),
        ("ddp://192.0.2.255", "ddp", "192.0.2.255", 4048, 4048),  # on no network of ours
        ("ddp://198.51.100.1", "ddp", "198.51.100.1", 4048, 4048),
        ("ddp://[fd00::5]:4049", "ddp", "fd00::5", 4049, 4049),
        ("sACN://left_half", "sacn", "left_half", 5568, 5568),
    ],
)
def test_addresses(url, scheme, host, port, pixel_port):
    [got] = parse([url])
    assert (got.scheme, got.host, got.port, got.pixel_port) == (scheme, host, port, pixel_port)
    assert got.url == url.strip()


def test_keys():
    plain, keyed = parse(["sacn://a", "sacn://a?Universe=40&leds=300"])
    assert (plain.universe, plain.leds, keyed.universe, keyed.leds) == (1, None, 40, 300)


@pytest.mark.parametrize(
    "url, said",
    [
        ("192.0.2.50", "Write wled://192.0.2.50 for"),
        ("wall.local:8080", "Write wled://wall.local:8080 for"),
        ("http://192.0.2.50/#Colors", "Write wled://192.0.2.50 for"),
        ("wled:wall", "Write wled://wall for"),
        ("", "Write wled://HOST for"),
        ("dpp://wall", "Choose from ddp, sacn, wled"),
        ("artnet://wall", 'does not speak "artnet"'),
        ("e1.31://wall", "written sacn://"),
        ("http://192.0.2.50#Colors", "Write wled://192.0.2.50 for"),
        ("wled://http://wall/settings", r"more than one ://\. Write wled://wall\.$"),
        ("wled://", "neither a host's name nor"),
        ("ddp://192.0.2", "neither a host's name nor"),
        ("ddp://192.0.2.256", "neither a host's name nor"),
        ("ddp://192.0.2.050", "neither a host's name nor"),
        ("ddp://a..b", "neither a host's name nor"),
        ("ddp://a,b", "neither a host's name nor"),
        ("ddp://fd00::5", r"brackets: ddp://\[fd00::5\]"),
        ("ddp://[fd00::5", "brackets"),
        ("ddp://wall:0", "from 1 to 65535"),
        ("ddp://wall:70000", "from 1 to 65535"),
        ("ddp://wall:x", "from 1 to 65535"),
        ("wled://me:secret@wall", "no user name"),
        ("wled://wall/json/info", "no path"),
        ("wled://wall?leds=5", 'wled:// takes no "leds"'),
        ("ddp://wall?universe=5", 'ddp:// takes no "universe"'),
        ("sacn://wall?univers=5", "Did you mean universe"),
        ("sacn://wall?universe=0", "from 1 to 63999"),
        ("sacn://wall?universe=64000", "from 1 to 63999"),
        ("sacn://wall?universe=2?leds=5", "&KEY=N for a second"),
        ("ddp://wall?leds", "whole number"),
        ("ddp://wall?leds=1&leds=2", "twice"),
        ("sacn://239.255.0.1", "a multicast address"),
        ("sacn://[ff02::1]", "a multicast address"),
        ("sacn://[::ffff:239.255.0.1]", "a multicast address"),
        ("ddp://255.255.255.255", "a broadcast address"),
        ("ddp://192.0.2.127", "a broadcast address"),
        ("ddp://0.0.0.0", "no device's address"),
    ],
)
def test_mistakes(url, said):
    with pytest.raises(LifeboardError, match=said):
        parse([url])


@pytest.mark.parametrize("scheme", ["wled", "ddp", "sacn"])
@pytest.mark.parametrize("ip", ["239.255.0.1", "192.0.2.127", "255.255.255.255"])
def test_a_name_for_many_devices_is_refused(names, described, scheme, ip):
    names["all.test"] = [ip]
    with pytest.raises(LifeboardError, match=f"{ip} is a (multi|broad)cast address"):
        plan(parse([f"{scheme}://all.test"]), described(3, 3))


def test_a_name_with_several_addresses_is_always_the_same_ipv4_one(names, described):
    for ips in (["2001:db8::1", "203.0.113.2", "203.0.113.1"], ["203.0.113.1", "203.0.113.2"]):
        names["wall.test"] = ips
        assert plan(parse(["ddp://wall.test"]), described(3, 3)).targets[0].ip == "203.0.113.1"


def test_one_controller_by_two_names_is_refused(names, described):
    names["wall.test"] = ["192.0.2.50"]
    with pytest.raises(LifeboardError, match="the same controller"):
        plan(parse(["ddp://wall.test", "ddp://192.0.2.50"]), described(4, 4))


@given(
    st.sampled_from(["", "wled://", "sacn://"]), st.text("a1.:/[]?&=%@#- é\0\udc80", max_size=12)
)
def test_any_text_is_an_address_or_a_clear_error(start, rest):
    try:
        [address] = parse([start + rest])
    except LifeboardError as error:
        assert str(error).endswith(".")
    else:
        assert address.host.encode("idna")
