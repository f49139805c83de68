"""Is each line true in every real game?"""

from collections.abc import Sequence

from wumpus.exercises.axioms.conventions import CONVENTIONS, Convention
from wumpus.exercises.axioms.results import Counterexample, MarkedAxiom, Picture
from wumpus.exercises.axioms.search import GameSearch, Target, following
from wumpus.reasoning.axioms import Axiom
from wumpus.reasoning.vocabulary import kind_of

MIXED = "Books differ on a hazard's own cell. Either way is right, but this file mixes them."
STENCH_NEEDED = (
    "Some books put no stench in the wumpus's own cell. That is right only with --arrows 0: "
    "with an arrow, the explorer can kill the wumpus, stand on it and smell it."
)


def mark_lines(
    search: GameSearch, axioms: Sequence[Axiom], allowed: Sequence[Convention]
) -> tuple[list[MarkedAxiom], Convention]:
    """Mark the lines by the allowed convention that makes most of them true. Return that too."""
    targets = [search.target(axiom) for axiom in axioms]
    true_under = [_conventions_that_fit(search, target) for target in targets]
    convention = max(allowed, key=lambda one: sum(one in fitting for fitting in true_under))

    marked = []
    for axiom, target, fitting in zip(axioms, targets, true_under, strict=True):
        found = None
        if convention not in fitting:
            found = _counterexample(search, target, convention, _remark(fitting, allowed))
        marked.append(MarkedAxiom(axiom, found))
    return marked, convention


def _conventions_that_fit(search: GameSearch, target: Target) -> set[Convention]:
    """Those under which the line is true."""
    if not search.can_break(target, []):
        return set(CONVENTIONS)
    return {one for one in CONVENTIONS if not search.can_break(target, following(one))}


def _remark(fitting: set[Convention], allowed: Sequence[Convention]) -> str:
    """Why a line is false here, if it would be true under another convention."""
    if not fitting:
        return ""
    return STENCH_NEEDED if fitting.isdisjoint(allowed) else MIXED


def _counterexample(
    search: GameSearch, target: Target, convention: Convention, remark: str
) -> Counterexample:
    instance, given = search.smallest(target, following(convention))
    model = search.model(given)
    game, actions = search.game(model)
    contents = search.hazards_and_signs(model, set(map(kind_of, instance.symbols)))
    contents["G"] = list(game.cave.golds - game.grabbed)
    picture = Picture(search.size, contents, (game.cell, game.heading), game.wumpus_alive)
    values = {name: model[name] for name in instance.symbols}
    return Counterexample(game, actions, picture, instance, values, remark)
