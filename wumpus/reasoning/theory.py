"""TELL: evidence as it arrives, and each cell's rules as it comes into view."""

from kb import KnowledgeBase
from kb.copying import detached
from kb.sentence import OneOf, Schema
from wumpus.reasoning import axioms
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import Percept
from wumpus.world.grid import EAST, MAX_SIDE, NORTH, Cell, Pose, Size, inside
from wumpus.world.moves import in_line, line_of_fire
from wumpus.world.rules import Rules


class Theory:
    """Keeps a knowledge base told. It draws no conclusions of its own."""

    def __init__(self, rules: Rules, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.has_wumpus = rules.has_wumpus
        self.size: Size = rules.size or (MAX_SIDE, MAX_SIDE)  # at most; bumps make it exact
        self.in_view: set[Cell] = set()  # cells that some sentence mentions
        self.suspects: list[Cell] = []  # those not cleared of the wumpus as they came into view
        self.shot: Pose | None = None
        self.screamed = False
        self.hiding_places = self.size[0] * self.size[1] * self.has_wumpus  # not yet in view
        self.one_wumpus = OneOf(axioms.ELSEWHERE, "exactly one wumpus")
        kb.tell(self.one_wumpus if self.has_wumpus else axioms.NEVER_ALIVE)

    def fork(self) -> "Theory":
        """A copy, with a base of its own."""
        twin = detached(self)
        twin.kb = self.kb.fork()
        if isinstance(first := twin.kb.sentences[0], OneOf):
            twin.one_wumpus = first
        return twin

    def visit(self, cell: Cell, around: tuple[Cell, ...], percept: Percept) -> None:
        """Learn from a first visit. The cells `around` are its neighbours."""
        self.kb.tell_all(axioms.visit(cell, around, percept.breeze, percept.stench, self.screamed))
        for other in (cell, *around):
            if other not in self.in_view:
                self._bring_into_view(other)

    def shoot(self, pose: Pose, scream: bool) -> None:
        self.shot, self.screamed = pose, scream
        if scream:
            self.kb.tell(axioms.SCREAM)
        for cell in self.suspects:
            if alibi := self.alibi(cell):
                self.kb.tell(alibi((symbols(cell).wumpus,), cell))
        self._recount()

    def bump(self, pose: Pose) -> list[Cell]:
        """Learn of the wall ahead, and return the cells in view that turn out not to exist."""
        (x, y), heading = pose
        size = (x if heading == EAST else self.size[0], y if heading == NORTH else self.size[1])
        if size == self.size:
            return []
        self.size = size
        outside = sorted(cell for cell in self.in_view if not inside(cell, size))
        self.in_view.difference_update(outside)
        for cell in outside:
            self.kb.tell(axioms.BEYOND_WALL(symbols(cell)[:2], cell))
        self._recount()
        return outside

    def hiding_places_within(self, size: Size) -> int:
        """How many cells not in view could hold the wumpus, were the cave of this size."""
        seen = self.in_view
        outside = 0 if size == self.size else sum(not inside(cell, size) for cell in seen)
        unseen = size[0] * size[1] - len(seen) + outside
        passed = len(set(line_of_fire(self.shot, size)) - seen) if self.shot else 0
        return (passed if self.screamed else unseen - passed) * self.has_wumpus

    def alibi(self, cell: Cell) -> Schema | None:
        """The sentence, if any, by which the rules or the arrow clear the cell of the wumpus."""
        if not self.has_wumpus:
            return axioms.NO_WUMPUS
        if self.shot and in_line(self.shot, cell) != self.screamed:
            return axioms.HIT_ELSEWHERE if self.screamed else axioms.NOT_HIT
        return None

    def _bring_into_view(self, cell: Cell) -> None:
        self.in_view.add(cell)
        wumpus, alibi = symbols(cell).wumpus, self.alibi(cell)
        if not self.has_wumpus or self.kb.widen(self.one_wumpus, wumpus):
            if alibi:
                self.kb.tell(alibi((wumpus,), cell))
            else:
                self.suspects.append(cell)
        self.kb.tell_all((axioms.safety_rule(cell),))
        if not alibi:
            self._set_hiding_places(self.hiding_places - 1)

    def _recount(self) -> None:
        self._set_hiding_places(self.hiding_places_within(self.size))

    def _set_hiding_places(self, places: int) -> None:
        if self.hiding_places and not places:
            self.kb.tell(axioms.ALL_IN_VIEW)
        self.hiding_places = places
