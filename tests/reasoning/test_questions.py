"""Questions about a cave are held equal to brute force over every cave."""

from dataclasses import replace
from itertools import compress, islice
from random import Random

import pytest

from kb import Contradiction, KnowledgeBase, as_formula
from tests.formulas import holds, random_formula, verdict
from tests.proof_checker import check_proof
from tests.reasoning.test_odds import believed, every_game
from wumpus import Action, Cave, Rules, load_cave, make_agent
from wumpus.episode.runner import play
from wumpus.errors import InputError
from wumpus.reasoning.questions import Questions, cells_of
from wumpus.world.game import Game
from wumpus.world.grid import cells, inside


def asked(cave, letters, rules=None):
    cave = load_cave(cave) if isinstance(cave, str) else cave
    return Questions(believed((rules or Rules()).for_cave(cave), cave, letters))


def truths(game, names):
    def truth(name):
        if name == "Alive":
            return game.wumpus_alive and game.cave.wumpus is not None
        kind, place = name[:-1].split("[")
        cell = tuple(map(int, place.split(",")))
        pit, wumpus = cell in game.cave.pits, cell == game.cave.wumpus
        return {
            "P": pit,
            "W": wumpus,
            "B": game.cave.breezy(cell),
            "S": game.cave.smelly(cell),
            "OK": not pit and not (wumpus and game.wumpus_alive),
        }[kind]

    return {name: truth(name) for name in names}


def replayed(cave, rules, letters):
    """The game and its percepts, or None if the cave ends it early."""
    games = [Game.start(cave, rules)]
    for action in map(Action, letters):
        games.append(games[-1].after(action))
        if games[-1].outcome:
            return None
    return games[-1], [game.percept for game in games]


def walks(rules, random, count, size=None):
    for _ in range(count):
        cave, letters = Cave.random(rules, random.randrange(10**6), size), ""
        for letter in random.choices("ffffflllrs", k=random.randrange(18)):
            letters += letter * bool(replayed(cave, rules, letters + letter))
        yield cave, letters


def queries(random, size, count):
    names = [f"{k}[{x},{y}]" for k in ("P", "W", "W", "B", "S", "OK") for x, y in cells(size)]
    return [random_formula(random, n % 3, [*names, "Alive"]) for n in range(count)]


def check_explanation(questions, why, rules, cave, letters):
    if why.answer != "unknown":
        return check_proof(why)
    for example, truth in zip(questions.caves(why), (True, False), strict=True):
        game, percepts = replayed(example, rules, letters)
        assert percepts == replayed(cave, rules, letters)[1]
        assert holds(why.query, truths(game, why.query.symbols())) is truth
    return None


@pytest.mark.parametrize(
    "rules", [Rules(3, 3), Rules(4, 2, 0.3), Rules(3, 3, wumpuses=0), Rules(5, 1)]
)
def test_answers_odds_and_counts_equal_brute_force(rules):
    random, screams = Random(2), 0
    dealt = {}
    for game, chance in every_game(rules):
        dealt[replace(game.cave, gold=None)] = chance
    for cave, letters in walks(rules, random, 14):
        cave = replace(cave, gold=None)
        felt = replayed(cave, rules, letters)[1]
        screams += any(percept.scream for percept in felt)
        replays = ((replayed(other, rules, letters), chance) for other, chance in dealt.items())
        rivals = [(replay[0], chance) for replay, chance in replays if replay and replay[1] == felt]
        questions = asked(cave, letters, rules)
        for number, query in enumerate(queries(random, rules.size, 9)):
            values = [holds(query, truths(game, query.symbols())) for game, _ in rivals]
            why = questions.explain(query)
            assert why.answer == questions.ask(query) == verdict(values)
            assert questions.count(query) == sum(values)
            weight = sum(chance * value for (_, chance), value in zip(rivals, values, strict=True))
            assert questions.odds(query) == pytest.approx(weight / sum(c for _, c in rivals))
            check_explanation(questions, why, rules, cave, letters)
            if number > 4 and any(values):
                questions.tell(query)
                rivals = list(compress(rivals, values))
            elif not any(values):
                with pytest.raises(Contradiction):
                    questions.tell(query)
    assert screams or not rules.has_wumpus


def test_with_the_size_hidden_proofs_are_true_and_examples_fit():
    random, rules = Random(3), Rules.named("wsu")
    for size in (2, 2), (3, 2), (4, 4), (2, 6):
        for cave, letters in walks(rules, random, 8, size):
            questions, (game, _) = asked(cave, letters, rules), replayed(cave, rules, letters)
            for query in queries(random, tuple(min(6, side) for side in questions.beliefs.size), 5):
                why = questions.explain(query)
                check_explanation(questions, why, rules, cave, letters)
                if why.answer != "unknown" and all(inside(c, size) for c in cells_of(query)):
                    assert holds(query, truths(game, query.symbols())) is bool(why.answer)


