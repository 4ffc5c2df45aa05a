"""The page explains each mode, in the colours that the firmware really draws."""

import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import HOSTILE, button, click, open_pane, paste, status, wait_for

pytestmark = pytest.mark.slow

SWATCHES = """(rows) => rows.map((row) => [
  row.textContent, row.querySelector(".swatch").style.getPropertyValue("--colour"),
])"""
PRINTER = f"""
from lifeboard.modes import Mode

class Printer(Mode):
    def touch(self, x, y, closed):
        print({HOSTILE!r}, x, y)
        1 // y

    def status(self):
        odd = {{"generation": "soon", "rule": [1], "stuck": "no", "in_force": {{"speed": "x"}}}}
        key = [[{HOSTILE!r}, "#6edcff"], ["Bad", "url(icon.svg)"], 7]
        return dict(odd, hint={HOSTILE!r}, key=key, title=7, buttons=[7, ["step"]])

MODE = Printer
"""


def in_key(page, meaning):
    """The colours that the key gives for the row with these words."""
    rows = page.locator("#key li").evaluate_all(SWATCHES)
    return re.findall("#[0-9a-f]{6}", "".join(colour for text, colour in rows if meaning in text))


def drawn(served, x, y):
    """The colour that the firmware has given a ball."""
    reply = served.source.request("picture")
    ink = b"".join(map(b64decode, reply.lines))[12 * y + x]
    return "#" + reply.values["palette"][6 * ink : 6 * ink + 6]


def assert_key_explains(page, served, meanings):
    for meaning, cell in meanings.items():
        wait_for(page, lambda m=meaning, c=cell: in_key(page, m) == [drawn(served, *c)], True)


def test_lifes_key_follows_the_palette(serve, visit):
    served = serve(fade=0, palette="ember")
    page = visit(served.url)
    paste(page, "3o!")
    expect(page.locator("#population")).to_have_text("3")
    page.keyboard.press("s")
    expect(page.locator("#generation")).to_have_text("1")
    assert_key_explains(page, served, {"Just born": (5, 4), "Surviving": (5, 5)})
    served.source.request("set palette=ff8800,0040ff,800020")
    wait_for(page, lambda: in_key(page, "Dying"), ["#800020"])
    page.keyboard.press("p")
    expect(page.locator("#outcome")).to_contain_text("repeats")
    assert_key_explains(page, served, {"Pale": (5, 5)})


def test_the_teaching_mode_names_each_picture_and_each_fate(serve, visit):
    served = serve(mode="teach")
    page = visit(served.url)
    click(page, {(3, 2), (4, 2), (2, 3), (3, 3), (3, 4), (6, 5)})
    expect(page.locator("#population")).to_have_text("6")
    page.keyboard.press("s")
    expect(page.locator("#hint")).to_contain_text("The prediction")
    fates = {"survives": (4, 2), "under 2": (6, 5), "over 3": (3, 3), "be born": (2, 2)}
    assert_key_explains(page, served, fates)
    page.keyboard.press("s")
    expect(page.locator("#hint")).to_contain_text("The result")


def test_the_teaching_modes_key_is_true_of_the_rule_in_force(serve, visit):
    served = serve(mode="teach", teach_rule="current", rule="tlife")
    page = visit(served.url)
    click(page, {(3, 3), (4, 3), (5, 3), (8, 8), (9, 8), (8, 9)})
    expect(page.locator("#population")).to_have_text("6")
    page.keyboard.press("s")
    fates = {"survives": (8, 8), "under 2": (3, 3), "arrangement": (4, 3), "be born": (4, 2)}
    assert_key_explains(page, served, fates)
    for rule, deaths in {
        "B36/S125": ["under 1 neighbour", "any other wrong number of neighbours"],
        "B2/S": ["as every live cell does"],
        "B2/S34H": ["under 3 neighbours", "over 4 neighbours"],
        "B1/S01234V": [],
        "/2/3": ["under 2 neighbours", "over 3 neighbours"],  # which are Conway's
    }.items():
        served.source.request(f"set rule={rule}")
        rows = page.locator("#key li", has_text="Will die")
        expect(rows).to_have_text([re.compile(f"{death}$") for death in deaths])
    expect(page.locator("body")).to_contain_text("Conway's rule stands in")


