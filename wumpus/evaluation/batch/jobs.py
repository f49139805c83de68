"""What a worker does: one agent plays a range of episodes, and each becomes a row."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from wumpus.agents import make_agent
from wumpus.episode.review import MistakeKind, find_mistakes
from wumpus.episode.runner import Episode, Script, play
from wumpus.errors import InputError
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.settings import Setting, Trial
from wumpus.evaluation.batch.working_copy import working_copy
from wumpus.evaluation.exact import NOT_DETERMINISTIC, histories
from wumpus.files import read_text
from wumpus.hosting.errors import AgentTimeout, CannotStart
from wumpus.hosting.hosted_agent import HostedAgent
from wumpus.hosting.loading import NewAgent, agent_seed
from wumpus.hosting.process import AgentProcess
from wumpus.reasoning.theory import Theory, load_axioms, parse_axioms
from wumpus.world.actions import FORWARD, Action, Agent
from wumpus.world.cave import Cave
from wumpus.world.formats import picture_format
from wumpus.world.game import Game
from wumpus.world.grid import ahead

MOST_TIMEOUTS = 5  # in a row
NOT_PLAYED = f"not played: stopped after {MOST_TIMEOUTS} timeouts in a row"

# A job ends after this many seconds, so that progress is shown, saved and shared out.
BUILT_IN_JOB, HOSTED_JOB = 0.5, 2.0  # a user's agent gets longer, since its process must start


class Row(NamedTuple):
    """An episode as it is stored."""

    episode: int
    seed: int | None
    cave: str | None  # its file or, in an exact batch, its picture
    rules: str
    width: int
    height: int
    score: int
    outcome: str
    actions: str
    unforced_gambles: int | None
    error: str | None
    timed_out: bool
    seconds: float
    weight: float = 1  # in an exact batch, the chance of its percept history


class Job(NamedTuple):
    """Some episodes for one worker to play."""

    entrant: Entrant
    setting: Setting
    numbers: range
    time_limit: float
    directory: str = "."  # where the command was given; a cluster's workers start elsewhere


class JobResult(NamedTuple):
    """What a worker sends back."""

    rows: list[Row]
    uses: set[tuple[str, str]]  # as in `AgentProcess.used`
    problem: str | None = None  # why the agent cannot be scored


def play_job(job: Job) -> JobResult:
    """Play the first of the job's episodes, and as many more as there is time for."""
    entrant = job.entrant
    try:
        if not entrant.file:
            new_agent = partial(make_agent, entrant.agent, axioms=_theory(job))
            return JobResult(_rows(new_agent, job), set())
        home = Path(job.directory, entrant.home)
        with working_copy(entrant, home) as folder:
            return _play_file(job, folder.resolve(), home.resolve())
    except CannotStart:
        raise
    except InputError as error:
        return JobResult([], set(), str(error))


def _play_file(job: Job, folder: Path, home: Path) -> JobResult:
    """Play the agent in `folder`. The result speaks of `home`, of which that may be a copy."""
    entrant = job.entrant
    assert entrant.file
    typed, class_name = entrant.file
    path = str(folder / Path(typed).relative_to(entrant.home))
    process = AgentProcess(
        path, class_name, job.time_limit, shared=entrant.is_single_file, tries=job.setting.tries
    )

    def shown(cause: str) -> str:
        cause = cause.replace(path, typed).replace(str(folder), str(entrant.home))
        return entrant.hand_in.shown(cause) if entrant.hand_in else cause

    rows, problem = [], None
    try:
        with process:
            rows = _rows(partial(HostedAgent, process), job)
    except CannotStart:
        raise
    except InputError as error:
        problem = shown(str(error))
    return JobResult(
        [row._replace(error=shown(row.error)) if row.error else row for row in rows],
        {(kind, name.replace(str(folder), str(home))) for kind, name in process.used},
        problem,
    )


def _theory(job: Job) -> Theory | None:
    if not (axioms := job.entrant.axioms):
        return None
    file = Path(job.directory, axioms)
    return parse_axioms(read_text(file), axioms) if file.is_file() else load_axioms(axioms)


def _rows(new_agent: NewAgent, job: Job) -> list[Row]:
    setting = job.setting
    if setting.exact:
        return list(_every_history(new_agent, setting, job.entrant))
    rows, end = [], perf_counter() + (HOSTED_JOB if job.entrant.file else BUILT_IN_JOB)
    timeouts = 0
    for number, run in _runs(new_agent, job):
        rows.append(run.row(number))
        last_try = setting.cave_and_try(number)[1] == setting.tries
        timeouts += run.timed_out
        if timeouts == MOST_TIMEOUTS or (last_try and (timeouts or perf_counter() > end)):
            break
    return rows


