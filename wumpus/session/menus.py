"""What the mouse can choose: how to start, the two menus, and the buttons under the board."""

from functools import partial

from wumpus.session import commands
from wumpus.session.dialogs import choosing, leaving
from wumpus.session.forms import Choice, Dialog, Item
from wumpus.session.panel import Tab
from wumpus.session.state import State


def ways_to_start(state: State) -> list[Item]:
    """The choices on the rules card."""

    def play() -> None:
        if state.turns.watching:
            state.turns.take_over()
        state.panel.open(Tab.REASONING)

    watch = partial(choosing.choose_player, state)
    return [
        Item("Play", play, "You explore, and logic shows what is safe.", "explorer-south"),
        Item("Watch", watch, "An agent explores, and you see it reason.", "safe"),
        Item("Practise", state.practise, "You do the logic, in puzzles of four levels.", "?"),
    ]


def open_game_menu(state: State) -> None:
    items = [_item(state, "Open a sample or a file…", "ctrl+o"), _item(state, "Save…", "ctrl+s")]
    if not state.editor:
        items += [
            Item("Choose the axioms…", partial(leaving.choose_axioms, state)),
            _item(state, "Edit the cave", "e"),
            _item(state, "Practise on puzzles", "u"),
        ]
        if state.files.put_aside:
            items.append(_item(state, "Your previous game", "p"))
    state.dialog = Dialog("Game", items=[*items, _item(state, "Quit", "ctrl+q")], is_menu=True)


def open_view_menu(state: State) -> None:
    options = state.options
    in_a_game = [
        _item(state, "Odds", "o", options.odds),
        _item(state, "The truth", "t", options.truth),
        _item(state, "Blind: no help", "b", options.blind),
    ]
    always = [
        _item(state, "Light theme", "i", options.light),
        _item(state, "Large text", "x", options.large_text),
        _item(state, "Full screen", "f11", options.full_screen),
    ]
    items = always if state.editor or state.practising else in_a_game + always
    if not state.practising:
        items.append(_item(state, "Follow, or show the whole cave", "0"))
    state.dialog = Dialog("View", items=[*items, _item(state, "All the keys", "?")], is_menu=True)


def actions(state: State) -> list[Choice]:
    """The few buttons that are of use just now."""
    button = partial(commands.button, state)
    if state.practising:
        back = button("Back to the game", "escape")
        return [back] if state.practice.attempt.checked else [back, button("Another puzzle", "n")]
    if state.editor:
        return [
            button("Undo", "z"),
            button("Clear", "c"),
            button("Save", "ctrl+s"),
            button("Play", "e"),
        ]
    if state.aiming:
        return [Choice("Do not shoot", "escape", lambda: None)]  # any click ends the aiming
    if state.question or state.browsing:
        return [button("Back to the game", "escape")]
    if state.playback.over:
        again = button("Watch again", "space") if state.turns.watching else button("Undo", "z")
        return [button("New cave", "n"), again]
    if state.turns.watching:
        return [button("Next phase", "enter"), button("Take over", "a")]
    if state.takes_notes and state.holds_pencil:
        return [button("Put the pencil down", "m")]
    return _moves(state)


def _moves(state: State) -> list[Choice]:
    """The buttons of a person's turn: only the actions that would do something here."""
    button, game = partial(commands.button, state), state.playback.settled.game
    moves = [button("Pencil", "m") if state.options.blind else button("Hint", "h")]
    if state.playback.number:
        moves.append(button("Undo", "z"))
    if game.has_arrow:
        moves.append(Choice("Shoot", "s", state.aim))  # the key shoots ahead; the mouse aims first
    if game.percept.glitter:
        moves.append(button("Grab", "g"))
    if game.cell == game.rules.entrance:
        moves.append(button("Climb", "c"))
    return moves


def _item(state: State, label: str, key: str, on: bool = False) -> Item:
    """An item of a menu that does what the key does."""

    def run() -> None:
        state.dialog = None
        commands.press(state, key)

    return Item(label, run, icon="✓" if on else "", aside=commands.cap(key))
