"""A line of questions to a base, with sentences of one's own that can be taken back."""

from kb.answer import Answer
from kb.errors import Contradiction, LogicError
from kb.knowledge_base import KnowledgeBase
from kb.proof import Explanation
from kb.sentence import Sentence, Statement, as_formula
from kb.syntax.formula import TRUE, Formula
from kb.working import Working


class Inquiry:
    """Questions to a base. What is `told` here is given with each, so the base stays as it was."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.told: list[Sentence] = []

    def read(self, statement: Statement) -> Formula:
        """The formula that a statement means here."""
        return as_formula(statement)

    def tell(self, statement: Statement, origin: str = "") -> Sentence:
        """Add a sentence. One that contradicts the rest is refused, with `Contradiction`."""
        sentence = Sentence.of(self.read(statement), origin)
        if self.ask(sentence.formula) is Answer.REFUTED:
            raise Contradiction([*self.explain(sentence.formula).premises, sentence])
        self.told.append(sentence)
        return sentence

    def undo(self) -> Sentence:
        """Take back the last sentence told."""
        if not self.told:
            raise LogicError("there is nothing to undo")
        return self.told.pop()

    def ask(self, query: Statement) -> Answer:
        """Is the query entailed, refuted or unknown?"""
        return self.kb.ask(query, self.told)

    def explain(self, query: Statement) -> Explanation:
        """The answer, with a proof or with two models."""
        return self.kb.explain(query, self.told)

    def working(self, query: Statement, engine: str = "resolution") -> Working:
        """The steps that the named algorithm takes on the query."""
        return self.kb.working(query, engine, self.told)

    def count(self, query: Statement = TRUE) -> int:
        """The models in which the query is true."""
        return 0 if self.ask(query) is Answer.REFUTED else self.kb.count([*self.told, query])

    def odds(self, query: Statement) -> float:
        """The share of the models in which the query is true."""
        return self.kb.probability(query, given=self.told)
