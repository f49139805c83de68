"""The games of the window: from the options, from a file, or from its form for a new cave."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from wumpus.cli import dealing, options
from wumpus.episode.trace import load_trace
from wumpus.errors import InputError
from wumpus.files import read_text
from wumpus.hosting.loading import open_agent
from wumpus.session.game.setup import CaveForm, Opener, Recording, Setup, Sources
from wumpus.world.actions import Action
from wumpus.world.formats.cave_files import read_cave_file, sample_names
from wumpus.world.formats.picture_format import is_one_line
from wumpus.world.formats.rules_files import load_rules
from wumpus.world.grid import MAX_SIDE


def deal(actions: Sequence[Action] = (), **cave: Any) -> Setup:
    """The game that the options describe. `cave` holds the arguments of `dealing.deal`."""
    dealt = dealing.deal(**cave)
    source = Path(dealt.file).name if dealt.file else dealt.seed_in_words
    if is_one_line(dealt.file or ""):
        source = "a typed cave"  # its picture would give it away
    script = Recording(actions, "as given") if actions else None
    remarks = [dealing.CHOSEN] if dealt.chosen else []
    return Setup(dealt.cave, dealt.rules, source, dealt.agent_seed, script, remarks)


def from_trace(path: str) -> Setup:
    """The saved game, to be played again."""
    episode, agent, axioms = load_trace(path)
    script = Recording(episode.actions, agent or "as recorded", episode.error)
    return Setup(episode.cave, episode.rules, Path(path).name, 0, script, axioms=axioms)


def sources(agent: str = "logic", opener: Opener = open_agent, rules: str | None = None) -> Sources:
    """Where the window gets later games and agents. The `rules` hold for all but a trace."""
    return Sources(partial(_deal_as_typed, rules), partial(_open_file, rules), opener, agent)


def _deal_as_typed(given_rules: str | None, form: CaveForm, no_guess: bool) -> Setup:
    rules = form.rules or None
    # In the largest cave, whatever the rules count has room.
    if given_rules and rules == load_rules(given_rules, (MAX_SIDE, MAX_SIDE)).name:
        rules = given_rules  # which may be a file
    try:
        pits = float(form.pits.replace(",", ".")) if form.pits else None
    except ValueError:
        raise InputError(f"a pit probability is a number like 0.2, not {form.pits!r}") from None
    return deal(
        no_guess=no_guess,
        size=options.parse_size(form.size) if form.size else None,
        pits=pits,
        seed=_whole_number("a seed", form.seed),
        cave=None,
        rules=rules,
        wumpuses=_whole_number("the number of wumpuses", form.wumpuses),
        golds=_whole_number("the number of golds", form.golds),
        arrows=_whole_number("the number of arrows", form.arrows),
        pit_count=_whole_number("a pit count", form.pit_count),
    )


def _whole_number(what: str, text: str) -> int | None:
    if text and not text.isdecimal():
        raise InputError(f"{what} is a whole number, not {text!r}")
    return int(text) if text else None


def _open_file(rules: str | None, path: str) -> Setup:
    if path.lower() not in sample_names() and read_text(path).lstrip().startswith("{"):
        return from_trace(path)
    setup = deal(size=None, pits=None, seed=None, cave=path, rules=rules)
    return setup._replace(remarks=read_cave_file(path).warnings)
