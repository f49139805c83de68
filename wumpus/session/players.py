"""Those who can take a turn in a session: a person, an agent, or a recording."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from kb import Answer
from wumpus.agents import make_agent
from wumpus.agents.plan import Plan
from wumpus.errors import InputError
from wumpus.hosting.errors import AgentError
from wumpus.reasoning.axioms import symbols
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.routes import route_to, route_until
from wumpus.session.background import Refused
from wumpus.session.recorder import Scribe
from wumpus.session.session import Opener, Player
from wumpus.session.steps import Step
from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action, Percept
from wumpus.world.grid import Cell, Heading, label, neighbours
from wumpus.world.moves import pose_after

LONGEST_LEG = 200  # actions of a recording that are shown as one route

_BUILT_IN = re.compile(r"[a-z]+(:[\d.]+)?")


def history(steps: Sequence[Step]) -> Iterator[tuple[Percept, Action]]:
    return ((step.game.percept, then.action) for step, then in pairwise(steps) if then.action)


def person(choose: Callable[[Scribe], Sequence[Action]]) -> Player:
    """The actions are chosen when their turn comes: keys may be pressed faster than they show."""

    def play(scribe: Scribe) -> Iterator[Step]:
        for action in () if scribe.game.outcome else choose(scribe):
            if not scribe.game.outcome:
                yield scribe.write(action, None)

    return play


def doing(action: Action) -> Player:
    return person(lambda _: [action])


def facing(heading: Heading, *then: Action) -> Player:
    def choose(scribe: Scribe) -> list[Action]:
        pose = scribe.game.cell, scribe.game.heading
        return [*route_until(lambda pose: pose[1] == heading, pose, ())[0], *then]

    return person(choose)


def walking_to(target: Cell, blind: bool = False) -> Player:
    """Walk to the cell over visited cells, unless it is proved deadly.

    Someone who plays blind is not stopped, since that would tell them what logic knows.
    """

    def choose(scribe: Scribe) -> Sequence[Action]:
        beliefs = scribe.observer.beliefs
        if not any(cell in beliefs.visited for cell in (target, *neighbours(target, beliefs.size))):
            raise InputError(f"{label(target)} is not next to any cell that you have visited")
        if not blind and Questions(beliefs).ask(symbols(target).ok) is Answer.REFUTED:
            raise InputError(f"{label(target)} is proved deadly. Click it again for the proof.")
        return route_to(target, beliefs.pose, {*beliefs.visited, target})[0]

    return person(choose)


def agent(name: str, opener: Opener, seed: int) -> Player:
    """Each turn opens the agent afresh, so one that was interrupted cannot hold up the next."""

    def play(scribe: Scribe) -> Iterator[Step | Refused]:
        with opener(name) as new_agent:
            mind = new_agent(scribe.game.rules, seed)
            try:
                if hasattr(mind, "catch_up"):
                    mind.catch_up(history(scribe.steps))
                elif sum(mind.act(percept) != action for percept, action in history(scribe.steps)):
                    yield Refused(f"{name} was shown the percepts so far, but not the moves made")
                while not scribe.game.outcome:
                    action = mind.act(scribe.game.percept)
                    yield scribe.write(action, name, getattr(mind, "plan", None))
            except AgentError as error:
                yield scribe.fail(name, str(error))

    return play


def recording(actions: Sequence[Action], name: str, error: str | None = None) -> Player:
    """If a built-in agent of that name would act the same, its plans are shown as well.

    No other agent is consulted: opening a trace must not run a file that the trace names.
    """

    def play(scribe: Scribe) -> Iterator[Step | Refused]:
        author, plan, planned_until = None, None, 0
        if _BUILT_IN.fullmatch(name):
            with suppress(InputError):
                author = make_agent(name, scribe.game.rules)
        for done, action in enumerate(actions):
            if scribe.game.outcome:
                yield Refused(f"the game was over after {done} of the {len(actions)} actions")
                return
            if author and author.act(scribe.game.percept) != action:
                author = None
            if own := getattr(author, "plan", None):
                plan = own
            elif done >= planned_until:
                plan = _leg(actions[done : done + LONGEST_LEG], scribe)
                planned_until = done + (len(plan.actions) if plan else 1)
            yield scribe.write(action, name, plan)
        if error and not scribe.game.outcome:
            yield scribe.fail(name, error)

    return play


def _leg(actions: Sequence[Action], scribe: Scribe) -> Plan | None:
    """The walk with which the actions begin, up to the first cell that is new."""
    beliefs = scribe.observer.beliefs
    pose = beliefs.pose
    for count, action in enumerate(actions, 1):
        pose = pose_after(pose, action)
        if min(pose[0]) < 1 or action not in (FORWARD, TURN_LEFT, TURN_RIGHT):
            break
        if pose[0] not in beliefs.visited:
            return Plan("walk to {}", actions[:count], pose[0])
    return None
