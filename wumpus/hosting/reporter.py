"""The agent's side of debugging: it reports what the agent's `self.kb` is told and asked.

An agent makes its base, and may tell it much, before anyone can see that it is `self.kb`. So the
methods of the class `KnowledgeBase` are wrapped, and the calls wait until their base is known.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import signature
from time import thread_time
from typing import Any
from weakref import WeakKeyDictionary

from kb import Contradiction, KnowledgeBase, Sentence, Statement, as_formula, as_statements
from wumpus.hosting.tracebacks import is_own, place_of
from wumpus.hosting.transcript import Entry, Event

QUESTIONS = ("ask", "ask_symbol", "explain", "probability", "satisfiable")  # methods of a base
MOST_QUESTIONS = 1000  # reported in one turn
LEAST_REFUND = 0.01  # seconds

Call = tuple[Event, Sentence | str, str, str]  # an `Entry`, with its sentence not yet made text


class Reporter:
    """Sends an entry for each sentence and question that reaches the agent's `kb`."""

    def __init__(
        self,
        agent: Callable[[], object],
        send: Callable[[Entry], None],
        refund: Callable[[float], None],
    ) -> None:
        """`agent` gives the user's object, or None until that has been made.

        `refund` is given the seconds that reporting takes, since they are not the agent's.
        """
        self._agent, self._send, self._refund = agent, send, refund
        self._seconds = 0.0  # not yet refunded
        self._base: KnowledgeBase | None = None  # the one that was last reported on
        self._waiting = WeakKeyDictionary[KnowledgeBase, list[Call]]()
        self._questions = 0  # in this turn
        wrappers = {"tell_all": self._telling, "retract": self._retracting}
        for name, wrap in (wrappers | dict.fromkeys(QUESTIONS, self._asking)).items():
            method = getattr(KnowledgeBase, name)
            setattr(KnowledgeBase, name, wraps(method)(wrap(method)))

    def end_turn(self) -> None:
        """Report all that is still waiting."""
        with self._refunded():
            self._report()
        if self._base and self._questions > MOST_QUESTIONS:
            self._send(Entry(Event.ASK, f"and {self._questions - MOST_QUESTIONS:,} more"))
        self._questions = 0

    def _telling(self, tell_all: Callable[..., None]) -> Callable[..., None]:
        def wrapper(base: KnowledgeBase, sentences: Iterable[Sentence]) -> None:
            sentences = tuple(sentences)
            try:
                tell_all(base, sentences)
            except Contradiction:
                self._note_sentences(base, Event.REFUSED, sentences)
                raise
            self._note_sentences(base, Event.TELL, sentences)

        return wrapper

    def _retracting(self, retract: Callable[..., None]) -> Callable[..., None]:
        def wrapper(base: KnowledgeBase, statement: Statement) -> None:
            before = list(base.sentences)
            retract(base, statement)
            kept = set(base.sentences)
            self._note_sentences(base, Event.RETRACT, [one for one in before if one not in kept])

        return wrapper

    def _asking(self, method: Callable[..., Any]) -> Callable[..., Any]:
        parameters = signature(method)

        def wrapper(base: KnowledgeBase, *unnamed: Any, **named: Any) -> Any:
            unnamed = tuple(map(_readable_twice, unnamed))
            named = {name: _readable_twice(value) for name, value in named.items()}
            answer = method(base, *unnamed, **named)
            caller = sys._getframe(1)
            if is_own(caller.f_code.co_filename):  # and not the base, asking itself
                self._questions += 1
                if self._questions <= MOST_QUESTIONS:
                    with self._refunded():
                        question = _question(parameters.bind(base, *unnamed, **named).arguments)
                        words = str(getattr(answer, "answer", answer))  # an explanation has one
                        self._note(base, [(Event.ASK, question, place_of(caller), words)])
            return answer

        return wrapper

    def _note_sentences(self, base: KnowledgeBase, event: Event, told: Iterable[Sentence]) -> None:
        with self._refunded():
            place = place_of(sys._getframe(1))
            self._note(base, [(event, sentence, place, sentence.origin) for sentence in told])

    @contextmanager
    def _refunded(self) -> Iterator[None]:
        start = thread_time()
        yield
        self._seconds += thread_time() - start
        if self._seconds > LEAST_REFUND:
            self._refund(self._seconds)
            self._seconds = 0.0

    def _note(self, base: KnowledgeBase, calls: list[Call]) -> None:
        self._waiting.setdefault(base, []).extend(calls)
        self._report()  # at once, since the turn may never end

    def _report(self) -> None:
        # A property is not looked at, since that would run the agent's code.
        if isinstance(getattr(type(self._agent()), "kb", None), property):
            return
        base = getattr(self._agent(), "kb", None)
        if not isinstance(base, KnowledgeBase):
            return
        calls = self._waiting.pop(base, [])
        if base is not self._base:
            self._base = base
            calls = [(Event.NEW_BASE, "", "", ""), *_inherited(base, calls), *calls]
        for event, subject, place, remark in calls:
            self._send(Entry(event, str(subject), place, remark))


def _inherited(base: KnowledgeBase, calls: list[Call]) -> list[Call]:
    """The sentences that a base has without having been told them, as a fork does."""
    told = {subject for _, subject, _, _ in calls}
    return [(Event.TELL, one, "", one.origin) for one in base.sentences if one not in told]


def _readable_twice(argument: Any) -> Any:
    return list(argument) if isinstance(argument, Iterator) else argument


def _question(arguments: dict[str, Any]) -> str:
    """A question in words, from the arguments of the method that was called."""
    query = as_formula(arguments["query"]) if "query" in arguments else None
    subject = arguments.get("name", "satisfiable") if query is None else query
    given = ", ".join(str(as_formula(one)) for one in as_statements(arguments.get("given", ())))
    return f"{subject}, given {given}?" if given else f"{subject}?"
