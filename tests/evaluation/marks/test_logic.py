"""`wumpus check`, given a class."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

from tests.submissions import document, rows, write, wumpus, zipped
from wumpus.evaluation.marks import limits

BREEZE = "B[x,y] <=> P[x-1,y] | P[x+1,y] | P[x,y-1] | P[x,y+1]\n"
OTHERS = """\
S[x,y] <=> W[x,y] | W[x-1,y] | W[x+1,y] | W[x,y-1] | W[x,y+1]
exactly_one(W[*,*])
OK[x,y] <=> ~P[x,y] & ~(W[x,y] & Alive)
"""
PROOF = "1. Rain => Wet  premise\n2. Rain  premise\n3. Wet  MP 1, 2\n"


def marks():
    return {row["student"]: row["mark"] for row in rows("out/grades.csv")}


def test_a_class_of_axioms(real_workers):
    files = {
        "s01_11_901_axioms-1.txt": BREEZE + OTHERS,
        "s01_11_902_notes.txt": "I liked it!",
        "s01_11_905_axioms.md": "Why each line is true",
        "s02_LATE_12_903_hw.zip": zipped({"hw/mine.txt": "B[x,y] <=> P[x+1,y]\n" + OTHERS}),
        "s03_13_904_mine.txt": "B[x,y] <=> <b>",
    }
    Path("class.zip").write_bytes(zipped(files))
    wumpus("check axioms class.zip --size 3 --points 8 --out out")
    assert marks() == {"s01": "8.0", "s02": "6.0", "s03": "0.0"}
    _, late, broken = rows("out/grades.csv")
    keys = "id", "late", "false_lines", "missing_rules", "rules"
    assert [late[key] for key in keys] == ["12", "True", "1", "1", "4"]
    assert "mine.txt: line 1" in broken["verdict"] and ".wumpus-" not in broken["verdict"]
    page = Path("out", late["feedback"]).read_text(encoding="utf-8")
    assert "Line 1 is false" in page and "Missing: the breeze rule" in page
    assert page.count("<svg") == 2 and set(re.findall(r"\bs0\d", page)) == {"s02"}


def test_a_hand_in_that_takes_too_long_fails_alone(monkeypatch):
    monkeypatch.setattr(limits, "TIME_LIMIT", 0.5)
    monkeypatch.setattr(limits, "all_cores", lambda: 1)
    endless = partial(sum, range(10**15))  # like the solver, it never returns to Python
    tasks = {"s01": endless, "s02": partial(sum, [1, 2])}
    assert dict(limits.mark_within_limits(tasks)) == {
        "s01": "passed the time limit of 0.5 s",
        "s02": 3,
    }


def test_marks_need_one_kind_of_homework():
    write("class/s01.txt", BREEZE + OTHERS)
    write("class/s02.txt", "HaveArrow[t+1] => HaveArrow[t]")
    asked = "check axioms class --size 2 --points 4"
    assert "--homework time" in wumpus(asked, exit_code=2).stderr
    said = wumpus("check axioms class/s01.txt --homework time --gradescope r.json", exit_code=2)
    assert "no line" in said.stdout and json.loads(Path("r.json").read_text())["score"] == 0


def test_a_class_of_proofs_and_then_corrected_work():
    write("class/kb.txt", "Rain => Wet\nRain")
    write("class/s01.txt", PROOF)
    write("class/s02.txt", PROOF.replace("2. Rain  premise", "2. Rain  MP 1, 1"))
    write("class/s03/mine.txt", "1. Rain  premise")
    asked = "check proof class --kb class/kb.txt --goal Wet --points 6 --out out"
    wumpus(asked)
    assert marks() == {"s01": "6.0", "s02": "4.5", "s03": "0.0"}
    before = Path("out/grades.csv").read_bytes()
    write("class/s02.txt", PROOF)
    assert document(asked)["results"][1]["mark"] == 6
    assert [path.read_bytes() for path in Path("out/kept").iterdir()] == [before]
    assert "other settings" in wumpus(asked.replace("Wet", "Rain"), exit_code=2).stderr
    assert "give another --out" in wumpus("eval --out out", exit_code=2).stderr


@pytest.mark.parametrize(
    ("steps", "mark"),
    [
        ("21. Rain  MP 1, 1\n22. Wet  MP 1, 21", 4.5),
        ("21. Rain  MP 1, 1\n22. Snow  premise\n23. Wet  MP 1, 21", 0),
        ("21. Rain  premise\n22. Wet  MT 1, 21", 4.5),
        ("21. Rain  premise\n22. Wet  modus pones 1, 21", 4.5),
        ("21. Rain  premise\n22. Wet  MP 1, 1", 4.5),
        ("21. Rain  MP 1, 1\n22. Wet  MT 1, 21", 3),
        ("21. Rain  premise\n22. ~Wet  assume\n23. ~Rain  MT 1, 22\n24. false  MP 21, 23", 4.5),
        ("21. Rain  premise\n22. ~Rain  premise\n23. false  21, 22", 1.5),
        ("21. Rain + Snow  premise\n22. Rain  and-elim 21\n23. Wet  MP 1, 22", 1.5),
        ("21. Wet  assume\n22. Wet  modus pones 21", 0),
        ("21. ???  premise\n22. Wet  MP 1, 21", 0),
        ("21. Rain  premise\n22. Therefore Wet  MP 1, 21  Q.E.D.", 6),
        ("21. Rain  premise\n22. Wet  MP 1, 21\n23. QED", 6),
        ("21. Wet  premise", 0),
        ("21. Wet & Wet  premise\n22. Wet  and-elim 21", 0),
        ("21. Wet &  premise", 0),
    ],
)
def test_a_slip_costs_less_than_a_gap_and_padding_earns_nothing(steps, mark):
    write("kb.txt", "Rain => Wet\nRain")
    padding = "".join(f"{n}. Rain => Wet  repetition {n - 1}\n" for n in range(2, 20))
    for start in "1. Rain => Wet  premise\n", "1. Rain => Wet  premise\n" + padding:
        write("proof.txt", start + steps)
        summary = document("check proof proof.txt --kb kb.txt --goal Wet --points 6")
        assert summary["results"][0]["mark"] == mark


def test_the_page_of_a_student_who_has_left_is_moved_to_kept():
    for student in "s01", "s02":
        write(f"class/{student}.txt", "1. Wet  premise")
    asked = "check proof class --given Wet --goal Wet --out out"
    wumpus(asked)
    page = Path("out/feedback/s02.html").read_bytes()
    write("out/feedback/for-all.html", "The teacher's own")
    Path("class/s02.txt").unlink()
    assert "s02-1.html" in wumpus(asked).stderr
    assert {path.name for path in Path("out/feedback").iterdir()} == {"s01.html", "for-all.html"}
    assert Path("out/kept/s02-1.html").read_bytes() == page


def test_late_work_on_its_own_does_not_replace_the_class():
    for student in "class/s01", "class/s02", "late":
        write(f"{student}.txt", "1. Wet  premise")
    asked = "--given Wet --goal Wet --points 6 --out out"
    wumpus(f"check proof class {asked}")
    assert "grades of 2 students" in wumpus(f"check proof late.txt {asked}", exit_code=2).stderr
    assert marks() == {"s01": "6.0", "s02": "6.0"}


def test_the_students_own_file_is_the_one_that_is_marked():
    for path in "kb.txt", "class/s01/copy.txt":
        write(path, "Rain => Wet\nRain")
    write("class/s01/table.csv", "Rain,Wet")
    write("class/s01/homework.md", PROOF)
    write("class/s02/proof.csv", '1,Rain => Wet,premise\n2,Rain,premise\n3,Wet,"MP 1, 2"')
    write("class/s02/notes.txt", "It was hard")
    write("class/s03.rtf", r"{\rtf1 " + PROOF)
    wumpus("check proof class --kb kb.txt --goal Wet --points 6 --out out")
    assert marks() == {"s01": "6.0", "s02": "6.0", "s03": "0.0"}
    assert "save it as plain text" in rows("out/grades.csv")[2]["verdict"]


def test_a_zip_with_one_students_folder():
    Path("class.zip").write_bytes(zipped({"s01/proof.txt": "1. Wet  given", "s01/notes.txt": ""}))
    [result] = document("check proof class.zip --given Wet --goal Wet --points 6")["results"]
    assert (result["student"], result["mark"]) == ("s01", 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check proof .", "give --goal"),
        ("check axioms .", "no hand-ins"),
        ("check axioms . --gradescope r.json", "give --homework"),
        ("check axioms none.zip", "none.zip"),
        ("check axioms . --points nan", "positive number"),
        ("eval --points 5", "nobody to mark"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in wumpus(arguments, exit_code=2).stderr
