"""A command that says what to do about words that it did not expect."""

from typing import Any

import click


class AdvisingCommand(click.Command):
    """A command that adds its `advice` to the error for a word too many."""

    allow_extra_args = True

    def __init__(self, *arguments: Any, advice: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._advice = advice

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            ctx.fail(f"{' '.join(extra)[:60]!r} was not expected. {self._advice}")
        return extra
