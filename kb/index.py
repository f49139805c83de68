"""Which sentences mention a symbol, so that a search can start at the question."""

from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from kb.components.constraint import Variable
from kb.sentence import OneOf, Sentence

_HUB = 50  # a symbol in this many sentences leads everywhere, so it is no guide


class Index:
    """Positions in a list of sentences that only grows."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self.mentions: dict[str, tuple[int, ...]] = {}  # of a hub: the first ones, and its facts
        self.one_ofs: list[int] = []  # apart, since their members keep coming
        self._seen = 0

    def catch_up(self) -> None:
        mentions = self.mentions
        for position, sentence in enumerate(self.sentences[self._seen :], self._seen):
            if type(sentence) is OneOf:
                self.one_ofs.append(position)
                continue
            here, room = (position,), _HUB if len(sentence.symbols) > 1 else 2 * _HUB
            for name in sentence.symbols:
                earlier = mentions.setdefault(name, here)
                if earlier is not here and len(earlier) < room:
                    mentions[name] = earlier + here
        self._seen = len(self.sentences)

    def outwards(self, names: Iterable[str], settled: Mapping[Variable, bool]) -> Iterator[int]:
        """The position of every sentence, those most closely linked to the names first."""
        found: set[int] = set()
        for position in self._linked(names, settled):
            if position not in found:
                found.add(position)
                yield position
        yield from (position for position in range(self._seen) if position not in found)

    def _linked(self, names: Iterable[str], settled: Mapping[Variable, bool]) -> Iterator[int]:
        unmet = {at: cast(OneOf, self.sentences[at]) for at in self.one_ofs}
        queue = list(names)
        met: set[str] = set()
        followed: set[int] = set()
        for name in queue:
            if name in met:
                continue
            met.add(name)
            for position in self._guides(name):
                if position not in followed:
                    followed.add(position)
                    queue += self.sentences[position].symbols
                    yield position
            for position in [position for position in unmet if unmet[position].names(name)]:
                one_of = unmet.pop(position)
                # The members already ruled out may be thousands, and they rule nothing else out.
                queue += [m for m in (*one_of.candidates, one_of.rest) if settled.get(m, True)]
                yield position

    def _guides(self, name: str) -> Iterable[int]:
        positions = self.mentions.get(name, ())
        if len(positions) < _HUB:
            return positions
        return [position for position in positions if len(self.sentences[position].symbols) == 1]
