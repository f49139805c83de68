"""`wumpus check axioms`: find the false lines of an axiom file, and the rules that it lacks."""

import json
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from kb import LogicError
from wumpus.cli import options
from wumpus.cli.commands.check.hand_ins import is_class, mark_hand_ins
from wumpus.cli.output.command_lines import command_line
from wumpus.cli.output.logic_feedback import AXIOMS_TITLE, axioms_feedback
from wumpus.cli.output.marked_axioms import print_marked_axioms
from wumpus.cli.output.terminal import say
from wumpus.errors import InputError
from wumpus.evaluation.handins.handin import HandIn
from wumpus.evaluation.marks.feedback import Feedback
from wumpus.evaluation.marks.homework import Homework
from wumpus.evaluation.marks.rules import AXIOMS_RULE
from wumpus.exercises.axioms.marking import check_axioms_file, checked_size
from wumpus.files import read_text
from wumpus.outputs import write_whole
from wumpus.reasoning.theory import SHIPPED, load_axioms
from wumpus.world.formats.rules_files import rules_for
from wumpus.world.grid import Size
from wumpus.world.rules import Rules

STARTERS = SHIPPED / "starters"


@click.command("axioms")
@click.argument("file", type=options.parse_path)
@options.size()
@click.option(
    "--arrows", type=click.IntRange(0, 1), metavar="0|1", help="How many arrows.  [default: 1]"
)
@click.option(
    "--starter",
    type=click.Choice(["static", "time"], case_sensitive=False),
    help="Do not check FILE but create it, with gaps to fill in and hints.",
)
@click.option(
    "--homework",
    type=click.Choice(["static", "time"], case_sensitive=False),
    help="What the class was to write. A file of the other kind is not marked.",
)
@options.out()
@options.points()
@options.gradescope()
@options.as_json()
def command(
    file: str,
    size: Size | None,
    arrows: int | None,
    starter: str | None,
    homework: str | None,
    out: str | None,
    points: float | None,
    gradescope: str | None,
    as_json: bool,
) -> None:
    """Find the smallest game that makes an axiom false, and the rules still missing.

    FILE has an axiom on each line, which stands for every cell (x,y) and every time t. The solver
    searches all caves with one wumpus. Any equivalent wording is right. A folder or a zip is
    marked as a class.

    \b
      B[x,y] <=> P[x-1,y] | P[x+1,y]
      HaveArrow[t+1] => HaveArrow[t]

    \b
    Examples:
      wumpus check axioms mine.txt --starter static
      wumpus check axioms mine.txt
      wumpus check axioms mine.txt --arrows 0 --size 5
      wumpus check axioms submissions.zip --points 10 --out marked
    """
    if starter:
        _write_starter(starter, file, as_json)
        return
    rules = rules_for(None, size, None, arrows=arrows)
    if gradescope and not homework:
        raise InputError(
            "give --homework static or --homework time, or either kind would earn full marks"
        )
    if is_class(file) or homework or out or points or gradescope:
        asked = _homework(rules, homework, gives_marks=bool(points))
        mark_hand_ins(file, asked, out, points, gradescope, as_json)
        return
    marked = check_axioms_file(file, rules)
    if as_json:
        click.echo(json.dumps(marked.to_data()))
    else:
        print_marked_axioms(marked)
    raise SystemExit(0 if marked.sound and marked.complete else 1)


def _homework(rules: Rules, kind: str | None, gives_marks: bool) -> Homework:
    return Homework(
        "axiom",
        AXIOMS_TITLE,
        AXIOMS_RULE,
        figures=("false_lines", "missing_rules", "rules"),
        mark=partial(_mark, rules, kind),
        settings={"homework": "axioms", "size": checked_size(rules), "arrows": rules.arrows},
        check_class=_refuse_mixed_kinds if gives_marks and not kind else None,
    )


def _mark(rules: Rules, kind: str | None, hand_in: HandIn, file: Path) -> Feedback:
    theory = load_axioms(file)
    if kind == "time" and not theory.has_time:
        raise InputError(f"the homework is about time, and no line of {file} has a time")
    if kind == "static" and theory.has_time:
        raise InputError(f"the homework is without time, and {file} has symbols with a time")
    return axioms_feedback(hand_in, check_axioms_file(theory, rules))


def _refuse_mixed_kinds(files: list[Path]) -> None:
    """A file without time needs fewer rules, so the two kinds cannot share one scale of marks."""
    kinds = set()
    for file in files:
        with suppress(InputError, LogicError):  # marking it will say so
            kinds.add(load_axioms(file).has_time)
    if len(kinds) > 1:
        raise InputError(
            "some of the files have time and some have none; "
            "say which was set, with --homework time or --homework static"
        )


def _write_starter(name: str, file: str, as_json: bool) -> None:
    if os.path.lexists(file):
        raise InputError(
            f"{file} already exists; give a new name, or leave out --starter to check it"
        )
    write_whole(file, read_text(STARTERS / f"{name}.txt"))
    if as_json:
        click.echo(json.dumps({"created": file}))
    else:
        say(f"Created {file}. Fill in its gaps, then run: {command_line('check', 'axioms', file)}")
