"""The rules that turn a result into a share of the points, from 0 to 1. Each is also in words."""

from kb import Fault, KnowledgeBase, MarkedProof
from wumpus.exercises.axioms.results import MarkedAxioms

AGENT_RULE = (
    "The share of the points is the agent's mean score divided by that of the built-in agent "
    "logic in the same caves, but at least none and at most all."
)
AXIOMS_RULE = (
    "The points are shared equally among the required rules. A share is lost for each missing "
    "rule, or for each false line if there are more of those."
)
PROOF_RULE = (
    "A proof that reaches the goal loses a quarter of the points for each slip, a line in which "
    "only the reason is wrong, and three quarters for each gap, which no one rule gives from the "
    "lines above. It earns none if the goal follows from unproved lines alone."
)
_COSTS = {Fault.SLIP: 1 / 4, Fault.GAP: 3 / 4, Fault.UNCHECKED: 0}


def agent_share(mean: float, logic_mean: float) -> float:
    """If `logic` wins no points, an agent earns all for doing as well, and otherwise none."""
    if mean >= logic_mean:
        return 1
    return mean / logic_mean if mean > 0 else 0


def axioms_share(marked: MarkedAxioms) -> float:
    """A failed attempt at a rule is both false and missing, but costs no more than no attempt."""
    false_lines = sum(not line.holds for line in marked.axioms)
    return max(0, 1 - max(len(marked.missing), false_lines) / len(marked.required))


def proof_share(marked: MarkedProof) -> float:
    """Right lines are not counted, since anyone can add as many of those as they like."""
    if marked.problem or marked.conclusion is None or assumes_its_goal(marked):
        return 0
    return max(0, 1 - sum(_COSTS[line.fault] for line in marked.lines if line.fault))


def assumes_its_goal(marked: MarkedProof) -> bool:
    """Does the conclusion follow just from lines that no rule was found to give?"""
    unproved = [line.written for line in marked.lines if line.fault in (Fault.GAP, Fault.UNCHECKED)]
    assumed = [line.formula for line in unproved if line.formula is not None]
    if not assumed or marked.conclusion is None:
        return False
    return not KnowledgeBase().satisfiable([*assumed, ~marked.conclusion])
