"""After a game with a user's own theory: which of its lines were false in that cave."""

from typing import NamedTuple

from kb import Contradiction, KnowledgeBase, Sentence, symbol
from wumpus.episode.runner import Episode
from wumpus.reasoning.axioms import Instance
from wumpus.reasoning.theory import Theory
from wumpus.reasoning.vocabulary import ALIVE, cells_named, symbols
from wumpus.reasoning.ways import theory_for
from wumpus.world.game import Game
from wumpus.world.grid import cells, distance

MOST_NAMED = 3  # lines


class FalseAxiom(NamedTuple):
    """An instance of an axiom, and the facts of the cave that make it false."""

    instance: Instance
    facts: list[Sentence]

    def __str__(self) -> str:
        words = f"Line {self.instance.axiom.line} was false in this cave: {self.instance.cited()}"
        facts = ", ".join(map(str, self.facts[:8])) + (", …" if self.facts[8:] else "")
        return f"{words}, since {facts}" if facts else words


def false_axioms(theory: Theory, episode: Episode) -> list[FalseAxiom]:
    """The first few lines that were false at the start or the end, nearest the explorer first."""
    start = Game.start(episode.cave, episode.rules)
    *_, end = start, *(game for _, game in episode.moves())

    def remoteness(instance: Instance) -> int:
        return min(
            (distance(cell, end.cell) for cell in cells_named(instance.symbols[:1])), default=0
        )

    instances, found = (
        sorted(theory_for(episode.rules, theory).ground(episode.cave.size), key=remoteness),
        list[FalseAxiom](),
    )
    for game in end, start:  # the wumpus may have died in between
        while len(found) < MOST_NAMED and (false := _first_false(instances, game)):
            found.append(false)
            instances = [one for one in instances if one.axiom is not false.instance.axiom]
    return found


def _first_false(instances: list[Instance], game: Game) -> FalseAxiom | None:
    """Tell a base the facts and then the instances, and find the first that contradicts them."""
    kb = KnowledgeBase(strict=False)
    kb.tell_all([*_facts(game), *instances])
    try:
        kb.check()
    except Contradiction as contradiction:
        *others, last = contradiction.sentences
        return FalseAxiom(last, [one for one in others if not isinstance(one, Instance)])
    return None


def _facts(game: Game) -> list[Sentence]:
    """The value of each symbol, but for those on which books differ and no explorer could tell."""
    cave = game.cave
    values = {ALIVE: game.wumpus_alive}
    for cell in cells(cave.size):
        here, pit, wumpus = symbols(cell), cell in cave.pits, cell in cave.wumpuses
        living = wumpus and cell not in game.dead
        values |= {here.pit: pit, here.wumpus: wumpus, here.ok: not (pit or living)}
        values[here.dead] = cell in game.dead
        if not pit:
            values[here.breeze] = cave.breezy(cell)
        if not living:
            values[here.stench] = cave.smelly(cell)
    return [Sentence.of(symbol(name) if true else ~symbol(name)) for name, true in values.items()]
