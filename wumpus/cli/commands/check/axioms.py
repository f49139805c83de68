"""`wumpus check axioms`: find the false lines of an axiom file, and the rules that it lacks."""

import json
import os

import click

from wumpus.cli import options
from wumpus.cli.output.command_lines import command_line
from wumpus.cli.output.marked_axioms import print_marked_axioms
from wumpus.cli.output.terminal import say
from wumpus.errors import InputError
from wumpus.exercises.axioms.marking import check_axioms_file
from wumpus.files import read_text
from wumpus.outputs import write_whole
from wumpus.reasoning.theory import SHIPPED
from wumpus.world.formats.rules_files import rules_for
from wumpus.world.grid import Size

STARTERS = SHIPPED / "starters"


@click.command("axioms")
@click.argument("file", type=options.parse_path)
@options.size()
@click.option("--arrows", type=int, metavar="0|1", help="How many arrows.  [default: 1]")
# The other commands take these counts. Here they are read only to be refused by name.
@click.option("--wumpuses", type=int, hidden=True)
@click.option("--golds", type=int, hidden=True)
@click.option("--pit-count", type=int, hidden=True)
@click.option(
    "--starter",
    type=click.Choice(["static", "time"], case_sensitive=False),
    help="Do not check FILE but create it, with gaps to fill in and hints.",
)
@options.as_json()
def command(
    file: str, size: Size | None, starter: str | None, as_json: bool, **counts: int | None
) -> None:
    """Find the smallest game that makes an axiom false, and the rules still missing.

    FILE has an axiom on each line, which stands for every cell (x,y) and every time t. The solver
    searches all caves with one wumpus. Any equivalent wording is right.

    \b
      B[x,y] <=> P[x-1,y] | P[x+1,y]
      HaveArrow[t+1] => HaveArrow[t]

    \b
    Examples:
      wumpus check axioms mine.txt --starter static
      wumpus check axioms mine.txt
      wumpus check axioms mine.txt --arrows 0 --size 5
    """
    if starter:
        _write_starter(starter, file, as_json)
        return
    marked = check_axioms_file(file, rules_for(None, size, None, **counts))
    if as_json:
        click.echo(json.dumps(marked.to_data()))
    else:
        print_marked_axioms(marked)
    raise SystemExit(0 if marked.sound and marked.complete else 1)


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
