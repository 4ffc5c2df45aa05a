"""The calculator against brute-force play. A form is a plain pair of tuples of forms."""

import itertools
import math
import operator
import random
from fractions import Fraction
from functools import cache, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard_tools.games.calculator import Calculator
from lifeboard_tools.games.domineering import DomineeringBoard
from lifeboard_tools.games.reading import read
from lifeboard_tools.games.values import Name, Order
from lifeboard_tools.games.writing import write

ZERO = ((), ())
STAR = ((ZERO,), (ZERO,))
UP = ((ZERO,), (STAR,))


def minus(form):
    return tuple(map(minus, form[1])), tuple(map(minus, form[0]))


@cache
def mover_wins(forms, player):
    """Plays the forms side by side. Whoever cannot move loses."""
    return any(
        not mover_wins((*forms[:at], option, *forms[at + 1 :]), 1 - player)
        for at, form in enumerate(forms)
        for option in form[player]
    )


def played(*forms):
    return {
        (True, False): Order.GREATER,
        (False, True): Order.LESS,
        (False, False): Order.EQUAL,
        (True, True): Order.CONFUSED,
    }[mover_wins(forms, 0), mover_wins(forms, 1)]


def number_form(x):
    if x.denominator > 1:
        step = Fraction(1, x.denominator)
        return (number_form(x - step),), (number_form(x + step),)
    return ((number_form(x - 1),) if x > 0 else (), (number_form(x + 1),) if x < 0 else ())


def nimber_form(size):
    return (tuple(map(nimber_form, range(size))),) * 2


def height(form):
    return max((1 + height(option) for side in form for option in side), default=0)


def random_form(chance, days):
    if days == 0 or chance.random() < 0.15:
        return chance.choice([ZERO, ZERO, STAR, number_form(Fraction(chance.randint(-2, 2), 2))])
    return tuple(
        tuple(random_form(chance, days - 1) for _ in range(chance.choice([0, 1, 1, 1, 1, 2, 2, 3])))
        for _ in "LR"
    )


def random_forms(seed, count, days):
    chance = random.Random(seed)
    return [random_form(chance, days) for _ in range(count)]


def value(calc, form):
    return calc.from_options(*([value(calc, option) for option in side] for side in form))


def form_of(calc, game):
    if game.name and game.name.ups == game.name.nimber == 0:
        return number_form(game.name.number)
    return tuple(tuple(form_of(calc, option) for option in side) for side in calc.options(game))


def assert_canonical(form):
    """No option is dominated or reversible, at any depth."""
    for player, worse in enumerate([Order.LESS, Order.GREATER]):
        for a, b in itertools.combinations(form[player], 2):
            assert played(a, minus(b)) == Order.CONFUSED
        for option in form[player]:
            assert_canonical(option)
            for reply in option[1 - player]:
                assert played(reply, minus(form)) not in (worse, Order.EQUAL)


@pytest.fixture
def calc():
    return Calculator(max_steps=10**8)


@pytest.fixture(scope="module")
def days():
    """A calculator, and the values born by each of days 0 to 3."""
    calc = Calculator(max_steps=10**8)
    born = [[calc.zero]]
    for _ in range(3):
        # A side with two comparable options has a dominated one, so antichains are enough.
        sides = [()]
        for game in born[-1]:
            sides += [
                (*side, game)
                for side in sides
                if all(calc.compare(game, other) == Order.CONFUSED for other in side)
            ]
        born.append(list(dict.fromkeys(calc.from_options(a, b) for a in sides for b in sides)))
    return calc, born


def test_1_4_22_and_1474_values_are_born_by_days_0_to_3(days):
    assert [len(values) for values in days[1]] == [1, 4, 22, 1474]


def test_a_birthday_is_the_first_day_with_that_value(days):
    _, born = days
    for game in born[3]:
        assert game.birthday == next(day for day in range(4) if game in born[day])


def test_every_value_of_day_3_reads_back(days):
    calc, born = days
    for game in born[3]:
        assert read(calc, write(game)) == [game]


def test_the_order_of_day_2_is_that_of_play(days):
    calc, born = days
    for g, h in itertools.product(born[2], repeat=2):
        assert calc.compare(g, h) == played(form_of(calc, g), minus(form_of(calc, h)))


@pytest.mark.slow
def test_simplifying_keeps_the_value_and_leaves_nothing_to_simplify(calc):
    for form in random_forms(seed=1, count=300, days=4):
        game = value(calc, form)
        simplest = form_of(calc, game)
        assert played(form, minus(simplest)) == Order.EQUAL
        assert_canonical(simplest)
        assert game.birthday == height(simplest)


