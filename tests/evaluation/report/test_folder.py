"""Nothing in an output folder is lost."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.submissions import CLIMBER, agent, document, rows, write, wumpus, zipped

pytestmark = pytest.mark.usefixtures("no_plots")

RELEASED = Path(__file__).parent / "version-0.1.0"
GRADE = "eval --agents class --size 2 --episodes 2 --jobs 1 --out out"


def test_the_results_of_replaced_and_withdrawn_work_stay_in_the_folder():
    write("class/s01.py", agent("return 'lc'[self.steps - 1]"))
    write("class/s02.py", CLIMBER)
    wumpus(GRADE)
    write("class/s01.py", "class")
    Path("class/s02.py").rename("class/s03.py")
    assert "an earlier version scored −2.0" in wumpus(GRADE).stdout
    broken, _ = rows("out/grades.csv")
    assert (broken["agent"], broken["mean"], broken["earlier_mean"]) == ("s01", "", "-2.0")

    write("class/s01.py", CLIMBER)
    wumpus(GRADE)
    earlier = [(row["agent"], row["mean"]) for row in rows("out/earlier-grades.csv")]
    assert earlier == [("s01 (earlier version 1)", "-2.0"), ("s02", "-1.0")]
    assert [row["actions"] for row in rows("out/earlier-episodes.csv")] == ["lc", "lc", "c", "c"]


def test_a_class_may_come_again_under_another_name_and_no_mark_is_lost():
    files = {"s01_11_901_a.py": CLIMBER, "s02_12_902_a.py": CLIMBER}
    Path("class.zip").write_bytes(zipped(files))
    asked = "eval --size 2 --pits 1 --episodes 2 --points 10 --out out --agents"
    wumpus(f"{asked} class.zip")
    files["s03_LATE_13_903_a.py"] = CLIMBER
    Path("class.zip").write_bytes(zipped(files))
    wumpus(f"{asked} class.zip")
    assert not Path("out/kept").exists()

    before = Path("out/grades.csv").read_bytes()
    Path("class (1).zip").write_bytes(zipped(files | {"s02_12_904_a-1.py": "class"}))
    assert "still to play: s02." in wumpus(f"{asked} 'class (1).zip'").stderr
    assert [row["mark"] for row in rows("out/grades.csv")] == ["10.0", "0.0", "10.0"]
    assert Path("out/kept/grades-1.csv").read_bytes() == before


def test_every_edited_file_is_kept():
    write("class/s01.py", CLIMBER)
    wumpus(GRADE)
    edited = {}
    for path in map(Path, ["grades.csv", "episodes.csv", "report.html", "summary.json"]):
        edited[f"{path.stem}-1{path.suffix}"] = text = ("out" / path).read_bytes() + b"\n"
        ("out" / path).write_bytes(text)
    assert f"kept as {Path('out/kept/grades-1.csv')}" in wumpus(GRADE).stderr
    edited["grades-2.csv"] = b"s01,A+"
    write("out/grades.csv", "s01,A+")
    wumpus(GRADE)
    assert {path.name: path.read_bytes() for path in Path("out/kept").iterdir()} == edited
    assert rows("out/grades.csv")[0]["mean"] == "-1.0"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds an open file")
def test_grades_that_are_open_in_a_spreadsheet():
    write("class/s01.py", CLIMBER)
    wumpus(GRADE)
    write("class/s02.py", CLIMBER)
    with Path("out/grades.csv").open():
        assert "close it and give the same command" in wumpus(GRADE, exit_code=2).stderr
    assert "nothing is left to play" in wumpus(GRADE).stderr
    assert len(rows("out/grades.csv")) == 2


@pytest.mark.parametrize("name", ["plain", "graded", "dealt", "exact"])
def test_a_folder_of_the_first_release_opens_whole_and_takes_late_work(name):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    before = json.loads(Path(name, "summary.json").read_text(encoding="utf-8"))
    episodes = rows(f"{name}/episodes.csv")
    shutil.copy("class/s01.py", "class/s04.py")
    said = wumpus(f"{before['command'].removeprefix('wumpus ')} --jobs 1 --out {name} --json")
    assert ("nothing is left" if name == "plain" else "still to play: s03, s04.") in said.stderr

    def figures(result):
        """To nine places, since versions of SQLite round their sums differently."""
        text = json.dumps([result[k] for k in ("mean", "ci95", "outcomes", "actions", "episodes")])
        return json.loads(text, parse_float=lambda digits: round(float(digits), 9))

    results = json.loads(said.stdout)["results"]
    assert list(map(figures, results[: len(before["results"])])) == [
        *map(figures, before["results"])
    ]
    now = rows(f"{name}/episodes.csv")
    assert [{key: row[key] for key in episodes[0]} for row in now[: len(episodes)]] == episodes

    def games(student):
        own = [row for row in now if row["agent"] == student]
        return [(Path(r["cave"]), r.get("seed"), r["width"], r["score"], r["actions"]) for r in own]

    assert games("s04") == games("s01")


def test_an_agent_that_the_first_release_left_unfinished_starts_again():
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    before = json.loads(Path("plain/summary.json").read_text(encoding="utf-8"))
    name = before["results"][0]["agent"]
    own = "series IN (SELECT id FROM series WHERE agent = ?)"
    with closing(sqlite3.connect("plain/progress.sqlite")) as db, db:
        db.execute(f"DELETE FROM episodes WHERE {own} AND episode > 1", [name])
        db.execute(f"UPDATE episodes SET score = 12345 WHERE {own}", [name])
    wumpus(f"{before['command'].removeprefix('wumpus ')} --jobs 1 --out plain")
    assert "12345" not in [row["score"] for row in rows("plain/episodes.csv")]
    earlier = {(row["agent"], row["score"]) for row in rows("plain/earlier-episodes.csv")}
    assert earlier == {(f"{name} (earlier version 1)", "12345")}


def test_a_cave_file_that_was_skipped_stays_out_once_it_can_be_read():
    write("caves/1.txt", ". G\n. W")
    write("caves/2.txt", "? ?")
    asked = "eval --agent logic --caves caves --jobs 1 --out out"
    first = document(asked)["results"]
    write("caves/2.txt", ". W\n. G")
    assert document(asked)["results"] == document(asked)["results"] == first
