"""`lifeboard census`, and `convert --format apgcode`."""

import json

import pytest
from click.testing import CliRunner

from lifeboard_tools import census
from lifeboard_tools.cli import main
from support import DATA

SOUPS = [json.loads(line) for line in (DATA / "soups.jsonl").read_text().splitlines()]
GLIDER = "bo$2bo$3o!"
# The glider reaches the block after about 380 generations, and both vanish.
GLIDER_AND_FAR_BLOCK = "bo$2bo$3o98$100b2o$100b2o!"
# A glider that two pentadecathlons pass to and fro: the relay, of period 60.
RELAY = "27bo4bo$16b2o7b2ob4ob2o$17b2o8bo4bo$16bo$2bo4bo$2ob4ob2o$2bo4bo!"
# As LifeWiki lists them.
R_PENTOMINO = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}
ACORN = {"blinker": 41, "block": 34, "beehive": 30, "glider": 13, "boat": 8, "loaf": 5, "ship": 3}
ACORN |= {"barge": 2, "pond": 2, "mango": 1}


@pytest.fixture(autouse=True)
def chosen_engine(monkeypatch, engine):
    monkeypatch.setattr(census, "_fastest_engine", lambda: engine)


def run(*words, text=None):
    return CliRunner().invoke(main, [*map(str, words)], text, catch_exceptions=False)


def output(*words, text=None):
    result = run(*words, text=text)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def refusal(*words, text=None):
    result = run(*words, text=text)
    assert result.exit_code == 1 and not result.stdout
    return result.stderr


def counts(*words, text=None, by="name"):
    report = json.loads(output("census", *words, "--format", "json", text=text))
    return {one[by]: one["count"] for one in report["objects"]}


def under(rule, cells):
    return f"x = 0, y = 0, rule = {rule}\n{cells}"


def test_a_glider_as_json_and_in_words():
    glider = {"apgcode": "xq4_153", "name": "glider", "period": 4, "speed": "c/4", "count": 1}
    report = json.loads(output("census", "glider", "--format", "json"))
    assert report == {"objects": [glider], "generation": 0}
    assert output("census", "glider").splitlines() == [
        "It is made of 1 object:",
        "  1 × glider: a spaceship, which travels 1 cell in 4 generations (c/4)",
    ]


def test_the_r_pentomino():
    assert counts("r-pentomino") == R_PENTOMINO


@pytest.mark.slow
def test_the_acorn():
    assert counts("acorn") == ACORN


@pytest.mark.slow
def test_soups_settle_as_lifelib_says(engine):
    for soup in SOUPS[:: 50 if engine == "micropython" else 250]:
        assert counts("-", text=soup["soup"], by="apgcode") == soup["objects"], soup["seed"]


def test_what_dies_leaves_no_objects():
    assert counts("diehard") == counts("diehard", "--generations", 130) == {}
    assert output("census", "diehard") == "It dies out, and leaves nothing.\n"


def test_a_collision_that_is_far_off_is_waited_for():
    assert counts("-", "--generations", 0, text=GLIDER_AND_FAR_BLOCK) == {"glider": 1, "block": 1}
    assert counts("-", "--generations", 300, text=GLIDER_AND_FAR_BLOCK) == {"glider": 1, "block": 1}
    assert counts("-", text=GLIDER_AND_FAR_BLOCK) == {}
    assert counts("-", "--generations", 10**15, text=GLIDER_AND_FAR_BLOCK) == {}


def test_parts_that_meet_again_and_again_are_one_object():
    assert counts("-", text=RELAY, by="apgcode") == {"xp60_vtvz757zac4zzzy0vtvzy0757": 1}


def test_objects_may_be_further_apart_than_the_firmware_counts():
    assert counts("-", text="2o90000bo$2o90001bo$90001b3o!") == {"glider": 1, "block": 1}


def test_a_generation_in_the_middle_of_a_change_is_refused():
    assert "generation 50 the objects" in refusal("census", "r-pentomino", "--generations", 50)


