"""Keeps the cost of a step flat as a search or a knowledge base grows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Nodes and sentences form no garbage cycles, yet Python keeps walking them to find some."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000, 1_000)  # so each object is walked about once
    try:
        yield
    finally:
        gc.set_threshold(*usual)
