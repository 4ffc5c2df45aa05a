"""Rules in words: what each mode's are called, and what the one in force means."""

import re
from typing import Any

from lifeboard.life import rules
from lifeboard.life.rules.spelling import common_names
from lifeboard_tools.web.firmware_names import read

Options = dict[str, str]  # titles, by the name that `status` gives

_NEIGHBOURS = {"M": 8, "H": 6, "V": 4}
# The first name of each rule wins.
_COMMON_NAMES = {spelling: name for name, spelling in reversed(list(common_names()))}
_MAJORITY = "A newborn takes the colour that most of its three parents have"
_HEREDITY = {2: f"{_MAJORITY}.", 4: f"{_MAJORITY}, or the fourth colour if they all differ."}
_BOIDS = {"obstacles": "Obstacles", "goals": "Goals", "both": "Obstacles and a goal"}
_GAMES = {
    "nim": {"1P": "One player", "2P": "Two players"},
    "domineering": {
        "4X4 1P": "One player, 4×4",
        "4X4 2P": "Two players, 4×4",
        "FULL 1P": "One player, full",
        "FULL 2P": "Two players, full",
    },
}


def named() -> Options:
    """Life's rules that have a name."""
    return {spelling: _COMMON_NAMES[spelling] for _, spelling in common_names()}


def named_3d() -> Options:
    return {name: name for name in read("modes/life3d/__init__.py", "_BAYS_RULES").BAYS_RULES}


def describe(status: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """The `name`, `title` and `meaning` of the rule in force, and the mode's other `options`."""
    mode, name = status["mode"], str(status.get("rule", "–"))
    options = options_of(mode, settings)
    options.setdefault(name, _COMMON_NAMES.get(name, name))
    words: dict[str, Any] = {"name": name, "title": options[name], "meaning": ""}
    if mode in ("life", "teach"):
        rule = rules.parse(name)
        words |= {"meaning": _meaning(rule), "neighbours": _NEIGHBOURS[rule.neighbourhood]}
    elif mode == "life3d":
        words["meaning"] = _meaning_3d(name)
    return words | {"options": list(options.items())}


def options_of(mode: str, settings: dict[str, Any]) -> Options:
    """The rules that can be chosen in a mode."""
    match mode:
        case "life":
            return named() | {
                name: _COMMON_NAMES.get(name, name)
                for name in (settings["rule"], *settings["rules"])
            }
        case "teach" if settings["teach_rule"] == "current":
            names = [name for name in settings["rules"] if rules.parse(name).states == 2]
            return {name: _COMMON_NAMES.get(name, name) for name in names}
        case "life3d":
            return {settings["life3d_rule"]: settings["life3d_rule"]} | named_3d()
        case "boids":
            return dict(_BOIDS)
    return dict(_GAMES.get(mode, {}))


def _either(counts: list[int]) -> str:
    """Counts of neighbours, as in "3", "2 or 3" and "1 to 5"."""
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]} to {counts[-1]}"
    *others, last = map(str, counts)
    return f"{', '.join(others)} or {last}" if others else last


def _sentence(neighbours: int, birth: list[int], survival: list[int]) -> str:
    born = f"A cell is born if {_either(birth)} of" if birth else "No cell is born, however many of"
    survives = f"It survives with {_either(survival)}." if survival else "None survives."
    return f"{born} its {neighbours} neighbours {'is' if birth == [1] else 'are'} alive. {survives}"


def _meaning(rule: rules.Rule) -> str:
    neighbours = _NEIGHBOURS[rule.neighbourhood]
    birth, survival = (
        [count for count in range(neighbours + 1) if (bits >> count) & 1]
        for bits in (rule.birth, rule.survival)
    )
    name = f"{_COMMON_NAMES[rule.name]} ({rule.name})" if rule.name in _COMMON_NAMES else rule.name
    if rule.families:
        return f"{rule.name}: {_sentence(neighbours, birth, survival)} {_HEREDITY[rule.families]}"
    dying = rule.states - 2
    slowly = f" Dying takes {dying} generation{'s' * (dying > 1)}." if dying else ""
    sentence = _isotropic_sentence(rule) if rule.table else _sentence(neighbours, birth, survival)
    return f"{name}: {sentence}{slowly}"


def _isotropic_sentence(rule: rules.Rule) -> str:
    first, second, *_ = rule.name.split("/")
    birth, survival = map(_conditions, (first, second) if rule.states == 2 else (second, first))
    born = f"A cell is born with {birth}." if birth else "No cell is born."
    survives = f"It survives with {survival}." if survival else "None survives."
    return (
        "It matters how many of a cell's 8 neighbours are alive, and the letters say in which "
        f"arrangements. {born} {survives}"
    )


def _conditions(half: str) -> str:
    """Half of an isotropic rule: "3, or with 2 or 4 in some arrangements" for "S2-i34q"."""
    groups = re.findall(r"([0-8])([-a-z]*)", half)
    always = [int(count) for count, letters in groups if not letters]
    sometimes = [int(count) for count, letters in groups if letters]
    clauses = [_either(always)] if always else []
    if sometimes:
        clauses.append(f"{_either(sometimes)} in some arrangements")
    return ", or with ".join(clauses)


def _meaning_3d(name: str) -> str:
    fewest, most, fewest_born, most_born = map(int, name.split(",") if "," in name else name)
    birth, survival = range(fewest_born, most_born + 1), range(fewest, most + 1)
    return f"{name}: {_sentence(26, list(birth), list(survival))}"
