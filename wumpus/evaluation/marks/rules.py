"""The rules that turn a result into a share of the points, from 0 to 1. Each is also in words."""

from kb import KnowledgeBase, MarkedProof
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
    "A proof that reaches the goal earns all the points with no wrong line, half with one, a third "
    "with two, and so on, but none if the goal follows from the wrong lines alone."
)


def agent_share(mean: float, logic_mean: float) -> float:
    """If `logic` wins no points, an agent earns all for doing as well, and otherwise none."""
    if mean >= logic_mean:
        return 1
    return mean / logic_mean if mean > 0 else 0


def axioms_share(marked: MarkedAxioms) -> float:
    false_lines = sum(not line.holds for line in marked.axioms)
    return max(0, 1 - (len(marked.missing) + false_lines) / len(marked.required))


def proof_share(marked: MarkedProof) -> float:
    """Right lines are not counted, since anyone can add as many of those as they like."""
    if marked.problem or marked.conclusion is None:
        return 0
    wrong = [line.written.formula for line in marked.lines if not line.ok]
    assumed = [formula for formula in wrong if formula is not None]
    if wrong and not KnowledgeBase().satisfiable([*assumed, ~marked.conclusion]):
        return 0
    return 1 / (1 + len(wrong))
