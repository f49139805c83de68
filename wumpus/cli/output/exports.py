"""--format, --json and --export, for the commands that show a proof or a working."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from wumpus.cli import options
from wumpus.cli.output.terminal import say
from wumpus.errors import InputError
from wumpus.outputs import Output, check_outputs

SUFFIXES = {".tex": "latex", ".mmd": "mermaid", ".json": "json"}

_format = options.option(
    "--format",
    "notation",
    type=click.Choice(["text", *SUFFIXES.values()], case_sensitive=False),
    help="Print only the steps, all of them, in this notation.",
)


def export_options(command: options.F) -> options.F:
    """Gives the command the arguments of `Exports`."""
    export = options.file("--export", help="Save the steps in this file: .tex, .mmd or .json.")
    for shared in (options.as_json(), options.force(), export, _format()):
        command = shared(command)
    return command


class Exports:
    """Where the user wants the result, and in what notation. Making it checks that it can be so."""

    def __init__(
        self, notation: str | None, export: str | None, force: bool, as_json: bool
    ) -> None:
        if as_json and notation not in (None, "json"):
            raise InputError("give --json or --format, not both")
        if export and Path(export).suffix.lower() not in SUFFIXES:
            raise InputError(f"cannot export to {export}: end the name in {', '.join(SUFFIXES)}")
        self.notation = "json" if as_json else notation  # None for the usual view
        self.file = Output("--export", export, "proof")
        check_outputs([self.file], options.input_files(), force)

    @property
    def wants_steps(self) -> bool:
        """Is LaTeX or Mermaid wanted? Only a proof or a working can be written in those."""
        saved_as = SUFFIXES[Path(self.file.path).suffix.lower()] if self.file.path else None
        return not {self.notation, saved_as}.isdisjoint(["latex", "mermaid"])

    def send(self, written: Callable[[str], str], document: Callable[[], dict[str, Any]]) -> None:
        """Save and print what was asked for. `written` gives the result in a notation."""
        if self.file.path:
            notation = SUFFIXES[Path(self.file.path).suffix.lower()]
            text = json.dumps(document()) if notation == "json" else written(notation)
            self.file.write(text + "\n")
        if self.notation == "json":
            click.echo(json.dumps(document()))
        elif self.notation:
            say(written(self.notation))
