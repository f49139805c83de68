"""What the window may ask about a step. Each answer is worked out only when someone looks."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from kb import Answer, Formula, Sentence
from kb.cnf import to_cnf
from kb.proof import Explanation, Line
from kb.proof.rules import opposite
from wumpus.agents.plan import Option, Plan
from wumpus.agents.planner import PlannerAgent
from wumpus.episode.appraisal import Appraisal, appraise
from wumpus.episode.background import Inquiry, Refused, Runner
from wumpus.episode.review import Mistake, find_mistakes
from wumpus.episode.steps import Step, episode_of
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.odds import Risk, risks
from wumpus.reasoning.questions import Questions, cells_of
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell

T = TypeVar("T")
Later: TypeAlias = T | Refused | None  # None while it is being worked out


class Review(NamedTuple):
    mistakes: list[Mistake]
    appraisal: Appraisal | None


class Why(NamedTuple):
    explanation: Explanation
    named: list[Cell]  # in the question
    lines: list[Line]  # settled: each premise comes just before the step that first needs it
    cells: dict[int, list[Cell]]  # by the number of the line
    caves: tuple[Cave, Cave] | None = None  # unknown: it is true in one and false in the other
    chance: float | None = None

    @property
    def crux(self) -> Cell | None:
        """The cell to look at: of those named, one in which the two caves differ, if any does."""

        def alike(cell: Cell) -> bool:
            return len({cave.letters(cell) for cave in self.caves or ()}) == 1

        return min(self.named, key=alike, default=None)


class Adviser:
    def __init__(self, steps: list[Step], run: Runner) -> None:
        self._steps = steps
        self._odds, self._for_odds = Inquiry[dict[Cell, Risk]](run), _Follower()
        self._why, self._for_why = Inquiry[Why](run), _Follower()
        self._hint, self._for_hint = Inquiry[Plan](run), _Follower()
        self._options = Inquiry[list[Option]](run)
        self._review = Inquiry[Review](run)

    def odds(self, step: Step) -> Later[dict[Cell, Risk]]:
        news = self._steps[step.news]
        return self._ask(self._odds, news, lambda steps: risks(self._for_odds.beliefs(steps)))

    def why(self, step: Step, about: Cell | str) -> Later[Why]:
        news = self._steps[step.news]
        return self._ask(self._why, news, lambda s: _why(self._for_why.beliefs(s), about), about)

    def hint(self, step: Step) -> Later[Plan]:
        return self._ask(self._hint, step, lambda steps: _hint(self._for_hint.beliefs(steps)))

    def options(self, step: Step) -> Later[list[Option]]:
        """Those that were weighed for the plan that this step is part of."""
        first = self._steps[step.number - step.leg]
        return self._options.get(first, lambda: lambda: [*first.plan.options] if first.plan else [])

    def review(self) -> Later[Review]:
        game = self._steps[-1].game
        if not (game.rules.size or game.outcome):  # what it excuses depends on the true size
            return Refused("While the size is hidden, the review waits for the end of the game.")
        return self._ask(self._review, self._steps[-1], _review)

    def _ask(
        self, inquiry: Inquiry[T], step: Step, work: Callable[[list[Step]], T], about: Hashable = ""
    ) -> Later[T]:
        def prepare() -> Callable[[], T]:
            steps = self._steps[: step.number + 1]
            return lambda: work(steps)

        return inquiry.get((step, about), prepare)


class _Follower:
    """Beliefs that move on with a game, and start again only when it has gone back."""

    def __init__(self) -> None:
        self._at: tuple[Step, Beliefs] | None = None

    def beliefs(self, steps: Sequence[Step]) -> Beliefs:
        if self._at and self._at[0] in steps[self._at[0].number :][:1]:
            known, beliefs = self._at[0].number + 1, self._at[1]
        else:
            known, beliefs = 0, Beliefs(steps[0].game.rules)
        for step in steps[known:]:
            beliefs.update(step.action, step.game.percept)
        self._at = steps[-1], beliefs
        return beliefs


def _why(beliefs: Beliefs, about: Cell | str) -> Why:
    questions = Questions(beliefs)
    why = questions.explain(about) if isinstance(about, str) else questions.explain_cell(about)
    if why.answer is Answer.UNKNOWN:
        return Why(
            why, cells_of(why.query), [], {}, questions.caves(why), questions.odds(why.query)
        )
    lines = why.lines()
    steps = [n for line in lines if not line.premise for n in (*sorted(line.parents), line.number)]
    uncited = sorted({line.number for line in lines} - set(steps))
    cells = {line.number: cells_of(line.premise or line.formula) for line in lines}
    return Why(
        why, cells_of(why.query), [lines[n - 1] for n in dict.fromkeys(uncited + steps)], cells
    )


def _hint(beliefs: Beliefs) -> Plan:
    planner = PlannerAgent(beliefs.rules)
    planner.beliefs = beliefs
    plan = planner.decide()
    return plan._replace(options=list(plan.options))


def _review(steps: list[Step]) -> Review:
    episode = episode_of(steps)
    return Review(find_mistakes(episode), appraise(episode))


@lru_cache(maxsize=256)
def clauses(sentence: Sentence) -> list[str]:
    """The sentence in CNF. Helper variables are never shown, so then the clauses are counted."""
    names = sentence.symbols
    numbered, variables = to_cnf(sentence.formula, names)
    if variables > len(names):
        return [f"{len(numbered)} clauses"]
    return [" ∨ ".join("¬" * (n < 0) + names[abs(n) - 1] for n in clause) for clause in numbered]


def verdict(query: Formula, answer: Answer) -> str:
    """What the solver found."""
    true, false = (f"KB ∧ {f'({f})' if len(f.args) > 1 else f}" for f in (query, opposite(query)))
    if answer is Answer.UNKNOWN:
        return f"{true} and {false} are satisfiable"
    return f"{false if answer else true} is unsatisfiable"
