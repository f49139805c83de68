"""What a theory with time makes of each step: it has evidence and a new state at every one."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from kb import Sentence, all_of
from wumpus.agents.plan import Plan
from wumpus.episode.thoughts import Observer, Thought
from wumpus.reasoning.axioms import Instance
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.temporal.beliefs import TemporalBeliefs
from wumpus.reasoning.theory import Theory
from wumpus.world.actions import Action, Percept
from wumpus.world.rules import Rules


class TemporalObserver(Observer):
    """An observer whose thoughts also hold the fluents that were deduced."""

    beliefs: TemporalBeliefs
    beliefs_class = TemporalBeliefs

    def update(self, action: Action | None, percept: Percept) -> Thought:
        beliefs, way = self.beliefs, self.beliefs.way
        already_told, already_deduced = len(beliefs.kb.sentences), len(way.states)
        thought = super().update(action, percept)
        told = [one for one in beliefs.kb.sentences[already_told:] if not isinstance(one, Instance)]
        thought = thought._replace(told=tuple(_joined(told)))
        if len(way.states) == already_deduced:  # the theory has failed
            return thought
        return thought._replace(rules=(*way.rules_of_change(), *thought.rules), state=beliefs.state)


def observer_by(rules: Rules, engine: Any = "sat", axioms: Theory | None = None) -> Observer:
    """A new observer of the kind that the axioms call for: with time or without."""
    kind = TemporalObserver if axioms and axioms.has_time else Observer
    return kind(rules, engine, axioms)


def deductions(beliefs: Beliefs, plans: Sequence[Plan]) -> Iterator[str]:
    """In words, the state that was deduced at each time and the horizons that were then tried."""
    if not isinstance(beliefs, TemporalBeliefs):
        return
    plan_at = {plan.state.time: plan for plan in plans if plan.state}
    for state in beliefs.way.states:
        yield f"Deduced at time {state.time}: {state}"
        if plan := plan_at.get(state.time):
            yield f"  SATPlan, to {plan}:"
            yield from (f"    {horizon}" for horizon in plan.horizons)


def _joined(told: Sequence[Sentence]) -> Iterator[Sentence]:
    """Sentences of the same origin as one conjunction, which takes fewer lines to show."""
    for origin, group in groupby(told, key=lambda sentence: sentence.origin):
        yield Sentence.of(all_of(*(sentence.formula for sentence in group)), origin)
