"""Drives the real window, on SDL's dummy screen, through the event queue."""

import pygame
import pytest

from wumpus.cli.setups import deal, sources
from wumpus.session.background import at_once
from wumpus.view.widgets.page import Page
from wumpus.view.window import Window
from wumpus.world.actions import parse_actions

MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL}


def setup_of(actions="", **options):
    defaults = {"size": None, "pits": None, "seed": 1, "cave": None, "rules": None}
    return deal(actions=parse_actions(actions), **defaults | options)


class Driver:
    def __init__(self, setup, agent="logic", run=at_once):
        self.window = Window(setup, sources(agent), run)
        self.state = self.window.state
        self.resize(800, 500)

    @property
    def game(self):
        return self.state.playback.settled.game

    @property
    def actions(self):
        return "".join(step.action or "" for step in self.state.session.steps)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))

    def wait(self, seconds=0.0):
        self.window.advance(pygame.event.get(), seconds)

    def settle(self):
        self.wait()
        self.wait(1000)

    def send_key(self, key):
        *held, name = key.split("+") if len(key) > 1 else [key]
        name = {"enter": "return", "pagedown": "page down", "pageup": "page up"}.get(name, name)
        text = name if len(name) == 1 and "ctrl" not in held else " " * (name == "space")
        code = ord(name.lower()) if len(name) == 1 else pygame.key.key_code(name)
        mod = sum(MODIFIERS[m] for m in held)
        self.post(pygame.KEYDOWN, key=code, scancode=0, unicode=text, mod=mod)
        if text:
            self.post(pygame.TEXTINPUT, text=text)

    def press(self, *keys):
        for key in keys:
            self.send_key(key)
            self.settle()

    def type(self, text):
        for character in text:
            self.send_key(character)
        self.wait()

    def drag(self, start, end, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=button)
        self.post(pygame.MOUSEMOTION, pos=tuple(end))
        self.post(pygame.MOUSEBUTTONUP, pos=tuple(end), button=button)

    def pixel_of(self, cell):
        return self.window.frame.grid.point(cell) * self.window.frame.pen.scale

    def area_of(self, name):
        return next(spot.area for spot in self.window.frame.pen.spots if spot.name == name)

    def click(self, target, button=1):
        """A cell, or a button by its label."""
        point = self.area_of(target).center if isinstance(target, str) else self.pixel_of(target)
        self.drag(point, point, button)
        self.settle()

    def point_at(self, point):
        self.post(pygame.MOUSEMOTION, pos=tuple(point))
        self.wait()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.settle()

    def resize(self, *size):
        self.window.native.size = size
        self.wait()

    def pixels(self):
        return pygame.image.tobytes(self.window.frame.pen.surface, "RGB")


def words_in_panel(viewer):
    words = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Page, "text", lambda _, text, *__, **___: words.append(str(text)))
        patch.setattr(Page, "row", lambda _, icon, title, *__, **___: words.append(str(title)))
        viewer.wait()
    return " ".join(words)
