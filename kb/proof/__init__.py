"""Why an answer is what it is.

`explain` finds the `premises` that settle a question, searching the `index` outwards from it.
`strategy` then derives the answer from them, by the `rules` of inference, on a `blackboard`.
A question that is not settled gets two `models`. `export` writes the `explanation` out.
"""

from kb.proof.explanation import Explanation, Line, Step
from kb.proof.rule_names import Rule

__all__ = ["Explanation", "Line", "Rule", "Step"]
