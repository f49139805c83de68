"""A line of questions to a base, with sentences of one's own that can be taken back."""

from kb.answer import REFUTED, Answer
from kb.errors import Contradiction, LogicError
from kb.knowledge_base import KnowledgeBase
from kb.proof import Explanation
from kb.sentence import Sentence, Statement, as_formula
from kb.syntax.formula import TRUE, Formula


class Inquiry:
    """Its own sentences are told to a copy of the base, so that stays as it was."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.told: list[Sentence] = []
        self._copy: KnowledgeBase | None = None

    def read(self, statement: Statement) -> Formula:
        return as_formula(statement)

    def tell(self, statement: Statement, origin: str = "") -> Sentence:
        """A sentence that contradicts the rest is refused, with `Contradiction`."""
        sentence = Sentence.of(self.read(statement), origin)
        if self.ask(sentence.formula) is REFUTED:
            raise Contradiction([*self.explain(sentence.formula).premises, sentence])
        self.told.append(sentence)
        return sentence

    def undo(self) -> Sentence:
        if not self.told:
            raise LogicError("there is nothing to undo")
        return self.told.pop()

    def ask(self, query: Statement) -> Answer:
        return self._base().ask(query)

    def explain(self, query: Statement) -> Explanation:
        return self._base().explain(query)

    def count(self, query: Statement = TRUE) -> int:
        """The models in which the query is true."""
        return 0 if self.ask(query) is REFUTED else self._base().count([query])

    def odds(self, query: Statement) -> float:
        return self._base().probability(query)

    def _base(self) -> KnowledgeBase:
        """The copy is kept for as long as all that it holds is still wanted."""
        if not self.told:
            return self.kb
        wanted = self.kb.sentences + self.told
        if not self._copy or self._copy.sentences != wanted[: len(self._copy.sentences)]:
            self._copy = self.kb.fork()
        for sentence in wanted[len(self._copy.sentences) :]:
            self._copy.tell(sentence)
        return self._copy
