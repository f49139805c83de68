"""Which sentences mention a symbol, so that a search can start at the question."""

from collections.abc import Iterable, Iterator

from kb.sentence import Sentence

# A symbol in this many sentences, such as Alive, would link every sentence to every other one.
# So the search goes on from it only to its facts, which are the sentences with no other symbol.
_COMMON = 50


class Index:
    """For each symbol, the positions of its sentences in a list that only grows.

    It is brought up to date only when it is used, so a base that is never asked why pays nothing.
    """

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self._mentions: dict[str, tuple[int, ...]] = {}
        self._indexed = 0  # how many of the sentences

    def fork(self, sentences: list[Sentence]) -> "Index":
        """The index of a copy of the list."""
        twin = Index(sentences)
        twin._mentions, twin._indexed = self._mentions.copy(), self._indexed
        return twin

    def names(self) -> list[str]:
        """Every name that the sentences mention, in order of first appearance."""
        self._catch_up()
        return list(self._mentions)

    def positions(self, name: str) -> tuple[int, ...]:
        """The positions of the sentences that mention the name; of a common one, the first."""
        self._catch_up()
        return self._mentions.get(name, ())

    def outwards(self, names: Iterable[str]) -> Iterator[int]:
        """The position of every sentence, by breadth-first search from the names."""
        self._catch_up()
        queue = list(dict.fromkeys(names))
        met, found = set(queue), set()
        for name in queue:
            for position in self._near(name):
                if position not in found:
                    found.add(position)
                    yield position
                    new = [other for other in self.sentences[position].symbols if other not in met]
                    met.update(new)
                    queue += new
        yield from (position for position in range(self._indexed) if position not in found)

    def _near(self, name: str) -> Iterable[int]:
        positions = self._mentions.get(name, ())
        if len(positions) < _COMMON:
            return positions
        return [position for position in positions if len(self.sentences[position].symbols) == 1]

    def _catch_up(self) -> None:
        """Index the sentences that were told since the last time."""
        for position, sentence in enumerate(self.sentences[self._indexed :], self._indexed):
            is_fact = len(sentence.symbols) == 1
            most_kept = 2 * _COMMON if is_fact else _COMMON  # this leaves room for later facts
            for name in sentence.symbols:
                earlier = self._mentions.get(name, ())
                if len(earlier) < most_kept:
                    self._mentions[name] = (*earlier, position)
        self._indexed = len(self.sentences)
