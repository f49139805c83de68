"""A line of questions to a base, with sentences of one's own that can be taken back."""

from kb.answer import Answer
from kb.errors import LogicError
from kb.formula import TRUE, Formula
from kb.knowledge_base import KnowledgeBase
from kb.proof import Explanation
from kb.sentence import Sentence, Statement, as_formula


class Inquiry:
    """Its own sentences are told to a copy, so the base stays as it was."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.told: list[Sentence] = []

    def read(self, statement: Statement) -> Formula:
        return as_formula(statement)

    def tell(self, statement: Statement, origin: str = "") -> Sentence:
        """A sentence that contradicts the rest is refused, with `Contradiction`."""
        sentence = Sentence.of(self.read(statement), origin)
        kb, given = self._base(sentence.formula)
        kb.ask(TRUE, [*given, sentence])
        self.told.append(sentence)
        return sentence

    def undo(self) -> Sentence:
        if not self.told:
            raise LogicError("there is nothing to undo")
        return self.told.pop()

    def ask(self, query: Statement) -> Answer:
        kb, given = self._base(formula := self.read(query))
        return kb.ask(formula, given)

    def explain(self, query: Statement) -> Explanation:
        kb, given = self._base(formula := self.read(query))
        return kb.explain(formula, given)

    def count(self, query: Statement = TRUE) -> int:
        """The models in which the query is true."""
        kb, given = self._base(formula := self.read(query))
        return 0 if kb.ask(~formula, given) else kb.count([*given, formula])

    def odds(self, query: Statement) -> float:
        kb, given = self._base(formula := self.read(query))
        return kb.probability(formula, given=given)

    def _base(self, question: Formula) -> tuple[KnowledgeBase, list[Sentence]]:
        """A base that is ready for the question, and what to pass it as given."""
        return self._with_told(self.kb.fork()) if self.told else self.kb, []

    def _with_told(self, kb: KnowledgeBase) -> KnowledgeBase:
        for sentence in self.told:
            kb.tell(sentence)
        return kb
