"""Marking one axiom file. It gives a result as data, and prints nothing."""

from pathlib import Path

from kb import LogicError
from wumpus.errors import InputError
from wumpus.exercises.axioms.completeness import WouldBeCaves
from wumpus.exercises.axioms.conventions import allowed_conventions
from wumpus.exercises.axioms.results import MarkedAxioms
from wumpus.exercises.axioms.search import GameSearch
from wumpus.exercises.axioms.soundness import mark_lines
from wumpus.reasoning.axioms import Axiom
from wumpus.reasoning.theory import Theory, load_axioms, with_counts
from wumpus.world.grid import Size
from wumpus.world.rules import Rules

MAX_CELLS = 64
MAX_LINES = 2_000
MAX_SENTENCES = 50_000  # over all cells and times
MAX_TIME = 40  # the latest that a line may name, unless games in its cave are longer anyway


def check_axioms_file(path: str | Path | Theory, rules: Rules | None = None) -> MarkedAxioms:
    """Mark each line of a file as true or false, and find the rules that it lacks.

    A mistake in the logic is part of the result. A file that cannot be read is an `InputError`.
    """
    rules = rules or Rules()
    size = checked_size(rules)
    theory = with_counts(load_axioms(path), wumpuses=1, pits=None)
    length = game_length(size, rules.arrows, theory.has_time)
    longest = max(length, *map(_time_needed, theory.axioms))
    _check_limits(theory, size, max(length, MAX_TIME), longest)
    try:
        search = GameSearch(rules, size, longest)
        axioms, convention = mark_lines(search, theory.axioms, allowed_conventions(rules.arrows))
        would_be = WouldBeCaves(search, theory.has_time, convention, length)
        missing = list(would_be.missing(line.axiom for line in axioms if line.holds))
    except LogicError as error:
        raise InputError(f"{theory.name}: {error}") from None
    limit = longest if theory.has_time else None  # without time, the result holds for every game
    required = list(would_be.rules)
    return MarkedAxioms(
        theory.name, size, rules.arrows, limit, convention, axioms, required, missing
    )


def checked_size(rules: Rules) -> Size:
    """The size of the cave. Rules that axioms cannot be checked under are refused."""
    rules.require_classic("the checking of axioms")
    if not rules.wumpuses:
        raise InputError("axioms are checked in a cave with one wumpus, not with no wumpus")
    if not (size := rules.size):
        raise InputError("axioms are checked in a cave whose size is told")
    if size[0] * size[1] > MAX_CELLS:
        raise InputError(
            f"axioms are checked in a cave of at most {MAX_CELLS} cells, "
            f"and {size[0]}×{size[1]} has {size[0] * size[1]:,}"
        )
    return size


def game_length(size: Size, arrows: int, has_time: bool) -> int:
    """How many actions the games that are searched may have."""
    width, height = size
    if has_time:
        return width + height + 3  # to reach the far corner, turn round, shoot, and act once more
    # Without time, only the wumpus's death changes a symbol. These actions are enough to walk any
    # path without loops and then shoot, so a longer game would show nothing new.
    return 2 * width * height + 1 if arrows else 0


def _time_needed(axiom: Axiom) -> int:
    """A length of game that is enough for the line's first instance, and an action after it."""
    offsets = [offset for variable, offset in axiom.times if variable]
    constants = [offset for variable, offset in axiom.times if not variable]
    first_t = max(0, -min(offsets, default=0))
    return max([*constants, *(first_t + offset for offset in offsets)], default=-1) + 1


def _check_limits(theory: Theory, size: Size, most_actions: int, longest: int) -> None:
    if len(theory.axioms) > MAX_LINES:
        raise InputError(f"{theory.name}: at most {MAX_LINES:,} axioms can be checked")
    for axiom in theory.axioms:
        if _time_needed(axiom) > most_actions + 1:
            raise InputError(
                f"{theory.name}: line {axiom.line}: no time after {most_actions} can be checked"
            )
    theory.check_size(size)
    cells = size[0] * size[1]
    sentences = sum(
        (cells if axiom.variables & {"x", "y", "*"} else 1)
        * (longest + 1 if "t" in axiom.variables else 1)
        for axiom in theory.axioms
    )
    if sentences > MAX_SENTENCES:
        raise InputError(
            f"{theory.name}: over all cells and times, the file stands for {sentences:,} "
            f"sentences, and at most {MAX_SENTENCES:,} can be checked"
        )
