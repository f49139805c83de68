"""The base of a user's own agent: what is shown of it, and which sentence is called false."""

import random
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from kb import Sentence
from tests.submissions import STARTER, agent, write
from wumpus import Action, Rules, load_cave
from wumpus.cli import program
from wumpus.episode.false_sentences import FactChecker
from wumpus.kb_files import load_kb
from wumpus.world.game import Game

BOOK = load_cave("book")  # pits at (3,1), (3,3) and (4,4); the wumpus at (1,3)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(options):
    result = CliRunner().invoke(program, shlex.split(f"run --cave book {options}"))
    assert result.exit_code == 0
    return " ".join(result.output.split())


def first_false(told, actions=""):
    """The step and text of the first false sentence. `told` has the sentences of each step."""
    checker, game = FactChecker(), Game.start(BOOK, Rules())
    for step, action in enumerate([None, *map(Action, actions)]):
        game = game.after(action) if action else game
        if false := checker.check(action, game, [Sentence.of(one) for one in told.get(step, [])]):
            return false.told.step, str(false.told.sentence)
    return None


@pytest.mark.parametrize(
    "name", ["P31", "P_3_1", "p[3, 1]", "P_{3,1}", "W13", "B21", "ok11", "Alive"]
)
def test_any_of_our_spellings_is_checked(name):
    assert first_false({0: [name]}) is None
    assert first_false({0: [f"~{name}"]})


@pytest.mark.parametrize("name", ["P[0,1]", "W[5,2]", "P10", "P05"])
def test_there_is_no_hazard_beyond_a_wall(name):
    assert first_false({0: [f"~{name}"]}) is None
    assert first_false({0: [f"{name} | P22"]})


@pytest.mark.parametrize("name", ["OK[0,1]", "B[5,1]", "Pit31", "Rain", "L[9,9,0]", "B31"])
def test_a_symbol_with_no_agreed_value_is_never_false(name):
    assert first_false({0: [name]}) is None
    assert first_false({0: [f"~{name}"]}) is None


def test_the_agents_own_symbols_mean_what_it_said_they_do():
    assert first_false({0: ["Safe => ~P31"], 1: ["Safe"]}, "l") == (1, "Safe")


def test_a_sentence_is_judged_as_of_when_it_was_told():
    assert first_false({0: ["Alive", "~OK13"], 2: ["~Alive", "OK13", "~W13"]}, "ls") is None
    assert first_false({0: ["Alive"], 2: ["Alive"]}, "ls") == (2, "Alive")


def test_a_sentence_about_the_future_is_judged_when_that_comes():
    assert first_false({0: ["Forward[0] => L[2,1,1]"]}, "f") is None
    assert first_false({0: ["Forward[0] => L[1,2,1]"]}, "f") == (0, "Forward[0] → L[1,2,1]")


def test_the_first_false_clause_is_the_one_that_plain_evaluation_finds():
    chance = random.Random(1)
    hazards = {"P": BOOK.pits, "W": BOOK.wumpuses}
    for _ in range(40):
        told, false = {}, []
        for step in range(5):
            literals = [
                (
                    chance.random() < 0.3,
                    chance.choice("PW"),
                    chance.randrange(6),
                    chance.randrange(6),
                )
                for _ in range(2)
            ]
            told[step] = [" | ".join(f"{'' if s else '~'}{k}[{x},{y}]" for s, k, x, y in literals)]
            if not any(sign == ((x, y) in hazards[kind]) for sign, kind, x, y in literals):
                false.append((step, str(Sentence.of(told[step][0]))))
        assert first_false(told, "llll") == (false[0] if false else None)


def test_the_narration_and_the_dump_are_of_the_agents_own_base():
    write("mine.py", STARTER)
    shown = run("--agent mine.py --dump-kb kb.txt")
    assert "P[0,1] ∨ P[1,0] mine.py, line 17" in shown
    assert "¬P[2,1] ∧ ¬W[2,1]? entailed mine.py, line 19" in shown
    assert "Nothing that the agent told is false" in shown
    assert "Axioms" not in shown
    assert "Proved" not in shown
    base = load_kb("kb.txt")
    assert len(base.sentences) == shown.count("line 17")
    assert base.ask("~P[0,1]")
    assert "# Asked at step 0: ¬P[2,1] ∧ ¬W[2,1]?  entailed" in Path("kb.txt").read_text("utf-8")


def test_an_agent_that_mixes_up_its_senses_is_shown_its_first_false_sentence():
    write("mine.py", STARTER.replace('"P", self.percept.breeze', '"P", self.percept.stench'))
    shown = run("--agent mine.py")
    assert "At step 1 the agent told false ↔ P[3,1] ∨" in shown
    assert "(mine.py, line 17). That cannot be true: in this cave P[3,1] is true." in shown


def test_suppositions_forks_and_other_bases_are_not_taken_for_beliefs():
    text = agent(
        """
        if self.steps == 1:
            self.kb = KnowledgeBase()
            self.kb.tell("P31"); self.kb.tell("P22"); self.kb.retract("P22")
            self.kb.fork().tell("P12"); KnowledgeBase().tell("P21")
            self.kb.ask("W13", given=(one for one in ["W13 | P11", "~P11"]))
            return "l"
        self.kb = self.kb.fork()
        self.kb.tell("W13")
        return "c"
        """,
        "from kb import KnowledgeBase",
    )
    write("mine.py", text)
    shown = run("--agent mine.py --dump-kb kb.txt")
    assert "Nothing that the agent told is false" in shown
    assert "W13, given W13 ∨ P11, ¬P11? entailed" in shown
    assert list(map(str, load_kb("kb.txt").sentences)) == ["P31", "W13"]


def test_a_sentence_that_the_base_refuses_is_judged_too():
    act = "self.kb = KnowledgeBase(); self.kb.tell('P31'); self.kb.tell('~P31')"
    write("mine.py", agent(act, "from kb import KnowledgeBase"))
    shown = run("--agent mine.py")
    assert "Refused ¬P31" in shown
    assert "the agent told ¬P31" in shown


@pytest.mark.parametrize(
    "player", ["--agent random", "--agent reflex", "--actions ff", "", "--agent odds:0.3"]
)
def test_a_player_that_does_not_reason_is_not_said_to(player):
    said = "what logic could prove, not the" in run(f"{player} --seed 1 --dump-kb kb.txt")
    assert said == ("could prove" in Path("kb.txt").read_text("utf-8"))
    assert said == (player not in ("", "--agent odds:0.3"))
