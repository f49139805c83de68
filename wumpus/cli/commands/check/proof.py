"""`wumpus check proof`: mark a proof, line by line."""

import json
from typing import Any

import click

from kb import Inquiry, KnowledgeBase
from wumpus.cli import dealing, options
from wumpus.cli.commands.ask import questions_after
from wumpus.cli.output.marked_proofs import print_marked_proof
from wumpus.errors import InputError
from wumpus.exercises.proofs import check_proof_file
from wumpus.kb_files import load_kb
from wumpus.world.actions import Action


@click.command("proof")
@click.argument("file", type=options.parse_path)
@click.option(
    "--goal", metavar="FORMULA", help="What it must prove.  [default: as its heading says]"
)
@options.file("--kb", help="Its premises are these sentences (or DIMACS .cnf), not a cave's.")
@options.cave_options
@options.actions()
@options.axioms()
@click.option("--given", metavar="FORMULA", multiple=True, help="A further premise. Repeatable.")
@options.as_json()
def command(file: str, goal: str | None, as_json: bool, **premises: Any) -> None:
    """Mark a proof by natural deduction or resolution, line by line.

    FILE has numbered lines, each with a formula, a rule and the lines that it cites: as `wumpus
    ask` prints them, or as you would type them. A premise must be a sentence of --kb FILE, or
    something that the explorer of a cave has been told after --actions.

    \b
      1. Rain => Wet   premise
      2. Rain          premise
      3. Wet           MP 1, 2

    \b
    Examples:
      wumpus check proof proof.txt --kb weather.txt --goal Wet
      wumpus check proof proof.txt --cave lecture --actions frrfrf --goal P31
    """
    marked = check_proof_file(file, _inquiry(**premises), goal)
    if as_json:
        click.echo(json.dumps(marked.to_data()))
    else:
        print_marked_proof(marked)
    raise SystemExit(0 if marked.valid else 1)


def _inquiry(
    kb: str | None,
    actions: list[Action] | None,
    axioms: str | None,
    given: tuple[str, ...],
    **cave: Any,
) -> Inquiry:
    """All that a proof may take as a premise."""
    if all(value is None for value in (actions, axioms, *cave.values())):
        inquiry = Inquiry(KnowledgeBase() if kb is None else load_kb(kb))
    elif kb is not None:
        raise InputError("give --kb or the options of a cave, not both")
    elif cave["cave"] is None and cave["seed"] is None:
        raise InputError("give --cave or --seed, to say which cave the proof is about")
    else:
        inquiry = questions_after(dealing.deal(**cave), actions or [], axioms)
    for statement in given:
        inquiry.tell(statement, "given")
    return inquiry
