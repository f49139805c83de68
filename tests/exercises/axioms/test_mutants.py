"""Every small change to a shipped axiom is reported, or else makes no difference."""

import re

import pytest

from kb import Formula, Op
from tests.exercises.axioms.brute_force import AllGames, evaluate, replayed
from wumpus import Rules
from wumpus.exercises.axioms.completeness import SUBJECTS, WouldBeCaves
from wumpus.exercises.axioms.conventions import Convention
from wumpus.exercises.axioms.marking import game_length
from wumpus.exercises.axioms.search import GameSearch
from wumpus.exercises.axioms.soundness import mark_lines
from wumpus.reasoning.theory import parse_axioms, shipped

SIZE = (2, 2)
RULES = Rules(*SIZE)
SWAPS = {
    Op.AND: [Op.OR],
    Op.OR: [Op.AND],
    Op.IFF: [Op.IMPLIES],
    Op.IMPLIES: [Op.IFF, Op.AND],
    Op.EXACTLY_ONE: [Op.AT_MOST_ONE],
    Op.AT_MOST_ONE: [Op.EXACTLY_ONE],
}


def mutations(formula):
    """Drop a part, flip a sign, swap a connective, or shift an index or a time."""
    op, args = formula.op, formula.args
    yield args[0] if op is Op.NOT else ~formula
    for index in re.finditer(r"(?<=[\[,])([xyt])([+-]\d)?", formula.name):
        for step in -1, 1:
            shifted = f"{index[1]}{int(index[2] or 0) + step:+}".removesuffix("+0")
            yield Formula(
                op, name=shifted.join([index.string[: index.start()], index.string[index.end() :]])
            )
    for other in SWAPS.get(op, []):
        yield Formula(other, *args)
    if op is Op.EXACTLY_ONE:
        yield Formula(Op.OR, *args, name="any")
    if op in (Op.IFF, Op.IMPLIES):
        yield Formula(Op.IMPLIES, *args[::-1])
    for at, arg in enumerate(args):
        if rest := args[:at] + args[at + 1 :]:
            yield Formula(op, *rest) if len(rest) > 1 else rest[0]
        for mutant in mutations(arg):
            yield Formula(op, *args[:at], mutant, *args[at + 1 :])


@pytest.fixture(scope="module")
def games():
    return AllGames(SIZE)


# The first three lines of temporal.txt are those of classic.txt.
AXIOMS = [("classic", axiom) for axiom in shipped("classic").axioms]
AXIOMS += [("temporal", axiom) for axiom in shipped("temporal").axioms if axiom.times]


@pytest.mark.parametrize(("name", "axiom"), AXIOMS, ids=[f"{n}: {a.origin}" for n, a in AXIOMS])
def test_each_mutant_is_reported_or_equivalent(name, axiom, games):
    theory = shipped(name)
    others = [other for other in theory.axioms if other is not axiom]
    texts = dict.fromkeys(map(str, mutations(axiom.formula)))
    mutants = parse_axioms("\n".join(texts), "mutants").axioms
    length = game_length(SIZE, 1, theory.has_time)
    marked, true = [], []
    for first in range(0, len(mutants), 25):  # a small base answers sooner
        search = GameSearch(RULES, SIZE, length)
        marked += mark_lines(search, mutants[first : first + 25], [Convention()])[0]
    for line in marked:
        smallest, found = games.smallest_false(line.axiom), line.counterexample
        if found:
            assert (len(found.actions), len(found.game.cave.pits)) == smallest, line.axiom
            values = replayed(found.game.cave, RULES, found.actions)
            assert found.values.items() <= values.items()
            assert not evaluate(found.instance.formula, values.get)
        else:
            assert smallest is None, line.axiom
            true.append(line.axiom)
    assert len(true) < len(mutants)

    if axiom.origin in SUBJECTS:
        would_be = WouldBeCaves(search, theory.has_time, Convention(), length)
        for mutant in true:
            missing = [rule.origin for rule in would_be.missing([*others, mutant])]
            assert (axiom.origin in missing) != catches_as_much(mutant, axiom, games), mutant


def catches_as_much(mutant, axiom, games):
    """Does it catch each wrong value of the defined symbol that the axiom does, in any game?"""
    kind = SUBJECTS[axiom.origin] or "W"
    for instance, span in games.instances(axiom):
        names = [name for name in instance.symbols if name.startswith(kind + "[")]
        for name in names if kind == "W" else names[:1]:
            if (games.defines(axiom, name, span) & ~games.defines(mutant, name, span)).any():
                return False
    return True
