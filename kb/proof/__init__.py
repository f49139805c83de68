"""Why an answer is what it is.

`explain` finds the `premises` that settle a question, and `derivation` proves the answer from them.
The proof uses the `rules` of inference: by forward `chaining` where it can, and otherwise by making
a supposition, which `strategy` chooses. `export` writes the `explanation` out.
"""

from kb.proof.explain import prove
from kb.proof.explanation import Explanation, Line, Step
from kb.proof.rule_names import Rule

__all__ = ["Explanation", "Line", "Rule", "Step", "prove"]
