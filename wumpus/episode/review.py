"""Mistakes: actions that were wrong by what logic knew at the time, however they turned out."""

from collections.abc import Iterator
from enum import StrEnum
from math import inf
from typing import NamedTuple

from kb import Answer, LimitError, symbol
from wumpus.episode.hindsight import decisions
from wumpus.episode.runner import Episode
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.deadline import actions_left
from wumpus.reasoning.odds import probability
from wumpus.reasoning.routes import least_actions, route_to, route_to_any
from wumpus.reasoning.vocabulary import symbols
from wumpus.wording import the_or_a
from wumpus.world.actions import CLIMB, FORWARD, Action
from wumpus.world.grid import Cell, Size, ahead, inside, label
from wumpus.world.sizes import extent, gold_chance, possible_layouts


class MistakeKind(StrEnum):
    """The kinds of mistake, by the names that a review prints."""

    DEADLY = "deadly"
    UNFORCED = "unforced"
    LEFT_EARLY = "left-early"
    MISSED_GOLD = "missed-gold"


class Mistake(NamedTuple):
    """One action that went against what logic knew."""

    step: int  # the number of the action, from 1
    kind: MistakeKind
    cell: Cell  # the one that was entered, or that should have been
    reason: str  # a sentence that says what logic knew


def find_mistakes(episode: Episode) -> list[Mistake]:
    """The episode's mistakes, in order."""
    finder, beliefs = _MistakeFinder(episode.cave.size), Beliefs(episode.rules)
    return [m for action, _ in decisions(episode, beliefs) for m in finder.judge(beliefs, action)]


