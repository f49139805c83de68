"""Rules in a TOML file, whose keys are the fields of `Rules`, and as options change them."""

from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.files import read_text
from wumpus.wording import one_line
from wumpus.world.cave import Cave
from wumpus.world.grid import Size
from wumpus.world.rules import MAY_BE_NONE, PRESETS, Rules

_KEYS = [field.name for field in fields(Rules)]
_OTHER_GAMES = "moving", "moves", "gas", "potion"


def is_rules_file(source: str) -> bool:
    """Does this name a file, and not a course's rules?"""
    return source.lower().endswith(".toml")


def load_rules(source: str, size: Size | None = None, **changes: Any) -> Rules:
    """A course's rules by name, or those in a .toml file, with changes to their fields.

    `size` is that of the cave, and is told unless the rules hide it. All is applied at once, since
    20 wumpuses in the file may fit only the size that is given here.
    """
    if is_rules_file(source):
        given = _read(source)
        base = PRESETS.get(str(given.get("name")).lower(), Rules(name=one_line(Path(source).name)))
    elif source.lower() in PRESETS:
        given, base = {}, Rules.named(source)
    else:
        names = ", ".join(PRESETS)
        raise InputError(f"no rules are named {source!r}; choose from {names}, or a .toml file")
    if size and given.get("width", base.width) is not None:
        changes |= {"width": size[0], "height": size[1]}
    try:
        rules = replace(base, **given | changes)
    except InputError as error:
        raise InputError(f"{source}: {error}" if given else error) from None
    if rules.size and "usual_sizes" in given and "width" not in given:
        raise InputError(
            f"{source}: usual_sizes is for a hidden size; add width = false and height = false"
        )
    return rules


def rules_for(
    source: str | None, size: Size | None, pits: float | None, **counts: int | None
) -> Rules:
    """The rules of that name or .toml file, as the options of a command change them.

    `counts` are `wumpuses`, `golds`, `arrows` and `pit_count`. None stands for not given.
    """
    changes: dict[str, Any] = {name: count for name, count in counts.items() if count is not None}
    if pits is not None:
        if "pit_count" in changes:
            raise InputError("give --pits or --pit-count, not both")
        changes |= {"pit_probability": pits, "pit_count": None}
    return load_rules(source or "classic", size, **changes)


def rules_for_cave(
    cave: Cave, file: str, source: str, pits: float | None, **counts: int | None
) -> Rules:
    """As `rules_for`, for the cave of a file, which brings its wumpuses, golds and entrance."""
    for name, own in ("wumpuses", cave.wumpuses), ("golds", cave.golds):
        if counts.get(name) not in (None, len(own)):
            raise InputError(f"--{name} is {counts[name]}, but {file} has {len(own):,}")
    # The file of rules may have counts or an entrance that do not fit in this cave.
    from_cave: dict[str, Any] = {"wumpuses": len(cave.wumpuses), "entrance": cave.entrance}
    if cave.golds:
        from_cave["golds"] = len(cave.golds)
    rules = rules_for(source, cave.size, pits, **counts | from_cave).for_cave(cave)
    cave.check_against(rules)
    return rules


def _read(path: str) -> dict[str, Any]:
    import tomllib  # slow to import, and most runs have no file of rules

    try:
        given = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not TOML: {error}") from None
    for key in given:
        if key not in _KEYS:
            raise InputError(f"{path}: {key[:40]!r} is not a rule; {_advice(key.lower())}")
    if "pit_probability" in given and given.get("pit_count", False) is not False:
        raise InputError(f"{path}: give pit_probability or pit_count, not both")
    if ("width" in given) != ("height" in given):
        raise InputError(f"{path}: give both width and height, or neither")
    if isinstance(given.get("name"), str):
        given["name"] = one_line(given["name"])
    # TOML has no word for "none", so `false` stands for it.
    return given | {key: None for key in MAY_BE_NONE if given.get(key) is False}


def _advice(key: str) -> str:
    if any(word in key for word in _OTHER_GAMES):
        return "a moving wumpus, gas and potions belong to another game"
    if close := get_close_matches(key, _KEYS, 1):
        return f"did you mean {close[0]}?"
    return f"the rules are {', '.join(_KEYS)}"
