"""Lists to pick from with the mouse: files, samples and agents."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from wumpus.agents import AGENTS, agent_for, make_agent
from wumpus.errors import InputError
from wumpus.session.forms import Choice, Dialog, Field, Item
from wumpus.session.state import State
from wumpus.wording import capital
from wumpus.world.rules import Rules

MOST_FILES = 300  # listed of one folder

_AGENTS = {
    "logic": "Enters only cells that it has proved safe.",
    "hybrid": "Deduces where it is, and finds its routes by SATPlan.",
    "odds": "Gambles when nothing is safe and the risk is low.",
    "planner": "Weighs every choice by its expected score.",
    "reflex": "Reacts to its percepts, and remembers nothing.",
    "random": "Acts at random.",
    "clips": "Follows production rules written in CLIPS.",
}


def choose_file(
    state: State,
    title: str,
    suffixes: Sequence[str],
    then: Callable[[str], object],
    samples: Sequence[Item] = (),
) -> None:
    """Offer the samples, and then the folders and the files with those suffixes, to browse."""
    name = Field("File", prompt="pick one below, or type its path")

    def browse(folder: Path, first: Sequence[Item] = ()) -> None:
        items = [*first, Item("..", partial(browse, folder.parent), icon="↑", aside="folder above")]
        for path in _listing(folder, suffixes):
            if path.is_dir():
                items.append(Item(path.name, partial(browse, path), icon="▸", aside="folder"))
            else:
                items.append(Item(path.name, partial(then, str(path)), icon="·"))
        typed = Choice("Open", "enter", lambda: then(name.path(folder if not first else None)))
        state.dialog = Dialog(title, f"In {folder}", [typed], [name], items)

    browse(Path.cwd(), samples)


def _listing(folder: Path, suffixes: Sequence[str]) -> list[Path]:
    """The files and then the folders, each by name, without hidden ones."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
        wanted = [path for path in paths if path.suffix.lower() in suffixes or path.is_dir()]
        return sorted(wanted, key=lambda path: (path.is_dir(), path.name.lower()))[:MOST_FILES]
    except OSError as error:
        raise InputError(f"cannot list {folder}: {error.strerror}") from None


def choose_player(state: State) -> None:
    """Offer to hand the game to any agent, or to take it back."""

    def hand_to(name: str) -> None:
        state.dialog, state.sources = None, state.sources._replace(agent=name)
        if state.playback.over:
            state.playback.seek(0)
        state.hand_over()

    def take_over() -> None:
        state.dialog = None
        state.turns.take_over()

    browse = partial(choose_file, state, "Your own agent", (".py", ".clp"), hand_to)
    own_axioms = state.session.setup.own_axioms
    names = [agent_for(own_axioms)] if own_axioms else [*_AGENTS, *AGENTS, state.sources.agent]
    items = [Item("You", take_over, "Play on from here.")] if state.turns.watching else []
    refusals = {name: _refusal(name, state.session.setup.rules) for name in dict.fromkeys(names)}
    items += [
        Item(name, partial(hand_to, name), _AGENTS.get(name, ""))
        for name, cause in refusals.items()
        if not cause
    ]
    if not own_axioms:
        items.append(Item("Your own agent…", browse, "A Python or CLIPS file."))
    left_out = " ".join(f"{capital(cause)}." for cause in refusals.values() if cause)
    state.dialog = Dialog("Who plays?", left_out, items=items)


def _refusal(name: str, rules: Rules) -> str | None:
    """Why the agent of that name cannot play by these rules, if it is one that keeps to some."""
    try:
        if name in ("planner", "hybrid"):
            make_agent(name, rules)
    except InputError as error:
        return str(error)
    return None
