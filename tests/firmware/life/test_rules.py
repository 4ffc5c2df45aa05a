"""Spelling rules, and refusing those that cannot work."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard.life import rules
from lifeboard.life.rules import spelling
from lifeboard.system.mistakes import MistakeError
from support import ROOT, oracle

SPELLINGS = {
    ("B3/S23", "LIFE"): [
        *("B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "B3_S23", " B3 / S32 \n", "B33/S23"),
        *("23/3/2", "B3/S2aceikn3", "B1-ce3/S23", "life", "Conway's Life", "CONWAY’S-LIFE"),
    ],
    ("B36/S23", "HIGHLIFE"): ["HighLife", "high life", "23/36"],
    ("B2/S", "SEEDS"): ["Seeds", "B2", "/2", "B2/S", "B2/"],
    ("B3678/S34678", "DAY & NIGHT"): ["Day & Night", "day and night", "DayNight"],
    ("/2/3", "BRIAN'S BRAIN"): ["brians_brain", "/2/3", "B2/S/C3", "B2/S/3", "B2/S/G3", "g3b2s"],
    ("345/2/4", "STAR WARS"): ["Star Wars", "345/2/4", "B2/S345/C4", "S345/B2/4"],
    ("B36/S125", "2X2"): ["2x2"],
    ("B2/S34H", "HEX LIFE"): ["B2/S34H", "34/2h"],
    ("B13/S012V", "B13/S012V"): ["b13/s012v", "012/13V"],
    ("12/2/256H", "12/2/256H"): ["12/2/256h", "B2/S12/C256H"],
    ("B/S", "B/S"): ["B/S", "/"],
    ("B/S23", "B/S23"): ["S23", "23/"],
    ("B0/S8", "B0/S8"): ["B0/S8"],
    ("B3/S2-i34q", "TLIFE"): ["tlife", "B3/S2-I34Q", "b3s2-i34q", "4q32nkeca/3", "S2-i34q/B3"],
    ("B2-a/S12", "JUST FRIENDS"): ["Just Friends", "B2-a/S12", "b2ce2ikns12", "B2-a/S1ce2-"],
    ("B2c/S23", "B2C/S23"): ["b2cs23", "23/2c", "B2cc2c/S23"],
    ("2-i34q/3/4", "2-I34Q/3/4"): ["2-i34q/3/4", "B3/S2-i34q/C4", "B3/S2-i34q/4", "g4b3s2-i34q"],
}

MISTAKES = {
    "is not a rule that Lifeboard runs. Write it like": [
        *("", " ", "23", "H", "Zzyzx", "B3/Sa", "B3/S23/B4", "B3/23", "1/2/3/4", "B3/S2³"),
        *("B٣/S23", "B3/S23x", "23/3/x", "23/3/4c"),
    ],
    "is not a rule that Lifeboard runs. Did you mean HighLife?": ["HihgLife", "highlive"],
    "Did you mean Mazectric?": ["Mazetric"],
    "is a Larger than Life rule, which is known but unsupported": [
        *("R5,C0,M1,S34..58,B34..45,NM", "R2,C2,S6-9,B7-8", "R5", "5,34,45,34,58", "Bugs"),
        *("Bosco's Rule", "r5b34t45s33t57", "R7,C2,S" + "11," * 60),
    ],
    "is a rule table, which is known but unsupported": [
        *("WireWorld", "wire world", "WireWorld:T9,9", "JvN29", "Langtons-Loops", "Langton's Ant"),
        *("Banks-IV", "Codd2", "Turmite_181181121010", "Mine.rule"),
    ],
    "is a MAP rule, which is known but unsupported": ["MAPARYXfhZofugWaH7oaIDogBZo", "MAP/bs3/23"],
    "one-dimensional rules, which is known but unsupported": ["W30", "Rule 110"],
    "is a Margolus rule, which is known but unsupported": ["M0,8,4,3,2", "MS,D0;8;4", "Critters"],
    "is an isotropic hexagonal rule, which is known but unsupported": ["B2o/S2m34H", "b2-ps3h"],
    "is a triangular rule, which is known but unsupported": ["B45/S34L", "B1/S1LE"],
    "marking cells, which is known but unsupported": ["B36/S23History", "LifeSuper"],
    "is unsupported: letters are shapes of eight neighbours": ["B2a/S2H", "B2-e/SV"],
    "has 1a, which is no shape. After 1, use only the letters ce.": ["B1a/S", "B3/S1-cae"],
    "has 5z, which is no shape": ["B3/S4z5z"],
    "which is no shape. Use no letter.": ["B0c/S", "B3/S8e"],
    "stray minus": ["B2a-c/S", "B2--a/S"],
    "gives the count 2 twice": ["B2a2/S", "B22a/S", "B2a2-c/S", "B2-a2-c/S"],
    "Give 2 to 256": ["23/3/1", "23/3/257", "B2/S/C", "/2/" + "9" * 40],
    "digits 0 to 8": ["B39/S23", "B3a9c/S23"],
    "digits 0 to 6": ["B2/S7H"],
    "digits 0 to 4": ["B5/S1V"],
    "names a grid": ["B3/S23:T12,12"],
    "too long": ["B" + "3" * 5000],
}


def test_every_spelling_of_a_rule_gives_one_name_and_label(call):
    for expected, texts in SPELLINGS.items():
        for text in texts:
            assert call("spell", text) == list(expected), text


def test_a_refusal_quotes_the_text_and_gives_the_cause(call):
    for cause, texts in MISTAKES.items():
        for text in texts:
            message = call("spell", text)
            assert cause in message, text
            assert message.startswith(f'rule: "{text[:30]}'), text


@given(st.sampled_from(["", "V", "H"]), st.integers(2, 256), st.data())
def test_a_name_means_what_the_rule_holds(suffix, states, data):
    counts = st.sets(st.integers(0, {"": 8, "V": 4, "H": 6}[suffix]))
    birth, survival = data.draw(counts), data.draw(counts)
    masks = [sum(2**n for n in each) for each in (birth, survival)]
    rule = rules.Rule(*masks, states, suffix or "M")
    assert oracle.read_rule(rule.name) == (birth, survival, states, suffix)
    again = rules.parse(rule.name)
    assert [again.birth, again.survival, again.states] == [*masks, states]
    assert {again} == {rule}


@pytest.mark.slow
@given(st.text() | st.text("BSCGbsvhaez0123789/_-:, ", max_size=10))
def test_any_text_is_a_rule_or_a_mistake(text):
    try:
        rule = rules.parse(text)
    except MistakeError as mistake:
        assert str(mistake).startswith('rule: "')
    else:
        assert rules.parse(rule.name) == rule


def test_the_manual_lists_every_name():
    page = (ROOT / "docs" / "rules.md").read_text("utf-8").partition("## Names")[2]
    rows = re.findall(r"^\| ([^`|]+) \| `(\S+)` \|$", page, re.M)
    listed = {(name, rule) for names, rule in rows for name in names.split(", ")}
    assert listed == set(spelling.common_names())
    assert all(rules.parse(name).name == rule for name, rule in listed)


@pytest.mark.parametrize("edges", rules.EDGES)
def test_b0_is_refused_on_the_infinite_plane_alone(edges):
    reason = rules.objection(rules.parse("B03/S23"), edges, 12, False)
    assert "B0" in reason if edges == "infinite" else reason is None
    assert rules.objection(rules.LIFE, edges, 12, False) is None


@pytest.mark.parametrize("edges", ["torus", "klein", "cross"])
@pytest.mark.parametrize("height", [3, 4, 11, 12])
def test_a_honeycomb_is_refused_just_where_its_balls_would_not_nest(edges, height):
    touching = oracle.neighbours(6, height, edges, "H", True)
    nests = all(len(others) == 6 for others in touching.values())
    hexagonal = rules.parse("B2/S34H")
    assert (rules.objection(hexagonal, edges, height, True) is None) == nests
    assert rules.objection(hexagonal, edges, height, False) is None
    assert rules.objection(hexagonal, "plane", height, True) is None
    assert rules.objection(rules.LIFE, edges, height, True) is None
