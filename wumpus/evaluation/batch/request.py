"""What was asked for, checked and made into entrants and settings before anything is played."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from importlib.metadata import version
from itertools import product
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Any

from wumpus.agents import TAKE_AXIOMS, make_agent
from wumpus.errors import InputError
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.fingerprint import fingerprint
from wumpus.evaluation.batch.settings import Setting, read_caves, sample
from wumpus.evaluation.exact import check_small
from wumpus.evaluation.listing import storable
from wumpus.hosting.loading import TIME_LIMIT
from wumpus.hosting.process import AgentProcess
from wumpus.planning.position import plannable
from wumpus.wording import counted
from wumpus.world.formats import picture_format
from wumpus.world.formats.rules_files import is_rules_file, rules_for
from wumpus.world.grid import MAX_SIDE, Size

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
    pit_count: int | None = None
    wumpuses: int | None = None
    golds: int | None = None
    arrows: int | None = None
    rules: str | None = None
    axioms: str | None = None
    caves: str | None = None
    episodes: int | None = None
    tries: int | None = None
    exact: bool = False
    time_limit: float = TIME_LIMIT

    def __post_init__(self) -> None:
        if self.caves is not None and self.size:
            raise InputError("give --caves or --size, not both: a cave file has its own size")
        if self.exact and (self.caves is not None or self.episodes):
            raise InputError("--exact weighs every possible cave: leave out --caves and --episodes")
        if self.exact and self.tries:
            raise InputError("give --exact or --tries, not both: an exact score is of one try")

    @property
    def names_agents(self) -> bool:
        """False for a first look at the built-in agents."""
        return bool(self.agent or self.axioms) or self.agents is not None

    @property
    def counts(self) -> dict[str, int | None]:
        """As `rules_for` takes them."""
        return {name: getattr(self, name) for name in ("wumpuses", "golds", "arrows", "pit_count")}


@dataclass
class Lineup:
    """Who plays, and on which caves."""

    request: Request
    earlier: dict[str, Any]  # the summary in the output folder, or {} if there is none
    entrants: list[Entrant] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # cave files, each with its cause
    warnings: list[str] = field(default_factory=list)

    @property
    def samples_caves(self) -> bool:
        """False in a folder that version 0.1.0 began: it took the first files, not a sample."""
        return not self.earlier or self.earlier["settings"].get("caves_sampled", False)

    def identity(self) -> dict[str, Any]:
        """The settings of the summary: all that the results depend on, but for submissions."""
        first = self.settings[0]
        named = [entrant for entrant in self.entrants if not entrant.hand_in]
        request = self.request
        return asdict(request) | {
            "agent": [entrant.name for entrant in named],
            "agents": request.agents and Path(request.agents).as_posix(),  # `./a/` is `a`
            "caves": request.caves and Path(request.caves).as_posix(),
            "size": list(
                dict.fromkeys(s.size or s.rules.size for s in self.settings if not s.files)
            ),
            "pits": list(dict.fromkeys(s.pit_probability for s in self.settings)),
            "rules": first.rules_names,
            "rules_hash": self._rules_hash(),
            "episodes": first.caves,
            "wumpus_version": version("wumpus-kb"),
            "agent_hashes": {e.name: fingerprint(e) for e in named if e.file},
            "caves_hash": self._caves_hash(PurePosixPath),
            "caves_sampled": self.samples_caves,
        }

    def may_change(self, key: str, then: Any, now: Any) -> bool:
        """Whether the results in the output folder still hold if this setting changes."""
        is_given = now is not None if key in self.request.counts else bool(now)  # a count may be 0
        if key not in self.earlier["settings"] and not is_given:  # it is newer than the folder
            return True
        if key == "agents":  # it may be a new download, since each hand-in has its own hashes
            return bool(then and now)
        if key == "caves_hash":
            return bool(then == self._caves_hash(PureWindowsPath))
        return key in ("wumpus_version", "agent_hashes")

    def _rules_hash(self) -> str | None:
        """A hash of the rules as they are played, so a comment in their file changes nothing."""
        if not is_rules_file(self.request.rules or ""):
            return None
        played = [asdict(setting.rules) for setting in self.settings]
        return sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16]

    def _caves_hash(self, spelling: type[PurePath]) -> str | None:
        """A hash of the cave files. On Windows, version 0.1.0 spelt their paths with \\."""
        trials, caves = self.settings[0].files.values(), sha256()
        for cave, rules, file in trials:
            path = str(spelling(Path(file or "").as_posix()))
            caves.update(repr((path, rules.name, picture_format.write(cave))).encode())
        return caves.hexdigest()[:16] if trials else None

    def __str__(self) -> str:
        request, count = self.request, self.settings[0].caves
        who = counted(len(self.entrants), "agent")
        if request.axioms:
            who += f" (axioms: {request.axioms})"
        if count is None:
            return f"{who} on every possible cave, each weighed by its chance."
        same = "the same " if len(self.entrants) > 1 else ""
        source = "dealt from" if request.caves is None else f"from {request.caves}, with"
        skipped = f"; {counted(len(self.skipped), 'bad file')} skipped" if self.skipped else ""
        caves = f"{same}{counted(count, 'cave')} {source} seed {request.seed}"
        tries = f", with {request.tries} tries at each" if request.tries else ""
        return f"{who} on {caves}{tries}{skipped}."


def line_up(request: Request, earlier: dict[str, Any]) -> Lineup:
    """Find the caves, and the agents that are not hand-ins."""
    lineup = Lineup(request, earlier)
    _add_settings(lineup)
    _add_named_agents(lineup)
    return lineup


def _add_settings(lineup: Lineup) -> None:
    """A setting for each size and pit probability of the sweep."""
    request = lineup.request
    episodes = request.episodes or (EPISODES if request.names_agents else FIRST_LOOK)
    for size, pits in product(
        dict.fromkeys(request.size or [None]),
        dict.fromkeys(request.pits or [None]),
    ):
        # Cave files bring their own sizes, so for now any count has room.
        room = size if request.caves is None else (MAX_SIDE, MAX_SIDE)
        rules = rules_for(request.rules, room, pits, **request.counts)
        setting = Setting(rules, size, request.seed, None if request.exact else episodes)
        if request.exact:
            rules.require_classic("--exact")
            check_small(setting.sizes)
        setting = _with_files(setting, pits, lineup)
        if request.tries and setting.count:
            setting = replace(setting, count=setting.count * request.tries, tries=request.tries)
        lineup.settings.append(setting)

    if len({tuple(t.file for t in one.files.values()) for one in lineup.settings}) > 1:
        raise InputError(
            f"some caves in {request.caves} do not fit every --pits; leave out 0 and 1"
        )


def _add_named_agents(lineup: Lineup) -> None:
    """The agents of `--agent` or, if nothing is named, the built-in ones."""
    request = lineup.request
    all_rules = [rules for setting in lineup.settings for rules in setting.all_rules]
    hardest = min(all_rules, key=plannable)  # if an agent refuses any, it refuses these
    names = request.agent
    if not request.names_agents:
        names = DETERMINISTIC if request.exact else DETERMINISTIC + BY_CHANCE
        if not plannable(hardest):
            names = tuple(name for name in names if name != "planner")
    if request.axioms is not None:
        names = request.agent or ("logic",)
        if not any(name.lower() in TAKE_AXIOMS for name in names):
            raise InputError(f"--axioms needs --agent {' or '.join(TAKE_AXIOMS)}")
    for name in names:
        axioms = request.axioms if name.lower() in TAKE_AXIOMS else None
        lineup.entrants.append(entrant := Entrant(storable(name), name, axioms=axioms))
        if entrant.file:  # a bad file or name is refused now
            AgentProcess(*entrant.file, request.time_limit).check()
        else:
            make_agent(name, hardest, axioms=axioms)


def in_brief(messages: Iterable[str]) -> list[str]:
    """One line for each group of messages that differ only in their files and their numbers."""
    groups = defaultdict(list)
    for message in messages:
        groups[re.sub(r"^.*?: |\d+", "", message)].append(message)
    return [
        f"{first} (and {len(others):,} more like it)" if others else first
        for first, *others in groups.values()
    ]


def _with_files(setting: Setting, pits: float | None, lineup: Lineup) -> Setting:
    request = lineup.request
    if request.caves is None:
        return setting
    trials, skipped, warnings = read_caves(request.caves, request.rules, pits, **request.counts)
    # A file that was skipped when the output folder was begun stays out, or the caves would differ.
    causes = [cause.replace("\\", "/") for cause in lineup.earlier.get("skipped", [])]
    left_out = {cause.removeprefix("cannot read ").partition(": ")[0] for cause in causes}
    mended = [trial for trial in trials if Path(trial.file or "").as_posix() in left_out]
    trials = [trial for trial in trials if trial not in mended]
    skipped += [f"{trial.file}: it was skipped when this evaluation began" for trial in mended]

    count = request.episodes or len(trials)
    warnings = in_brief(warnings)
    if count > len(trials):
        warnings.append(f"{request.caves} holds {len(trials):,} caves, and each is played once")
    lineup.skipped = list(dict.fromkeys(lineup.skipped + skipped))
    lineup.warnings = list(dict.fromkeys(lineup.warnings + warnings))
    chosen = sample(trials, count, request.seed) if lineup.samples_caves else trials[:count]
    return Setting(chosen[0].rules, None, request.seed, len(chosen), dict(enumerate(chosen, 1)))
