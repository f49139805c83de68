"""What the window may ask about a step. Each answer is worked out only when someone looks."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from kb import Answer, Dpll, Explanation, Formula, Line, Sentence
from wumpus.agents import agent_for, make_agent
from wumpus.agents.knowledge_based import KnowledgeBasedAgent
from wumpus.agents.plan import Option, Plan
from wumpus.episode.appraisal import Appraisal, appraise
from wumpus.episode.false_axioms import FalseAxiom, false_axioms
from wumpus.episode.review import Mistake, find_mistakes
from wumpus.errors import AgentError, InputError
from wumpus.planning.position import plannable
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.evidence import Shot
from wumpus.reasoning.example_caves import letters_after
from wumpus.reasoning.odds import Risk, risks
from wumpus.reasoning.questions import cells_of
from wumpus.reasoning.temporal.questions import TimedQuestions
from wumpus.reasoning.theory import Theory
from wumpus.session.background import Answers, Refused
from wumpus.session.game.checkpoints import Replayer
from wumpus.session.game.listing import Conversion, Listing, conversion, listing
from wumpus.session.game.session import Session
from wumpus.session.game.steps import GameStep, episode_of
from wumpus.session.game.walkthrough import ENGINES, DpllSteps, Method, ResolutionSteps, Walkthrough
from wumpus.session.game.worlds import WorldSteps
from wumpus.wording import deadly, percent
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell

T = TypeVar("T")
Later: TypeAlias = T | Refused | None  # None while it is being worked out


class Review(NamedTuple):
    mistakes: list[Mistake]
    appraisal: Appraisal | None
    false_axioms: list[FalseAxiom]  # of the user's own, once the game is over


class Why(NamedTuple):
    """The answer to a question: a proof if it is settled, and two caves if it is not."""

    explanation: Explanation
    named: list[Cell]  # in the question
    lines: list[Line]  # settled: each premise comes just before the step that first needs it
    caves: tuple[Cave, Cave] | None = None  # unknown: it is true in one and false in the other
    chance: float | None = None
    shots: tuple[Shot, ...] = ()  # so far, which say what is dead in each of the caves

    @property
    def odds_in_words(self) -> str:
        """Whether a cell is safe is put as on the board: as the chance of dying there."""
        if self.chance is None:
            return ""
        if self.explanation.query.name.startswith("OK["):
            return deadly(1 - self.chance)
        return f"{percent(self.chance)} likely"

    @property
    def cell_to_show(self) -> Cell | None:
        """The cell to look at: of those named, one in which the two caves differ, if any does."""

        def alike(cell: Cell) -> bool:
            return len({letters_after(self.shots, cave, cell) for cave in self.caves or ()}) == 1

        return min(self.named, key=alike, default=None)


class Adviser:
    """Works out odds, proofs, workings, hints and so on in the background, and remembers them."""

    def __init__(self, session: Session) -> None:
        self._session, self._axioms, run = session, session.setup.own_axioms, session.run
        self._odds = Answers[dict[Cell, Risk]](run)
        self._why = Answers[Why](run)
        self._working = Answers[Walkthrough](run)
        self._listing = Answers[Listing](run)
        self._conversion = Answers[Conversion](run)
        self._hint = Answers[Plan](run)
        self._options = Answers[list[Option]](run)
        self._review = Answers[Review](run)
        # Each kind of answer has its own thread, and so needs its own beliefs.
        self._replayers = defaultdict[object, Replayer](lambda: Replayer(session.checkpoints))

    @property
    def hinting_agent(self) -> str:
        """The best agent that can play by this game's rules and axioms."""
        if self._axioms:
            return agent_for(self._axioms)
        return "planner" if plannable(self._session.setup.rules) else "odds"

    def odds(self, step: GameStep) -> Later[dict[Cell, Risk]]:
        """There are none under the user's axioms, which say nothing of how caves are dealt."""
        if self._axioms:
            return {}
        return self._ask(self._odds, step.last_told, risks)

    def why(self, step: GameStep, about: Cell | str) -> Later[Why]:
        work = partial(_why, self._session.steps)
        return self._ask(self._why, _asked_at(step, about), work, about, not self._axioms)

    def working(self, step: GameStep, about: Cell | str, method: Method) -> Later[Walkthrough]:
        """The working of the question that `why` answers, once that has been answered."""
        if not isinstance(why := self.why(step, about), Why):
            return why
        work, query = partial(_working, self._session.steps), why.explanation.query
        number = _asked_at(step, about)
        return self._ask(self._working, number, work, query, method, not self._axioms)

    def listing(self, step: GameStep, cell: Cell | None, page: int) -> Later[Listing]:
        return self._ask(self._listing, step.last_told, listing, cell, page)

    def conversion(self, sentence: Sentence) -> Later[Conversion]:
        return self._conversion.get(sentence, lambda: conversion(sentence))

    def hint(self, step: GameStep) -> Later[Plan]:
        return self._ask(self._hint, step.number, _hint, self.hinting_agent)

    def options(self, step: GameStep) -> Later[list[Option]]:
        """The options that the agent weighed for the plan that this step is part of."""
        first = self._session.steps[step.number - step.index_in_plan]
        return self._options.get(first, lambda: [*first.plan.options] if first.plan else [])

    def review(self) -> Later[Review]:
        steps, last = self._session.steps, self._session.steps[-1]
        if not (last.game.rules.size or last.game.outcome):  # it would give the size away
            return Refused("While the size is hidden, the review waits for the end of the game.")
        return self._review.get(last, lambda: _review(steps[: last.number + 1], self._axioms))

    def _ask(
        self, answers: Answers[T], number: int, work: Callable[..., T], *about: Hashable
    ) -> Later[T]:
        """The work is given the beliefs at that step, and then what it is about."""
        steps, replayer = self._session.steps, self._replayers[answers]
        key = steps[number], about
        return answers.get(key, lambda: work(replayer.at(steps, number).beliefs, *about))


