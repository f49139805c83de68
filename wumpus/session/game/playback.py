"""Time: which step is on show, in which of its phases, and how far through."""

from enum import IntEnum
from math import inf

from wumpus.episode.thoughts import Claim
from wumpus.session.game.session import Session
from wumpus.session.game.steps import GameStep
from wumpus.world.actions import FORWARD, GRAB, SHOOT, Action


class Phase(IntEnum):
    """The parts of a step, in the order in which they are shown."""

    PLAN = 0
    ACT = 1
    PERCEIVE = 2
    TELL = 3
    ASK = 4
    OPEN = 5


SECONDS = {Phase.PLAN: 0.9, Phase.PERCEIVE: 0.6, Phase.TELL: 1.5, Phase.ASK: 1.6, Phase.OPEN: 1.0}
ACTION_SECONDS: dict[Action | None, float] = {FORWARD: 0.34, GRAB: 0.5, SHOOT: 0.8}
TURN_SECONDS, ENDING_SECONDS = 0.18, 2.2
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 32, 256)
BRISK_ACTION, BRISK_THOUGHT = 1.5, 6  # times as fast, when someone is waiting to press a key
LOOKAHEAD = 1000  # steps that a player makes before they are shown


class Playback:
    """Moves through the phases of a session's steps as time passes, like a video player."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.number, self.phase, self.progress = 0, Phase.PERCEIVE, 0.0
        self.goal: float = -1  # the step to play on to; below `number`, it stops with the phase
        self.brisk = False  # hurries, since someone is waiting to press a key
        self.speed: float = 1
        self.shows_reasoning = True
        self.to_the_end = False  # skips to each new last step

    @property
    def step(self) -> GameStep:
        return self.session.steps[self.number]

    @property
    def before(self) -> GameStep:
        return self.session.steps[max(0, self.number - 1)]

    @property
    def settled(self) -> GameStep:
        """The latest step whose action has been made."""
        return self.step if self.through(Phase.ACT) == 1 else self.before

    @property
    def over(self) -> bool:
        """Is the end of the game on show?"""
        return bool(self.settled.game.outcome)

    @property
    def playing(self) -> bool:
        return self.goal == inf and not self.brisk

    @property
    def running(self) -> bool:
        """Is it playing, with more to come?"""
        return self.to_the_end or (self.playing and (self.moving or self.session.unfinished))

    @property
    def moving(self) -> bool:
        return self.progress < 1 or (self.goal >= self.number and self._next() is not None)

    def through(self, phase: Phase) -> float:
        """How much of that phase of this step has been shown, from 0 to 1."""
        if phase == self.phase:
            return self.progress
        step_is_done = self.progress == 1 and self.phase >= self._phases()[-1]
        return 1 if phase < self.phase or step_is_done else 0

    def open_claims(self) -> list[Claim]:
        """The open disjunctions, as they stand in this phase of the step."""
        claims, thought = list(self.session.known.open), self.step.thought
        if thought.opened and not self.through(Phase.OPEN):
            claims = [claim for claim in claims if claim not in thought.opened]
        return claims if self.through(Phase.ASK) > 0.5 else [*claims, *thought.closed]

    def tick(self, seconds: float) -> None:
        self.session.poll(inf if self.to_the_end else self.number + LOOKAHEAD)
        if self.to_the_end:
            self.seek(self.session.last)
            self.to_the_end = self.session.unfinished
        while self.moving:
            duration = self._duration()
            if seconds < (needed := (1 - self.progress) * duration):
                self.progress += seconds / duration
                break
            seconds, self.progress = seconds - needed, 1.0
            if self.moving:
                self._start_next()
        self.session.show(self.number)

    def show_reasoning(self, shown: bool) -> None:
        """Show or skip the phases of reasoning. A step that was shown to its end stays there."""
        if shown != self.shows_reasoning:
            at_the_end = self.through(Phase.OPEN) == 1
            self.shows_reasoning = shown
            if at_the_end:
                self.phase = self._phases()[-1]

    def play(self, brisk: bool = False) -> None:
        self.goal, self.brisk, self.to_the_end = inf, brisk, False

    def pause(self) -> None:
        self.goal, self.to_the_end = -1, False

    def seek(self, number: int, phase: Phase = Phase.OPEN) -> None:
        """Stop at the end of that phase, or of the last one before it that the step has."""
        self.pause()
        self.number, self.progress = max(0, min(number, self.session.last)), 1.0
        phases = self._phases()
        self.phase = max((p for p in phases if p <= phase), default=phases[0])
        self.session.show(self.number)

    def seek_end(self) -> None:
        self.seek(self.session.last)
        self.to_the_end = True

    def step_forward(self) -> None:
        reached = self.settled.number if self.playing else max(self.settled.number, self.goal)
        self.goal, self.brisk = min(reached + 1, self.session.last), True

    def step_back(self) -> None:
        self.seek(self.number - 1)

    def next_phase(self) -> None:
        self.pause()
        self.brisk, self.progress = False, 1.0
        self._start_next()
        self.session.show(self.number)

    def previous_phase(self) -> None:
        if earlier := [phase for phase in self._phases() if phase < self.phase]:
            self.seek(self.number, earlier[-1])
        elif self.number:
            self.step_back()

    def change_speed(self, faster: bool) -> None:
        index = SPEEDS.index(self.speed) + (1 if faster else -1)
        self.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]

    def seconds_until(self, number: int) -> float:
        """How long it takes to show the steps up to that one, at the usual speed."""
        steps = self.session.steps[: number + 1]
        return sum(_seconds(step, phase) for step in steps for phase in self._phases(step.number))

    def _phases(self, number: int | None = None) -> list[Phase]:
        step = self.session.steps[self.number if number is None else number]
        thought, reasons = step.thought, self.shows_reasoning
        has = {
            Phase.PLAN: reasons and step.plan and step.player and not step.index_in_plan,
            Phase.ACT: step.number,
            Phase.PERCEIVE: thought.told,
            Phase.TELL: reasons and thought.told,
            Phase.ASK: reasons and (thought.asked or thought.proved),
            Phase.OPEN: reasons and thought.opened,
        }
        return [phase for phase, present in has.items() if present]

    def _next(self) -> tuple[int, Phase] | None:
        if later := [phase for phase in self._phases() if phase > self.phase]:
            return self.number, later[0]
        if self.number < self.session.last and self.goal != self.number:
            return self.number + 1, self._phases(self.number + 1)[0]
        return None

    def _start_next(self) -> None:
        if following := self._next():
            (self.number, self.phase), self.progress = following, 0.0

    def _duration(self) -> float:
        seconds = _seconds(self.step, self.phase)
        if self.phase is Phase.ACT and self.step.game.outcome:
            return ENDING_SECONDS
        if not self.brisk:
            return seconds / self.speed
        behind = max(0, min(self.goal, self.session.last) - self.number)
        if self.phase is Phase.ACT:
            return seconds / BRISK_ACTION / (1 + behind / 3)
        return 0 if behind else seconds / BRISK_THOUGHT


def _seconds(step: GameStep, phase: Phase) -> float:
    return SECONDS.get(phase) or ACTION_SECONDS.get(step.action, TURN_SECONDS)
