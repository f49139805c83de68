"""Mistakes: actions that were wrong by what logic knew at the time, however they turned out."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from kb import Answer
from wumpus.episode.hindsight import decisions
from wumpus.episode.runner import Episode
from wumpus.planning.evidence import actions_left
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.routes import least_actions, route_to, route_to_any
from wumpus.reasoning.vocabulary import symbols
from wumpus.world.actions import CLIMB, FORWARD, Action
from wumpus.world.grid import ENTRANCE, Cell, Size, ahead, inside, label
from wumpus.world.rules import GOLD_REWARD
from wumpus.world.sizes import extent, gold_chance, possible_layouts

GRAB_AND_CLIMB = 2  # actions


class MistakeKind(StrEnum):
    DEADLY = "deadly"
    UNFORCED = "unforced"
    LEFT_EARLY = "left-early"
    MISSED_GOLD = "missed-gold"


class Mistake(NamedTuple):
    step: int  # the number of the action, from 1
    kind: MistakeKind
    cell: Cell  # the one that was entered, or that should have been
    reason: str  # a sentence that says what logic knew


def find_mistakes(episode: Episode) -> list[Mistake]:
    critic, beliefs = _Critic(episode.cave.size), Beliefs(episode.rules)
    return [m for action, _ in decisions(episode, beliefs) for m in critic.judge(beliefs, action)]


class _Critic:
    """Knows the true size only so as to blame no one for passing over a "safe cell" in the wall."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.proved_safe: list[Cell] = []  # latest last

    def judge(self, beliefs: Beliefs, action: Action) -> Iterator[Mistake]:
        self.proved_safe += [c for c, ok in beliefs.asked.items() if ok and inside(c, self.size)]
        if action == FORWARD:
            faults = self._of_step(beliefs)
        elif action == CLIMB and beliefs.cell == ENTRANCE and not beliefs.has_gold:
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
            if self._worthwhile_walk(beliefs, {beliefs.gold: GOLD_REWARD}):
                reason = f"Climbed out, though the gold was known to lie at {label(beliefs.gold)}."
                yield MistakeKind.MISSED_GOLD, beliefs.gold, reason
            return
        possible = possible_layouts(beliefs.rules, beliefs.size, extent(beliefs.visited))
        prizes = {
            cell: GOLD_REWARD * gold_chance(cell, len(beliefs.visited), possible)
            for cell in beliefs.unexplored
            if inside(cell, self.size)
        }
        if found := self._worthwhile_walk(beliefs, prizes):
            (first, *more), actions = found
            others = f" and {len(more)} more" if more else ""
            chance = sum(prizes[cell] for cell in (first, *more)) / GOLD_REWARD
            reason = (
                f"Climbed out with {label(first)}{others} proved safe and unvisited: "
                f"a {chance:.1%} chance of the gold, for {actions} actions there and back."
            )
            yield MistakeKind.LEFT_EARLY, first, reason

    def _worthwhile_walk(
        self, beliefs: Beliefs, prizes: dict[Cell, float]
    ) -> tuple[list[Cell], int] | None:
        """The cells and the length of a round trip that wins more points than it costs, in time.

        It goes on to the nearest prize for as long as the prizes so far do not pay for it.
        """
        safe = {cell for cell in beliefs.safe if inside(cell, self.size)}
        waiting, tour = set(prizes), []
        pose, outward, won = beliefs.pose, 0, 0.0
        time = actions_left(beliefs) - GRAB_AND_CLIMB
        most = min(time, sum(prizes.values()))
        while waiting and outward <= most:
            walk, pose = ([], pose) if pose[0] in waiting else route_to_any(waiting, pose, safe)
            waiting.remove(pose[0])
            tour.append(pose[0])
            outward, won = outward + len(walk), won + prizes[pose[0]]
            affordable = min(time, won * (1 - 1 / GOLD_REWARD))  # a prize takes a grab
            if outward + least_actions(pose, ENTRANCE) <= affordable:
                actions = outward + len(route_to(ENTRANCE, pose, safe)[0])
                if actions <= affordable:
                    return tour, actions
        return None


def _hazard(beliefs: Beliefs, cell: Cell) -> str:
    if beliefs.ask(symbols(cell).pit):
        return "a pit"
    return "the wumpus" if beliefs.ask(symbols(cell).wumpus) else "a pit or the wumpus"
