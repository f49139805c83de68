"""Mistakes: actions that were wrong by what logic knew at the time, however they turned out."""

from collections.abc import Iterator
from enum import StrEnum
from math import inf
from typing import NamedTuple

from kb import Answer
from wumpus.episode.hindsight import decisions
from wumpus.episode.runner import Episode
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.deadline import actions_left
from wumpus.reasoning.routes import least_actions, route_to, route_to_any
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import CLIMB, FORWARD, Action
from wumpus.world.grid import Cell, Size, ahead, inside, label
from wumpus.world.sizes import extent, gold_chance, possible_layouts

GRAB_AND_CLIMB = 2  # actions


class MistakeKind(StrEnum):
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
        elif action == CLIMB and beliefs.cell == beliefs.rules.entrance and not beliefs.has_gold:
            faults = self._of_leaving(beliefs)
        else:
            return
        for fault in faults:
            yield Mistake(beliefs.actions_taken + 1, *fault)

    def _of_step(self, beliefs: Beliefs) -> Iterator[tuple[MistakeKind, Cell, str]]:
        cell = ahead(*beliefs.pose)
        if beliefs.gold == beliefs.cell and inside(cell, self.size):
            reason = f"Walked away from the glitter at {label(beliefs.cell)} without grabbing."
            yield MistakeKind.MISSED_GOLD, beliefs.cell, reason
        if cell in beliefs.safe or not inside(cell, beliefs.size):
            return
        if beliefs.ask(symbols(cell).ok) is Answer.REFUTED:
            reason = f"Entered {label(cell)}, which was proved to hold {_hazard(beliefs, cell)}."
            yield MistakeKind.DEADLY, cell, reason
        elif way_out := self._alternative(beliefs):
            reason = f"Gambled on {label(cell)}, which was not proved safe, while {way_out}."
            yield MistakeKind.UNFORCED, cell, reason

    def _alternative(self, beliefs: Beliefs) -> str | None:
        """What made a gamble needless."""
        if beliefs.has_gold or beliefs.gold:
            return "the gold was found and the way home was safe"
        while self.proved_safe and self.proved_safe[-1] in beliefs.visited:
            self.proved_safe.pop()
        if self.proved_safe:
            return f"{label(self.proved_safe[-1])} was proved safe and still unvisited"
        return None

    def _of_leaving(self, beliefs: Beliefs) -> Iterator[tuple[MistakeKind, Cell, str]]:
        if beliefs.gold:
            if self._worthwhile_walk(beliefs, {beliefs.gold: 1}):
                reason = f"Climbed out, though the gold was known to lie at {label(beliefs.gold)}."
                yield MistakeKind.MISSED_GOLD, beliefs.gold, reason
            return
        possible = possible_layouts(beliefs.rules, beliefs.size, extent(beliefs.visited))
        chances = {
            cell: gold_chance(cell, len(beliefs.visited), possible)
            for cell in beliefs.unexplored
            if inside(cell, self.size)
        }
        if found := self._worthwhile_walk(beliefs, chances):
            (first, *more), actions = found
            others = f" and {len(more)} more" if more else ""
            chance = sum(chances[cell] for cell in (first, *more))
            reason = (
                f"Climbed out with {label(first)}{others} proved safe and unvisited: "
                f"a {chance:.1%} chance of the gold, for {actions} actions there and back."
            )
            yield MistakeKind.LEFT_EARLY, first, reason

    def _worthwhile_walk(
        self, beliefs: Beliefs, chances: dict[Cell, float]
    ) -> tuple[list[Cell], int] | None:
        """The cells and the length of a round trip that wins more points than it costs, in time.

        `chances` has each cell's chance of the gold. The trip goes on to the nearest of them for as
        long as those so far do not pay for it.
        """
        safe = {cell for cell in beliefs.safe if inside(cell, self.size)}
        rules, waiting, tour = beliefs.rules, set(chances), []
        # What the gold is worth in actions, less the one that grabs it.
        gain = rules.gold_reward / rules.action_cost - 1 if rules.action_cost else inf
        if not rules.gold_reward:
            return None
        pose, outward, chance = beliefs.pose, 0, 0.0
        time = actions_left(beliefs) - GRAB_AND_CLIMB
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


def _hazard(beliefs: Beliefs, cell: Cell) -> str:
    if beliefs.ask(symbols(cell).pit):
        return "a pit"
    return "the wumpus" if beliefs.ask(symbols(cell).wumpus) else "a pit or the wumpus"
