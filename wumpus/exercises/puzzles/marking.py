"""Marking a student's answers, with a proof or two caves for each one that is wrong."""

from collections.abc import Mapping
from typing import NamedTuple

from kb import COUNTING, Answer, Explanation, Formula, all_of
from wumpus.exercises.puzzles.grading import beliefs_after, local_base, percepts_at
from wumpus.exercises.puzzles.puzzle import Puzzle, Question, Verdict
from wumpus.reasoning.questions import Questions
from wumpus.wording import percent
from wumpus.world.cave import Cave
from wumpus.world.grid import Cell, label

_HOLDS = {
    Verdict.SAFE: "is safe",
    Verdict.PIT: "holds a pit",
    Verdict.WUMPUS: "holds the wumpus",
    Verdict.BOTH: "holds a pit and the wumpus",
}


class Reason(NamedTuple):
    """Why an answer is right, or why a mark is wrong."""

    words: str  # in one sentence
    explanation: Explanation
    caves: tuple[Cave, Cave] | None  # if its query is unknown: true in one, false in the other


def wrong_marks(puzzle: Puzzle, marks: Mapping[Cell, Verdict]) -> list[Question]:
    """The questions whose mark is wrong or missing."""
    return [one for one in puzzle.questions if marks.get(one.cell) is not one.verdict]


def reason_for(puzzle: Puzzle, question: Question, mark: Verdict | None = None) -> Reason:
    """The reason for the question's answer or, if the mark claims too much, against that claim."""
    cell, verdict = question.cell, question.verdict
    beliefs = beliefs_after(puzzle.cave, puzzle.actions)
    proved, claimed = verdict.claims(cell), (mark or verdict).claims(cell)
    missed = [claim for claim in proved if claim not in claimed]
    unproved = [claim for claim in claimed if claim not in proved]
    query = all_of(*unproved) if unproved and not missed else question.query

    if query == question.query and question.clues:
        # From its clues alone, so that the proof is of the question's level.
        base = local_base(beliefs)
        base.tell_all(percepts_at(question.clues, beliefs))
        why = base.explain(query, beliefs.supposed())
    else:
        why = Questions(beliefs).explain(query)
    caves = Questions(beliefs).caves(why) if why.answer is Answer.UNKNOWN else None
    return Reason(_in_words(question, why), why, caves)


def gamble_in_words(puzzle: Puzzle, cell: Cell) -> str:
    """Such as "pit 31%, wumpus 50%": what makes a step into the cell deadly."""
    risk = puzzle.risks[cell]
    return f"pit {percent(risk.pit)}, wumpus {percent(risk.wumpus)}"


def _in_words(question: Question, why: Explanation) -> str:
    claim = f"{label(question.cell)} {_predicate(why.query, question.cell)}"
    if why.answer is Answer.UNKNOWN:
        return f"{claim} in one cave and not in another. Both fit the percepts."
    if why.answer is Answer.REFUTED:
        return f"It is proved false that {claim}."
    if question.clues:
        return f"{claim}, by the percepts at {' and '.join(map(label, sorted(question.clues)))}."
    if any(premise.formula.op in COUNTING for premise in why.premises):
        return f"{claim}, since there is exactly one wumpus."
    return f"{claim}, by the percepts of three cells or more."


def _predicate(query: Formula, cell: Cell) -> str:
    return next(words for one, words in _HOLDS.items() if all_of(*one.claims(cell)) == query)
