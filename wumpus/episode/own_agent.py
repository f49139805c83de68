"""Follows a user's own agent from turn to turn, and keeps a copy of its knowledge base."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb import KnowledgeBase, LogicError, Sentence
from wumpus.episode.false_sentences import FactChecker, FalseSentence
from wumpus.hosting.transcript import Entry, Event, Transcript, text_of
from wumpus.wording import one_line
from wumpus.world.actions import Action, Agent
from wumpus.world.game import Game


class Turn(NamedTuple):
    """What the agent did between one percept and its next action."""

    step: int  # of the percept
    transcript: Transcript
    sentences: int | None  # in its base; None if it has no base as `self.kb`
    false: FalseSentence | None  # the first in the game so far
    kept: Sequence[Sentence] = ()  # its base is the first `sentences` of these; more may follow

    @property
    def traceback(self) -> list[str]:
        """The lines that say where the agent failed, if it did."""
        return text_of(self.transcript, Event.TRACEBACK)


class OwnAgent:
    """What is known of a user's agent from its transcripts."""

    def __init__(self, take_transcript: Callable[[], Transcript]) -> None:
        self.latest = Turn(-1, (), None, None)
        self._questions: list[str] = []  # each with its step and its answer
        self._take_transcript = take_transcript
        self._sentences: list[Sentence] | None = None
        self._checker = FactChecker()

    @staticmethod
    def of(agent: Agent) -> "OwnAgent | None":
        """None for an agent that is built in."""
        take_transcript = getattr(agent, "take_transcript", None)
        return OwnAgent(take_transcript) if take_transcript else None

    @property
    def has_base(self) -> bool:
        """Has it a `KnowledgeBase` as `self.kb`?"""
        return self._sentences is not None

    @property
    def verdict(self) -> str:
        """Whether all that it has told is true, in words."""
        if self.latest.false:
            return str(self.latest.false)
        if self._checker.knows_a_symbol:
            return "Nothing that the agent told is false in this cave."
        return "Nothing was checked: the agent told no symbol such as P[1,2] or W[1,2]."

    def base(self) -> KnowledgeBase:
        """A base with the sentences that the agent's has now."""
        base = KnowledgeBase(strict=False)
        base.tell_all(self._sentences or ())
        return base

    def comments(self) -> list[str]:
        """Lines to head a file of its sentences: the verdict, and each question with its answer."""
        lines = ["The sentences in the agent's own self.kb.", self.verdict, *self._questions]
        return list(map(one_line, lines))

    def after_turn(self, action: Action | None, game: Game) -> Turn:
        """Call this once the agent has answered, or failed on, the game that the action led to."""
        step, transcript = self.latest.step + 1, self._take_transcript()
        failed = any(entry.event is Event.TRACEBACK for entry in transcript)
        told: list[Sentence] = []
        for entry in transcript:
            if entry.event is Event.ASK:
                self._questions.append(f"Asked at step {step}: {entry.text}  {entry.remark}")
            elif entry.event is Event.NEW_BASE:
                self._sentences, told = [], []
                self._checker.forget()
            elif entry.event is Event.TELL and self._sentences is not None:
                new = _read(entry)
                self._sentences += new
                told += new
            elif entry.event is Event.REFUSED and failed:  # else the agent was only trying it
                told += _read(entry)
            elif entry.event is Event.RETRACT:
                self._retract(entry, told)
        false = self.latest.false or self._checker.check(action, game, told)
        count = None if self._sentences is None else len(self._sentences)
        self.latest = Turn(step, transcript, count, false, self._sentences or ())
        return self.latest

    def after_game(self) -> list[str]:
        """What it printed after its last turn: an agent of some courses is told its score."""
        return text_of(self._take_transcript(), Event.PRINT, Event.TRACEBACK)

    def _retract(self, entry: Entry, told: list[Sentence]) -> None:
        """A sentence that is retracted in the turn that told it was only supposed."""
        sentences = self._sentences or []
        for sentence in reversed(sentences):
            if str(sentence) == entry.text:
                # A new list, since earlier turns hold the old one.
                self._sentences = [other for other in sentences if other is not sentence]
                if sentence in told:
                    told.remove(sentence)
                else:
                    self._checker.forget()
                return


def _read(entry: Entry) -> list[Sentence]:
    """The entry's sentence, parsed from its text, or nothing if that is no formula."""
    try:
        return [Sentence.of(entry.text, entry.origin)]
    except LogicError:
        return []
