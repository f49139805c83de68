"""Axiom files: reading them, grounding them, and playing with a theory of one's own."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from wumpus import Cave, InputError, Rules, load_cave, make_agent, run_episode
from wumpus.cli import program
from wumpus.episode.false_axioms import false_axioms
from wumpus.reasoning.beliefs import Beliefs
from wumpus.reasoning.theory import SHIPPED, load_axioms, parse_axioms

AXIOMS = Path(__file__).parents[1] / "axioms"
CLASSIC = (SHIPPED / "classic.txt").read_text(encoding="utf-8")


def theory(text):
    return parse_axioms(text, "mine.txt")


def grounded(text, size=(2, 2)):
    return [str(instance) for instance in theory(text).ground(size)]


def played(axioms, cave, rules=None):
    rules = rules or Rules()
    return run_episode(cave, make_agent("logic", rules, axioms=axioms), rules)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("B[x,1] <=> P[x-1,1] | P[x+1,1]", ["B[1,1] ↔ P[2,1]", "B[2,1] ↔ P[1,1]"]),
        ("P[1,y] => B[1,y+1]", ["P[1,1] → B[1,2]", "P[1,2] → false"]),
        ("In[x+1,1] => B[x+1,1]", ["true → B[2,1]", "false → false"]),
        ("exactly_one(W[*,*])", ["exactly_one(W[1,1], W[2,1], W[1,2], W[2,2])"]),
        ("any(W[x,*])", ["W[1,1] ∨ W[1,2]", "W[2,1] ∨ W[2,2]"]),
        ("any(W[*,1] & ~P[*,1])", ["(W[1,1] ∧ ¬P[1,1]) ∨ (W[2,1] ∧ ¬P[2,1])"]),
        ("at_most_one(P[1,1], P[0,1], P[1,2])", ["at_most_one(P[1,1], P[1,2])"]),
        ("P[x,1] => P[1,1]", ["P[1,1] → P[1,1]", "P[2,1] → P[1,1]"]),
        ("~p11 & alive", ["¬P[1,1] ∧ Alive"]),
        (r"ok_{X,1} \to \neg P(x,1)", ["OK[1,1] → ¬P[1,1]", "OK[2,1] → ¬P[2,1]"]),
    ],
)
def test_grounding(text, sentences):
    assert grounded(text) == sentences


def test_an_instance_that_names_a_time_outside_the_game_is_skipped():
    timed = theory("HaveArrow^{t+1} <=> HaveArrow^t & ~Shoot^t\nBump[t] => Forward[t-1]\nL[1,1,0]")
    at = [[str(one) for one in timed.ground_at(time, (2, 2))] for time in range(2)]
    assert at == [
        ["L[1,1,0]"],
        ["HaveArrow[1] ↔ HaveArrow[0] ∧ ¬Shoot[0]", "Bump[1] → Forward[0]"],
    ]


def test_the_comment_is_the_origin():
    instances = theory("~P[x,1]  # no {pit}\n\nany(W[*,*])").ground((2, 1))
    origins = ["no {pit} for column 1", "no {pit} for column 2", "line 3"]
    assert [instance.origin for instance in instances] == origins


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("B[x,y] <=> | P[x,y]", "column 12"),
        ("Pit[x,y]", r"did you mean P\[x,y\]"),
        ("HaveArow[t]", r"did you mean HaveArrow\[t\]"),
        ("Gold[x,y]", "the symbols are"),
        ("P[x]", r"wrong indices; write it like P\[x,y\]"),
        ("L[x,t,y]", "wrong indices"),
        ("Breeze[x,y]", r"or B\[x,y\] for a cell"),
        ("B[x,y] <=> ___", "___ is a gap"),
        ("P[i,j]", "'i' in .* is not an index"),
        ("~W[*,*] | Alive", "must be inside any"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError, match=f"(?s)mine.txt: line 3: .*{cause}"):
        theory(f"Alive\n# a remark\n{line}")


def test_limits_are_refused_by_cause():
    wide = "Alive\n" + "W[x,y] => any(W[*,*] & P[*,*] & B[*,*] & S[*,*])\n" * 2
    for axioms, rules, cause in [
        (theory(wide), Rules(20, 20), "line 3: .* expands past the limit"),
        (theory("Alive\nP[x,y] | exactly(99, P[*,*])"), Rules(20, 20), "line 2: .* expands past"),
        (theory("exactly(400, P[*,*], W[*,*])"), Rules(20, 20), "line 1: .* expands past"),
        (theory("Alive"), Rules(21, 20), "at most 400 cells"),
        (theory("Alive"), Rules.named("wsu"), "needs the size told"),
        (theory("Alive\nHaveArrow[0]"), Rules(), "line 2: this names a time"),
    ]:
        with pytest.raises(InputError, match=cause):
            make_agent("logic", rules, axioms=axioms)
    with pytest.raises(InputError, match="no axiom"):
        theory("# nothing")
    with pytest.raises(InputError, match="planner"):
        make_agent("planner", Rules(), axioms="classic")


def test_the_grounded_theory_as_plain_sentences_plays_the_same():
    plain = theory("\n".join(grounded(CLASSIC, (4, 4))))
    for seed in range(30):
        cave = Cave.random(Rules(), seed)
        assert played(plain, cave).actions == played(None, cave).actions


def test_too_weak_a_theory_keeps_the_agent_alive_and_makes_it_leave_early():
    weak, fewer = load_axioms(AXIOMS / "too-weak.txt"), 0
    for seed in range(40):
        cave = Cave.random(Rules(), seed)
        episode = played(weak, cave)
        assert episode.outcome in ("left", "gold")
        assert false_axioms(weak, episode) == []
        fewer += episode.cells_visited < played(None, cave).cells_visited
    assert fewer > 10


def test_a_false_theory_can_kill_and_the_false_line_is_named():
    careless = theory(CLASSIC.replace("~P[x,y] & ", ""))
    episode = played(careless, load_cave("book"))
    assert episode.outcome == "pit"
    (false,) = false_axioms(careless, episode)
    assert false.instance.axiom.line == 4
    assert "for (3,1)" in str(false)


def test_a_contradiction_is_an_error_that_names_the_lines():
    episode = played(theory(CLASSIC + "~P[x,y]"), load_cave("book"))
    assert episode.outcome == "error"
    assert episode.error.startswith("lines 1, 5 of mine.txt cannot be true")
    assert "a breeze at (2,1)" in episode.error


def test_the_lecture_theory_is_false_only_once_the_wumpus_is_dead():
    lecture, cave = load_axioms(AXIOMS / "lecture.txt"), Cave(wumpus=(2, 1), gold=(4, 4))
    unarmed = Rules(arrows=0)
    assert false_axioms(lecture, played(lecture, cave, unarmed)) == []
    false = false_axioms(lecture, played(lecture, cave))
    assert sorted(one.instance.axiom.line for one in false) == [3, 5]


def test_a_question_is_answered_by_the_users_theory():
    weak = Beliefs(Rules(), axioms=AXIOMS / "too-weak.txt")
    assert weak.ask("~(W[4,4] & W[3,3])") == "unknown"


def test_a_line_about_a_cell_outside_the_cave_is_explained():
    axioms = theory(CLASSIC + "P[5,5]")
    [false] = false_axioms(axioms, played(axioms, load_cave("book")))
    assert str(false).endswith("P[5,5]. A cell is outside the cave, so its symbol is false.")


def test_a_weak_theory_is_sent_to_the_checker_and_its_models_show_what_differs():
    weak = ["--cave", "book", "--axioms", str(AXIOMS / "too-weak.txt")]
    assert "Check    wumpus check axioms" in CliRunner().invoke(program, ["run", *weak]).output
    unarmed = CliRunner().invoke(program, ["run", *weak, "--arrows", "0"]).output
    assert unarmed.partition("wumpus check axioms")[2].split("Repeat")[0].count("--arrows 0") == 1
    answer = CliRunner().invoke(program, ["ask", "~(W44 & W33)", *weak]).output
    assert "True if" in answer and "P[1,1]" not in answer


def test_a_title_and_the_numbers_of_a_list_are_passed_over():
    axioms = [str(axiom) for axiom in parse_axioms(CLASSIC, "plain").axioms]
    numbered = [f"{number}. {axiom}" for number, axiom in enumerate(axioms, 1)]
    text = "\n".join(["Homework #3", "Student 7 (s1234567), 4.1.2027", "```text", *numbered, "```"])
    assert [str(axiom) for axiom in parse_axioms(text, "typed").axioms] == axioms
    for no_title in "if P22 then B21", "if Alive then HaveArrow", "1. not P 2,2", "exactly_one W":
        with pytest.raises(InputError, match="line 1"):
            parse_axioms(f"{no_title}\n{CLASSIC}", "typed")


def test_the_commands_take_axioms(tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text(CLASSIC.replace("~P[x,y] & ", ""), encoding="utf-8")
    cave = ["--cave", "book", "--axioms", str(file)]
    told = CliRunner().invoke(program, ["run", *cave]).output
    assert "OK[x,y] ↔ ¬(W[x,y] ∧ Alive)" in told
    assert "Line 4 was false in this cave" in told
    assert json.loads(CliRunner().invoke(program, ["run", *cave, "--json"]).output)[
        "false_axioms"
    ] == [4]
    answer = CliRunner().invoke(program, ["ask", "OK31", *cave, "--actions", "f", "--json"]).output
    assert json.loads(answer)["answer"] == "entailed"


def asked(*arguments):
    return json.loads(CliRunner().invoke(program, ["ask", "--json", *map(str, arguments)]).output)


def test_only_real_caves_are_drawn_and_the_odds_are_those_of_the_real_game(tmp_path):
    file = tmp_path / "mine.txt"
    question = "OK22", "--cave", "book", "--actions", "f", "--axioms", file
    for text, answer, caves in [
        (CLASSIC, "unknown", 2),
        (CLASSIC.replace("exactly_one", "# exactly_one"), "unknown", 0),
        (CLASSIC.replace("OK[x,y]", "# OK[x,y]"), "unknown", 0),
        (CLASSIC.replace("~P[x,y] & ", ""), "entailed", 0),
    ]:
        file.write_text(text, encoding="utf-8")
        reply = asked(*question)
        assert (reply["answer"], len(reply["caves"])) == (answer, caves)
        assert reply["probability"] == pytest.approx(4 / 9)


def test_no_cave_is_drawn_with_more_pits_than_the_rules_have():
    rules = "--size", 11, "--pit-count", 1, "--seed", 1
    assert len(asked("P[5,5]", *rules)["caves"]) == 2
    assert asked("P[5,5] & P[7,7]", *rules)["caves"] == []
