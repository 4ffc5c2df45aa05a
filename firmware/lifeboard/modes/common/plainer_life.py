"""If Life will not start, have it do without more and more of what the owner has stored."""

from micropython import const

from lifeboard.life.rules import LIFE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.config.store import Store

# What Life can do without, as bits, the least missed first.
_OTHER_RULES = const(1)  # those of the rule control
_SAVED_GENERATIONS = const(2)  # saved patterns whose rules have more than two states
_OWNERS_RULE = const(4)
_INFINITE_EDGES = const(8)
_ALL_SAVED = const(16)


def attempts(store: "Store") -> "Iterator[bool]":
    """Set the store up for each attempt to start Life, and yield whether it is the last resort."""
    yield False
    substitutes, most_states = store.substitutes, store.most_states
    suspects = [_OTHER_RULES]
    if any(pattern.rule and pattern.rule.states > 2 for pattern in store.saved):
        suspects.append(_SAVED_GENERATIONS)
    if store.settings["rule"] != LIFE.name:
        suspects.append(_OWNERS_RULE)
    if store.settings["edges"] == "infinite":
        suspects.append(_INFINITE_EDGES)
    # Each alone, then all together. Every combination would take too long.
    choices = suspects + [sum(suspects)] if len(suspects) > 1 else suspects
    if store.saved:
        choices = choices + [sum(suspects) | _ALL_SAVED]
    for without in choices:
        store.substitutes, store.most_states = dict(substitutes), most_states
        _pass_over(store, without)
        yield False
    yield True


def _pass_over(store: "Store", without: int) -> None:
    """Have the store do without some things, until the next start."""
    if without & _SAVED_GENERATIONS:
        store.most_states = 2
    if without & _ALL_SAVED:
        store.most_states = 0
    if without & _OTHER_RULES:
        store.substitutes["rules"] = ()
    if without & _OWNERS_RULE:
        store.substitutes["rule"] = LIFE.name
    if without & _INFINITE_EDGES:
        store.substitutes["edges"] = "plane"
    store.apply()
