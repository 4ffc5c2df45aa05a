import pytest

from lifeboard_tools import uf2
from lifeboard_tools.sim import LifeboardError, Simulator
from support import RP2040, RP2350, make_uf2

IMAGE = make_uf2(b"MicroPython".ljust(600, b"."))


def test_payloads_come_back_by_address():
    payloads = uf2.parse(IMAGE, "RP2040", "x")
    assert list(payloads) == [0x10000000, 0x10000100, 0x10000200]
    assert b"".join(payloads.values()).startswith(b"MicroPython...")


def test_an_rp2350_image_may_begin_with_an_absolute_block():
    image = make_uf2(b"!", 0xE48BFF57) + make_uf2(b"." * 300, RP2350)
    assert len(uf2.parse(image, "RP2350", "x")) == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a UF2"),
        (b"\n<!DOCTYPE html>", "a web page"),
        (IMAGE[:-512], "cut short"),
        (IMAGE[:-1], "cut short"),
        (IMAGE[:100], "cut short"),
        (IMAGE[:512] * 3, "cut short"),
        (IMAGE[:-4] + bytes(4), "damaged"),
        (make_uf2(b"MicroPython", RP2350), "is for the RP2350"),
        (make_uf2(b"blink", RP2040), "not MicroPython"),
        (make_uf2(b"MicroPython" * 70_000), "RPI_PICO"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_engine_refuses_a_bad_image(tmp_path, data, cause):
    (tmp_path / "image.uf2").write_bytes(data)
    with pytest.raises(LifeboardError, match=cause):
        Simulator(engine="rp2040", uf2=tmp_path / "image.uf2")


def test_the_engine_says_what_it_lacks(monkeypatch):
    monkeypatch.delenv("LIFEBOARD_UF2", raising=False)
    with pytest.raises(LifeboardError, match="--uf2"):
        Simulator(engine="rp2040")
    with pytest.raises(LifeboardError, match="cannot be an esp32"):
        Simulator("esp32-12", engine="rp2040")
