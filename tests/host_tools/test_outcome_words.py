import pytest

from lifeboard_tools.outcome_words import object_in_words, outcome_in_words

GLIDER = {"apgcode": "xq4_153", "name": "glider", "period": 4, "speed": "c/4", "count": 1}
BLOCKS = {"apgcode": "xs4_33", "name": "block", "period": 1, "speed": None, "count": 2}


@pytest.mark.parametrize(
    ("outcome", "period", "lifespan", "objects", "words"),
    [
        ("running", 0, None, None, "It is still changing."),
        ("running", 0, None, [GLIDER], "It is travelling."),
        ("extinct", 1, 0, [], "Nothing is alive."),
        ("extinct", 1, 1, [], "It died out after 1 generation."),
        ("extinct", 1, None, [], "It died out."),
        ("still", 1, 0, [BLOCKS], "It never changes."),
        ("still", 1, 1200, None, "It stopped changing after 1,200 generations."),
        ("cycle", 2, 9, None, "It settled after 9 generations. The whole picture repeats every 2"),
        ("cycle", 48, 0, [GLIDER], "It travels round the board, and is back in the same place"),
        ("cycle", 48, None, [BLOCKS, GLIDER], "Something travels round the board"),
        ("settled", 0, None, None, "It has settled"),
        ("won", 0, None, 7, "won"),
    ],
)
def test_outcomes(outcome, period, lifespan, objects, words):
    status = {"outcome": outcome, "period": period, "lifespan": lifespan, "objects": objects}
    assert outcome_in_words(status).startswith(words)


def test_a_mode_with_no_outcome_has_no_words():
    assert outcome_in_words({"mode": "boids"}) == ""


@pytest.mark.parametrize(
    ("obj", "words"),
    [
        (BLOCKS, "2 × block: a still life, which never changes"),
        (BLOCKS | {"name": None, "apgcode": "xp2_7", "period": 2}, "2 × xp2_7: an oscillator"),
        (GLIDER | {"speed": "2c/5"}, "travels 2 cells in 5 generations (2c/5)"),
        (GLIDER | {"speed": "c"}, "travels 1 cell in 1 generation (c)"),
        (GLIDER | {"speed": "(2,1)c/6"}, "travels at (2,1)c/6"),
    ],
)
def test_objects(obj, words):
    assert words in object_in_words(obj)