class _MistakeFinder:
    """Judges the actions of one game in turn.

    It is given the cave's true size for one purpose: a cell that was proved safe but is really
    wall is not held against the player.
    """

    def __init__(self, size: Size) -> None:
        self.size = size
        self.proved_safe: list[Cell] = []  # latest last

    def judge(self, beliefs: Beliefs, action: Action) -> Iterator[Mistake]:
        self.proved_safe += [c for c, ok in beliefs.asked.items() if ok and inside(c, self.size)]
        if action == FORWARD:
            faults = self._of_step(beliefs)
        elif action == CLIMB and beliefs.cell == beliefs.rules.entrance:
            faults = self._of_leaving(beliefs)
        else:
            return
        for fault in faults:
            yield Mistake(beliefs.actions_taken + 1, *fault)

    def _of_step(self, beliefs: Beliefs) -> Iterator[tuple[MistakeKind, Cell, str]]:
        cell = ahead(*beliefs.pose)
        if beliefs.cell in beliefs.golds and inside(cell, self.size):
            reason = f"Walked away from the glitter at {label(beliefs.cell)} without grabbing."
            yield MistakeKind.MISSED_GOLD, beliefs.cell, reason
        if cell in beliefs.safe or not inside(cell, beliefs.size):
            return
        if beliefs.ask(symbols(cell).ok) is Answer.REFUTED:
            reason = f"Entered {label(cell)}, which was proved to hold {_hazard(beliefs, cell)}."
            yield MistakeKind.DEADLY, cell, reason
        elif (way_out := self._alternative(beliefs)) and not _safe_by_count(beliefs, cell):
            reason = f"Gambled on {label(cell)}, which was not proved safe, while {way_out}."
            yield MistakeKind.UNFORCED, cell, reason

    def _alternative(self, beliefs: Beliefs) -> str | None:
        """What made a gamble needless."""
        if not _unseen_golds(beliefs):
            gold = "all the gold" if beliefs.rules.golds > 1 else "the gold"
            found = f"{gold} was found" if beliefs.rules.golds else "there was no gold"
            return f"{found} and the way home was safe"
        while self.proved_safe and self.proved_safe[-1] in beliefs.visited:
            self.proved_safe.pop()
        if self.proved_safe:
            return f"{label(self.proved_safe[-1])} was proved safe and still unvisited"
        return None

    def _of_leaving(self, beliefs: Beliefs) -> Iterator[tuple[MistakeKind, Cell, str]]:
        gold = the_or_a("gold", beliefs.rules.golds)
        for cell in beliefs.golds:
            if self._worthwhile_walk(beliefs, {cell: 1}, grabs=1):
                reason = f"Climbed out, though {gold} was known to lie at {label(cell)}."
                yield MistakeKind.MISSED_GOLD, cell, reason
                return
        if not (unseen := _unseen_golds(beliefs)):
            return
        possible = possible_layouts(beliefs.rules, beliefs.size, extent(beliefs.visited))
        chances = {
            cell: unseen * gold_chance(cell, len(beliefs.visited), possible)
            for cell in beliefs.unexplored
            if inside(cell, self.size)
        }
        if found := self._worthwhile_walk(beliefs, chances, grabs=unseen):
            (first, *more), actions = found
            others = f" and {len(more)} more" if more else ""
            golds = sum(chances[cell] for cell in (first, *more))
            hope = f"a {golds:.1%} chance of {gold}"
            if unseen > 1:
                hope = f"{golds:.2g} golds on average"
            reason = (
                f"Climbed out with {label(first)}{others} proved safe and unvisited: "
                f"{hope}, for {actions} actions there and back."
            )
            yield MistakeKind.LEFT_EARLY, first, reason

    def _worthwhile_walk(
        self, beliefs: Beliefs, chances: dict[Cell, float], grabs: int
    ) -> tuple[list[Cell], int] | None:
        """The cells and the length of a round trip that wins more points than it costs, in time.

        `chances` has each cell's chance of a gold. The trip goes on to the nearest of them for as
        long as those so far do not pay for it, and leaves time for so many `grabs`.
        """
        rules, waiting, tour = beliefs.rules, set(chances), []
        if not rules.gold_reward:
            return None
        safe = {cell for cell in beliefs.safe if inside(cell, self.size)}
        # What a gold is worth in actions, less the one that grabs it.
        gain = rules.gold_reward / rules.action_cost - 1 if rules.action_cost else inf
        pose, outward, chance = beliefs.pose, 0, 0.0
        time = actions_left(beliefs) - grabs - 1  # and one action to climb
        most = min(time, gain * sum(chances.values()))
        while waiting and outward <= most:
            walk, pose = ([], pose) if pose[0] in waiting else route_to_any(waiting, pose, safe)
            waiting.remove(pose[0])
            tour.append(pose[0])
            outward, chance = outward + len(walk), chance + chances[pose[0]]
            affordable = min(time, gain * chance)
            if outward + least_actions(pose, beliefs.rules.entrance) <= affordable:
                actions = outward + len(route_to(beliefs.rules.entrance, pose, safe)[0])
                if actions <= affordable:
                    return tour, actions
        return None


def _unseen_golds(beliefs: Beliefs) -> int:
    return beliefs.rules.golds - beliefs.golds_held - len(beliefs.golds)


def _safe_by_count(beliefs: Beliefs, cell: Cell) -> bool:
    """Do the counts make the cell safe? In a large cave only the odds know them, not the base."""
    if beliefs.rules.wumpuses <= 1 and beliefs.rules.pit_count is None:
        return False
    try:
        return probability(beliefs, ~symbol(symbols(cell).ok)) == 0
    except LimitError:
        return False


def _hazard(beliefs: Beliefs, cell: Cell) -> str:
    """What a cell that is proved deadly holds."""
    here, several = symbols(cell), beliefs.rules.wumpuses > 1
    if beliefs.ask(here.pit):
        return "a pit"
    living = symbol(here.wumpus) & ~symbol(here.dead) if several else symbol(here.wumpus)
    wumpus = "a living wumpus" if several else "the wumpus"
    return wumpus if beliefs.ask(living) else f"a pit or {wumpus}"
