"""A smoke test in Firefox. Playwright needs its own build of that, so Marionette works this one."""

import json
import socket
import subprocess

import pytest
from marionette_driver.by import By
from marionette_driver.marionette import Marionette

from support.waiting import PATIENCE_S, eventually

pytestmark = pytest.mark.slow

# Nothing may leave this computer. No name is looked up, and all but loopback goes to no proxy.
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
}
MIDDLE_BALL = """
  const canvas = document.querySelector("canvas"), { width, height } = canvas;
  const pitch = Math.min(width, height) / 13;
  const [x, y] = [width / 2 - 0.57 * pitch, height / 2 - 0.6 * pitch];
  return Math.max(...Array.from(canvas.getContext("2d").getImageData(x, y, 1, 1).data).slice(0, 3));
"""


@pytest.fixture
def firefox(firefox_path, tmp_path):
    with socket.socket() as dead_end:  # a port of our own, on which nothing listens
        dead_end.bind(("127.0.0.1", 0))
        proxy = {
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": dead_end.getsockname()[1],
        }
        preferences = OFFLINE | proxy | {"marionette.port": 0}
        (tmp_path / "user.js").write_text(
            "".join(
                f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items()
            )
        )
        command = [firefox_path, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            try:
                port_file = tmp_path / "MarionetteActivePort"
                port = eventually(lambda: port_file.exists() and port_file.read_text())
                browser = Marionette("127.0.0.1", int(port))
                browser.start_session(timeout=PATIENCE_S)
                yield browser
                browser.delete_session()
            finally:
                process.terminate()


def test_the_page_draws_plays_and_explains(serve, firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def says(selector, text):
        return eventually(lambda: text in find(selector).text)

    served = serve(fade=0)
    firefox.set_window_rect(width=1366, height=800)
    firefox.navigate(served.url)
    assert says("#hint", "playing by itself")
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    pitch = find("canvas").rect["height"] / 13
    left, right = ((round(x * pitch), round(-0.6 * pitch)) for x in (-1.57, 0.43))
    mouse.pointer_move(*left, origin=find("canvas")).pointer_down()
    mouse.pointer_move(*right, origin=find("canvas")).pointer_up().perform()
    assert eventually(lambda: served.source.request("switches").lines[5] == "....ooo.....")
    assert eventually(lambda: firefox.execute_script(MIDDLE_BALL) > 200)
    find("[data-control=step]").click()
    assert eventually(lambda: find("#generation").text == "1")
    find("[data-control=step]").send_keys(" ")  # which must step once, and not twice
    assert eventually(lambda: find("#generation").text == "2")
    served.wait_ms(500)
    assert served.source.request("status").values["generation"] == 2
    find("#title").send_keys("Zoë")
    find("#save-button").click()
    assert says("#saved", "Zoë")
    find("#mode option[value=nim]").click()
    assert says("#hint", "you are blue")
