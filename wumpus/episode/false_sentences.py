"""Finds the first sentence that a user's agent told its own base and that is false in the cave."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kb import Contradiction, KnowledgeBase, Sentence, fact, symbol
from wumpus.episode.truth import MOST_FACTS, fluent_values, static_values
from wumpus.errors import InputError
from wumpus.reasoning.spelling import beyond_the_walls
from wumpus.reasoning.temporal import fluents
from wumpus.reasoning.temporal.spelling import read_timed_question
from wumpus.reasoning.vocabulary import cells_named, kind_of, symbols
from wumpus.wording import first_few
from wumpus.world.actions import Action
from wumpus.world.game import Game

ANY_TIME = 10**9


class Told(NamedTuple):
    """A sentence, and the step at which the agent told it."""

    sentence: Sentence
    step: int


class FalseSentence(NamedTuple):
    """A sentence that was told, and the facts and earlier sentences that make it false."""

    told: Told
    facts: list[Sentence]
    earlier: list[Sentence]  # the agent's own, which give a meaning to symbols that are not ours

    @property
    def reason(self) -> str:
        """Why the sentence cannot be true, in words."""
        values = [f"{one.symbols[0]} is {str(one.schema.sign).lower()}" for one in self.facts]
        parts = [f"in this cave {first_few(values, MOST_FACTS)}"] if values else []
        if self.earlier:
            parts.append(f"the agent has told {first_few(self.earlier, MOST_FACTS)}")
        return ", and ".join(parts) or "it could be true in no cave"

    def __str__(self) -> str:
        sentence, step = self.told
        return (
            f"At step {step} the agent told {sentence.cited()}. That cannot be true: {self.reason}."
        )


class FactChecker:
    """Tells one base both an agent's sentences and the truth, until they contradict each other.

    A symbol that is not ours may have any value, so it never makes a sentence false by itself.
    """

    def __init__(self) -> None:
        self.knows_a_symbol = False  # has any symbol been one of ours?
        self._history: list[tuple[Action | None, Game]] = []
        self.forget()

    def forget(self) -> None:
        """Judge what is told from now on without what was told before."""
        self._base = KnowledgeBase(strict=False)
        self._steps: dict[Sentence, int] = {}
        self._names: set[str] = set()
        # By the time at which their values will be known: the agent's names, each with ours.
        self._awaited = defaultdict[int, list[tuple[str, str]]](list)

    def check(
        self, action: Action | None, game: Game, sentences: Sequence[Sentence]
    ) -> FalseSentence | None:
        """Take in the next step of the game, and the sentences that were told at it."""
        if self._history and game.dead != self._history[-1][1].dead:
            self.forget()  # what was rightly said of the living wumpus need not hold now
        now = len(self._history)
        self._history.append((action, game))
        for name in (name for sentence in sentences for name in sentence.symbols):
            if name not in self._names:
                self._names.add(name)
                if ours := _our_symbol(name, game):
                    self.knows_a_symbol = True
                    self._awaited[max(now, _known_at(ours))].append((name, ours))
        values = {name: self._value(ours) for name, ours in self._awaited.pop(now, [])}
        facts = [fact(name, value) for name, value in values.items() if value is not None]
        self._steps |= dict.fromkeys(sentences, now)
        if not (facts or sentences):
            return None
        self._base.tell_all([*facts, *sentences])
        try:
            self._base.check()
        except Contradiction as contradiction:
            *earlier, last = [one for one in contradiction.sentences if one in self._steps]
            facts = [one for one in contradiction.sentences if one not in self._steps]
            return FalseSentence(Told(last, self._steps[last]), facts, earlier)
        return None

    def _value(self, ours: str) -> bool | None:
        """The symbol's value, or None if an agent could rightly take it either way."""
        cells, game = cells_named([ours]), self._history[-1][1]
        if beyond_the_walls(ours, game.cave.size):
            return False if kind_of(ours) in ("P", "W") else None
        if any(ours == symbols(cell).wumpus for cell in game.dead):
            return None  # many agents mean by W a wumpus that is alive
        if fluents.time_of(ours) is None:
            return static_values(game, cells).get(ours)
        time = _known_at(ours)
        return fluent_values(*self._history[time], time, cells).get(ours)


def _our_symbol(name: str, game: Game) -> str | None:
    """Our spelling of the name, if it is one of our symbols."""
    try:
        return read_timed_question(symbol(name), game.cave.size, ANY_TIME).name
    except InputError:
        return beyond_the_walls(name, game.cave.size)


def _known_at(ours: str) -> int:
    """The first step at which the symbol has a value. An action has one only once it is taken."""
    time = fluents.time_of(ours) or 0
    return time + 1 if kind_of(ours) in fluents.ACTIONS.values() else time
