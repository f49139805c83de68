"""The ways to leave a game: for a new cave, a file, the editor, an earlier game, or for good."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wumpus.errors import InputError
from wumpus.session.dialogs import saving, switching
from wumpus.session.dialogs.choosing import choose_file
from wumpus.session.editor import Editor
from wumpus.session.forms import Choice, Dialog, Field, Item
from wumpus.session.game.session import Session
from wumpus.session.game.setup import CaveForm, Setup
from wumpus.session.state import State
from wumpus.world.formats.cave_files import sample_names
from wumpus.world.rules import PRESETS, Rules

SUFFIXES = (".json", ".txt", ".csv", ".tsv")  # of the files that are listed to open


def new_cave(state: State) -> None:
    rules = state.session.setup.rules
    size = f"{rules.width}x{rules.height}" if rules.size else ""
    pits = f"{rules.pit_probability:g}" if rules.pit_count is None else ""
    pit_count = "" if rules.pit_count is None else str(rules.pit_count)
    wumpuses, golds, arrows = (
        "" if count == 1 else str(count) for count in (rules.wumpuses, rules.golds, rules.arrows)
    )
    fields = [
        Field("Size", size, "by the rules", suggestions=("4x4", "6x6", "10x10")),
        Field("Pit probability", pits, "by the rules", suggestions=("0.1", "0.2", "0.3")),
        Field("Rules", rules.name, suggestions=list(PRESETS)),
        Field("Seed", "", "a fresh one"),
        Field("Wumpuses", wumpuses, "by the rules"),
        Field("Golds", golds, "by the rules", beside=True),
        Field("Arrows", arrows, "by the rules"),
        Field("Pit count", pit_count, "by the rules", beside=True),
    ]

    def deal(no_guess: bool) -> None:
        form = CaveForm(*(field.text.strip() for field in fields))
        if form.pits and form.pit_count:  # the one that the user has just typed holds
            form = form._replace(pit_count="") if pit_count else form._replace(pits="")
        _load(state, lambda: state.sources.deal(form, no_guess))

    dialog = Dialog(
        "New cave",
        "Logic alone wins a no-guess cave: you never have to gamble.",
        [
            Choice("Deal", "enter", lambda: deal(False)),
            Choice("No-guess", "shift+enter", lambda: deal(True)),
        ],
        fields,
    )
    saving.once_saved(state, lambda: setattr(state, "dialog", dialog))


def open_file(state: State) -> None:
    load = partial(_open, state)
    samples = [Item(name, partial(load, name), "", "gold", "sample") for name in sample_names()]
    title = "Open a cave or a saved game"
    saving.once_saved(state, partial(choose_file, state, title, SUFFIXES, load, samples))


def choose_axioms(state: State) -> None:
    """Offer to start this cave again with another theory, or with a file that has changed."""

    def use(path: str | None) -> None:
        setup = state.session.setup._replace(axioms=None)
        switching.load(state, lambda: setup.with_axioms(path))

    built_in = [Item("The built-in axioms", partial(use, None), icon="safe")]
    saving.once_saved(state, partial(choose_file, state, "Axioms", (".txt",), use, built_in))


def drop(state: State, path: str) -> None:
    saving.once_saved(state, lambda: _open(state, path))


def close(state: State) -> None:
    saving.once_all_saved(state, lambda: setattr(state, "closed", True))


def previous_game(state: State) -> None:
    if not state.files.put_aside:
        raise InputError("there is no earlier game of yours that is unsaved")
    saving.once_saved(state, partial(switching.bring_back, state))


def edit(state: State) -> None:
    state.editor, state.panel.scroll = Editor(state.cave), None


def stop_editing(state: State) -> None:
    """Play the edited cave or, if nothing was changed, go on with the game."""
    setup, cave = state.session.setup, state.cave
    if cave == setup.cave:
        state.editor = None
        return
    rules = replace(setup.rules, pit_count=None).for_cave(cave)
    if setup.rules.pit_count is not None:
        rules = replace(rules, pit_count=len(cave.pits))
    if rules.pit_probability in (0, 1):  # which would rule most caves out
        rules = replace(rules, pit_probability=Rules.pit_probability)
    edited = Session(Setup(cave, rules, "edited", setup.agent_seed, axioms=setup.axioms), state.run)
    saving.once_game_saved(state, partial(switching.start, state, edited))


def _open(state: State, path: str) -> None:
    _load(state, lambda: state.sources.open_file(path))


def _load(state: State, make: Callable[[], Setup]) -> None:
    """Start another cave, with the same axioms as this one. A saved game keeps its own."""
    axioms = state.session.setup.axioms

    def with_axioms() -> Setup:
        setup = make()
        return setup if setup.recording else setup.with_axioms(axioms)

    switching.load(state, with_axioms)
