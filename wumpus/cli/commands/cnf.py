"""`wumpus cnf`: a formula's way to conjunctive normal form."""

from typing import Any

import click

from kb import CnfWorking
from wumpus.cli.output.exports import Exports, export_options
from wumpus.cli.output.terminal import say


@click.command()
@click.argument("formula", nargs=-1, required=True)
@export_options
def command(formula: tuple[str, ...], **output: Any) -> None:
    """Turn a formula into clauses, by the textbook's steps.

    They eliminate ↔, eliminate →, move ¬ inwards, and distribute ∨ over ∧. Where that would
    explode, helper variables stand for parts of the formula.

    \b
    Examples:
      wumpus cnf "B11 <=> P12 | P21"
      wumpus cnf "~(A => B) | C" --export steps.tex
    """
    exports = Exports(**output)
    working = CnfWorking(" ".join(formula))
    exports.send(working.written_as, working.to_data)
    if not exports.notation:
        say(str(working))
