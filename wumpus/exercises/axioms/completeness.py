"""Which rules do not yet follow from the true lines and the evidence?

The base gets a second copy of every symbol, such as MaybeP[3,1], for a would-be cave. The copy
must agree with the file, and with the evidence of a real game. If it can still break a rule, the
rule does not follow. So each question to the solver covers the evidence of every game.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from kb import Model, Schema, Sentence, all_of, fact, symbol
from wumpus.exercises.axioms.conventions import Convention
from wumpus.exercises.axioms.results import MissingRule, Picture
from wumpus.exercises.axioms.search import GameSearch, Target, following, reached
from wumpus.exercises.axioms.simulator import LINES_OF_FIRE, for_each_heading, grounded
from wumpus.reasoning.axioms import Axiom
from wumpus.reasoning.temporal.fluents import time_of
from wumpus.reasoning.theory import parse_axioms, shipped
from wumpus.reasoning.vocabulary import INDICES, kind_of

MAYBE = "Maybe"

# The shipped rules that a file is held to, each with the kind of symbol that it defines.
SUBJECTS = {
    "the breeze rule": "B",
    "the stench rule": "S",
    "exactly one wumpus": None,
    "the safety rule": "OK",
    "feeling a breeze": "Breeze",
    "smelling a stench": "Stench",
    "the arrow rule": "HaveArrow",
    "the wumpus rule": "WumpusAlive",
    "the rule for east": "FacingEast",
    "the rule for north": "FacingNorth",
    "the rule for west": "FacingWest",
    "the rule for south": "FacingSouth",
    "the location rule": "L",
}

BREEZY_PIT = "B[x,y] <=> P[x,y] | P[x-1,y] | P[x+1,y] | P[x,y-1] | P[x,y+1]  # the breeze rule"
ODOURLESS_WUMPUS = "S[x,y] <=> W[x-1,y] | W[x+1,y] | W[x,y-1] | W[x,y+1]  # the stench rule"

# What `logic` tells itself (wumpus.reasoning.evidence), for all games at once.
STATIC_EVIDENCE = """
MaybeAlive <=> Alive
MaybeDead[x,y] <=> MaybeW[x,y] & ~Alive
L[x,y,t] & ~Died[t] => ~MaybeP[x,y] & ~(MaybeW[x,y] & WumpusAlive[t])
L[x,y,t] & ~Died[t] => (MaybeB[x,y] <=> B[x,y]) & (MaybeS[x,y] <=> S[x,y])
""" + for_each_heading("""
L[x,y,t] & Facing{ahead}[t] & Shoot[t] & HaveArrow[t] => (Scream[t+1] <=> MaybeWumpus{ahead}[x,y])
""")

# What `hybrid` tells itself (wumpus.reasoning.temporal.evidence), for all games at once.
TEMPORAL_EVIDENCE = """
MaybeL[x,y,0] <=> L[x,y,0]
MaybeFacingEast[0] & ~MaybeFacingNorth[0] & ~MaybeFacingWest[0] & ~MaybeFacingSouth[0]
(MaybeHaveArrow[0] <=> HaveArrow[0]) & MaybeWumpusAlive[0]
(MaybeStench[t] <=> Stench[t]) & (MaybeBreeze[t] <=> Breeze[t]) & (MaybeGlitter[t] <=> Glitter[t])
(MaybeBump[t] <=> Bump[t]) & (MaybeScream[t] <=> Scream[t])
(MaybeForward[t] <=> Forward[t]) & (MaybeGrab[t] <=> Grab[t]) & (MaybeShoot[t] <=> Shoot[t])
(MaybeTurnLeft[t] <=> TurnLeft[t]) & (MaybeTurnRight[t] <=> TurnRight[t])
MaybeClimb[t] <=> Climb[t]
L[x,y,t] & ~Died[t] & MaybeL[x,y,t] => ~MaybeP[x,y] & ~(MaybeW[x,y] & MaybeWumpusAlive[t])
MaybeAims[t] <=> Shoot[t] & MaybeHaveArrow[t] & MaybeWumpusAlive[t]
""" + for_each_heading(
    "L[x,y,t] & Facing{ahead}[t] & MaybeL[x,y,t] & MaybeFacing{ahead}[t] & MaybeAims[t]"
    " => (Scream[t+1] <=> MaybeWumpus{ahead}[x,y])\n"
)

SAME_CAVE = "SameCave => (MaybeP[x,y] <=> P[x,y]) & (MaybeW[x,y] <=> W[x,y])\n"


def required_rules(has_time: bool, convention: Convention) -> list[Axiom]:
    """The rules that a complete file entails, as worded for its convention."""
    axioms = list(shipped("temporal" if has_time else "classic").axioms)
    if convention.pit_is_breezy:
        axioms += parse_axioms(BREEZY_PIT, "").axioms
    if not convention.wumpus_is_smelly:
        axioms += parse_axioms(ODOURLESS_WUMPUS, "").axioms
    by_name = {axiom.origin: axiom for axiom in axioms}  # a later wording replaces an earlier one
    return [axiom for name, axiom in by_name.items() if name in SUBJECTS]


class WouldBeCaves:
    """Finds the rules that some lines fail to entail, in games of at most `length` actions."""

    def __init__(
        self, search: GameSearch, has_time: bool, convention: Convention, length: int
    ) -> None:
        self.search = search
        self._given = [*following(convention), fact(reached(length + 1), False)]
        evidence = TEMPORAL_EVIDENCE if has_time else STATIC_EVIDENCE
        search.kb.tell_all(grounded(evidence + SAME_CAVE, search.size, length))
        search.kb.tell_all(
            line.schema(_would_be(line.symbols)) for line in grounded(LINES_OF_FIRE, search.size, 0)
        )
        self.rules = {
            rule.origin: search.target(rule, MAYBE) for rule in required_rules(has_time, convention)
        }
        self._selectors: dict[Axiom, str] = {}

    def missing(self, lines: Iterable[Axiom]) -> Iterator[MissingRule]:
        """Each rule that does not follow from these true lines."""
        given = [*self._given, *(fact(self._selector(line)) for line in lines)]
        for origin, target in self.rules.items():
            if self.search.can_break(target, given):
                yield self._smallest(origin, target, given)

    def _selector(self, line: Axiom) -> str:
        """A symbol that makes the would-be cave obey the line."""
        if line not in self._selectors:
            selector = self._selectors[line] = self.search.new_selector()
            self.search.kb.tell_all(
                _true_when_selected(instance.schema)(
                    (selector, reached(actions), *_would_be(instance.symbols))
                )
                for instance, actions in self.search.instances(line)
            )
        return self._selectors[line]

    def _smallest(self, origin: str, target: Target, given: list[Sentence]) -> MissingRule:
        """The smallest would-be cave that breaks the rule. It is as like a real one as can be."""
        search = self.search
        instance, given = search.smallest(target, given, wishes=[fact("SameCave")])
        real = search.model(given)
        game, actions = search.game(real)
        search.grant(given, _as_in_the_real_game(real, len(actions)))
        model = search.model(given)
        maybe = {n.removeprefix(MAYBE): value for n, value in model.items() if n.startswith(MAYBE)}

        # To show: the symbol that the rule defines, and any that differ from the real game's.
        subject = [name for name in instance.symbols if kind_of(name) == SUBJECTS[origin]][:1]
        unreal = [n for n in instance.symbols if maybe[n] != model[n] and not _is_hazard(n)]
        contents = search.hazards_and_signs(maybe, set(map(kind_of, instance.symbols)))
        picture = Picture(search.size, contents, (game.cell, game.heading), game.wumpus_alive)
        return MissingRule(origin, actions, picture, {n: maybe[n] for n in subject + unreal})


def _as_in_the_real_game(model: Model, length: int) -> list[Sentence]:
    """Wishes that each would-be symbol has its real value: the cave's first, then by time."""
    kinds = list(INDICES)
    names = [
        name
        for name in model
        if MAYBE + name in model and kind_of(name) in kinds and (time_of(name) or 0) <= length
    ]
    names.sort(key=lambda name: (time_of(name) or 0, kinds.index(kind_of(name))))
    return [fact(MAYBE + name, model[name]) for name in names]


def _is_hazard(name: str) -> bool:
    return kind_of(name) in ("P", "W")


def _would_be(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(MAYBE + name for name in names)


@lru_cache(maxsize=2**8)
def _true_when_selected(schema: Schema) -> Schema:
    """If the selector is true and the game reaches the instance's time, the instance is true."""
    return Schema(all_of(symbol("selector"), symbol("reached")).implies(schema.formula))
