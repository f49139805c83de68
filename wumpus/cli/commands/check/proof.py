"""`wumpus check proof`: mark a proof, line by line."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from kb import Inquiry, KnowledgeBase
from wumpus.cli import dealing, options
from wumpus.cli.commands.ask import questions_after
from wumpus.cli.commands.check.hand_ins import is_class, mark_hand_ins
from wumpus.cli.output.logic_feedback import PROOF_TITLE, proof_feedback
from wumpus.cli.output.marked_proofs import print_marked_proof
from wumpus.cli.output.terminal import say
from wumpus.errors import InputError
from wumpus.evaluation.handins.handin import HandIn
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.marks.homework import Homework
from wumpus.evaluation.marks.rules import PROOF_RULE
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
@options.out()
@options.points()
@options.gradescope()
@options.as_json()
def command(
    file: str,
    goal: str | None,
    out: str | None,
    points: float | None,
    gradescope: str | None,
    as_json: bool,
    **premises: Any,
) -> None:
    """Mark a proof by natural deduction or resolution, line by line.

    FILE has numbered lines, each with a formula, a rule and the lines that it cites: as `wumpus
    ask` prints them, or as you would type them. A premise must be a sentence of --kb FILE, or
    something that the explorer of a cave has been told after --actions. A folder or a zip is
    marked as a class.

    \b
      1. Rain => Wet   premise
      2. Rain          premise
      3. Wet           MP 1, 2

    \b
    Examples:
      wumpus check proof proof.txt --kb weather.txt --goal Wet
      wumpus check proof proof.txt --cave lecture --actions frrfrf --goal P31
      wumpus check proof submissions.zip --kb weather.txt --goal Wet --out marked
    """
    if is_class(file) or out or points or gradescope:
        mark_hand_ins(file, _homework(goal, premises), out, points, gradescope, as_json)
        return
    inquiry = _inquiry(**premises)
    marked = check_proof_file(file, inquiry, goal)
    if as_json:
        click.echo(json.dumps(marked.to_data()))
    else:
        print_marked_proof(marked)
        if not (marked.valid or inquiry.kb.sentences or inquiry.told):
            say("If it has premises, tell them with --kb FILE, or with --cave and --actions.")
    raise SystemExit(0 if marked.valid else 1)


def _homework(goal: str | None, premises: dict[str, Any]) -> Homework:
    if goal is None:
        raise InputError("give --goal, or a proof of anything would earn full marks")
    wanted = _inquiry(**premises).read(goal)  # a fault of the teacher's is refused here, and once
    return Homework(
        "proof",
        PROOF_TITLE,
        PROOF_RULE,
        figures=("wrong_lines", "lines"),
        mark=partial(_mark, goal, premises),
        settings={"homework": "proof", "goal": str(wanted)},
        own_files=[premises["kb"], premises["axioms"], premises["cave"], premises["rules"]],
    )


def _mark(goal: str, premises: dict[str, Any], hand_in: HandIn, file: Path) -> Feedback:
    return proof_feedback(hand_in, check_proof_file(file, _inquiry(**premises), goal))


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
