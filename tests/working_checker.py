"""Replays a working from its JSON alone, with none of the code that made it."""

from itertools import product

from kb import as_formula
from kb.syntax.formula import Op
from tests.formulas import holds


def opposite(literal):
    return literal[1:] if literal.startswith("~") else "~" + literal


def is_true(clause, model):
    return any(model[literal.lstrip("~")] != literal.startswith("~") for literal in clause)


def rows_over(names):
    return [dict(zip(names, row, strict=True)) for row in product([False, True], repeat=len(names))]


def check_working(data, query, answer):
    """Check every step, and that the steps bear out the answer.

    With no query, the answer is whether the sentences have a model.
    """
    sentences = [as_formula(sentence["formula"]) for sentence in data["sentences"]]
    CHECKERS[data["engine"]](data, sentences, None if query is None else as_formula(query), answer)


def supposed(sentences, query, answer):
    """The formulas that a proof by contradiction starts from, and whether they have a model."""
    if query is None:
        return sentences, answer
    return [*sentences, query if answer == "refuted" else ~query], answer == "unknown"


def can_hold(formula, values):
    """Can the other symbols be given values that make the formula true?"""
    if formula.op is Op.EXACTLY_ONE and all(arg.op is Op.SYMBOL for arg in formula.args):
        true = [values.get(arg.name) for arg in formula.args]  # too wide to try every row
        return true.count(True) == 1 or (True not in true and None in true)
    others = [name for name in formula.symbols() if name not in values]
    return any(holds(formula, values | row) for row in rows_over(others))


def check_clauses(clauses, formulas, complete):
    """Each clause follows from one of the formulas. If `complete`, they say all that those say."""
    for clause in clauses:
        false = {literal.lstrip("~"): literal.startswith("~") for literal in clause}
        sources = (formula for formula in formulas if false.keys() <= set(formula.symbols()))
        assert any(not can_hold(formula, false) for formula in sources)
    for formula in formulas:
        if complete and len(names := formula.symbols()) <= 10:
            own = [clause for clause in clauses if all(x.lstrip("~") in names for x in clause)]
            for row in rows_over(names):
                assert holds(formula, row) or not all(is_true(clause, row) for clause in own)


def check_truth_table(data, sentences, query, answer):
    rows = [dict(zip(data["symbols"], row["values"], strict=True)) for row in data["rows"]]
    every = rows_over(data["symbols"])
    if len(data["symbols"]) > 12:
        every = [row for row in every if all(holds(sentence, row) for sentence in sentences)]
    assert sorted(map(str, rows)) == sorted(map(str, every))
    for row, marks in zip(rows, data["rows"], strict=True):
        assert marks["kb"] == all(holds(sentence, row) for sentence in sentences)
        assert query is None or marks["query"] == holds(query, row)
    seen = {row["query"] for row in data["rows"] if row["kb"]}
    if query is None:
        assert bool(seen) == answer
    else:
        assert seen == {"entailed": {True}, "refuted": {False}, "unknown": {True, False}}[answer]


def check_resolution(data, sentences, query, answer):
    formulas, satisfiable = supposed(sentences, query, answer)
    clauses = [set(line["literals"]) for line in data["clauses"]]
    given = [line["literals"] for line in data["clauses"] if not line["parents"]]
    check_clauses(given, formulas, complete=satisfiable)
    for index, line in enumerate(data["clauses"]):
        if line["parents"]:
            assert max(line["parents"]) < index
            a, b = (clauses[parent] for parent in line["parents"])
            resolvents = [(a - {x}) | (b - {opposite(x)}) for x in a if opposite(x) in b]
            assert clauses[index] in resolvents
    assert (set() in clauses) != satisfiable


def check_dpll(data, sentences, query, answer):
    formulas, satisfiable = supposed(sentences, query, answer)
    check_clauses(data["clauses"], formulas, complete=True)
    steps = iter(data["steps"])

    def branch(true, depth):
        """Follow the steps below these literals. Do they end in a model?"""
        step = next(steps)
        kind, literal = step["kind"], step["literal"]
        left = [
            {x for x in clause if opposite(x) not in true}
            for clause in data["clauses"]
            if true.isdisjoint(clause)
        ]
        assert step["depth"] == depth + (kind == "guess")
        if kind in ("model", "conflict"):
            assert not left if kind == "model" else set() in left
            return kind == "model"
        assert not {literal, opposite(literal)} & true
        if kind == "guess":
            if branch(true | {literal}, depth + 1):
                return True
            other = next(steps)
            assert (other["kind"], other["literal"]) == ("guess", opposite(literal))
            return branch(true | {opposite(literal)}, depth + 1)
        if kind == "unit":
            assert {literal} in left and literal in step["clause"]
        else:
            assert kind == "pure" and not any(opposite(literal) in clause for clause in left)
        return branch(true | {literal}, depth)

    assert branch(set(), 0) == satisfiable
    assert next(steps, None) is None
    assert not satisfiable or all(holds(formula, data["model"]) for formula in formulas)


def check_chaining(data, sentences, query, answer):
    def follows(clause):
        check_clauses([clause], sentences, complete=False)

    known, derived = set(data["facts"]), []
    for fact in known:
        follows([fact])
    for step in data["steps"]:
        if step["kind"] in ("derive", "proved"):
            premises, conclusion = as_formula(step["rule"]).args
            follows([conclusion.name, *map(opposite, premises.symbols())])
            assert known >= set(premises.symbols()) and conclusion.name not in known
            known.add(conclusion.name)
            derived.append(step["symbol"])
        elif step["kind"] in ("take", "fact", "known"):
            assert step["symbol"] in known
    assert derived == data["derived"]
    assert (known >= set(query.symbols())) == (answer == "entailed")


def check_walksat(data, sentences, query, answer):
    true = set(data["start"])
    for step in data["steps"]:
        assert true.isdisjoint(step["clause"]) and step["literal"] in step["clause"]
        true ^= {step["literal"], opposite(step["literal"])}
    formulas = sentences if query is None else [*sentences, ~query]
    check_clauses([step["clause"] for step in data["steps"]], formulas, complete=False)
    if data["model"] is not None:
        assert all(holds(formula, data["model"]) for formula in formulas)
        assert data["flips"] > len(data["steps"]) or all(is_true([x], data["model"]) for x in true)


CHECKERS = {
    "truth-table": check_truth_table,
    "resolution": check_resolution,
    "dpll": check_dpll,
    "forward": check_chaining,
    "backward": check_chaining,
    "walksat": check_walksat,
}
