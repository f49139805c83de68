from contextlib import ExitStack, closing

import pytest

from tests.window_driver import Driver, setup_of


@pytest.fixture
def window(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    with ExitStack() as windows:

        def open_window(setup=None, agent="logic", **options):
            windows.close()
            driver = Driver(setup or setup_of(**options), agent)
            windows.enter_context(closing(driver.window))
            driver.settle()
            return driver

        yield open_window
