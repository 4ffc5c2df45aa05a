"""`lifeboard game`: a calculator for Conway's short games."""

import os

import click

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.games.calculator import Calculator
from lifeboard_tools.games.reading import read
from lifeboard_tools.games.values import Order
from lifeboard_tools.games.writing import write

_WINNER = {
    Order.GREATER: "Left wins, whoever starts.",
    Order.LESS: "Right wins, whoever starts.",
    Order.EQUAL: "The second player wins.",
    Order.CONFUSED: "The first player wins.",
}


class _NoOptions(click.Command):
    """Takes -1/2 and -v for games. Only --help is an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] != ["--"] and set(args).isdisjoint(ctx.help_option_names):
            args = ["--", *args]
        return super().parse_args(ctx, args)


@click.command(cls=_NoOptions)
@click.argument("words", nargs=-1, metavar="EXPRESSION")
def game(words: tuple[str, ...]) -> None:
    """Work out a Conway game: its value, who wins, and its birthday.

    A game is {Left's options | Right's options}, a number such as -3/4, a nimber (* or *5), up (^)
    or down (v). Add and subtract them, or compare two with vs. Quote the expression.

    \b
      lifeboard game '{0|1} + {0|1}'
      lifeboard game '{2|-1/2} - ^*'
      lifeboard game '^ vs *'
    """
    calculator = Calculator()
    try:
        games = read(calculator, " ".join(words))
    except LifeboardError as error:
        if any(os.path.lexists(word) for word in words if word.strip("/.")):
            raise LifeboardError(
                f"{error}\nThe shell seems to have turned a * into file names. "
                "Put the expression in quotes: lifeboard game '* + *2'"
            ) from None
        raise
    if len(games) == 2:
        order = calculator.compare(*games)
        lines = [order.value, f"In the first game minus the second: {_WINNER[order]}"]
    else:
        (value,) = games
        winner = _WINNER[calculator.compare(value, calculator.zero)]
        lines = [write(value), winner, f"Born on day {value.birthday}."]
    click.echo("\n".join(lines))