def _asked_at(step: GameStep, about: Cell | str) -> int:
    """A typed question may name a time, so its answer can change at a step with no news."""
    if not isinstance(about, str):
        return step.last_told
    outcome = step.game.outcome
    return step.number - 1 if outcome and outcome.deadly else step.number


def _questions(steps: list[GameStep], beliefs: Beliefs) -> TimedQuestions:
    return TimedQuestions(beliefs, ((step.action, step.game.percept) for step in steps))


def _why(steps: list[GameStep], beliefs: Beliefs, about: Cell | str, with_odds: bool) -> Why:
    questions = _questions(steps, beliefs)
    why = questions.explain(about) if isinstance(about, str) else questions.explain_cell(about)
    if why.answer is Answer.UNKNOWN:
        chance = questions.odds(why.query) if with_odds else None
        return Why(why, cells_of(why.query), [], questions.caves(why), chance, beliefs.shots)
    return Why(why, cells_of(why.query), in_reading_order(why.lines()))


def in_reading_order(lines: list[Line]) -> list[Line]:
    """The lines of a proof, with each premise just before the step that first needs it."""
    cited = []
    for line in lines:
        if not line.premise:
            cited += [*sorted(line.parents), line.number]
    uncited = sorted({line.number for line in lines} - set(cited))
    return [lines[n - 1] for n in dict.fromkeys(uncited + cited)]


def _working(
    steps: list[GameStep], beliefs: Beliefs, query: Formula, method: Method, with_odds: bool
) -> Walkthrough:
    # The board gives a cell's odds as the chance of dying there, so the worlds add up to that.
    of_danger = method is Method.WORLDS and query.name.startswith("OK[")
    questions, query = _questions(steps, beliefs), ~query if of_danger else query
    if method is Method.WORLDS and with_odds:
        return WorldSteps(questions.possible_worlds(query), beliefs, of_danger)
    working = questions.working(query, ENGINES[method])
    if method is Method.WORLDS:
        return WorldSteps(working, beliefs, of_danger)
    return DpllSteps(working) if isinstance(working, Dpll) else ResolutionSteps(working)


def _hint(beliefs: Beliefs, name: str) -> Plan:
    agent = make_agent(name, beliefs.rules)
    assert isinstance(agent, KnowledgeBasedAgent)
    agent.beliefs = beliefs
    try:
        plan = agent.decide()
    except AgentError as error:  # a user's axioms may allow no plan
        raise InputError(str(error)) from None
    return plan._replace(options=list(plan.options))


def _review(steps: list[GameStep], axioms: Theory | None) -> Review:
    episode = episode_of(steps)
    false = false_axioms(axioms, episode) if axioms and steps[-1].game.outcome else []
    return Review(find_mistakes(episode), appraise(episode), false)
