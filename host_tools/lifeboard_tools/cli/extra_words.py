"""A command that says what to do about words that it did not expect."""

from typing import Any

import click

# People leave the option out: `lifeboard sim mine.toml`.
USE_BOARD = "Give the description with --board, as in: {command} --board mine.toml"


class AdvisingCommand(click.Command):
    """A command that adds its `advice` to the error for a word too many.

    In the advice, {command} stands for the command's own words.
    """

    def __init__(self, *arguments: Any, advice: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._advice = advice

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Look for such words first, since they may be why a required option is missing."""
        _, extra, _ = self.make_parser(ctx).parse_args(list(args))
        if extra and not ctx.resilient_parsing:
            advice = self._advice.format(command=ctx.command_path)
            ctx.fail(f"{' '.join(extra)[:60]!r} was not expected. {advice}")
        return super().parse_args(ctx, args)
