"""What is found out about an axiom file, as data."""

from dataclasses import dataclass
from typing import Any

from wumpus.exercises.axioms.conventions import Convention
from wumpus.reasoning.axioms import Axiom, Instance
from wumpus.world.actions import Action
from wumpus.world.formats import picture_format
from wumpus.world.game import Game
from wumpus.world.grid import Cell, Pose, Size


@dataclass(frozen=True)
class Picture:
    """A real or would-be cave after some actions. `cave_svg` can draw it.

    It has breezes and stenches only where they bear on what it shows.
    """

    size: Size
    contents: dict[str, list[Cell]]  # the cells with each of P, W, G, b (breeze) and s (stench)
    explorer: Pose
    wumpus_alive: bool

    def letters(self, cell: Cell) -> str:
        """What the cell holds: any of P, W and G."""
        return "".join(letter for letter in "PWG" if cell in self.contents.get(letter, ()))

    def breezy(self, cell: Cell) -> bool:
        return cell in self.contents.get("b", ())

    def smelly(self, cell: Cell) -> bool:
        return cell in self.contents.get("s", ())

    def rows(self) -> list[str]:
        """The pits, wumpuses and gold as in a cave file, top row first."""
        columns, rows = range(1, self.size[0] + 1), range(self.size[1], 0, -1)
        return [" ".join(self.letters((x, y)) or "." for x in columns) for y in rows]


@dataclass(frozen=True)
class Counterexample:
    """The smallest real game that makes a line false."""

    game: Game  # at its end
    actions: list[Action]
    picture: Picture
    instance: Instance
    values: dict[str, bool]  # of the instance's symbols
    remark: str  # if only a hazard's own cell makes the line false: why that matters here

    def replay_arguments(self) -> list[str]:
        """The arguments of the `wumpus` command that plays this game."""
        arguments = ["run", "--cave", picture_format.write_in_one_line(self.game.cave)]
        if not self.game.rules.arrows:
            arguments += ["--arrows", "0"]
        # PowerShell would drop an empty argument, so "no actions" is written --actions=
        letters = "".join(self.actions)
        return [*arguments, "--actions", letters] if letters else [*arguments, "--actions="]


@dataclass(frozen=True)
class MarkedAxiom:
    """One line of the file, which is true unless it has a counterexample."""

    axiom: Axiom
    counterexample: Counterexample | None

    @property
    def holds(self) -> bool:
        return self.counterexample is None

    def to_data(self) -> dict[str, Any]:
        data = {"line": self.axiom.line, "formula": str(self.axiom), "holds": self.holds}
        if not (found := self.counterexample):
            return data
        return data | {
            "cave": picture_format.write(found.game.cave).splitlines(),
            "actions": "".join(found.actions),
            "instance": str(found.instance),
            "values": found.values,
        }


@dataclass(frozen=True)
class MissingRule:
    """A rule that does not follow from the file, and a would-be cave that breaks it."""

    origin: str  # the rule's name, such as "the breeze rule"
    actions: list[Action]
    picture: Picture
    values: dict[str, bool]  # that are wrong in that cave, but that the file allows

    @property
    def fault(self) -> str:
        """What is wrong with the would-be cave, such as "B[2,1] is false"."""
        if self.values:
            return " and ".join(f"{n} is {str(v).lower()}" for n, v in self.values.items())
        wumpuses = len(self.picture.contents["W"])
        return f"there are {wumpuses} wumpuses" if wumpuses else "there is no wumpus"

    def to_data(self) -> dict[str, Any]:
        return {
            "origin": self.origin,
            "cave": self.picture.rows(),
            "actions": "".join(self.actions),
            "values": self.values,
        }


@dataclass(frozen=True)
class MarkedAxioms:
    """The marks of a whole file."""

    name: str
    size: Size
    arrows: int
    length: int | None  # of the longest game searched; None if the result holds for every game
    convention: Convention  # that the file was taken to follow
    axioms: list[MarkedAxiom]
    required: list[str]  # the names of the rules that a complete file entails
    missing: list[MissingRule]

    @property
    def sound(self) -> bool:
        """Is every line true?"""
        return all(line.holds for line in self.axioms)

    @property
    def complete(self) -> bool:
        """Does every required rule follow from the true lines?"""
        return not self.missing

    def to_data(self) -> dict[str, Any]:
        return {
            "sound": self.sound,
            "complete": self.complete,
            "size": list(self.size),
            "arrows": self.arrows,
            "length": self.length,
            "convention": self.convention._asdict(),
            "axioms": [line.to_data() for line in self.axioms],
            "missing": [rule.to_data() for rule in self.missing],
        }