def _runs(new_agent: NewAgent, job: Job) -> Iterator[tuple[int, "_Run"]]:
    """The job's episodes. If it begins at a later try, the earlier tries are played first."""
    setting, agent = job.setting, None
    earlier_tries = setting.cave_and_try(job.numbers.start)[1] - 1
    for number in range(job.numbers.start - earlier_tries, job.numbers.stop):
        first_try = setting.cave_and_try(number)[1] == 1
        goes_on = not first_try and isinstance(agent, HostedAgent) and agent.awaits_try
        trial, seed = setting.trial(number), setting.episode_seed(number)
        run = _Run(new_agent, trial, seed, job.entrant, agent if goes_on else None)
        agent = run.agent
        if number in job.numbers:
            yield number, run


def not_played(setting: Setting, number: int) -> Row:
    """The row of an episode after its agent was stopped: an error, so that hanging never pays."""
    stopped = Script([], NOT_PLAYED)
    run = _Run(lambda *_: stopped, setting.trial(number), setting.episode_seed(number))
    return run.row(number)._replace(seconds=0)


def _every_history(new_agent: NewAgent, setting: Setting, entrant: Entrant) -> Iterator[Row]:
    """A row for each percept history. To catch chance, many are played again with a new seed."""
    seeds = count()
    latest: _Run

    def run(cave: Cave) -> Episode:
        nonlocal latest
        latest = _Run(new_agent, Trial(cave, setting.rules), next(seeds), entrant)
        if latest.timed_out:
            raise InputError(f"there is no exact score for an agent that {latest.episode.error}")
        return latest.episode

    for number, (chance, episode) in enumerate(histories(run, setting.rules, setting.size), 1):
        picture = " / ".join(
            " ".join(row.split()) for row in picture_format.write(episode.cave).splitlines()
        )
        yield latest.row(number)._replace(seed=None, cave=picture, weight=chance)
        if (number <= 500 or number % 8 == 0) and run(episode.cave).actions != episode.actions:
            raise InputError(NOT_DETERMINISTIC)


class _Run:
    """One episode, timed and watched."""

    def __init__(
        self,
        new_agent: NewAgent,
        trial: Trial,
        seed: int,
        entrant: Entrant | None = None,
        experienced: Agent | None = None,
    ) -> None:
        """`experienced` is an agent that has tried this cave before, and now plays again."""
        self._experienced = experienced is not None
        self._own_axioms = bool(entrant and entrant.axioms)
        self.trial, self.seed = trial, seed
        self.timed_out = False
        self._last_doubtful_step = 0
        began = perf_counter()
        self.agent = experienced or new_agent(trial.rules, agent_seed(seed))
        start = Game.start(trial.cave, trial.rules)
        self.episode = Episode.of(start, self._moves(start))
        self.seconds = perf_counter() - began

    def _moves(self, start: Game) -> Iterator[tuple[Action, Game]]:
        """Play, and note the last step that the agent's own knowledge base did not prove safe."""
        # A user's axioms may be false, so nothing that they prove spares the review.
        beliefs = None if self._own_axioms else getattr(self.agent, "beliefs", None)
        try:
            for step, (action, game) in enumerate(play(start, self.agent), 1):
                if action == FORWARD and not (beliefs and ahead(*beliefs.pose) in beliefs.safe):
                    self._last_doubtful_step = step
                yield action, game
        except AgentTimeout:
            self.timed_out = True
            raise

    def unforced_gambles(self) -> int | None:
        """None where the review cannot follow: under some rules, and in a try after the first."""
        if self._experienced:
            return None
        if not self._last_doubtful_step:
            return 0
        prefix = replace(self.episode, actions=self.episode.actions[: self._last_doubtful_step])
        try:
            return sum(mistake.kind == MistakeKind.UNFORCED for mistake in find_mistakes(prefix))
        except InputError:
            return None

    def row(self, number: int) -> Row:
        episode = self.episode
        return Row(
            number,
            self.seed,
            self.trial.file,
            episode.rules.name,
            *episode.cave.size,
            episode.score,
            episode.outcome.value,
            "".join(episode.actions),
            self.unforced_gambles(),
            episode.error,
            self.timed_out,
            self.seconds,
        )
