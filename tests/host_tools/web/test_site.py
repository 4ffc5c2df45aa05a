"""The page's server, with no browser."""

import asyncio
import json
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest
import requests

from lifeboard_tools import patterns
from lifeboard_tools.device.link import SerialLink
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.web import hub
from support import BLINKER, board
from support.waiting import PATIENCE_S, eventually


def fetch(url, method="GET", **options):
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        return session.request(method, url, timeout=PATIENCE_S, **options)


def browse(story):
    async def run():
        async with asyncio.timeout(PATIENCE_S), aiohttp.ClientSession() as session:
            return await story(session)

    return asyncio.run(run())


async def hear(tab, wanted, test=lambda body: True):
    while True:
        if isinstance(data := (await tab.receive()).data, str):
            topic, body = json.loads(data)
            if topic == wanted and test(body):
                return body


def lit(source):
    colours = source.view().colours
    balls = (colours[at : at + 3] for at in range(0, len(colours), 3))
    return {divmod(at, source.layout["width"])[::-1] for at, c in enumerate(balls) if max(c) > 150}


@pytest.mark.slow
def test_a_shared_page_answers_only_to_its_secret(serve):
    served, other = serve(shared=True), serve(shared=True)
    home, secret = served.url.rstrip("/").rsplit("/", 1)
    assert len(secret) == 32
    assert secret not in other.url
    wrong = secret[:-1] + ("0" if secret[-1] != "0" else "1")
    asks = [("GET", path) for path in ("", "main.js", "socket", "grid.rle", "backup.json")]
    asks += [("POST", path) for path in ("pattern", "library/glider", "command")]
    for folder in ("", f"/{wrong}", f"/{secret[:-1]}", f"/{secret}0", "/%C3%A9"):
        for method, path in asks:
            refusal = fetch(f"{home}{folder}/{path}", method)
            assert (refusal.status_code, secret in refusal.text) == (403, False)
    phone = {"Host": "192.168.1.20:8323", "Origin": "http://192.168.1.20:8323"}
    assert fetch(served.url + "library/glider", "POST", headers=phone).status_code == 200
    assert fetch(served.url, headers=phone | {"Origin": "http://other.example"}).status_code == 403
    assert fetch(served.url.rstrip("/")).url == served.url


def test_other_origins_and_host_names_are_refused(serve):
    url = serve().url
    port = url.strip("/").rpartition(":")[2]
    assert url.startswith("http://127.0.0.1:")
    for own in ({}, {"Origin": url.strip("/")}, {"Host": f"localhost:{port}"}):
        assert "default-src 'self'" in fetch(url, headers=own).headers["Content-Security-Policy"]
        assert fetch(url + "grid.rle", headers=own).status_code == 200
    for foreign in (
        {"Host": f"example.test:{port}"},
        {"Host": f"example.test:{port}", "Origin": f"http://example.test:{port}"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        for method, path in (
            ("GET", "socket"),
            ("GET", "grid.rle"),
            ("GET", "backup.json"),
            ("POST", "library/glider"),
            ("POST", "command"),
        ):
            assert fetch(url + path, method, headers=foreign).status_code == 403


def test_two_tabs_share_a_board_and_a_closed_tab_lets_go(serve):
    url = serve().url + "socket"

    async def story(session):
        first, second = await session.ws_connect(url), await session.ws_connect(url)
        await first.send_json(["lever", 2, 3, True])
        await first.send_json(["control", "run", True])
        await hear(second, "parts", lambda parts: parts["held"] == ["run"])
        await first.close()
        return await hear(second, "parts", lambda parts: not parts["held"])

    assert browse(story)["closed"] == [[2, 3]]


def test_a_tab_that_falls_silent_lets_go(serve, monkeypatch):
    url = serve().url + "socket"

    async def story(session):
        watcher = await session.ws_connect(url)
        await hear(watcher, "layout")
        monkeypatch.setattr(hub, "_HEARTBEAT_S", 2)
        phone = await session.ws_connect(url, autoping=False)
        await phone.send_json(["control", "run", True])
        await hear(watcher, "parts", lambda parts: parts["held"] == ["run"])
        await hear(watcher, "parts", lambda parts: not parts["held"])
        return phone.closed

    assert not browse(story)


@pytest.mark.parametrize(
    "sent",
    [
        "GET / HTTP/1.1\r\nno colon\r\n\r\n",
        "POST /pattern HTTP/1.1\r\nHost: {}\r\nContent-Length: 99\r\n\r\n3o",
    ],
)
def test_a_garbled_or_abandoned_request_leaves_no_traceback(serve, caplog, sent):
    url = serve().url
    home = urlsplit(url)
    with socket.create_connection((home.hostname, home.port)) as phone:
        phone.sendall(sent.format(home.netloc).encode())
        assert fetch(url).ok  # by which time the server has begun on the phone's request
    assert fetch(url + "grid.rle").ok
    assert not caplog.records


def test_mistaken_actions_are_answered_in_words(serve):
    url = serve().url + "socket"
    causes = {
        "{": "Reload the page",
        '["lever", "a"]': "Reload the page",
        '["fault", "diode", 40, 0]': "no switch at (40, 0)",
        '["knob", "speed", NaN]': "from 0 to 1",
    }

    async def story(session):
        tab = await session.ws_connect(url)
        for action, cause in causes.items():
            await tab.send_str(action)
            assert cause in await hear(tab, "error")

    browse(story)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("{", "Reload the page"),
        ('"set"', "Reload the page"),
        ('["playlist", [{"kind": "soup"}]]', "Reload the page"),
        ('["set", "speed", "50"]', "seizures"),
        ('["choose", "mode", "chess"]', "chess"),
        ('["play", "nobody"]', "nobody"),
        ('["save", " "]', "name"),
    ],
)
def test_mistaken_commands_are_answered_in_words(serve, command, cause):
    refusal = fetch(serve().url + "command", "POST", data=command)
    assert refusal.status_code == 422 and cause in refusal.text


