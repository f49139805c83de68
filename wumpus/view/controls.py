"""Events from the keyboard and the mouse, turned into commands."""

from string import ascii_lowercase

import pygame
from pygame import Event, Vector2

from wumpus.errors import InputError
from wumpus.session import commands
from wumpus.session.dialogs import leaving
from wumpus.session.forms import Field
from wumpus.session.game import players
from wumpus.session.state import State
from wumpus.view.screen import Frame
from wumpus.view.widgets.pen import Spot

DRAG = 6  # pixels that the mouse must move for a press not to be a click
SCROLL = 48  # points for a notch of the wheel

_CLOSING = ("enter", "?", "f1")  # these keys close a dialog that has no choices


class Controls:
    """Turns pygame's events into changes of the state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.mouse = Vector2(-1, -1)  # in pixels
        self._pressed: Vector2 | None = None  # on the board
        self._panned = False
        self._dragged: Spot | None = None
        self._key_was_command = False

    def handle(self, event: Event, frame: Frame, density: float = 1) -> None:
        """`frame` drew what the user sees. `density` is its pixels to one unit of the mouse."""
        state, moved_from = self.state, self.mouse
        if hasattr(event, "pos"):
            self.mouse = Vector2(event.pos) * density
        try:
            if event.type == pygame.KEYDOWN:
                self._press(key_name(event))
            elif event.type == pygame.TEXTINPUT and not self._key_was_command:
                if field := self._field():
                    field.type(event.text)
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
                self._button_down(frame, event.button)
            elif event.type == pygame.MOUSEMOTION:
                self._motion(frame, self.mouse - moved_from)
            elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
                self._button_up(frame, event.button)
            elif event.type == pygame.MOUSEWHEEL:
                self._wheel(frame, event.precise_y)  # a trackpad sends many small ones
            elif event.type == pygame.WINDOWLEAVE and self._pressed is None:
                self.mouse = Vector2(-1, -1)
            elif event.type == pygame.DROPFILE:
                leaving.drop(state, event.file)
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                leaving.close(state)
        except InputError as error:
            if state.dialog:
                state.dialog.error = str(error)
            else:
                state.notice = str(error)

    def _field(self) -> Field | None:
        if dialog := self.state.dialog:
            return dialog.fields[dialog.focus] if dialog.fields else None
        return self.state.panel.question_box if self.state.panel.typing else None

    def _press(self, key: str) -> None:
        state, dialog, field = self.state, self.state.dialog, self._field()
        self._key_was_command = not field  # then its letter is not typed into a field that it opens
        if dialog and (choice := next((c for c in dialog.choices if c.key == key), None)):
            dialog.error = ""
            choice.run()
        elif dialog and (key == "escape" or (not dialog.choices and key in _CLOSING)):
            state.dialog = None
        elif dialog and field and key in ("tab", "down", "shift+tab", "up"):
            by = 1 if key in ("tab", "down") else -1
            dialog.focus = (dialog.focus + by) % len(dialog.fields)
        elif field and key in ("enter", "escape"):
            state.panel.typing = field.selected = False
            if key == "enter" and field.text.strip():
                state.ask(field.text)
        elif field and key == "ctrl+v":
            field.type(pygame.scrap.get_text())
        elif field:
            field.press(key)
        elif not dialog or dialog.is_menu:
            state.dialog = None
            commands.press(state, key)

    def _button_down(self, frame: Frame, button: int) -> None:
        state = self.state
        spot = next((s for s in reversed(frame.pen.spots) if s.area.collidepoint(self.mouse)), None)
        state.panel.typing, state.notice, self._key_was_command = False, "", False
        on_board = frame.grid.area.collidepoint(self.mouse / frame.pen.scale)
        was_aiming, state.aiming = state.aiming, False
        if spot and button == pygame.BUTTON_LEFT:
            self._dragged = spot if spot.drag else None
            self._motion(frame, Vector2())
            if spot.click:
                spot.click()
        elif on_board and not (state.dialog or was_aiming):
            self._pressed, self._panned = self.mouse, False

    def _motion(self, frame: Frame, by: Vector2) -> None:
        if (spot := self._dragged) and spot.drag:
            x, y = self.mouse - spot.area.topleft
            spot.drag(Vector2(x / spot.area.w, y / spot.area.h))
        elif self._pressed is not None:
            if self.mouse.distance_to(self._pressed) > DRAG * frame.pen.scale:
                self._panned = True
            if self._panned and not self.state.practising:
                self.state.camera.pan(*(by / frame.pen.scale))

    def _button_up(self, frame: Frame, button: int) -> None:
        state = self.state
        clicked = self._pressed is not None and not self._panned and not state.dialog
        self._pressed = self._dragged = None
        cell = frame.grid.cell_at(self.mouse / frame.pen.scale, state.extent)
        if not (clicked and cell):
            return
        if state.practising:
            state.practice.attempt.click(cell)
            state.panel.scroll = None
        elif state.editor:
            state.editor.use_tool(cell)
        elif state.takes_notes and (state.holds_pencil or button != pygame.BUTTON_LEFT):
            state.note(cell)
        elif button == pygame.BUTTON_LEFT and state.click_walks_to(cell):
            state.move(players.walking_to(cell, state.options.blind))
        elif button == pygame.BUTTON_LEFT:
            state.select(cell)
        else:
            state.ask(cell)

    def _wheel(self, frame: Frame, notches: float) -> None:
        state, point = self.state, self.mouse / frame.pen.scale
        if state.dialog:
            state.dialog.scroll -= SCROLL * notches
        elif frame.grid.area.collidepoint(point) and not state.practising:
            times = commands.ZOOM ** max(-4, min(notches, 4))
            state.camera.zoom(times, tuple(frame.grid.place(point)))
        else:
            page = frame.page
            state.panel.scroll = page.scroll = max(0, page.scroll - SCROLL * notches)


def key_name(event: Event) -> str:
    """The name of the key that was pressed, such as "g", "shift+left" or "ctrl+s".

    A letter of another alphabet is named by its place on a US keyboard. Cmd counts as Ctrl.
    """
    name = pygame.key.name(event.key).replace("return", "enter").replace(" ", "")
    typed, altgr = event.unicode, event.mod & pygame.KMOD_ALT
    if event.key > ord("~") and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        name = typed = ascii_lowercase[event.scancode - pygame.KSCAN_A]
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not altgr:
        return f"ctrl+{name}"
    if typed.isascii() and typed.isprintable() and typed.strip():
        return str(typed.lower())
    return f"shift+{name}" if event.mod & pygame.KMOD_SHIFT else name
