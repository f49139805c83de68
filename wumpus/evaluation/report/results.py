"""The figures of a finished batch. Their names are the keys of its JSON."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from wumpus.evaluation.batch.database import EARLIER, Database
from wumpus.evaluation.batch.entrants import REFERENCE, Entrant
from wumpus.evaluation.batch.jobs import NOT_PLAYED, Row
from wumpus.evaluation.batch.schedule import Batch, Series
from wumpus.evaluation.statistics import Interval
from wumpus.world.game import Outcome

T = TypeVar("T")

WORST_KEPT = 3
OUTCOMES = [outcome for outcome in Outcome if outcome != Outcome.UNFINISHED]

Replay = Callable[[Series, Row], str | None]  # the command that plays an episode again


@dataclass
class BadEpisode:
    """One of an agent's lowest scores."""

    episode: int
    score: int
    outcome: str
    error: str | None
    replay: str  # empty if its actions are too many for a command


@dataclass
class Result:
    """One agent in one setting. An agent that could not be scored has only its `problem`."""

    agent: str
    width: int | None
    height: int | None
    pit_probability: float | None  # None if the pits are counted
    rules: str | None
    episodes: int | None = 0
    rank: int | None = None
    mean: float | None = None
    ci95: Interval | None = None
    difference: float | None = None  # from the best agent of the setting, on the same caves
    difference_ci95: Interval | None = None
    optimum: float | None = None
    gap: float | None = None  # by which the mean falls short of the optimum
    gap_ci95: Interval | None = None
    gold_rate: float | None = None
    death_rate: float | None = None
    errors: int = 0
    outcomes: dict[str, float] = field(default_factory=dict)
    unforced_gambles: float | None = None  # for each episode, as are the actions and seconds
    actions: float | None = None
    stopped_at: int | None = None
    problem: str | None = None  # why it has no score, or else the cause of its first error
    worst: list[BadEpisode] = field(default_factory=list)
    seconds: float | None = None
    earlier_mean: float | None = None  # of the last version that was played to the end

    def as_json(self) -> dict[str, Any]:
        """The fields that depend on the agent alone, so that they repeat exactly."""
        fields = asdict(self)
        del fields["seconds"], fields["earlier_mean"]
        return fields


@dataclass
class Standings:
    """The results of all the agents in one setting."""

    title: str
    results: list[Result]  # in the order that the agents were given

    @property
    def scored(self) -> list[Result]:
        """The results that have a score, best first."""
        return sorted((one for one in self.results if one.rank), key=lambda one: one.rank or 0)


def earlier_results(batch: Batch) -> list[tuple[Series, Result]]:
    """The results of submissions that have since been replaced or taken away, oldest first."""
    current, found = {series.id for series in batch.series}, []
    for number, name, index in batch.database.played_series():
        if number not in current and name != REFERENCE.name:
            setting = batch.settings[index]
            if not setting.exact:  # it may have been replaced before its last episode
                setting = replace(setting, count=batch.database.total(number, "1"))
            series = Series(number, Entrant(name, ""), setting)
            found.append((series, result_of(batch.database, series)))
    return found


def compare(batch: Batch, optima: Sequence[float | None], replay: Replay) -> list[Standings]:
    """The standings in each setting of a finished batch."""
    earlier, table = earlier_results(batch), []
    for rivals, setting, optimum in zip(batch.table, batch.settings, optima, strict=True):
        table.append(standings := _rank(batch.database, rivals, optimum, replay))
        means = {r.agent.rpartition(EARLIER)[0]: r.mean for s, r in earlier if s.setting == setting}
        for result in standings.results:
            result.earlier_mean = means.get(result.agent)
    return table


def _rank(
    database: Database, rivals: Sequence[Series], optimum: float | None, replay: Replay
) -> Standings:
    results = [result_of(database, series, replay) for series in rivals]
    scored = [(r.mean, s, r) for s, r in zip(rivals, results, strict=True) if r.mean is not None]
    scored.sort(key=lambda entry: -entry[0])
    for mean, series, result in scored:
        best_mean, best, _ = scored[0]
        result.rank = 1 + sum(other > mean + 1e-9 for other, _, _ in scored)
        result.difference = mean - best_mean
        if series is not best and not series.setting.exact:
            result.difference_ci95 = database.scores(series.id, series.setting.tries, best.id).ci95
        if optimum is not None:
            result.optimum, result.gap = optimum, optimum - mean
            if result.ci95:
                result.gap_ci95 = optimum - result.ci95[1], optimum - result.ci95[0]
    return Standings(str(rivals[0].setting), results)


def result_of(database: Database, series: Series, replay: Replay = lambda *_: None) -> Result:
    """The figures of one series, without those that compare it with others."""
    setting = series.setting
    result = Result(
        series.entrant.name,
        width=_sole(width for width, _ in setting.sizes),
        height=_sole(height for _, height in setting.sizes),
        pit_probability=setting.pit_probability,
        rules=_sole(setting.rules_names),
        problem=database.problem(series.id),
    )
    if result.problem:
        return result

    total = partial(database.total, series.id)
    weight = total("weight")

    def mean(term: str) -> float:
        return float(total(f"weight * ({term})") / weight)

    result.episodes, result.errors = setting.count, total("error NOTNULL")
    result.mean, result.actions = mean("score"), mean("length(actions)")
    if not total("unforced_gambles ISNULL"):
        result.unforced_gambles = mean("unforced_gambles")
    result.outcomes = {outcome.value: mean(f"outcome = '{outcome}'") for outcome in OUTCOMES}
    result.gold_rate = result.outcomes[Outcome.GOLD]
    result.death_rate = mean(" OR ".join(f"outcome = '{one}'" for one in OUTCOMES if one.deadly))
    result.seconds = total("seconds") / total(f"error IS NOT '{NOT_PLAYED}'")
    if result.errors:
        result.problem = database.first_error(series.id)
        result.stopped_at = database.stopped_at(series.id)
    if not setting.exact:
        result.ci95 = database.scores(series.id, setting.tries).ci95
    result.worst = [
        BadEpisode(row.episode, row.score, row.outcome, row.error, command)
        for row in database.worst(series.id, WORST_KEPT)
        if (command := replay(series, row)) is not None
    ]
    return result


def _sole(values: Iterable[T]) -> T | None:
    """The value that all have, or None if they are mixed."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
