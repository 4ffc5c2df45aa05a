"""The Settings pane shows what the board has, and changes it."""

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import button, open_pane, setting, type_in, wait_for
from lifeboard.config.settings import TABLE
from lifeboard_tools import setting_help

pytestmark = pytest.mark.slow


def wait_to_store(page, served, wanted):
    wait_for(page, lambda: served.source.request("stored").values, wanted)


def test_every_setting_has_its_group_label_and_help(serve, visit):
    page, helps = visit(serve().url), setting_help.read()
    assert page.locator(".setting").count() == len(TABLE)
    for name in TABLE:
        part = page.locator("details", has=page.get_by_text(helps[name].group, exact=True)).locator(
            f"[data-setting={name}]"
        )
        expect(part).to_contain_text(helps[name].text)
        assert part.get_by_label(helps[name].label, exact=True).count() == 1


def test_a_speed_that_is_refused_gives_this_boards_range_and_goes_when_corrected(serve, visit):
    served = serve()
    page = visit(served.url)
    part = setting(page, "speed")
    speed = part.get_by_role("spinbutton")
    for wrong in ("100", "7", "0.1"):
        type_in(speed, wrong)
        expect(part.locator(".refusal")).to_contain_text(f"{wrong} will not do")
        expect(part.locator(".refusal")).to_contain_text("from 0.25 to 6.")
        expect(speed).to_have_value("3")
    type_in(speed, "5")
    expect(part.locator(".refusal")).to_be_empty()
    wait_to_store(page, served, {"speed": 5})
    button(page, "Reset Speed").click()
    expect(speed).to_have_value("3")
    wait_to_store(page, served, {})


def test_a_change_in_another_tab_shows_even_in_the_field_that_has_the_focus(serve, visit):
    url = serve().url
    first, second = (setting(visit(url), "palette").get_by_role("combobox") for _ in range(2))
    first.focus()
    second.select_option("ember")
    expect(first).to_have_value("ember")
    expect(first).to_be_focused()


def test_what_is_being_typed_is_left_alone(serve, visit):
    served = serve()
    page = visit(served.url)
    speed = setting(page, "speed").get_by_role("spinbutton")
    speed.fill("4")
    served.source.request("set fade=10")
    expect(page.locator("#setting-fade")).to_have_value("10")
    expect(speed).to_have_value("4")


def test_what_is_in_force_is_shown_beside_what_is_stored(serve, visit):
    page = visit(serve().url)
    speed = setting(page, "speed")
    expect(speed.locator(".in-force")).to_be_empty()
    page.get_by_role("slider", name="speed", exact=True).press("End")
    expect(speed.locator(".in-force")).to_have_text("In force: 6")
    expect(speed.get_by_role("spinbutton")).to_have_value("3")
    page.locator("#rule").select_option(label="Seeds")
    expect(setting(page, "rule").locator(".in-force")).to_have_text("In force: Seeds")
    expect(page.locator("#setting-rule")).to_have_value("B3/S23")


def test_with_the_power_off_a_new_tab_shows_no_values(serve, visit):
    served = serve(palette="orchid")
    served.source.act(["power", False])
    page = visit(served.url)
    open_pane(page, "Settings")
    page.get_by_text("Speed and looks").click()
    expect(page.locator(".setting:visible")).to_have_count(0)
    served.source.act(["power", True])
    expect(page.get_by_role("combobox", name="Palette")).to_have_value("orchid")


def test_each_kind_of_control_stores_its_setting(serve, visit):
    served = serve()
    page = visit(served.url)
    setting(page, "fade").get_by_role("slider").press("Home")
    page.get_by_label("Surviving").fill("#123abc")
    setting(page, "locked").get_by_label("Clear").check()
    setting(page, "locked").get_by_label("Back").check()
    setting(page, "modes").get_by_label("Nim").uncheck()
    type_in(setting(page, "rule").get_by_role("textbox"), "b34/s345")
    setting(page, "players").get_by_role("combobox").select_option("2")
    type_in(setting(page, "life3d_rule").get_by_role("textbox"), "10 21 10 21")
    wanted = {
        "fade": 0,
        "palette": "6eff96,123abc,aa006e",
        "locked": ["clear", "back"],
        "modes": ["life", "teach", "boids", "life3d", "domineering"],
        "rule": "B34/S345",
        "players": 2,
        "life3d_rule": "10,21,10,21",
    }
    wait_to_store(page, served, wanted)
    expect(page.locator("#setting-palette option:checked")).to_have_text("Your own")
    expect(page.locator("#setting-rule")).to_have_value("B34/S345")
