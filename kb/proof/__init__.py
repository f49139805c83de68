"""Why an answer is what it is.

`explain` finds the `premises` that settle a question, searching the `index` outwards from it.
`strategy` then derives the answer from them, by the `rules` of inference, on a `blackboard`.
A question that is not settled gets two `models`. `export` writes the `explanation` out.
"""

from kb.proof.explanation import Explanation, Line, Rule, Step

__all__ = ["Explanation", "Line", "Rule", "Step"]
