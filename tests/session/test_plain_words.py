import pytest

from kb import as_formula
from wumpus.session.plain_words import in_words

CASES = {
    "~P[1,2]": "there is no pit at (1,2)",
    "~~Alive": "a wumpus is alive",
    "B[2,1] <=> P[1,1] | P[2,2] | P[3,1]": "there is a breeze at (2,1) just when "
    "a pit is beside it",
    "B[2,1] <=> P[2,2] | P[3,1]": "there is a breeze at (2,1) just when "
    "there is a pit at (2,2) or (3,1)",
    "S[4,4] => W[4,4] | W[3,4] | W[4,3]": "if there is a stench at (4,4), "
    "then a wumpus is there or beside it",
    "OK[1,2] <=> ~P[1,2] & ~(W[1,2] & Alive)": "(1,2) is safe just when "
    "there is no pit at (1,2), and no living wumpus is at (1,2)",
    "~(P[1,2] | P[2,1])": "there is no pit at (1,2) or (2,1)",
    "P[1,2] & (B[1,1] | W[2,1])": "there is a pit at (1,2), "
    "and [there is a breeze at (1,1), or there is a wumpus at (2,1)]",
    "~(P[1,2] & Rain)": "it is not true that [there is a pit at (1,2), and Rain is true]",
    "exactly_one(W[*,*])": "there is a wumpus at exactly one cell",
    "any(W[*,*])": "there is a wumpus at some cell",
    "B[x,y] => P[x-1,y] | P[x+1,y] | P[x,y-1] | P[x,y+1]": "if there is a breeze at (x,y), "
    "then a pit is beside it",
    "exactly_one(W[1,2], W[2,1])": "there is a wumpus at exactly one of (1,2) or (2,1)",
    "exactly(2, W[*,*])": "there are exactly 2 wumpuses in the cave",
    "at_most(2, P[1,2], P[2,1], P[2,2])": "there are at most 2 pits among (1,2), (2,1) and (2,2)",
    "exactly(2, Alive, P[1,2], Rain)": "exactly 2 of these are true: "
    "a wumpus is alive; there is a pit at (1,2); Rain is true",
    "~Dead[1,3]": "no arrow has killed a wumpus at (1,3)",
    "Hit[1,3,2] | Past[1,3,2]": "arrow 2 killed a wumpus at (1,3), or arrow 2 flew on past (1,3)",
    "P[1,2] xor Alive": "an odd number of these is true: "
    "there is a pit at (1,2); a wumpus is alive",
}


@pytest.mark.parametrize(("formula", "words"), CASES.items())
def test_a_formula_is_said_in_words(formula, words):
    assert in_words(as_formula(formula), (4, 4)) == words
