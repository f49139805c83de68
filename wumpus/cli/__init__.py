"""The `wumpus` program. Each command is a file that parses, calls and prints."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from wumpus.cli.output.streams import PrintingFailed, set_up_streams
from wumpus.errors import InputError
from wumpus.wording import printable

# Listed here so that `wumpus --help` has to import none of them.
SECTIONS = {
    "Play": {
        "play": "Play in a window, practise on puzzles, or watch an agent think.",
        "run": "Watch an agent reason its way through a cave, in the terminal.",
        "replay": "Show a saved game in the window, or export it as a GIF or PNG.",
        "review": "Separate bad luck from bad reasoning in a saved game.",
    },
    "Learn the logic": {
        "ask": "Ask a question, and get a proof or an algorithm's steps.",
        "cnf": "Turn a formula into clauses, step by step.",
        "sat": "Find, count or list the models of some sentences.",
        "check": "Check your axioms or your proof, or mark those of a class.",
        "solve": "Solve a textbook search, game or planning problem.",
    },
    "Teach a class": {
        "generate": "Deal caves and write them as files.",
        "quiz": "Print a different sheet of puzzles for each student, and the key.",
        "eval": "Compare agents over many caves, or grade a class.",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]


class Refusal(click.ClickException):
    """An error that click prints as one message, with no traceback."""

    exit_code = 2


class Program(click.Group):
    """The group of commands. It imports only the one that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"wumpus.cli.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        from kb import LogicError  # only now, so that --help does not wait for it

        try:
            return super().invoke(ctx)
        except (InputError, LogicError) as error:
            raise Refusal(printable(str(error))) from None


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wumpus-kb", message="wumpus %(version)s")
def program() -> None:
    """A Wumpus World whose logical agent proves every step.

    Start with `wumpus play` or `wumpus run`. Every command has its own --help.
    """


def main() -> None:
    """Run the command that the program's arguments name."""
    # A large base is millions of objects, and Python would keep searching them for garbage.
    gc.set_threshold(100_000, 1_000)
    atexit.register(gc.freeze)  # nor need it search at the end: that takes a tenth of a short run
    set_up_streams()
    try:
        # On Windows, click would take ~P22 for a user's home, and A* for a pattern of file names.
        program(prog_name="wumpus", windows_expand_args=False)
    except PrintingFailed as failure:
        if failure.reader_left:
            sys.exit(1)
        Refusal(str(failure)).show()
        sys.exit(Refusal.exit_code)
