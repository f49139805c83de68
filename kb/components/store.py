"""The open-ended way to keep a base. It gives the same answers, and spares the engine most work.

1. Unit clauses are propagated as they arrive.
2. What stays open falls into components that share no variable. The engine sees one at a time.
3. Small components recur under other names, so a base remembers what it has found about each.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from kb.components.constraint import Constraint, constraints_of, numbered, unit
from kb.components.propagation import Propagator
from kb.copying import detached
from kb.engines import Engine
from kb.engines.sat import Sat
from kb.sentence import Literal, Model, Sentence, Variable
from kb.store import NewEngine, find_model

_SMALL = 32  # constraints
_MOST_SHAPES = 2**13  # of small components that are remembered


@dataclass(slots=True, eq=False)
class Component:
    """Open constraints that are connected by their variables."""

    constraints: list[Constraint]
    numbers: dict[Variable, int]
    found: dict[Any, Any]  # answers and counts so far, shared with components of the same shape


class ComponentStore(Propagator):
    """Keeps sentences as settled values and independent components."""

    def __init__(self, new_engine: NewEngine) -> None:
        super().__init__()
        self._new_engine = new_engine
        self._component_of: dict[Variable, Component] = {}
        self._found_by_shape: dict[tuple[object, ...], dict[Any, Any]] = {}
        self._loaded: tuple[Component, Engine] | None = None  # the latest to be solved

    def add(self, sentences: Iterable[Sentence]) -> bool:
        """Add the sentences' clauses. False means that they are plainly unsatisfiable."""
        self.propagate(constraints_of(sentences))
        return not self.conflict

    def satisfiable(self, assumed: Sequence[Literal], definitions: Sequence[Sentence]) -> bool:
        """Is there a model in which the assumed literals are true?"""
        if not self._regroup():
            return False
        component_of: Mapping[Variable, Component] = self._component_of
        if definitions:  # a compound statement joins the components of its symbols
            joined = self.component_around([variable for variable, _ in assumed], definitions)
            component_of = dict.fromkeys(joined.numbers, joined)
        free: dict[Variable, bool] = {}  # these are in no constraint, so they can have any value
        assumptions: dict[Component, tuple[int, ...]] = {}
        for variable, value in assumed:
            if variable in self.values:
                if self.values[variable] != value:
                    return False
            elif component := component_of.get(variable):
                number = component.numbers[variable] if value else -component.numbers[variable]
                assumptions[component] = (*assumptions.get(component, ()), number)
            elif free.setdefault(variable, value) != value:
                return False
        return all(map(self._solve, assumptions, assumptions.values()))

    def model(
        self,
        assumed: Sequence[Literal],
        definitions: Sequence[Sentence],
        usually_true: Callable[[str], bool] | None = None,
    ) -> Model | None:
        """A model in which the assumed literals are true. It may leave out free symbols."""
        if not self._regroup():
            return None
        whole = self.component_around([*self.constraints_on, *dict(assumed)], definitions)
        units = [unit(*literal) for literal in assumed]
        solver = Sat(numbered([*whole.constraints, *units], whole.numbers))
        found = find_model(solver, whole.numbers, (), usually_true)
        settled = {name: value for name, value in self.values.items() if isinstance(name, str)}
        return None if found is None else settled | found

    def linked(self, names: Iterable[str]) -> list[str]:
        """The symbols that share a component with one of the names."""
        self._regroup()
        components = dict.fromkeys(filter(None, map(self._component_of.get, names)))
        return [v for component in components for v in component.numbers if isinstance(v, str)]

    def components(self) -> list[Component]:
        """Every component of the base."""
        self._regroup()
        return list(dict.fromkeys(self._component_of.values()))

    def component_with(self, variable: Variable, extra: Sequence[Sentence] = ()) -> Component:
        """The component that the variable would be in, if the extra sentences were added."""
        self._regroup()
        if variable in self._component_of and not extra:
            return self._component_of[variable]
        return self.component_around([variable], extra)

    def component_around(
        self, start: Iterable[Variable], extra: Sequence[Sentence] = ()
    ) -> Component:
        """The extra sentences, and all that a breadth-first search reaches from them or `start`."""
        constraints = dict.fromkeys(constraints_of(extra))
        numbers: dict[Variable, int] = {}
        queue = [*start, *(variable for _, variables in constraints for variable in variables)]
        for variable in queue:
            if variable not in numbers:
                numbers[variable] = len(numbers) + 1
                if variable in self.values:
                    constraints[unit(variable, self.values[variable])] = None
                for constraint in self.constraints_on.get(variable, ()):
                    if constraint not in constraints:
                        constraints[constraint] = None
                        queue += constraint[1]
        return Component(list(constraints), numbers, self._found_about(constraints, numbers))

    def fork(self) -> Self:
        """A copy to try things on."""
        twin = detached(self)
        twin.constraints_on = {variable: on.copy() for variable, on in self.constraints_on.items()}
        return twin

    def __getstate__(self) -> dict[str, object]:
        """What a copy takes: not the engine, which can be neither shared nor copied."""
        return vars(self) | {"_loaded": None}

    def _regroup(self) -> bool:
        """Find the components that have changed, and say whether the base is satisfiable."""
        if self.touched and not self.conflict:
            changed: dict[Variable, Component] = {}
            for variable in self.touched:
                if variable not in self.constraints_on:
                    self._component_of.pop(variable, None)
                elif variable not in changed:
                    component = self.component_around([variable])
                    self.conflict = self.conflict or not self._solve(component, ())
                    changed |= dict.fromkeys(component.numbers, component)
            self._component_of |= changed
            self.touched = {}
        return not self.conflict

    def _found_about(
        self, constraints: Mapping[Constraint, None], numbers: dict[Variable, int]
    ) -> dict[Any, Any]:
        """What is known of components of this shape, whatever their names. Nothing, if large."""
        if len(constraints) > _SMALL:
            return {}
        if len(self._found_by_shape) > _MOST_SHAPES:
            self._found_by_shape.clear()
        shape = [(pattern, *map(numbers.get, variables)) for pattern, variables in constraints]
        return self._found_by_shape.setdefault((len(numbers), *shape), {})

    def _solve(self, component: Component, assumptions: tuple[int, ...]) -> bool:
        """Ask the engine about one component, unless the answer is already known."""
        if assumptions not in component.found:
            if not self._loaded or self._loaded[0] is not component:
                clauses = numbered(component.constraints, component.numbers)
                self._loaded = component, self._new_engine(clauses)
            component.found[assumptions] = self._loaded[1].satisfiable(assumptions)
        return bool(component.found[assumptions])
