"""Tell each cell's axioms as it comes into view, which is when some sentence first mentions it."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import Any

from kb import KnowledgeBase, Schema, Sentence
from wumpus.reasoning.axioms import EVERY, Axiom
from wumpus.reasoning.evidence import MISSED, SCREAM, Evidence, P, Shot, W
from wumpus.reasoning.open_ended.instances import count_among, instances_at
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import cell_of, cells_named, kind_of, symbols
from wumpus.world.actions import Percept
from wumpus.world.grid import EAST, MAX_SIDE, NORTH, Cell, Pose, Size, inside, neighbours
from wumpus.world.moves import in_line, line_of_fire
from wumpus.world.rules import Rules

BEYOND_WALL = Schema(~P & ~W, "a bump showed that ({},{}) is outside the cave")
HIT_ELSEWHERE = Schema(~W, "the arrow that killed the one wumpus did not pass ({},{})")

_PERCEIVED = "B", "S"  # the kinds of symbol whose rules matter only once a cell is visited


class OpenEndedWay:
    """A knowledge base that holds the built-in theory for the cells in view.

    "Exactly one wumpus" is told only of the cells beside a stench. The others in view are known to
    be clear, and until there is a stench the wumpus has somewhere out of view to be. A count above
    1 is not told at all, so the answers are then sound, but a few more are unknown.
    """

    def __init__(self, theory: Theory, rules: Rules, engine: Any = "sat") -> None:
        self.kb = KnowledgeBase(engine, shortcuts=True)
        self.size: Size = rules.size or (MAX_SIDE, MAX_SIDE)  # at most; bumps make it exact
        self.wumpuses = rules.wumpuses
        self.visited: set[Cell] = set()
        self.in_view: set[Cell] = set()
        self.suspects: dict[Cell, None] = {}  # the cells that a stench or a shot is about
        self.shots: list[Shot] = []  # at the one wumpus; what they show is told as cells come up
        (self.count,) = [axiom for axiom in theory.axioms if EVERY in axiom.variables]
        # Each other axiom says what one kind of symbol means: the kind that it starts with.
        self.rule_of = {
            _first_kind(axiom): axiom for axiom in theory.axioms if axiom is not self.count
        }
        self._told_on_visit = [self.rule_of[kind] for kind in self.rule_of if kind in _PERCEIVED]
        self._told_in_view = [self.rule_of[kind] for kind in self.rule_of if kind not in _PERCEIVED]

    def visit(self, cell: Cell, percept: Percept, evidence: Evidence) -> None:
        """Tell the evidence of a first visit, and the axioms that say what it means."""
        near = cell, *neighbours(cell, self.size)
        self.visited.add(cell)
        sentences = evidence.of_visit(cell, percept)
        sentences += instances_at(self._told_on_visit, cell, self.size)
        new = [other for other in near if other not in self.in_view]
        for other in new:
            self.in_view.add(other)
            sentences += instances_at(self._told_in_view, other, self.size)
        if percept.stench:
            self.suspects |= dict.fromkeys(near)
            if self.wumpuses == 1:
                sentences += [*self.cleared_by_arrow(new), count_among(self.count, self.suspects)]
        self.kb.tell_all(sentences)

    def shoot(self, evidence: Evidence) -> None:
        """Tell what the last shot showed. With one wumpus, that is only about the cells in view."""
        shot = evidence.shots[-1]
        if self.wumpuses > 1:
            sentences = evidence.of_last_shot(self.size)
            self.suspects |= dict.fromkeys(line_of_fire(shot.pose, self.size) if sentences else ())
            self.kb.tell_all(sentences)
        elif shot.scream or evidence.living:
            self.shots.append(shot)
            self.kb.tell_all([SCREAM] if shot.scream else [])
            self.kb.tell_all(_cleared(self.suspects, shot))

    def beyond_wall(self, pose: Pose) -> list[Cell]:
        """The cells in view that do not exist, if there is a wall ahead of this pose."""
        size = self._size_after_bump(pose)
        return [] if size == self.size else sorted(c for c in self.in_view if not inside(c, size))

    def bump(self, pose: Pose) -> Size:
        """Tell that the cells beyond the wall hold nothing, and return what the size is at most."""
        outside, self.size = self.beyond_wall(pose), self._size_after_bump(pose)
        self.in_view.difference_update(outside)
        self.kb.tell_all(BEYOND_WALL(symbols(cell).hazards, cell) for cell in outside)
        return self.size

    def affected(self, names: Iterable[str], frontier: Mapping[str, Cell]) -> dict[str, Cell]:
        """The part of the frontier, by OK symbol, that news about these symbols could change."""
        found = {}
        for name in self.kb.linked(names):
            if name.startswith("Hit") and (cell := cell_of(name)):
                name = symbols(cell).ok  # it depends on the hit by way of `Dead`, which is supposed
            if name in frontier:
                found[name] = frontier[name]
        return found

    def rules_about(self, names: Iterable[str]) -> list[Sentence]:
        """The instances of the axioms that say what these symbols mean, told or not."""
        return [
            instance
            for name in names
            if kind_of(name) in self.rule_of and (cell := cell_of(name))
            for instance in instances_at([self.rule_of[kind_of(name)]], cell, self.size)
        ]

    def untold(self, names: Iterable[str]) -> list[Sentence]:
        """The axioms that a question about these symbols needs, and that the base lacks."""
        rules, named_places = self.unseen(names)
        if self.wumpuses > 1:
            return rules
        if named_places:
            rules.append(count_among(self.count, [*named_places, *self.suspects]))
        if (
            self.wumpuses
            and not self.suspects
            and self.hiding_places(self.size) == len(named_places)
        ):
            rules += self._nowhere_else()
        return rules

    def unseen(self, names: Iterable[str]) -> tuple[list[Sentence], list[Cell]]:
        """The untold rules that these symbols lead to, and the hiding places that those name.

        A hiding place is a cell that the base does not mention, and that could hold a wumpus.
        """
        queue, rules = list(dict.fromkeys(names)), list[Sentence]()
        met = set(queue)
        for name in queue:
            told_for = self.visited if kind_of(name) in _PERCEIVED else self.in_view
            if cell_of(name) in told_for:
                continue
            for rule in self.rules_about([name]):
                rules.append(rule)
                queue += [other for other in rule.symbols if other not in met]
                met.update(rule.symbols)
        wumpuses = cells_named(name for name in queue if kind_of(name) == "W")
        places = [
            cell for cell in wumpuses if cell not in self.in_view and cell not in self.suspects
        ]
        named_places = [cell for cell in places if not self.cleared_by_arrow([cell])]
        return rules + self.cleared_by_arrow(places), named_places

    def cleared_by_arrow(self, cells: Collection[Cell]) -> list[Sentence]:
        """For those of the cells that a shot rules out, that the one wumpus is not there."""
        return [sentence for shot in self.shots for sentence in _cleared(cells, shot)]

    def hiding_places(self, size: Size) -> int:
        """How many cells that no sentence mentions could hold a wumpus, in a cave of this size."""
        seen, missed = self.in_view, set[Cell]()
        for shot in self.shots:
            line = set(line_of_fire(shot.pose, size))
            if shot.scream:
                return len(line - missed - seen)
            missed |= line
        outside = 0 if size == self.size else sum(not inside(cell, size) for cell in seen)
        others = {cell for cell in (*missed, *self.suspects) if inside(cell, size)} - seen
        return size[0] * size[1] - (len(seen) - outside) - len(others)

    def _nowhere_else(self) -> list[Sentence]:
        """That the one wumpus must be somewhere. This matters once every hiding place is named."""
        shown = [Evidence(1, (shot,)).of_last_shot(self.size) for shot in self.shots]
        count = [] if self.shots and self.shots[-1].scream else self.count.instances(self.size)
        return [*count, *chain.from_iterable(shown)]

    def _size_after_bump(self, pose: Pose) -> Size:
        """What the size is at most. Only the east and north walls are not known from the start."""
        (x, y), heading = pose
        return (x if heading == EAST else self.size[0], y if heading == NORTH else self.size[1])


def _cleared(cells: Iterable[Cell], shot: Shot) -> list[Sentence]:
    """A miss clears the cells in the arrow's line, and a scream all the others."""
    schema = HIT_ELSEWHERE if shot.scream else MISSED
    cleared = [cell for cell in cells if in_line(shot.pose, cell) != shot.scream]
    return [schema((symbols(cell).wumpus,), cell) for cell in cleared]


def _first_kind(axiom: Axiom) -> str:
    return kind_of(axiom.formula.symbols()[0])
