"""What each key does. The buttons and the list of keys are made from these tables."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.exercises.puzzles.puzzle import LEVELS
from wumpus.session.dialogs import leaving, saving
from wumpus.session.editor import TOOLS, Editor
from wumpus.session.forms import Choice, Dialog
from wumpus.session.game import players
from wumpus.session.game.walkthrough import Method
from wumpus.session.panel import Tab
from wumpus.session.practice import Practice
from wumpus.session.state import State
from wumpus.session.stepping import advance, play_or_pause
from wumpus.world.actions import FORWARD, Action
from wumpus.world.grid import EAST, NORTH, SOUTH, WEST, ahead, inside

ARROWS = {"left": WEST, "up": NORTH, "down": SOUTH, "right": EAST}
METHOD_KEYS = {str(number): method for number, method in enumerate(Method, 1)}
ZOOM = 1.3

_CAPS = {"left": "←", "up": "↑", "down": "↓", "right": "→", "escape": "Esc"}
_CAPS |= {"pagedown": "PgDn", "pageup": "PgUp"}
_WALK = " ".join(ARROWS)
_LEVELS = " ".join(map(str, LEVELS))
_AIM = " ".join(f"shift+{arrow}" for arrow in ARROWS)


class Command(NamedTuple):
    """Some keys, and what they do."""

    keys: str  # separated by spaces
    words: str
    run: Callable[[State, str], object]  # given the key
    also: str = ""  # keys that are not listed

    @property
    def caps(self) -> str:
        arrows = {_WALK: "←↑↓→", _AIM: "⇧ ←↑↓→"}
        return arrows.get(self.keys) or " ".join(map(cap, self.keys.split()))

    @property
    def all_keys(self) -> list[str]:
        return [*self.keys.split(), *self.also.split()]


def cap(key: str) -> str:
    """A key's name as it is printed on a button."""
    return _CAPS.get(key) or key.title().replace("Shift+", "⇧")


def press(state: State, key: str) -> None:
    """Run the command that the key has just now, if it has one."""
    for command in chain.from_iterable(_groups(state).values()):
        if key in command.all_keys:
            state.notice = ""
            command.run(state, key)
            state.aiming = False


def button(state: State, label: str, key: str) -> Choice:
    """A button that does what the key does."""
    return Choice(label, key, partial(press, state, key))


def _groups(state: State) -> dict[str, list[Command]]:
    if state.practising:
        return PRACTISING
    return EDITING if state.editor else PLAYING


def _arrow(state: State, key: str) -> None:
    if cell := state.selected:
        if inside(beside := ahead(cell, ARROWS[key]), state.extent):
            state.select(beside)
    else:
        state.move(players.facing(ARROWS[key], FORWARD))


def _aim(state: State, key: str) -> None:
    state.move(players.facing(ARROWS[key.removeprefix("shift+")]))


def _act(state: State, key: str) -> None:
    state.move(players.doing(Action(key)))


def _hand_over_or_take_over(state: State, _: str) -> None:
    state.files.loading = None
    if state.turns.watching:
        state.turns.take_over()
    else:
        state.hand_over()


def _hint(state: State, _: str) -> None:
    if state.options.blind:
        state.notice = "You are playing blind. B brings the help back."
    elif not state.playback.over:
        state.turns.hold()
        state.panel.open(Tab.REASONING)
        state.panel.hinted = state.playback.step


def _seeking(move: Callable[[State], object]) -> Callable[[State, str], None]:
    """A command that moves along the timeline, and brings what happens there into view."""

    def run(state: State, _: str) -> None:
        state.panel.scroll, state.camera.follows = None, True
        move(state)

    return run


def _why(state: State, _: str) -> None:
    """Ask about the cell ahead or, if an answer is on show, go back to the reasoning."""
    if state.panel.tab is Tab.WHY:
        state.panel.open(Tab.REASONING)
        return
    state.turns.hold()
    game = state.playback.settled.game
    target = ahead(game.cell, game.heading)
    state.ask(target if inside(target, state.extent) else game.cell)


def _choose_method(state: State, key: str) -> None:
    if not state.question:
        _why(state, key)
    state.panel.choose(METHOD_KEYS[key])


def _base(state: State, _: str) -> None:
    state.show_base(None if state.browsing else state.selected)


def _escape(state: State, _: str) -> None:
    """Go back to the reasoning or, with nothing else to leave, leave the full screen."""
    if state.panel.tab is Tab.REASONING and not state.aiming:
        state.options.full_screen = False
    state.panel.open(Tab.REASONING)


def type_question(state: State) -> None:
    state.panel.open(Tab.WHY)
    state.panel.typing = state.panel.question_box.selected = not state.options.blind


def _toggle(switch: str) -> Callable[[State, str], None]:
    return lambda state, _: setattr(state.options, switch, not getattr(state.options, switch))


def _list_keys(state: State, _: str) -> None:
    table = {
        heading: [(command.caps, command.words) for command in commands]
        for heading, commands in _groups(state).items()
    }
    state.dialog = Dialog("Keys", table=table)


