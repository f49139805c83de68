"""Marking a student's proof, about a cave or about a file of sentences."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from kb import Formula, Inquiry, LogicError, MarkedProof, all_of, check_proof, read_proof, symbol
from wumpus.errors import InputError
from wumpus.files import read_text
from wumpus.reasoning.questions import Questions
from wumpus.reasoning.temporal.questions import TimedQuestions


def check_proof_file(path: str | Path, inquiry: Inquiry, goal: str | None = None) -> MarkedProof:
    """Mark the proof in a file. Its premises must be sentences that the inquiry was told.

    A mistake in the proof is part of the result. A file with no proof in it is an `InputError`.
    """
    spell = inquiry.read if isinstance(inquiry, Questions) else _spelling(inquiry)
    wanted = None if goal is None else inquiry.read(goal)
    try:
        proof = read_proof(read_text(path), spell)
    except LogicError as error:
        raise InputError(f"{path}: {error}") from None
    named = all_of(*map(symbol, proof.symbols()))
    if isinstance(inquiry, TimedQuestions):
        inquiry = inquiry.suited_to(named)
    given = inquiry.told
    if isinstance(inquiry, Questions):
        given = inquiry.beliefs.given_for(named, given)
        conclusions = [wanted, proof.goal, *(line.formula for line in reversed(proof.lines)), named]
        given += inquiry.beliefs.lemmas(next(one for one in conclusions if one is not None))
    return check_proof(proof, [*inquiry.kb.sentences, *given], wanted)


def _spelling(inquiry: Inquiry) -> Callable[[Formula], Formula]:
    """LaTeX has P_{12} for P12, P_12 and P[12] alike. If the base has just one, that is meant."""
    told = defaultdict(list)
    for name in inquiry.kb.symbols(inquiry.told):
        told[_bare(name)].append(name)

    def meant(names: Iterable[str]) -> dict[str, str]:
        return {name: told[_bare(name)][0] for name in names if len(told[_bare(name)]) == 1}

    return lambda formula: formula.renamed(meant(formula.symbols()))


def _bare(name: str) -> str:
    return re.sub(r"[_\[\]]", "", name)
