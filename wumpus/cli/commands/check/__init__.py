"""`wumpus check`: a subcommand for each kind of logic that a student writes."""

import click

from wumpus.cli.commands.check import axioms, proof

command = click.Group(
    "check",
    commands=[axioms.command, proof.command],
    help="""Mark the logic that a student wrote.

    The exit code is 0 if all is right, 1 if not, and 2 if the file cannot be read. For a class,
    or with marks, it is 0 if any hand-in could be marked.
    """,
)
