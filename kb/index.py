"""Which sentences mention a symbol, so that a search can start at the question."""

from collections.abc import Iterable, Iterator

from kb.sentence import Sentence

_COMMON = 50  # a symbol in this many sentences leads everywhere, so only facts about it are near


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

    def positions(self, name: str) -> tuple[int, ...]:
        """Of the sentences that mention the name."""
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
        for position, sentence in enumerate(self.sentences[self._indexed :], self._indexed):
            most_kept = _COMMON if len(sentence.symbols) > 1 else 2 * _COMMON
            for name in sentence.symbols:
                earlier = self._mentions.get(name, ())
                if len(earlier) < most_kept:
                    self._mentions[name] = (*earlier, position)
        self._indexed = len(self.sentences)