def test_a_rule_that_the_mode_lacks_leaves_the_one_in_force(serve):
    source = serve(mode="life3d").source
    before = source.request("status").values
    with pytest.raises(LifeboardError, match="no such rule"):
        source.command(["choose", "rule", "1P"])
    after = source.request("status").values
    assert (after["rule"], after["touches"]) == (before["rule"], before["touches"])


def test_a_setting_may_be_typed_with_spaces_or_a_curly_apostrophe(serve):
    source = serve().source
    source.command(["set", "rule", "Brian\u2019s Brain"])
    source.command(["set", "life3d_rule", "10 21 10 21"])
    assert source.request("stored").values == {"rule": "/2/3", "life3d_rule": "10,21,10,21"}


def test_patterns_go_in_and_come_out(serve):
    url = serve().url
    assert fetch(url + "library/glider", "POST").text == "sent 5 live cells."
    assert fetch(url + "pattern", "POST", data="3o!").ok
    assert patterns.parse(fetch(url + "grid.rle").content).cells == BLINKER
    warned = fetch(url + "pattern", "POST", data="#MCell\n#BOARD 8x8\n#L 3A")
    assert warned.ok and "8x8 grid" in warned.text
    refusal = fetch(url + "pattern", "POST", data="13o!")
    assert refusal.status_code == 422 and "13" in refusal.text
    assert refusal.headers["Content-Type"].startswith("text/plain")


@pytest.mark.parametrize(
    "values", [board("breadboard8"), board("panel16")], ids=lambda v: v["name"]
)
def test_the_briefest_click_counts_with_buttons_or_with_none(serve, values):
    source = serve(values).source
    source.act(["switch", 2, 3, True])
    source.act(["switch", 2, 3, False])
    assert eventually(lambda: lit(source) == {(2, 3)})


def test_a_stuck_switch_shows_again_after_a_power_cut(serve):
    source = serve().source
    source.act(["fault", "closed", 2, 3])
    assert eventually(lambda: lit(source) == {(2, 3)})
    source.act(["power", False])
    assert not lit(source) and "power is off" in source.figures()["trouble"]
    source.act(["power", True])
    assert source.request("switches").lines[3] == "..o........."
    assert source.view().parts["faults"] == [[2, 3, ["closed"]]]


def test_the_page_gives_way_to_a_serial_client(serve):
    served = serve()
    with SerialLink(served.server.url) as link:
        with pytest.raises(LifeboardError, match="Another program"):
            served.source.request("status")
        link.request("send 3x1 3o!")
        assert eventually(lambda: lit(served.source) == BLINKER)
    assert eventually(lambda: served.source.figures().get("status", {}).get("population") == 3)
