"""What was asked for, checked and made into entrants and settings before anything is played."""

from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.evaluation.batch.entrants import Entrant, submissions
from wumpus.evaluation.batch.listing import storable
from wumpus.evaluation.batch.settings import Setting, read_caves
from wumpus.evaluation.exact import check_small
from wumpus.hosting.loading import TIME_LIMIT
from wumpus.wording import counted
from wumpus.world.formats import picture_format
from wumpus.world.grid import Size
from wumpus.world.rules import Rules

EPISODES, FIRST_LOOK = 1000, 200  # the second when no agent is named, to answer in a few seconds
DETERMINISTIC, BY_CHANCE = ("planner", "odds", "logic"), ("reflex", "random")


@dataclass(frozen=True)
class Request:
    """The options of `wumpus eval` that bear on the results."""

    seed: int
    agent: tuple[str, ...] = ()
    agents: str | None = None
    size: tuple[Size, ...] = ()
    pits: tuple[float, ...] = ()
    rules: str | None = None
    caves: str | None = None
    episodes: int | None = None
    exact: bool = False
    time_limit: float = TIME_LIMIT

    def __post_init__(self) -> None:
        if self.caves is not None and self.size:
            raise InputError("give --caves or --size, not both: a cave file has its own size")
        if self.exact and (self.caves is not None or self.episodes):
            raise InputError("--exact weighs every possible cave: leave out --caves and --episodes")


@dataclass
class Lineup:
    request: Request
    entrants: list[Entrant] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # cave files, each with its cause
    warnings: list[str] = field(default_factory=list)

    def identity(self) -> dict[str, Any]:
        """All that the results depend on, but for students' submissions: those may come late."""
        first = self.settings[0]
        caves = sha256()
        for cave, rules, file in first.files.values():
            caves.update(repr((file, rules.name, picture_format.write(cave))).encode())
        named = [entrant for entrant in self.entrants if not entrant.submission]
        request = self.request
        return (
            asdict(request)
            | {
                "agent": [entrant.name for entrant in named],
                "agents": request.agents and Path(request.agents).as_posix(),  # `./a/` is `a`
                "caves": request.caves and Path(request.caves).as_posix(),
                "size": list(
                    dict.fromkeys(s.size or s.rules.size for s in self.settings if not s.files)
                ),
                "pits": list(dict.fromkeys(s.rules.pit_probability for s in self.settings)),
                "rules": first.rules_names,
                "episodes": first.count,
                "wumpus_version": version("wumpus-kb"),
                "agent_hashes": {e.name: e.fingerprint() for e in named if e.file},
                "caves_hash": caves.hexdigest()[:16] if first.files else None,
            }
        )

    def __str__(self) -> str:
        request, count = self.request, self.settings[0].count
        who = counted(len(self.entrants), "agent")
        if count is None:
            return f"{who} on every possible cave, each weighed by its chance."
        caves = "the same " * (len(self.entrants) > 1) + counted(count, "cave")
        source = "dealt from" if request.caves is None else f"from {request.caves}, with"
        skipped = f"; {counted(len(self.skipped), 'bad file')} skipped" * bool(self.skipped)
        return f"{who} on {caves} {source} seed {request.seed}{skipped}."


def line_up(request: Request, out: str | None = None) -> Lineup:
    lineup, chosen = Lineup(request), bool(request.agent) or request.agents is not None
    for size, pits in product(
        dict.fromkeys(request.size or [None]),
        dict.fromkeys(request.pits or [Rules.pit_probability]),
    ):
        rules = replace(Rules.named(request.rules or "classic"), pit_probability=pits)
        count = None if request.exact else request.episodes or (EPISODES if chosen else FIRST_LOOK)
        setting = Setting(rules.with_size(size) if size else rules, size, request.seed, count)
        if request.exact:
            check_small(setting.sizes)
        lineup.settings.append(_with_files(setting, lineup))

    if len({tuple(t.file for t in one.files.values()) for one in lineup.settings}) > 1:
        raise InputError(
            f"some caves in {request.caves} do not fit every --pits; leave out 0 and 1"
        )

    names = request.agent
    if not chosen:
        names = DETERMINISTIC if request.exact else DETERMINISTIC + BY_CHANCE
    for name in names:
        lineup.entrants.append(entrant := Entrant(storable(name), name))
        with entrant.open(request.time_limit) as new_agent:  # a bad name or file is refused now
            new_agent(lineup.settings[0].rules, 0)
    if request.agents is not None:
        lineup.entrants += submissions(request.agents, names, out, lineup.warnings.append)
    return lineup


def _with_files(setting: Setting, lineup: Lineup) -> Setting:
    request = lineup.request
    if request.caves is None:
        return setting
    trials, skipped, warnings = read_caves(
        request.caves, request.rules, setting.rules.pit_probability
    )
    if (request.episodes or 0) > len(trials):
        warnings.append(f"{request.caves} holds {len(trials):,} caves, and each is played once")
    lineup.skipped = list(dict.fromkeys(lineup.skipped + skipped))
    lineup.warnings = list(dict.fromkeys(lineup.warnings + warnings))
    files = dict(enumerate(trials[: request.episodes], 1))
    return replace(setting, count=len(files), files=files)