def test_sums_and_differences_are_those_of_play(calc):
    forms = random_forms(seed=2, count=200, days=2)
    for a, b in itertools.pairwise(forms):
        g, h = value(calc, a), value(calc, b)
        assert calc.compare(g, h) == played(a, minus(b))
        assert played(a, b, minus(form_of(calc, calc.add(g, h)))) == Order.EQUAL
        assert played(a, form_of(calc, calc.negate(g))) == Order.EQUAL


@pytest.mark.parametrize("number", [Fraction(0), Fraction(-3, 2)])
@pytest.mark.parametrize("ups", range(-3, 4))
def test_the_formulas_for_named_games_are_those_of_play(calc, number, ups):
    for nimber in range(4):
        parts = [
            number_form(number),
            nimber_form(nimber),
            *[UP if ups > 0 else minus(UP)] * abs(ups),
        ]
        game = calc.named(Name(number, ups, nimber))
        form = form_of(calc, game)
        assert played(*parts, minus(form)) == Order.EQUAL
        assert_canonical(form)
        assert calc.compare(game, calc.zero) == played(form)
        assert game.birthday == height(form)
        assert value(calc, form) is game


@pytest.mark.parametrize("seed", range(4))
def test_group_and_order_laws(calc, seed):
    games = [value(calc, form) for form in random_forms(seed + 10, count=60, days=3)]
    add, negate, compare, at_most = calc.add, calc.negate, calc.compare, calc.at_most
    # A second calculator, since the first remembers g + h as h + g.
    other = Calculator(max_steps=10**8)
    for g, h, k in zip(games, games[1:], games[2:], strict=False):
        assert [write(add(g, h))] == [write(x) for x in read(other, f"{write(h)} + {write(g)}")]
        assert add(add(g, h), k) is add(g, add(h, k))
        assert add(g, calc.zero) is g
        assert add(g, negate(g)) is calc.zero
        assert negate(negate(g)) is g
        assert negate(add(g, h)) is add(negate(g), negate(h))
        assert compare(g, h) == compare(add(g, k), add(h, k)) == compare(negate(h), negate(g))
        assert compare(g, h) == compare(add(g, negate(h)), calc.zero)
        assert add(g, h).birthday <= g.birthday + h.birthday
    above = {g: {h for h in games if at_most(g, h)} for g in games}
    for g in games:
        assert {h for h in above[g] if g in above[h]} == {g}
        assert all(above[h] <= above[g] for h in above[g])


dyadics = st.builds(
    lambda top, k: Fraction(top, 2**k), st.integers(-(10**9), 10**9), st.integers(0, 40)
)


def answer(text):
    (game,) = read(Calculator(), text)
    return write(game)


@given(dyadics, dyadics)
def test_numbers_add_as_fractions(x, y):
    assert answer(f"{x} + {y}") == str(x + y)
    assert answer(f"{x} - {y}") == str(x - y)


@given(dyadics, dyadics)
def test_between_two_numbers_is_the_first_met_on_the_way_down_the_tree(x, y):
    low, high = min(x, y), max(x, y) + Fraction(1, 64)
    guess = Fraction(math.floor(low) + 1 if low >= 0 else min(0, math.ceil(high) - 1))
    step = Fraction(1, 2)
    while not low < guess < high:
        guess += step if guess <= low else -step
        step /= 2
    assert answer(f"{{{low}|{high}}}") == str(guess)


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=5))
def test_nimbers_add_by_exclusive_or(sizes):
    total = reduce(operator.xor, sizes)
    assert answer("+".join(f"*{n}" for n in sizes)) == {0: "0", 1: "*"}.get(total, f"*{total}")


@given(st.sets(st.integers(0, 9)))
def test_a_heap_is_the_least_nimber_that_it_cannot_reach(sizes):
    side = ",".join(f"*{n}" for n in sorted(sizes))
    least = min(set(range(11)) - sizes)
    assert answer(f"{{{side}|{side}}}") == {0: "0", 1: "*"}.get(least, f"*{least}")


@pytest.mark.parametrize(
    "rows, columns, text",
    [
        (2, 1, "1"),
        (1, 2, "-1"),
        (2, 2, "{1|-1}"),
        (3, 3, "{1|-1}"),
        (2, 3, "{2|-1/2}"),
        (3, 4, "-3/2"),
    ],
)
def test_domineering_values(calc, rows, columns, text):
    assert write(DomineeringBoard(calc, rows, columns).value()) == text


def test_the_first_player_wins_4x4_domineering(calc):
    assert calc.compare(DomineeringBoard(calc, 4, 4).value(), calc.zero) == Order.CONFUSED
