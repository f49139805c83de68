"""The rules that turn a result into a share of the points, from 0 to 1. Each is also in words."""

from kb import MarkedProof
from wumpus.exercises.axioms.results import MarkedAxioms

AGENT_RULE = (
    "The share of the points is the agent's mean score divided by that of the built-in agent "
    "logic in the same caves, but at least none and at most all."
)
AXIOMS_RULE = (
    "Each rule that follows from the true lines earns an equal share of the points, "
    "and each false line takes one share away."
)
PROOF_RULE = (
    "A valid proof earns all the points. One that reaches the goal with wrong lines earns half "
    "of them, times the fraction of its lines that are right. Any other earns none."
)


def agent_share(mean: float, logic_mean: float) -> float:
    """Where even `logic` wins no points, an agent earns all by doing as well, and else none."""
    if mean >= logic_mean:
        return 1
    return mean / logic_mean if mean > 0 else 0


def axioms_share(marked: MarkedAxioms) -> float:
    false_lines = sum(not line.holds for line in marked.axioms)
    return max(0, 1 - (len(marked.missing) + false_lines) / len(marked.required))


def proof_share(marked: MarkedProof) -> float:
    if marked.valid:
        return 1
    if marked.problem:
        return 0
    return sum(line.ok for line in marked.lines) / len(marked.lines) / 2
