"""Those who can take a turn in a session: a person, an agent, or a recording."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from kb import Answer
from wumpus.agents import make_agent
from wumpus.agents.plan import Plan
from wumpus.episode.own_agent import OwnAgent
from wumpus.errors import AgentError, InputError
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.routes import route_to, route_until
from wumpus.reasoning.vocabulary import symbols
from wumpus.session.background import Refused
from wumpus.session.game.recorder import Player, Recorder
from wumpus.session.game.setup import Opener
from wumpus.session.game.steps import GameStep
from wumpus.world.actions import FORWARD, TURN_LEFT, TURN_RIGHT, Action, Percept
from wumpus.world.grid import Cell, Heading, label, neighbours
from wumpus.world.moves import pose_after

LONGEST_WALK = 200  # actions of a recording that are shown as one route

_NOT_CAUGHT_UP = "was shown the percepts so far, but not the moves made"
_BUILT_IN = re.compile(r"[a-z]+(:[\d.]+)?")


def history(steps: Sequence[GameStep]) -> Iterator[tuple[Percept, Action]]:
    return ((step.game.percept, then.action) for step, then in pairwise(steps) if then.action)


def person(choose: Callable[[Recorder], Sequence[Action]]) -> Player:
    """A move by hand. It is chosen when its turn comes, as earlier moves may still be waiting."""

    def play(recorder: Recorder) -> Iterator[GameStep]:
        if recorder.game.outcome:
            return
        for action in choose(recorder):
            if not recorder.game.outcome:
                yield recorder.write(action, None)

    return play


def doing(action: Action) -> Player:
    return person(lambda _: [action])


def facing(heading: Heading, *then: Action) -> Player:
    """Turn to face that way, and then take the other actions."""

    def choose(recorder: Recorder) -> list[Action]:
        pose = recorder.game.cell, recorder.game.heading
        return [*route_until(lambda pose: pose[1] == heading, pose, ())[0], *then]

    return person(choose)


def walking_to(target: Cell, blind: bool = False) -> Player:
    """Walk to the cell over visited cells, unless it is proved deadly.

    Someone who plays blind is not stopped, since that would tell them what logic knows.
    """

    def choose(recorder: Recorder) -> Sequence[Action]:
        beliefs = recorder.observer.beliefs
        if not any(cell in beliefs.visited for cell in (target, *neighbours(target, beliefs.size))):
            raise InputError(f"{label(target)} is not next to any cell that you have visited.")
        if not blind and Questions(beliefs).ask(symbols(target).ok) is Answer.REFUTED:
            raise InputError(f"{label(target)} is proved deadly. Click it again for the proof.")
        return route_to(target, beliefs.pose, {*beliefs.visited, target})[0]

    return person(choose)


def agent(name: str, opener: Opener) -> Player:
    """An agent that plays to the end. It is opened afresh, since the last one may have hung."""

    def play(recorder: Recorder) -> Iterator[GameStep | Refused]:
        setup = recorder.setup
        with opener(name, axioms=setup.own_axioms) as new_agent:
            thinker = new_agent(setup.rules, setup.agent_seed)
            if recorder.game.outcome:
                return
            own, turn = OwnAgent.of(thinker), None

            def act_at(step: GameStep) -> Action:
                nonlocal turn
                try:
                    return thinker.act(step.game.percept)
                finally:
                    turn = own.after_turn(step.action, step.game) if own else None

            try:
                if hasattr(thinker, "catch_up"):
                    thinker.catch_up(history(recorder.steps))
                else:
                    its_own = [act_at(step) for step in recorder.steps[:-1]]
                    if its_own != [step.action for step in recorder.steps[1:]]:
                        yield Refused(f"{name} {_NOT_CAUGHT_UP}")
                while not recorder.game.outcome:
                    action = act_at(recorder.steps[-1])
                    yield recorder.write(action, name, getattr(thinker, "plan", None), turn)
            except AgentError as error:
                yield recorder.fail(name, str(error), turn)

    return play


def recording(actions: Sequence[Action], name: str, error: str | None = None) -> Player:
    """Plays the actions. If a built-in agent of that name would act the same, its plans show too.

    No other agent is consulted: opening a trace must not run a file that the trace names.
    """

    def play(recorder: Recorder) -> Iterator[GameStep | Refused]:
        author, plan, planned_until = None, None, 0
        if _BUILT_IN.fullmatch(name):
            with suppress(InputError):
                author = make_agent(name, recorder.game.rules, axioms=recorder.setup.own_axioms)
        for done, action in enumerate(actions):
            if recorder.game.outcome:
                yield Refused(f"the game was over after {done} of the {len(actions)} actions")
                return
            try:
                if author and author.act(recorder.game.percept) != action:
                    author = None
            except AgentError:  # by a user's axioms
                author = None
            if own := getattr(author, "plan", None):
                plan = own
            elif done >= planned_until:
                plan = _first_walk(actions[done : done + LONGEST_WALK], recorder)
                planned_until = done + (len(plan.actions) if plan else 1)
            yield recorder.write(action, name, plan)
        if error and not recorder.game.outcome:
            yield recorder.fail(name, error)

    return play


def _first_walk(actions: Sequence[Action], recorder: Recorder) -> Plan | None:
    """The walk with which the actions begin, up to the first cell that is new."""
    beliefs = recorder.observer.beliefs
    pose = beliefs.pose
    for count, action in enumerate(actions, 1):
        pose = pose_after(pose, action)
        if min(pose[0]) < 1 or action not in (FORWARD, TURN_LEFT, TURN_RIGHT):
            break
        if pose[0] not in beliefs.visited:
            return Plan("walk to {}", actions[:count], pose[0])
    return None
