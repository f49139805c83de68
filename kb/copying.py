"""A copy that is cheaper than `deepcopy`, for an object whose lists hold nothing that changes."""

from copy import copy
from typing import TypeVar

T = TypeVar("T")


def detached(thing: T) -> T:
    """A copy that has its own lists, dicts and sets, and shares what is in them."""
    twin = copy(thing)
    for name, value in list(vars(twin).items()):
        if isinstance(value, list | dict | set):
            setattr(twin, name, value.copy())
    return twin
