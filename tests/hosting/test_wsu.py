"""Agents written for Washington State's course."""

import statistics
from pathlib import Path

import pytest

from tests.submissions import WSU_CLASS, document, rows, uci_agent, write, wumpus
from wumpus.evaluation.batch.entrants import Entrant
from wumpus.evaluation.batch.jobs import Job, play_job
from wumpus.evaluation.batch.settings import Setting, Trial
from wumpus.world.formats.cave_files import read_cave_file
from wumpus.world.rules import Rules

FUNCTIONS = """\
import Agent, Percept

def PyAgent_Constructor():
    global agent
    agent = Agent.Agent()
def PyAgent_Initialize():
    agent.Initialize()
def PyAgent_Process(*flags):
    assert {type(flag) for flag in flags} == {int}
    percept = Percept.Percept()
    percept.set_percept(*map(bool, flags))
    return agent.Process(percept)
def PyAgent_GameOver(score):
    agent.GameOver(score)
def PyAgent_Destructor():
    print("destroyed")
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("caves/1.txt", ". . W\n. G P")
    write("caves/2.txt", ". . W\n. . G")
    write("Agent.py", WSU_CLASS)
    write("PyAgent.py", FUNCTIONS)


@pytest.mark.parametrize(("file", "last"), [("Agent.py", []), ("PyAgent.py", ["destroyed"])])
def test_both_forms_are_told_percepts_and_the_score(file, last):
    played = document(f"run --agent {file} --cave caves/2.txt --rules wsu --agent-log log")
    assert (played["actions"], played["score"]) == ("ffgllffc", 992)
    printed = Path("log").read_text().splitlines()[:-1]
    assert printed[1:3] == ["sensed False", "sensed True"] and printed[8:] == ["scored 992", *last]


def test_the_courses_own_files_come_before_the_stand_ins():
    write("Action.py", "GOFORWARD = GRAB = TURNLEFT = CLIMB = 5")
    assert document("run --agent Agent.py")["actions"] == "c"


def test_a_uci_agent_needs_no_base_of_its_own():
    write("far/from/it/here/MyAI.py", uci_agent("CLIMB"))
    assert document("run --agent far/from/it/here/MyAI.py")["actions"] == "c"


def test_an_agent_learns_between_tries_and_forgets_between_caves(monkeypatch):
    monkeypatch.setattr("wumpus.evaluation.report.plots.scores_and_outcomes", lambda _: b"")
    asked = "eval --agent Agent.py --agent PyAgent.py --caves caves --rules wsu --tries 3"
    results = document(f"{asked} --jobs 1 --out out")["results"]
    scores = [-1002, 994, 994, 992, 992, 992]
    assert [(row["try"], int(row["score"])) for row in rows("out/episodes.csv")] == 2 * [
        *zip("123123", scores, strict=True)
    ]
    caves = [sum(scores[:3]) / 3, 992]
    margin = 12.7062 * statistics.stdev(caves) / 2**0.5
    assert results[0]["ci95"] == pytest.approx([sum(caves) / 2 - margin, sum(caves) / 2 + margin])


def scores_of(numbers):
    rules = Rules.named("wsu")
    trial = Trial(read_cave_file("caves/1.txt")[0], rules)
    setting = Setting(rules, None, 1, 4, {1: trial}, tries=4)
    return [r.score for r in play_job(Job(Entrant("a", "Agent.py"), setting, numbers, 10)).rows]


def test_a_job_that_begins_at_a_later_try_has_the_same_scores():
    assert scores_of(range(2, 4)) == [994, 994]


def test_a_failure_costs_one_try_and_the_agent_is_then_built_again():
    write("Agent.py", WSU_CLASS + "        assert score < 0")
    assert scores_of(range(1, 5)) == [-1002, 994, -1000, -1002]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('print("scored", score)', 'print "scored"', "this is Python 2"),
        ("self.steps = 2", "self.steps = len(xrange(2))", "this is Python 2"),
        ("self.plan.pop(0)", "6", "returned 6, which is not a number in Action.py"),
    ],
)
def test_the_cause_of_a_failure_is_named(old, new, cause):
    write("Agent.py", WSU_CLASS.replace(old, new))
    said = wumpus("run --agent PyAgent.py -q", exit_code=2 if "print" in new else 0)
    assert cause in said.output
