"""Marking a proof that someone wrote, in natural deduction or by resolution.

`layout` finds the numbered lines in the text, `reading` splits each into its formula and its
`justification`, and `marking` judges them in turn. A line must be a `premise`, follow in `one_step`
by the prover's own rules, or end a supposition (`discharging`). If it is none of these,
`mistakes` says why, and `slips` whether only its reason is wrong. The marks are in `results`.
"""

from kb.checking.marking import check_proof
from kb.checking.reading import WrittenProof, read_proof
from kb.checking.results import Fault, MarkedLine, MarkedProof

__all__ = ["Fault", "MarkedLine", "MarkedProof", "WrittenProof", "check_proof", "read_proof"]
