import secrets
from contextlib import ExitStack, closing
from math import inf
from random import Random

import pytest

from tests.window_driver import Driver, setup_of
from wumpus.session.game import session


@pytest.fixture
def window(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(session, "BATCH_SECONDS", inf)  # or a busy machine would make fewer steps
    fresh_seeds = Random(0)  # the same caves and puzzles in every run
    monkeypatch.setattr(secrets, "randbelow", fresh_seeds.randrange)
    monkeypatch.setattr(secrets, "randbits", fresh_seeds.getrandbits)
    with ExitStack() as windows:

        def open_window(setup=None, agent="logic", **options):
            windows.close()
            driver = Driver(setup or setup_of(**options), agent)
            windows.enter_context(closing(driver.window))
            driver.settle()
            return driver

        yield open_window