def test_the_worked_example_reads_as_in_a_lecture():
    questions = asked("lecture", "frrfrf")
    why = questions.explain("P31")
    check_proof(why)
    assert [premise.origin for premise in why.premises] == [
        "the breeze rule for (2,1)",
        "the breeze rule for (1,2)",
        "a breeze at (2,1)",
        "no breeze at (1,2)",
    ]
    lines, last = why.lines(), why.lines()[-1]
    assert len(why.steps) <= 10
    assert last.reason == "disjunctive syllogism"
    assert [lines[n - 1].text() for n in last.parents] == ["P[3,1] ∨ P[2,2]", "¬P[2,2]"]
    assert cells_of(why.premises[0]) == [(2, 1), (1, 1), (3, 1), (2, 2)]
    assert questions.ask("B41") == "entailed"


@pytest.mark.parametrize(
    ("cave", "letters", "facts"),
    [
        ("book", "", "OK21 & OK12"),
        ("book", "frrfrf", "OK22 & P31 & W13"),
        (Cave(pits={(2, 1)}, wumpus=(1, 2)), "", "S11 & B11"),
        (Cave(wumpus=(2, 1)), "s", "OK21 & OK12 & W21 & ~Alive"),
        (Cave(wumpus=(1, 2)), "s", "W12 & OK21"),
        (Cave(wumpus=(2, 2)), "frrfrf", "W22 & OK31"),
    ],
)
def test_known_cases_are_proved(cave, letters, facts):
    why = asked(cave, letters).explain(facts)
    assert why.answer == "entailed"
    check_proof(why)


def test_example_caves_have_no_needless_pits():
    questions = asked("book", "")
    assert [cave.pits for cave in questions.caves(questions.explain("W33"))] == [set(), set()]


@pytest.mark.parametrize("query", ["P22 & ~P31", "P31", "P44", "B33"])
def test_the_wumpus_does_not_move_between_the_examples_of_a_question_about_pits(query):
    questions = asked("lecture", "f")
    first, second = questions.caves(questions.explain(query))
    assert first.wumpuses == second.wumpuses


def test_a_cell_is_explained_by_what_matters_most():
    questions = asked("book", "frrfrf")
    verdicts = [questions.explain_cell(c).verdict for c in [(3, 1), (1, 3), (2, 2), (4, 4)]]
    assert verdicts == [
        "P[3,1] is entailed",
        "W[1,3] is entailed",
        "OK[2,2] is entailed",
        "OK[4,4] is unknown",
    ]


@pytest.mark.parametrize("name", ["P22", "P2,2", "P_2_2", "P_{2,2}", "p[2, 2]", "P[02,2]"])
def test_spellings(name):
    assert asked("book", "").read(f"~{name} | alive") == as_formula("~P[2,2] | Alive")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("P111", r"ambiguous; write P\[1,11\] or P\[11,1\]"),
        ("P[13,2]", r"outside the 12×12 cave; the nearest is P\[12,2\]"),
        ("W[0,-1]", r"nearest is W\[1,1\]"),
        ("Breze21", r"did you mean B\[2,1\]"),
        ("P", r"as in P\[1,1\]"),
        ("G22", "the symbols are"),
        ("P" + "1" * 5000, "not a symbol"),
    ],
    ids=range(7),
)
def test_a_bad_name_gets_advice(name, advice):
    with pytest.raises(InputError, match=advice):
        asked(Cave(12, 12), "").ask(name)


def test_exactly_one_wumpus_is_one_short_premise_in_a_large_cave():
    letters = "f" * 58 + "lf"
    questions = asked(Cave(60, 60, wumpus=(60, 2)), letters)
    why = questions.explain("W[5,50]")
    assert (why.answer, len(why.premises)) == ("refuted", 3)
    (count,) = [line for line in why.lines() if line.reason == "exactly one wumpus"]
    assert count.text().startswith("at_most_one(W[5,50], ") and len(count.text()) < 70


def test_questions_change_nothing_that_the_agent_does():
    def game(seed, curious):
        random, cave, agent = Random(seed), Cave.random(Rules(), seed), make_agent("odds", Rules())
        record = []
        for action, _ in play(Game.start(cave, Rules()), agent):
            questions = Questions(agent.beliefs)
            for query in queries(random, (4, 4), 2 * curious):
                if questions.explain(query).answer == "unknown":
                    questions.tell(query)
                questions.odds(query)
            record.append(
                (action, dict(agent.beliefs.asked), [*map(str, agent.beliefs.kb.sentences)])
            )
        return record

    for seed in range(6):
        assert game(seed, True) == game(seed, False)


def test_own_sentences_count_until_undone():
    questions = asked("lecture", "f")
    questions.tell("~B13")
    assert questions.ask("P23") == "refuted"
    with pytest.raises(Contradiction):
        questions.tell("~Alive")
    questions.tell("~P22")
    assert questions.odds("P31") == 1
    questions.undo()
    assert questions.odds("P31") == pytest.approx(5 / 9)


def test_every_model_of_a_working_fits_the_whole_base():
    random = Random(5)
    for cave, letters in [("book", "frrfrf"), *walks(Rules(), random, 6)]:
        questions = asked(cave, letters)
        for query in [as_formula("P[2,2] | W[2,3] | P[3,3]"), *queries(random, (4, 4), 4)]:
            if questions.ask(query) == "unknown":
                shown = KnowledgeBase()
                shown.tell_all(questions.working(query, "dpll").sentences)
                for model in islice(shown.models(), 8):
                    values = [name if true else f"~{name}" for name, true in model.items()]
                    assert questions.kb.satisfiable([*values, *questions.beliefs.supposed()])
