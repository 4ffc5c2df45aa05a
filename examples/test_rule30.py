"""Rule 30 on the simulated panel, against the rules written as logic."""

import pytest

LOGIC = {
    30: lambda left, middle, right: left != (middle or right),
    90: lambda left, middle, right: left != right,
    110: lambda left, middle, right: middle != right or (middle and not left),
}


def picture(rule, first, steps):
    """The last rows that fit a square panel, as the simulator spells them."""
    rows = [[cell == "o" for cell in first]]
    for _ in range(steps):
        row = rows[-1]
        rows.append(list(map(LOGIC[rule], row[-1:] + row[:-1], row, row[1:] + row[:1])))
    text = ["".join(".o"[cell] for cell in row) for row in rows[-len(first) :]]
    return text + ["." * len(first)] * (len(first) - len(text))


def test_one_cell_grows_into_the_famous_triangle(lifeboard):
    sim = lifeboard(mode_file="rule30.py")
    sim.press("run")
    sim.press("restart")
    for _ in range(4):
        sim.press("step")
    assert sim.advance(200)[-1].cells[:6] == [
        "......o.....",
        ".....ooo....",
        "....oo..o...",
        "...oo.oooo..",
        "..oo..o...o.",
        "............",
    ]


@pytest.mark.parametrize(("presses", "rule"), [(0, 30), (1, 90), (2, 110)])
def test_each_rule_runs_from_a_row_that_a_switch_has_changed_and_scrolls(lifeboard, presses, rule):
    sim = lifeboard(mode_file="rule30.py")
    sim.press("run")
    for _ in range(presses):
        sim.press("rule")
    sim.press("restart")
    sim.flip(1, 7)
    sim.advance(60)
    for _ in range(15):
        sim.press("step")
    assert sim.advance(200)[-1].cells == picture(rule, ".o....o.....", 15)
    assert sim.request("status").values["rule"] == f"Rule {rule}"
