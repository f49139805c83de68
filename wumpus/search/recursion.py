"""Recursion to any depth. Where a function would call `f(x)`, it writes `(yield f(x))`."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
Recursive = Generator[Any, T, T]


def run(call: Recursive[T]) -> T:
    """The value of the call, worked out on a stack that is not bound to Python's 1,000 frames."""
    stack = [call]
    value: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(value))
            value = None
        except StopIteration as finished:
            stack.pop()
            value = finished.value
    result: T = value
    return result