def test_a_file_has_its_own_grid():
    assert counts("-", text=under("B3/S23:T12,12", GLIDER)) == {"glider": 1}
    assert counts("-", text=under("B3/S23:T100,101", GLIDER)) == {"glider": 1}
    assert counts("-", "--generations", 10**15, text=under("B3/S23:K12,9*", GLIDER)) == {
        "glider": 1
    }
    assert counts("-", text=under("B3/S23:P12,12", GLIDER)) == {"block": 1}
    assert "sides from 3" in refusal("census", "-", text=under("B3/S23:T9000,9", GLIDER))


def test_a_stripe_round_a_torus_is_not_named_or_called_changing():
    stripes = under("B3/S23:T6,6", "6o2$6o2$6o!")
    assert "needs the grid's edges" in refusal("census", "-", text=stripes)
    assert "On an open plane" in refusal("convert", "-", "--format", "apgcode", text=stripes)


@pytest.mark.parametrize("grid", ["", ":T12,12"])
def test_the_colours_of_families_make_no_difference(grid):
    assert counts("-", text=under(f"Immigration{grid}", "2A4.2B$AB4.2B!")) == {"block": 2}
    block = under(f"QuadLife{grid}", "AB$CD!")
    assert output("convert", "-", "--format", "apgcode", text=block) == "xs4_33\n"


def test_an_isotropic_rule_has_its_own_objects():
    # In tlife a block's cells keep their three neighbours, but a blinker's centre has 2i and dies.
    assert counts("-", text=under("B3/S2-i34q", "2o6b3o$2o!"), by="apgcode") == {"xs4_33": 1}


def test_objects_of_another_rule_have_no_names():
    assert counts("-", text=under("B36/S23", GLIDER)) == {None: 1}
    assert "1 × xq4_153:" in output("census", "-", text=under("B36/S23", GLIDER))


@pytest.mark.parametrize("rule", ["/2/3", "B2/S34H", "B03/S23:T8,8"])
def test_a_rule_with_no_census_is_refused(rule):
    assert "cannot be named under" in refusal("census", "-", text=under(rule, GLIDER))


def test_a_gun_and_an_explosion_are_refused(monkeypatch):
    assert "growing steadily" in refusal("census", "gosper-gun")
    monkeypatch.setattr(census, "MAX_CELLS", 500)
    assert "500 live cells" in refusal("census", "-", text=under("B2/S", "2o$o$3bo!"))


def test_the_limits_on_time_and_work_are_named(monkeypatch, engine):
    monkeypatch.setattr(census, "MAX_GENERATIONS", 200)
    assert "limit of generation 200" in refusal("census", "r-pentomino")
    monkeypatch.setitem(census.MAX_WORK, engine, 100)
    assert "limit on work" in refusal("census", "r-pentomino")


@pytest.mark.parametrize(
    ("text", "code"),  # as lifelib gives them
    [
        (GLIDER, "xq4_153"),
        ("2ob2o$2ob2o!", "xs8_rr"),
        ("2o$2o!", "xs4_33"),
        ("x = 3, y = 3\n!", "xs0_0"),
        (under("HighLife", GLIDER), "xq4_153/b36s23"),
        ("x = 6, y = 6, rule = B3/S23:T6,6\no4bo5$o4bo!", "xs4_33"),
    ],
)
def test_an_apgcode_is_written_and_read_back(text, code):
    assert output("convert", "-", "--format", "apgcode", text=text) == code + "\n"
    assert output("convert", code, "--format", "apgcode") == code + "\n"


@pytest.mark.parametrize("text", ["b2o$2o$bo!", "o!", "2o$obo!", GLIDER_AND_FAR_BLOCK])
def test_what_does_not_repeat_has_no_apgcode(text):
    assert "Only a still life" in refusal("convert", "-", "--format", "apgcode", text=text)
