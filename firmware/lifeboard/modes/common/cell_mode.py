"""The interface through which the link, and so the page, reaches a mode's cells.

Life and the teaching mode implement it, and mode_manager.py lists them in `_LIFE_MODES`. It is
internal, and is only for readers and the type checker: no board imports this module.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from lifeboard.life.pattern import Pattern
    from lifeboard.life.rules import Rule
    from lifeboard.life.seed import Seed
    from lifeboard.life.snapshot import Snapshot
    from lifeboard.life.universe import Universe
    from lifeboard.modes.common.seeded_mode import Handover

    class CellMode(Protocol):
        """A mode whose picture is a Life grid: patterns can be put into it, and read out of it.

        The methods that make room may raise any exception. If the mode is then not whole, it must
        be left.
        """

        showing: bool | None  # whether the world is an item of the idle show

        def admit(self, pattern: Pattern) -> None:
            """Make room to play a pattern, or raise MistakeError to say why it cannot be played.

            If its rule has more states than any before it, the back control's history starts anew.
            """

        def send(self, pattern: Pattern) -> None:
            """Start from a pattern that has been admitted."""

        def recall(self, levers: bool) -> None:
            """Start from what a person last drew or sent, if anything, or from the `levers`."""

        def seed(self) -> tuple[Seed, Rule]:
            """What the restart control would bring back, and the rule that it would run under."""

        def change_rule(self, rule: Rule) -> None:
            """Run the live cells on under a rule that a pattern has been admitted with."""

        def universe(self) -> Universe:
            """Its world, to be read and not changed. Making room may replace it."""

        def is_waiting(self) -> bool:
            """Whether it is paused, or is waiting for a slow hand."""

        def put_off(self, delay_ms: int) -> None:
            """Have the next step come this much later."""

        def is_planting(self) -> bool:
            """Whether the last pattern is still on its way into the grid."""

        def adopt_saved(self) -> None:
            """The saved patterns have changed. Make room for them, and play them."""

        def is_whole(self) -> bool:
            """False if it has given up its grid for a new one, which it then could not make."""

        def snapshot(self, whole: bool) -> Snapshot:
            """A copy of the cells on the panel or, if `whole`, of those beyond it too."""

        def notices(self) -> list[str]:
            """A sentence for each saved pattern that is not played."""

        def economise(self) -> bool:
            """Free one optional thing. Return False if there is none left."""

        def economies(self) -> list[str]:
            """A clause for each optional thing that has given way for want of memory."""

        def leave(self) -> Handover:
            """Free the grid, and return what a person had made. The mode is not called again."""
