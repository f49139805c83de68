"""What all workings have in common: a question, the steps taken on it, and how they are shown."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from kb.answer import Answer
from kb.display import graphs, tables
from kb.display.graphs import Node
from kb.display.tables import Block, Row, Table
from kb.errors import LimitError, LogicError
from kb.sentence import Sentence
from kb.syntax.formula import Formula, Op

MAX_STEPS = 10_000


class WorkingStep(NamedTuple):
    """One line of a working."""

    kind: str  # docs/working.md lists the kinds
    formula: Formula  # what the step derives, makes true or tries
    reason: str
    uses: Formula | None = None  # the clause or rule that the reason speaks of
    parents: tuple[int, ...] = ()  # the indices of the steps that it comes from
    depth: int = 0  # in a search tree

    @property
    def symbols(self) -> tuple[str, ...]:
        """The names that the step is about, with those of its own formula first."""
        return (self.formula if self.uses is None else self.formula & self.uses).symbols()


class Working(ABC):
    """The steps of one algorithm on one question. Making the object runs the algorithm.

    `answer` is the SAT solver's, so it is there even if the algorithm stops at a limit. With no
    `query`, the question is whether the sentences have a model. `notes` say what was left out.
    """

    engine: ClassVar[str]

    def __init__(
        self,
        sentences: Sequence[Sentence],
        query: Formula | None = None,
        answer: Answer | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        self.sentences, self.query, self.answer = tuple(sentences), query, answer
        self.notes = list(notes)
        self.method = ""  # what the algorithm sets out to do
        self.steps: list[WorkingStep] = []
        self.model: dict[str, bool] | None = None  # if the algorithm found one
        self.finished = True  # False if it met a limit
        try:
            self.conclusion = self.run()
        except LimitError as error:
            self.conclusion, self.finished = f"The working stops here: {error}.", False

    @abstractmethod
    def run(self) -> str:
        """Take the steps, and say what they show."""

    @abstractmethod
    def details(self) -> dict[str, Any]:
        """The algorithm's own part of the JSON."""

    def add(self, step: WorkingStep) -> int:
        """Keep a step, and return its index."""
        if len(self.steps) == MAX_STEPS:
            raise LimitError(f"it passed the limit of {MAX_STEPS:,} steps")
        self.steps.append(step)
        return len(self.steps) - 1

    @property
    def negated_goal(self) -> Formula | None:
        """What a proof by contradiction supposes. To refute a query, that is the query itself."""
        if self.query is None or self.answer is Answer.REFUTED:
            return self.query
        return self.query.args[0] if self.query.op is Op.NOT else ~self.query

    def supposing(self) -> str:
        """The sentence that starts a proof by contradiction."""
        if self.query is None:
            return ""
        return f"Add {self.negated_goal} to the sentences, and see if that is a contradiction. "

    def meaning(self, satisfiable: bool) -> str:
        """In words, what follows if the clauses are satisfiable, or if they are not."""
        if self.query is None:
            return f"the sentences are {'satisfiable' if satisfiable else 'unsatisfiable'}"
        if satisfiable:
            return f"{self.negated_goal} is possible, and {self.query} does not follow"
        return f"{self.query} must be {'false' if self.answer is Answer.REFUTED else 'true'}"

    def table(self) -> Table:
        """The steps as numbered lines."""
        return Table(
            [
                Row([f"{n}.", s.formula, s.reason, "" if s.uses is None else s.uses], s.depth)
                for n, s in enumerate(self.steps, 1)
            ]
        )

    def steps_block(self) -> Block:
        """The steps, as they are best shown."""
        return self.table()

    def graph(self) -> list[Node]:
        """The steps, each joined to its parents."""
        return [
            Node([str(s.formula), f"{s.reason} {'' if s.uses is None else s.uses}"], s.parents)
            for s in self.steps
        ]

    def blocks(self) -> list[Block]:
        """The whole working, as paragraphs and tables."""
        told = tables.sentence_table(self.sentences)
        blocks = [*self.notes, told, self.method, self.steps_block(), self.conclusion]
        return [block for block in blocks if (block.rows if isinstance(block, Table) else block)]

    def written_as(self, notation: str) -> str:
        """All of it as "text" or "latex", or its tree or graph as "mermaid"."""
        if notation == "mermaid":
            return graphs.to_mermaid(self.graph() or [Node([self.conclusion])])
        if notation not in ("text", "latex"):
            raise LogicError(f"a working is written as text, latex or mermaid, not {notation!r}")
        return (tables.to_text if notation == "text" else tables.to_latex)(self.blocks())

    def to_data(self) -> dict[str, Any]:
        """All of it as lists and dicts, ready for JSON."""
        return {
            "engine": self.engine,
            "sentences": [{"formula": str(s), "origin": s.origin} for s in self.sentences],
            **self.details(),
            "conclusion": self.conclusion,
            "finished": self.finished,
            "notes": self.notes,
        }

    def __str__(self) -> str:
        return tables.to_text(tables.cut(self.blocks()))

    def __repr__(self) -> str:
        return f"<{self.engine} working of {len(self.steps):,} steps>"

    def _repr_html_(self) -> str:
        return tables.to_html(tables.cut(self.blocks()))