def test_boids_explain_obstacles_and_goals(serve, visit):
    served = serve(boids_count=1)
    page = visit(served.url)
    page.get_by_role("combobox", name="Mode").select_option(label="Boids")
    expect(page.locator("#hint")).to_contain_text("place obstacles")
    expect(button(page, "rule")).to_have_attribute("title", "Changes between obstacles and goals.")
    click(page, {(2, 2)})
    assert_key_explains(page, served, {"An obstacle": (2, 2)})
    page.get_by_role("combobox", name="Switches place").select_option(label="Goals")
    expect(page.locator("#hint")).to_contain_text("place goals")
    assert_key_explains(page, served, {"A goal": (2, 2)})
    assert not served.source.request("stored").values
    expect(page.locator("#graph")).to_be_hidden()


def test_boids_always_offer_obstacles_and_a_goal(serve, visit):
    served = serve(mode="boids")
    page = visit(served.url)
    choice = page.get_by_role("combobox", name="Switches place")
    choice.select_option(label="Obstacles and a goal")
    expect(page.get_by_role("alert")).to_contain_text("stored")
    expect(page.locator("#hint")).to_contain_text("The newest is the flock's goal")
    assert served.source.request("stored").values == {"boids_switches": "both"}
    choice.select_option(label="Goals")
    expect(page.locator("#hint")).to_contain_text("place goals")


def test_3d_life_explains_depth_and_layer(serve, visit):
    served = serve(mode="life3d")
    page = visit(served.url)
    expect(page.locator("#about")).to_contain_text("12 layers deep")
    click(page, {(2, 2)})
    expect(page.locator("#population")).to_have_text("2")
    expect(page.locator("#hint")).to_contain_text("All 12 layers")
    for layer in (6, 7):
        button(page, "back").click()
        expect(page.locator("#hint")).to_contain_text(f"Layer {layer} of 12")
        wait_for(page, lambda: drawn(served, 2, 2), in_key(page, "by its layer")[layer - 1])
    page.get_by_role("combobox", name="Rule").select_option("5766")
    expect(page.locator("#rule-meaning")).to_have_text(
        "5766: A cell is born if 6 of its 26 neighbours are alive. It survives with 5 to 7."
    )


def test_a_rule_is_chosen_by_name_and_put_into_words(serve, visit):
    served = serve()
    page = visit(served.url)
    page.get_by_role("combobox", name="Rule").select_option(label="Brian's Brain")
    expect(page.locator("#rule-meaning")).to_have_text(
        "Brian's Brain (/2/3): A cell is born if 2 of its 8 neighbours are alive. "
        "None survives. Dying takes 1 generation."
    )
    assert status(served)["rule"] == "/2/3" and not served.source.request("stored").values


def test_a_choice_that_is_refused_goes_back(serve, visit):
    page = visit(serve(locked=["mode"]).url)
    page.get_by_role("combobox", name="Mode").select_option("nim")
    expect(page.get_by_role("alert")).to_contain_text("locked")
    expect(page.get_by_role("combobox", name="Mode")).to_have_value("life")
    expect(page.locator("#control-help")).to_contain_text("Locked")


def test_a_honeycomb_says_that_it_runs_another_rule(serve, visit):
    page = visit(serve("honeycomb").url)
    expect(page.locator("#about")).to_contain_text("not Conway's rule")
    expect(page.locator("#rule-meaning")).to_contain_text("2 of its 6 neighbours")
    expect(page.locator("#rule option:checked")).to_have_text("Hex Life")


def test_the_graph_has_a_scale(serve, visit):
    page = visit(serve().url)
    paste(page, "2b2o$2b2o4$o$o$o!")  # seven cells for ever
    expect(page.locator("#population")).to_have_text("7")
    for end, number in {"top": "8", "bottom": "0", "first": "0", "last": "20"}.items():
        expect(page.locator(f"#graph-{end}")).to_have_text(number)
    assert page.locator("#graph-line").get_attribute("d").startswith("M0,7h")  # 1/8 of 56 down