def _editing(change: Callable[[Editor, str], object]) -> Callable[[State, str], object]:
    return lambda state, key: state.editor and change(state.editor, key)


def _pick_tool(editor: Editor, key: str) -> None:
    editor.tool = TOOLS[key]


def _take_pencil(state: State, _: str) -> None:
    if not state.takes_notes:
        raise InputError("pencil notes are for a blind game. B hides the help.")
    state.holds_pencil = not state.holds_pencil


def _practising(change: Callable[[Practice, str], object]) -> Callable[[State, str], None]:
    def run(state: State, key: str) -> None:
        change(state.practice, key)
        state.panel.scroll = None

    return run


_CAMERA = [
    Command("+ -", "Zoom", lambda s, key: s.camera.zoom(1 / ZOOM if key == "-" else ZOOM), "="),
    Command("0", "Follow, or show all", lambda s, _: s.camera.reset()),
]
_WINDOW = [
    Command("x", "Large text", _toggle("large_text")),
    Command("i", "Light theme", _toggle("light")),
    Command("f11 ctrl+f", "Full screen", _toggle("full_screen")),
    Command("?", "These keys", _list_keys, "f1"),
    Command("ctrl+q", "Quit", lambda s, _: leaving.close(s)),
]
_FILES = [
    Command("n", "New cave", lambda s, _: leaving.new_cave(s)),
    Command("ctrl+o", "Open a cave or trace", lambda s, _: leaving.open_file(s)),
]

PLAYING = {
    "Play": [
        Command(_WALK, "Walk (or click a cell)", _arrow),
        Command(_AIM, "Face that way", _aim),
        Command("f l r", "Forward, left, right", _act),
        Command("g s c", "Grab, shoot, climb", _act),
        Command("h", "Hint", _hint),
        Command("a", "Hand over, take over", _hand_over_or_take_over),
    ],
    "Watch": [
        Command("space", "Play, pause", _seeking(play_or_pause)),
        Command("enter pagedown", "Next phase", _seeking(lambda s: advance(s, 1))),
        Command("pageup", "Phase before", _seeking(lambda s: advance(s, -1)), "shift+enter"),
        Command(".", "Step", _seeking(lambda s: s.playback.step_forward())),
        Command(", z", "Step back, undo", _seeking(lambda s: s.playback.step_back()), "ctrl+z"),
        Command("home", "To the start", _seeking(lambda s: s.playback.seek(0))),
        Command("end", "To the end", _seeking(lambda s: s.playback.seek_end())),
        Command("[ ]", "Slower, faster", lambda s, k: s.playback.change_speed(k == "]")),
    ],
    "Reasoning": [
        Command("w", "Why? (or right-click)", _why),
        Command("q", "Ask a formula", lambda s, _: type_question(s), "/"),
        Command(" ".join(METHOD_KEYS), "Choose the method", _choose_method),
        Command("k", "The knowledge base", _base),
        Command("v", "Review", lambda s, _: s.panel.open(Tab.REVIEW)),
        Command("escape", "Back to the reasoning", _escape),
        Command("o", "Odds", _toggle("odds")),
        Command("b", "Blind: no help", _toggle("blind")),
        Command("m", "Blind: pencil notes", _take_pencil),
    ],
    "Caves": [
        *_FILES,
        Command("p", "Your previous game", lambda s, _: leaving.previous_game(s)),
        Command("e", "Edit the cave", lambda s, _: leaving.edit(s)),
        Command("u", "Practise on puzzles", lambda s, _: s.practise()),
        Command("ctrl+s", "Save the game", lambda s, _: saving.save_game(s)),
        Command("t", "Reveal the truth", _toggle("truth")),
    ],
    "Window": _CAMERA + _WINDOW,
}

EDITING = {
    "Edit": [
        Command("p w g", "Pit, wumpus, gold", _editing(_pick_tool)),
        Command("a", "The entrance", _editing(_pick_tool)),
        Command(_WALK, "Resize the cave", _editing(lambda editor, key: editor.grow(*ARROWS[key]))),
        Command("c", "Clear", _editing(lambda editor, _: editor.clear())),
        Command("z", "Undo", _editing(lambda editor, _: editor.undo()), "ctrl+z"),
        Command("e", "Play this cave", lambda s, _: leaving.stop_editing(s), "enter escape"),
    ],
    "Caves": [*_FILES, Command("ctrl+s", "Save the cave", lambda s, _: saving.save_cave(s))],
    "Window": _CAMERA + _WINDOW,
}

PRACTISING = {
    "Practice": [
        Command("enter", "Check, or the next puzzle", _practising(lambda p, _: p.go_on())),
        Command("n", "Another puzzle", _practising(lambda p, _: p.another())),
        Command(_LEVELS, "Level", _practising(lambda p, key: p.choose_level(int(key)))),
        Command("escape", "Back to the game", lambda s, _: s.practise(False)),
    ],
    "Window": _WINDOW,
}
