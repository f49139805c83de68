"""Model counting. Components share no variable, so their counts multiply."""

from collections.abc import Iterable, Sequence
from math import prod

from kb.components.constraint import numbered
from kb.components.store import Component, ComponentStore
from kb.counting.diagram import Diagram, Progress, along
from kb.sentence import Sentence


def count_models(
    store: ComponentStore,
    names: Iterable[str],
    extra: Sequence[Sentence],
    progress: Progress | None,
) -> int:
    """How many models the store and the extra sentences have, over these names.

    Helper variables add no models, since each is equivalent to the formula that it names.
    """
    others = store.components()
    joined = store.component_around((), extra)
    apart = [one for one in others if one.numbers.keys().isdisjoint(joined.numbers)]
    constrained = {*store.values, *store.constraints_on, *joined.numbers}
    free = sum(name not in constrained for name in names)  # each doubles the count
    return prod(_count(one, progress) for one in [joined, *apart]) * int(2**free)


def diagram_of(component: Component, progress: Progress | None = None) -> Diagram:
    """The component's decision diagram, which is built only once."""
    if "diagram" not in component.found:
        clauses = numbered(component.constraints, component.numbers)
        component.found["diagram"] = Diagram(clauses, len(component.numbers), progress)
    diagram: Diagram = component.found["diagram"]
    return diagram


def _count(component: Component, progress: Progress | None) -> int:
    """Add up the models below each node of the diagram, from the bottom level to the top."""
    if "count" not in component.found:
        diagram = diagram_of(component, progress)
        counts: dict[int, list[int]] = {}  # a child's are dropped once used: they may be huge
        for level in reversed(range(len(diagram.nodes))):
            below = [counts.pop(child) for child in diagram.children[level]]
            counts[level] = [
                sum(prod(along(branch, below)) for branch in node if branch is not None)
                for node in diagram.nodes[level]
            ]
        component.found["count"] = counts[0][0]
    return int(component.found["count"])