def test_sleep_is_said_and_can_be_ended(serve, visit):
    served = serve()
    page = visit(served.url)
    open_pane(page, "Settings")
    button(page, "Put the panel to sleep").click()
    expect(page.locator("#hint")).to_contain_text("The panel is asleep")
    button(page, "Wake it").click()
    expect(page.locator("#hint")).not_to_contain_text("asleep")
    assert not status(served)["asleep"]


def test_a_panel_that_a_touch_has_woken_says_that_it_will_sleep_again(serve, visit):
    served = serve()
    served.source.request("sleep")
    page = visit(served.url)
    click(page, {(2, 2)})
    expect(page.locator("#countdown")).to_contain_text("will sleep again")
    assert status(served).items() >= {"asleep": False, "after_hours": True}.items()
    button(page, "Keep it awake").click()
    expect(page.locator("#countdown")).to_be_empty()
    assert not status(served)["after_hours"]


def test_an_example_has_its_title_and_help_for_its_buttons(serve, visit, pytestconfig):
    page = visit(serve(mode_file=pytestconfig.rootpath / "examples/langton.py").url)
    for title in ("#guide-title", "#mode option:checked"):
        expect(page.locator(title)).to_have_text("Langton's ant")
    expect(button(page, "step")).to_have_attribute("title", "Moves the ant once.")
    expect(page.locator("#about")).to_have_text(re.compile("A switch flips a cell too.$"))


def test_an_own_modes_hint_key_prints_and_traceback_are_shown_as_text(serve, visit, tmp_path):
    (tmp_path / "printer.py").write_text(PRINTER)
    served = serve(mode_file=tmp_path / "printer.py")
    page = visit(served.url)
    expect(page.locator("#guide-title")).to_have_text("printer.py")
    expect(page.locator("#hint")).to_have_text(HOSTILE)
    expect(page.locator("#about")).to_contain_text("its author decides what the buttons do")
    assert page.locator("#key li").evaluate_all(SWATCHES) == [[HOSTILE, "#6edcff"]]
    click(page, {(3, 4)})
    expect(page.locator("#printed")).to_contain_text(f"{HOSTILE} 3 4")
    click(page, {(x, 9) for x in range(12)})
    expect(page.locator("#printed")).to_contain_text(f"{HOSTILE} 11 9")
    page.wait_for_function("() => document.getElementById('printed').scrollTop > 50")
    click(page, {(3, 0)})
    expect(page.locator("#notices")).to_contain_text("ZeroDivisionError")
    expect(page.locator("#notices")).to_contain_text("line 7")
    expect(page.locator("#notices")).to_be_visible()
    wait_for(page, lambda: "ZeroDivisionError" in served.source.printed()[-1], True)
    with served.server.paused():
        served.server.printed.append("the end")  # so that the page has had all before it
    expect(page.locator("#printed")).to_contain_text("the end")
    for part in ("Traceback", "line 7", "ZeroDivisionError"):
        expect(page.locator("#printed")).not_to_contain_text(part)
    expect(page.locator("#guide-title")).to_have_text("Life")
    assert page.locator("img[onerror]").count() == 0


def test_a_rule_with_families_is_chosen_by_name_and_has_its_own_key(serve, visit):
    served = serve(fade=0)
    page = visit(served.url)
    page.locator("#rule").select_option(label="Immigration")
    expect(page.locator("#key li", has_text="family")).to_have_count(2)
    paste(page, "x = 4, y = 1, rule = QuadLife\nABCD!")
    expect(page.locator("#key li", has_text="family")).to_have_count(4)
    cells = {name: (4 + at, 5) for at, name in enumerate(("blue", "amber", "mint", "red"))}
    assert_key_explains(page, served, {f"The {name} family": at for name, at in cells.items()})
    assert in_key(page, "Just born") == []
