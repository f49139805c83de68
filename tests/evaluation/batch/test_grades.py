"""A grade depends on the student's work alone."""

import os
from pathlib import Path

import pytest

from tests.submissions import (
    CLIMBER,
    DOCS,
    UCI_BASE,
    agent,
    document,
    rows,
    uci_agent,
    write,
    wumpus,
)

pytestmark = pytest.mark.usefixtures("no_plots")

SMALL = "--size 2 --episodes 2 --jobs 1"
GRADE = f"eval --agents class {SMALL} --out out"


def means(command=GRADE):
    return {result["agent"]: result["mean"] for result in document(command)["results"]}


def test_a_named_agent_is_played_again_when_its_data_changes():
    write("mine.py", agent("return next(plan)", "plan = iter(open('pol' + 'icy').read())"))
    write("policy", "c")
    assert means(f"eval --agent mine.py {SMALL} --out out") == {"mine.py": -1}
    write("policy", "llllc")
    assert means(f"eval --agent mine.py {SMALL} --out out") == {"mine.py": -5}


def test_whatever_was_missing_is_noticed_when_it_is_supplied(monkeypatch):
    monkeypatch.syspath_prepend(libraries := Path("libraries").absolute())
    monkeypatch.setenv("PYTHONPATH", str(libraries), prepend=os.pathsep)
    optional = "try: import extra\nexcept ImportError: extra = None"
    write("class/data/a.py", agent("return open('../../data').read()"))
    write("class/library.py", agent("import extra; return 'c'"))
    write(
        "class/optional.py", agent("return 'l' if self.steps < 2 and not extra else 'c'", optional)
    )
    write("class/setting.py", agent("return os.environ['MOVE']"))
    write("class/unloaded.py", agent("return 'c'", "os.environ['MOVE']"))
    write("class/whole.py", CLIMBER)
    failed = dict.fromkeys(["data", "library", "setting"], -1000)
    assert means() == failed | {"optional": -2, "unloaded": None, "whole": -1}

    write("data", "c")
    write(libraries / "extra.py", "")
    monkeypatch.syspath_prepend(libraries)  # which forgets that the folder was missing
    monkeypatch.setenv("MOVE", "c")
    assert "still to play: data, library, optional, setting, unloaded." in wumpus(GRADE).stderr
    assert [row["mean"] for row in rows("out/grades.csv")] == ["-1.0"] * 6


def test_no_students_file_takes_the_place_of_a_library():
    uses_all = agent("return 'c'", "import colorsys, kb; kb.KnowledgeBase, colorsys.rgb_to_hsv")
    for name in "kb", "wumpus", "colorsys", "s01":
        write(f"class/{name}.py", uses_all)
    assert list(means(f"eval --agents class {SMALL}").values()) == [-1] * 4


def test_the_output_says_which_of_several_files_was_played_and_how_many_tie():
    write("class/Agent.py", UCI_BASE)
    write("class/s01/MyAI.py", uci_agent("CLIMB"))
    write("class/s01/old/MyAI.py", uci_agent("GRAB", "CLIMB"))
    write("class/s02.py", CLIMBER)
    write("class/s03.py", CLIMBER)
    said = wumpus(f"eval --agents class {SMALL}")
    played, other = Path("class/s01/MyAI.py"), Path("class/s01/old/MyAI.py")
    assert f"{played} is taken, and not {other}" in said.stderr
    assert "3 agents tie for the lead." in said.stdout


def test_it_is_an_error_if_nobody_could_be_scored():
    write("class/s01.py", "class")
    said = wumpus(f"eval --agents class {SMALL}", exit_code=2)
    assert "s01: not scored" in said.stdout and "no agent could be scored" in said.stderr


def test_some_of_a_folder_of_caves_are_a_seeded_sample_and_like_warnings_are_one_line():
    for number in range(60):
        side = 4 + number // 20
        write(f"caves/{number}.txt", f"{side}\t{side}\n2\t2\n1\t0\n1\n{side + 1}\t0\n")

    def played(seed, out):
        asked = f"eval --agent random --caves caves --episodes 15 --jobs 1 --seed {seed}"
        (warning,) = wumpus(f"{asked} --out {out}").stderr.splitlines()
        assert warning.endswith("(and 59 more like it)")
        return [(row["cave"], row["width"]) for row in rows(f"{out}/episodes.csv")]

    first = played(1, "a")
    assert len(set(first)) == 15 and {width for _, width in first} == {"4", "5", "6"}
    assert first == played(1, "b") != played(2, "c")


def test_the_seed_of_the_grading_caves_cannot_be_searched_for():
    assert document(f"eval --agent random {SMALL}")["seed"] > 10**10
    page = (DOCS / "teachers.md").read_text(encoding="utf-8").splitlines()
    dealing = [line for line in page if line.startswith(("wumpus generate", "wumpus eval"))]
    assert dealing and not any("--seed" in line for line in dealing)


def test_axioms_reach_the_logic_agent_and_are_played_again_when_they_change():
    asked = "eval --axioms mine.txt --size 3 --episodes 30 --seed 1 --jobs 1 --out out"
    write("mine.txt", "OK[x,y]")
    (rash,) = document(asked)["results"]
    assert rash["death_rate"] > 0 and rash["unforced_gambles"] > 0
    worst = rash["worst"][0]
    assert document(worst["replay"].removeprefix("wumpus "))["score"] == worst["score"]
    write("mine.txt", "OK[x,y] <=> ~P[x,y] & ~W[x,y]")
    assert means(asked) == {"logic": -1}


def test_a_student_is_scored_on_a_cave_with_two_wumpuses():
    write("caves/1.txt", "W . W\n. . G")
    write("class/s01.py", agent("return 'fllfc'[self.steps - 1]"))
    assert means("eval --agents class --caves caves --jobs 1") == {"s01": -5}
