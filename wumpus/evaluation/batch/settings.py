"""The caves that every agent of a batch plays: dealt from a seed, or read from a folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.listing import entries, storable
from wumpus.world.cave import Cave
from wumpus.world.formats.cave_files import read_cave_file
from wumpus.world.formats.rules_files import rules_for_cave
from wumpus.world.grid import Size
from wumpus.world.rules import Rules


class Trial(NamedTuple):
    """A cave with the rules under which it is played."""

    cave: Cave
    rules: Rules
    file: str | None = None


@dataclass(frozen=True)
class Setting:
    """One point of a sweep. Its episodes, one for each try at a cave, are numbered from 1."""

    rules: Rules
    size: Size | None  # as asked for, even if the rules hide it
    seed: int
    count: int | None  # of episodes; None stands for every possible cave, weighed exactly
    files: Mapping[int, Trial] = field(default_factory=dict)  # by the number of the cave
    tries: int = 1

    @property
    def exact(self) -> bool:
        """Whether every possible cave is weighed, instead of a sample being played."""
        return self.count is None

    @property
    def caves(self) -> int | None:
        """How many caves are played."""
        return self.count and self.count // self.tries

    def cave_and_try(self, number: int) -> tuple[int, int]:
        """Which cave an episode is in, and which try at it. Both count from 1."""
        cave, attempt = divmod(number - 1, self.tries)
        return cave + 1, attempt + 1

    def episode_seed(self, number: int) -> int:
        """The seed of an episode's cave: a hash, so that batches with near seeds share no caves."""
        cave, _ = self.cave_and_try(number)
        return int.from_bytes(sha256(f"episode {cave} of {self.seed}".encode()).digest()[:6])

    def trial(self, number: int) -> Trial:
        if self.files:
            return self.files[self.cave_and_try(number)[0]]
        return Trial(Cave.random(self.rules, self.episode_seed(number), self.size), self.rules)

    def only(self, numbers: Iterable[int]) -> "Setting":
        """The setting with only the cave files of those episodes, to send to a worker."""
        if not self.files:
            return self
        return replace(self, files={self.cave_and_try(n)[0]: self.trial(n) for n in numbers})

    @cached_property
    def sizes(self) -> set[Size]:
        if self.files:
            return {trial.cave.size for trial in self.files.values()}
        return {self.size} if self.size else {layout.size for layout in self.rules.layouts}

    @cached_property
    def rules_names(self) -> list[str]:
        return sorted({trial.rules.name for trial in self.files.values()} or {self.rules.name})

    @property
    def pit_probability(self) -> float | None:
        """None if the pits are counted."""
        return self.rules.pit_probability if self.rules.pit_count is None else None

    @property
    def all_rules(self) -> list[Rules]:
        """The different rules of its episodes. Each cave file brings its own counts."""
        return list(dict.fromkeys(trial.rules for trial in self.files.values())) or [self.rules]

    def __str__(self) -> str:
        parts = ["{}×{}".format(*min(self.sizes)) if len(self.sizes) == 1 else "mixed sizes"]
        first, *others = (rules.unusual for rules in self.all_rules)
        parts += [words for words in first if all(words in other for other in others)]
        if any(other != first for other in others):
            parts.append("mixed counts or entrances")
        if self.pit_probability is not None:
            parts.append(f"pit probability {self.pit_probability:g}")
        return ", ".join([*parts, f"{' and '.join(self.rules_names)} rules"])


def read_caves(
    folder: str, source: str | None, pits: float | None, **counts: int | None
) -> tuple[list[Trial], list[str], list[str]]:
    """The folder's caves, the name and the fault of each file that is skipped, and any warnings.

    Each cave brings its course's rules, unless others are named.
    """
    trials, skipped, warnings = [], [], []
    for path in filter(Path.is_file, entries(folder)):
        try:
            cave, own_rules, own_warnings = read_cave_file(path)
            rules = rules_for_cave(cave, "it", source or own_rules, pits, **counts)
        except InputError as error:
            skipped.append(str(error) if str(path) in str(error) else f"{path}: {error}")
        else:
            trials.append(Trial(cave, rules, storable(str(path))))
            warnings.extend(own_warnings)
    if not trials:
        raise InputError("; ".join([f"{folder} holds no cave that can be played", *skipped[:3]]))
    return trials, skipped, warnings


def sample(trials: list[Trial], count: int, seed: int) -> list[Trial]:
    """So many of the caves, in their order. A hash draws them, so every Python draws the same."""
    hashes = {n: sha256(f"cave {n} of {seed}".encode()).digest() for n in range(len(trials))}
    return [trials[n] for n in sorted(sorted(hashes, key=hashes.__getitem__)[:count])]
