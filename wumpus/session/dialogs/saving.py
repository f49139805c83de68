"""Saving caves and games. Nothing is lost or replaced without a question."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, filterfalse
from pathlib import Path

from wumpus.episode.trace import Trace, save_trace
from wumpus.outputs import make_folder, write_whole
from wumpus.session.dialogs import switching
from wumpus.session.forms import Choice, Dialog, Field
from wumpus.session.game.session import Session
from wumpus.session.game.steps import episode_of
from wumpus.session.state import State
from wumpus.world.formats import picture_format

Then = Callable[[], object]


def save_cave(state: State, then: Then = lambda: None) -> None:
    def write(path: str) -> None:
        write_whole(path, picture_format.write(state.cave))
        state.files.saved_cave = state.cave

    _save(state, "Save the cave", "cave.txt", write, then)


def save_game(state: State, then: Then = lambda: None) -> None:
    """Offer a name that is free, so that a second game can be saved with no typing."""
    name = str(next(_free_names(Path()))) if os.path.lexists("game.json") else "game.json"
    _save(state, "Save the game", name, partial(_write_game, state.session), then)


def _free_names(folder: Path) -> Iterator[Path]:
    return filterfalse(os.path.lexists, (folder / f"game-{n}.json" for n in count(1)))


def _write_game(session: Session, path: str | Path) -> None:
    names = {step.player for step in session.steps[1:]}
    agent = names.pop() if len(names) == 1 else None
    save_trace(Trace(episode_of(session.steps), agent, session.setup.axioms), path)
    session.saved = session.steps[-1]


def _save_games(games: list[Session], state: State, then: Then) -> None:
    name = Field("Folder", "games")

    def write() -> None:
        make_folder(folder := Path(name.path()))
        free = _free_names(folder)
        for game in games:
            if game.unsaved:  # an earlier try may have saved some
                _write_game(game, next(free))
        _go_on(state, then)

    text = f"In {Path.cwd()}, each as game-N.json with a number that is free."
    state.dialog = Dialog("Save in a folder", text, [Choice("Save", "enter", write)], [name])


def _save(state: State, title: str, default: str, write: Callable[[str], None], then: Then) -> None:
    name = Field("File", default)

    def finish(path: str) -> None:
        write(path)
        state.notice = f"Saved {Path(path).name} in {Path(path).resolve().parent}"
        _go_on(state, then)

    def check() -> None:
        if not os.path.lexists(path := name.path()):
            finish(path)
            return
        state.dialog = Dialog(
            "Replace the file?",
            f"{path} exists already.",
            [
                Choice("Another name", "enter", lambda: setattr(state, "dialog", naming)),
                Choice("Replace", "r", lambda: finish(path)),
            ],
        )

    naming = state.dialog = Dialog(
        title, f"In {Path.cwd()}", [Choice("Save", "enter", check)], [name]
    )


def once_all_saved(state: State, then: Then) -> None:
    """As `once_saved`, and then ask about all the games that were put aside, in one question."""

    def offer_games() -> None:
        games = state.files.put_aside + switching.to_put_aside(state)
        if not games:
            _go_on(state, then)
            return
        which = f"{len(games)} games" if len(games) > 1 else "game"
        title = f"Save the {which} that you played?"
        _offer(state, title, "Your moves", partial(_save_games, games), then)

    once_saved(state, offer_games)


def once_saved(state: State, then: Then) -> None:
    """Do something, after offering to save an edited cave and a game in progress."""
    then = partial(once_game_saved, state, then)
    if state.cave_is_unsaved:
        _offer(state, "Save the edited cave?", "Its changes", save_cave, then)
    else:
        then()


def once_game_saved(state: State, then: Then) -> None:
    if state.turns.in_mid_game and state.session.unsaved:
        _offer(state, "Save the game in progress?", "Your moves", save_game, then)
    else:
        _go_on(state, then)


def _offer(
    state: State, title: str, at_stake: str, save: Callable[[State, Then], None], then: Then
) -> None:
    choices = [
        Choice("Save", "enter", partial(save, state, then)),
        Choice("Discard", "d", partial(_go_on, state, then)),
    ]
    state.dialog = Dialog(title, f"{at_stake} will be lost otherwise.", choices)


def _go_on(state: State, then: Then) -> None:
    state.dialog = None
    then()
