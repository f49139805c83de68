"""After a game with a user's own theory: which of its lines were false in that cave."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kb import Contradiction, KnowledgeBase, Sentence, fact
from wumpus.agents.logic import LogicAgent
from wumpus.episode.runner import Episode, play
from wumpus.episode.truth import MOST_FACTS, fluent_values, static_values
from wumpus.reasoning.axioms import Instance
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import cells_named
from wumpus.reasoning.ways import theory_for
from wumpus.wording import first_few
from wumpus.world.actions import Action, in_words
from wumpus.world.game import Game
from wumpus.world.grid import cells, distance

MOST_NAMED = 3  # lines


class FalseAxiom(NamedTuple):
    """An instance of an axiom, and the facts of the cave that make it false."""

    instance: Instance
    facts: list[Sentence]
    going_on: tuple[Action, ...] = ()  # if it is false only once the game goes on with these

    @property
    def when(self) -> str:
        """Words to follow "Line 3", such as "was false in this cave"."""
        if self.going_on:
            return f"would be false in this cave, were it to go on with {in_words(self.going_on)}"
        return "was false in this cave"

    def __str__(self) -> str:
        words = f"Line {self.instance.axiom.line} {self.when}: {self.instance.cited()}"
        if self.facts:
            words += f", since {first_few(self.facts, MOST_FACTS)}"
        if remark := self.instance.why_false_appears:
            words += f". The line is {self.instance.axiom}. {remark}"
        return words


def false_axioms(theory: Theory, episode: Episode) -> list[FalseAxiom]:
    """The first few lines that were false in the game, nearest the explorer first.

    Those with no time are tried at the start and the end, and those with time at every step.
    """
    games = [game for _, game in episode.history()]
    start, end = games[0], games[-1]

    def remoteness(instance: Instance) -> int:
        return min(
            (distance(cell, end.cell) for cell in cells_named(instance.symbols[:1])), default=0
        )

    theory, found = theory_for(episode.rules, theory), list[FalseAxiom]()
    instances = sorted(theory.ground(episode.cave.size), key=remoteness)
    for game in end, start:  # the wumpus may have died in between
        found += _newly_false(instances, static_values(game, cells(game.cave.size)), found)
    if theory.has_time:
        found += _false_in_time(theory, episode)
    return found[:MOST_NAMED]


def _false_in_time(theory: Theory, episode: Episode) -> list[FalseAxiom]:
    """The lines with time that were false or, after an error, the first that would have been.

    A false line can stop the agent from planning the very step that would show it to be false.
    """
    size = episode.cave.size
    moves = chain(episode.history(), _played_on(episode) if episode.error else ())
    found: list[FalseAxiom] = []
    whole = cells(size)
    values: dict[str, bool] = {}
    going_on: list[Action] = []
    earlier: list[Instance] = []
    for time, (action, game) in enumerate(moves):
        if action and time > len(episode.actions):
            if found:
                break
            going_on.append(action)
        values |= static_values(game, whole) | fluent_values(action, game, time, whole)
        latest = list(theory.ground_at(time, size))
        # The earlier ones are tried again, since only now is the action at their time known.
        false = _newly_false(earlier + latest, values, found)
        found += [one._replace(going_on=tuple(going_on)) for one in false]
        earlier = latest
    return found


def _newly_false(
    instances: list[Instance], values: dict[str, bool], found: list[FalseAxiom]
) -> list[FalseAxiom]:
    """A false instance of each line that is not among those found, up to the most to be named."""
    new: list[FalseAxiom] = []
    while len(found + new) < MOST_NAMED:
        named = {false.instance.axiom for false in found + new}
        false = _first_false([one for one in instances if one.axiom not in named], values)
        if not false:
            break
        new.append(false)
    return new


def _played_on(episode: Episode) -> Iterator[tuple[Action, Game]]:
    """The moves with which the logical agent would finish the game."""
    games = [game for _, game in episode.history()]
    agent = LogicAgent(episode.rules)
    agent.catch_up(zip((game.percept for game in games), episode.actions, strict=False))
    return play(games[-1], agent)


def _first_false(instances: list[Instance], values: dict[str, bool]) -> FalseAxiom | None:
    """Tell a base the facts and then the instances, and find the first that contradicts them."""
    kb = KnowledgeBase(strict=False)
    names = dict.fromkeys(name for one in instances for name in one.symbols if name in values)
    facts = [fact(name, values[name]) for name in names]
    kb.tell_all([*facts, *instances])
    try:
        kb.check()
    except Contradiction as contradiction:
        *others, last = contradiction.sentences
        return FalseAxiom(last, [one for one in others if not isinstance(one, Instance)])
    return None
