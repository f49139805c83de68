"""New caves, opening, editing and saving. Nothing is lost or replaced without a question."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from wumpus.episode.session import Setup
from wumpus.episode.steps import episode_of
from wumpus.episode.trace import Trace, save_trace
from wumpus.errors import InputError
from wumpus.files import write_whole
from wumpus.view.editor import Editor
from wumpus.view.forms import Choice, Dialog, Field
from wumpus.view.state import State
from wumpus.world import picture_format
from wumpus.world.cave_files import sample_names
from wumpus.world.rules import Rules

Then = Callable[[], object]


def new_cave(state: State) -> None:
    rules = state.session.setup.rules
    size = f"{rules.width}x{rules.height}" if rules.size else ""
    fields = [
        Field("Size", size, "as the rules deal it"),
        Field("Pit probability", f"{rules.pit_probability:g}", "0.2"),
        Field("Seed", "", "a fresh one"),
    ]

    def deal(no_guess: bool) -> None:
        size, pits, seed = (field.text.strip() for field in fields)
        state.load(lambda: state.sources.deal(rules.name, size, pits, seed, no_guess))

    dialog = Dialog(
        "New cave",
        "Logic alone wins a no-guess cave: you never have to gamble.",
        [
            Choice("Deal", "enter", lambda: deal(False)),
            Choice("No-guess", "shift+enter", lambda: deal(True)),
        ],
        fields,
    )
    _once_saved(state, lambda: setattr(state, "dialog", dialog))


def open_file(state: State) -> None:
    name = Field("File", prompt="a path, or the name of a sample")
    dialog = Dialog(
        "Open a cave or a trace",
        f"You can also drop a file on the window. The samples: {', '.join(sample_names())}.",
        [Choice("Open", "enter", lambda: _open(state, _typed_path(name)))],
        [name],
    )
    _once_saved(state, lambda: setattr(state, "dialog", dialog))


def drop(state: State, path: str) -> None:
    _once_saved(state, lambda: _open(state, path))


def close(state: State) -> None:
    _once_saved(state, lambda: setattr(state, "closed", True))


def edit(state: State) -> None:
    state.editor, state.scroll = Editor(state.cave), None


def stop_editing(state: State) -> None:
    """Play the edited cave or, if nothing was changed, go on with the game."""
    setup, cave = state.session.setup, state.cave
    if cave == setup.cave:
        state.editor = None
        return
    rules = setup.rules.for_cave(cave)
    if rules.pit_probability in (0, 1):  # which would rule most caves out
        rules = replace(rules, pit_probability=Rules.pit_probability)
    _once_game_saved(state, lambda: state.start(Setup(cave, rules, "edited", setup.agent_seed)))


def save_cave(state: State, then: Then = lambda: None) -> None:
    def write(path: str) -> None:
        write_whole(path, picture_format.write(state.cave))
        state.saved_cave = state.cave

    _save(state, "Save the cave", "cave.txt", write, then)


def save_game(state: State, then: Then = lambda: None) -> None:
    def write(path: str) -> None:
        steps = state.session.steps
        names = {step.player for step in steps[1:]}
        save_trace(Trace(episode_of(steps), names.pop() if len(names) == 1 else None), path)
        state.saved_step = steps[-1]

    _save(state, "Save the game", "game.json", write, then)


def _open(state: State, path: str) -> None:
    state.load(lambda: state.sources.open_file(path))


def _save(state: State, title: str, default: str, write: Callable[[str], None], then: Then) -> None:
    name = Field("File", default)

    def finish(path: str) -> None:
        write(path)
        state.notice = f"Saved {Path(path).name} in {Path(path).resolve().parent}"
        _go_on(state, then)

    def check() -> None:
        if not os.path.lexists(path := _typed_path(name)):
            return finish(path)
        state.dialog = Dialog(
            "Replace the file?",
            f"{path} exists already.",
            [
                Choice("Another name", "enter", lambda: setattr(state, "dialog", naming)),
                Choice("Replace", "r", lambda: finish(path)),
            ],
        )
        return None

    naming = state.dialog = Dialog(
        title, f"In {Path.cwd()}", [Choice("Save", "enter", check)], [name]
    )


def _typed_path(field: Field) -> str:
    if not (path := field.text.strip().strip('"')):
        raise InputError("type the name of a file")
    return os.path.expanduser(path)  # noqa: PTH111 (never raises)


def _once_saved(state: State, then: Then) -> None:
    then = partial(_once_game_saved, state, then)
    if state.cave_is_unsaved:
        _offer(state, "Save the edited cave?", "Its changes", save_cave, then)
    else:
        then()


def _once_game_saved(state: State, then: Then) -> None:
    if state.game_is_unsaved:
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
