"""All the models of some clauses, as a decision diagram that is cheap to count and to weigh.

Variables are decided down an elimination tree. All that matters below a variable is what is left
of the clauses that the decisions above have cut short. That remainder is a *case*, and decisions
that lead to the same case share one node. Nothing here recurses.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from operator import getitem
from typing import TypeVar

from kb.components.constraint import propagate
from kb.counting.elimination import elimination_tree, preorder
from kb.engines.sat import Sat
from kb.errors import LimitError
from kb.syntax.cnf import Clause

MAX_STEPS = 50_000_000  # clauses looked at, in all cases together; it keeps memory under a gigabyte

_WIDEST = 8  # literals in a clause
_CROWDED = 64  # cases of one variable, past which the solver drops those that have no model
_LOOKAHEAD = 300  # variables whose clauses the solver is then given

T = TypeVar("T")
Progress = Callable[[int, int], None]  # is told how many variables are done, and of how many
Case = tuple[Clause, ...]
Branch = tuple[int, ...] | None  # a node for each child variable, or None if there is no model
Node = tuple[Branch, Branch]  # with its variable false, and true


class Diagram:
    """A decision diagram: for each variable, a node for each of its cases.

    Variables are kept by level, which is their place in the tree's preorder. Level 0 is a variable
    above all the others that is always true.
    """

    def __init__(
        self, clauses: Sequence[Clause], variables: int, progress: Progress | None = None
    ) -> None:
        clauses, variables = _narrowed(clauses, variables)
        tree = elimination_tree(clauses, variables)
        self.variables = preorder(tree)
        level_of = {variable: level for level, variable in enumerate(self.variables)}
        self.children = [[level_of[child] for child in tree[v]] for v in self.variables]
        starting: list[list[Clause]] = [[] for _ in self.variables]
        for clause in clauses:
            levels = sorted((level_of[n] if n > 0 else -level_of[-n] for n in clause), key=abs)
            starting[abs(levels[0])].append(tuple(levels))
        self.nodes = _Builder(self.children, starting).nodes(progress)


def along(branch: tuple[int, ...], below: Sequence[list[T]]) -> Iterator[T]:
    """The values of the nodes that a branch leads to, given those of all its children's nodes."""
    return map(getitem, below, branch)


class _Builder:
    """Makes the nodes from the top down. `starting` has the clauses that begin at each level."""

    def __init__(self, children: list[list[int]], starting: list[list[Clause]]) -> None:
        self.children, self.starting = children, starting
        self.cases: dict[int, dict[Case, int]] = {root: {(): 0} for root in children[0]}
        self.steps = 0
        self.ends = list(range(1, len(children) + 1))  # of each level's subtree
        for level in reversed(range(len(children))):
            if children[level]:
                self.ends[level] = self.ends[children[level][-1]]

    def nodes(self, progress: Progress | None) -> list[list[Node]]:
        top: Node = (None, (0,) * len(self.children[0]))
        levels = [[top]]
        for level in range(1, len(self.children)):
            levels.append(self.decide(level))
            if progress:
                progress(level, len(self.children) - 1)
        return levels

    def decide(self, level: int) -> list[Node]:
        """The node of each case at this level: where false leads, and where true does."""
        cases = self.cases.pop(level)
        self.cases |= {child: {} for child in self.children[level]}
        if len(cases) <= _CROWDED:
            return [(self.branch(case, -level), self.branch(case, level)) for case in cases]
        viable = self.viable(list(cases), level)
        return [
            (self.branch(case, -level), self.branch(case, level)) if has_model else (None, None)
            for case, has_model in zip(cases, viable, strict=True)
        ]

    def branch(self, case: Case, literal: int) -> Branch:
        """Make the literal true in a case, and find the cases that this leaves for the children."""
        level = abs(literal)
        self.steps += len(case) + 10
        if self.steps > MAX_STEPS:
            raise LimitError(
                "the sentences are too entangled to count:"
                f" it would take more than the limit of {MAX_STEPS:,} steps"
            )
        if (-literal,) in case:
            return None
        outcome = propagate([*case, *self.starting[level]], {literal})
        if outcome is None:
            return None
        forced, rest = outcome
        children = self.children[level]
        units = [(one,) for one in forced]
        shares: list[list[Clause]] = [[] for _ in children]  # what is left, for each subtree
        for clause in sorted({*units, *rest}):
            shares[bisect(children, abs(clause[0])) - 1].append(clause)
        nodes = []
        for child, share in zip(children, shares, strict=True):
            known = self.cases[child]
            nodes.append(known.setdefault(tuple(share), len(known)))  # a new case is a new node
        return tuple(nodes)

    def viable(self, cases: list[Case], level: int) -> list[bool]:
        """False for the cases that the solver shows to have no model."""
        end = self.ends[level]
        ahead = [c for at in self.starting[level : min(end, level + _LOOKAHEAD)] for c in at]
        distinct = dict.fromkeys(clause for case in cases for clause in case)
        selectors = {clause: number for number, clause in enumerate(distinct, end)}
        solver = Sat([*ahead, *((-selector, *clause) for clause, selector in selectors.items())])
        return [solver.satisfiable([selectors[clause] for clause in case]) for case in cases]


def _narrowed(clauses: Sequence[Clause], variables: int) -> tuple[list[Clause], int]:
    """Split each long clause with helpers, since it would make all its variables neighbours."""
    narrow: list[Clause] = []
    for clause in clauses:
        while len(clause) > _WIDEST:
            pieces = [clause[start : start + 4] for start in range(0, len(clause), 4)]
            clause = tuple(range(variables + 1, variables + 1 + len(pieces)))
            variables = clause[-1]
            for name, piece in zip(clause, pieces, strict=True):
                narrow += [(-name, *piece), *((name, -literal) for literal in piece)]
        narrow.append(clause)
    return narrow, variables
