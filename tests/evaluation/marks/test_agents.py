"""A class of agents, from the hand-ins to marks and feedback."""

import html
import json
import re
from pathlib import Path

import pytest

from tests.submissions import (
    CLIMBER,
    WSU_CLASS,
    agent,
    document,
    rows,
    uci_agent,
    write,
    wumpus,
    zipped,
)

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture(autouse=True)
def caves(in_empty_folder):
    """In each, `logic` takes 6 actions to win 994 points."""
    write("caves/1.txt", ". . W\n. G P")
    write("caves/2.txt", "W . .\n. . .\n. G .")


def playing(letters):
    return agent(f"return {letters!r}[self.steps - 1]")


def page(path):
    return Path("out", path).read_text(encoding="utf-8")


def test_from_a_canvas_zip_to_marks_and_feedback_pages(real_workers):
    win = "FORWARD", "GRAB", "TURN_LEFT", "TURN_LEFT", "FORWARD", "CLIMB"
    inner = zipped({"src/MyAI.py": uci_agent(*win), "__MACOSX/src/._MyAI.py": "\0"})
    files = {
        "s01_LATE_101_9001_my_agent-2.py": playing("l" * 496 + "fgllfc"),
        "s02_102_9002_my_agent.py": 'print "hello"',
        "s03_103_9003_work.zip": zipped({"work/again.zip": inner}),
        "s04_104_9004_walker.py": agent("return next(plan)", "from helper import plan"),
        "s04_104_9005_helper.py": "plan = iter('c')",
        "s05_105_9006_Agent.py": WSU_CLASS,
        "s06_106_9007_work.zip": "not a zip",
    }
    Path("submissions.zip").write_bytes(zipped(files))
    asked = "eval --agents submissions.zip --caves caves --rules wsu --points 10 --out out --jobs 2"
    assert re.search(r"s01 \(late\) +5.01\ns02 +0.00\ns03 +10.00", wumpus(asked).stdout)
    grades = rows("out/grades.csv")
    assert [[row[key] for key in ("agent", "id", "late", "mean", "mark")] for row in grades] == [
        ["s01", "101", "True", "498.0", "5.01"],
        ["s02", "102", "False", "", "0.0"],
        ["s03", "103", "False", "994.0", "10.0"],
        ["s04", "104", "False", "-1.0", "0.0"],
        ["s05", "105", "False", "-505.0", "0.0"],
        ["s06", "106", "False", "", "0.0"],
    ]
    assert Path(grades[2]["file"]) == Path("submissions.zip/s03_103/work/work/again/src/MyAI.py")

    pages = {row["agent"]: page(row["feedback"]) for row in grades}
    for student, text in pages.items():
        assert set(re.findall(r"\bs0\d", text)) == {student} and ".wumpus-" not in text
    assert "5.01 of 10 points" in pages["s01"] and "handed in late" in pages["s01"]
    assert "this is Python 2" in pages["s02"] and "work.zip is corrupt" in pages["s06"]
    assert "and logic 994.0. No mistake was found in 2 games" in pages["s03"]
    assert "Left too early: in 2 of the 2 games" in pages["s04"] and "<svg" in pages["s04"]
    assert "Left the gold behind: in 2 of" in pages["s05"]
    (command, *_) = re.findall(r"<code>wumpus (.*)</code>", re.sub("</?span>", "", pages["s05"]))
    assert "--seed" not in command and "caves" not in command
    assert document(html.unescape(command))["score"] == -1002

    files["s07_LATE_107_9008_a.py"] = files["s04_104_9009_walker-1.py"] = CLIMBER
    Path("submissions.zip").write_bytes(zipped(files))
    assert "still to play: s02, s04, s07." in wumpus(asked).stderr
    assert [row["agent"] for row in rows("out/earlier-grades.csv")] == ["s04 (earlier version 1)"]
    assert page("feedback/s01.html") == pages["s01"]
    assert [path.name for path in Path("out/kept").iterdir()] == ["grades-1.csv"]


def test_single_files_meet_only_what_the_teacher_shares():
    top = "seen = set(os.listdir()) - {'log.txt'}; open('log.txt', 'a').close(); open('log.txt')"
    for name in "s01", "s02":
        write(
            f"class/{name}.py", agent(f"assert seen == {{'{name}.py', 'a.txt'}}; return 'c'", top)
        )
    write("class/a.txt", "")
    asked = "eval --agents class --caves caves --jobs 1 --out out"
    assert [result["mean"] for result in document(asked)["results"]] == [-1, -1]
    assert not Path("class/log.txt").exists()
    assert "nothing is left to play" in wumpus(asked).stderr


def test_late_work_on_its_own_does_not_replace_the_class():
    for student in "class/s01", "class/s02", "late/s03":
        write(f"{student}.py", CLIMBER)
    wumpus("eval --agents class --caves caves --out out")
    refusal = wumpus("eval --agents late --caves caves --out out", exit_code=2)
    assert "grades of 2 students" in refusal.stderr and len(rows("out/grades.csv")) == 2


def test_names_stay_text_and_each_student_has_a_page_of_their_own():
    names = ["=1+1", "<img src=x>", "<img src=x", "S01", "s01", "con", "\x1b[2J"]
    files = {f"{name}_{n}_9{n}_a.pdf": "" for n, name in enumerate(names)}
    Path("class.zip").write_bytes(zipped(files | {"s02.py": agent("raise OSError('<img>')")}))
    said = wumpus("eval --agents class.zip --caves caves --jobs 1 --points 1 --out out")
    grades = rows("out/grades.csv")
    assert {row["agent"] for row in grades} == {"'=1+1", *names[1:], "s02"}
    assert len({row["feedback"].lower() for row in grades}) == len(grades)
    for row in grades:
        assert re.fullmatch(r"feedback/[\w-]+\.html", row["feedback"])
        assert "<img" not in page(row["feedback"])
    assert "<img src=x" not in page("report.html") and "\x1b" not in said.output


def test_gradescope_takes_the_whole_folder_for_one_students():
    write("submission/a.py", agent("return next(plan)", "from helper import plan"))
    write("submission/helper.py", "plan = iter('fgllfc')")
    asked = "eval --agents submission --caves caves --jobs 1 --gradescope results.json"
    wumpus(f"{asked} --points 20")
    results = json.loads(Path("results.json").read_text())
    assert (
        results["score"] == results["tests"][0]["score"] == results["tests"][0]["max_score"] == 20
    )
    assert results["leaderboard"] == [{"name": "Mean score", "value": 994}]

    write("submission/helper.py", "class")
    wumpus(asked, exit_code=2)
    results = json.loads(Path("results.json").read_text())
    assert results["score"] == 0 and "SyntaxError" in results["output"]
    assert "exists" in wumpus(asked.replace("results.json", "caves/1.txt"), exit_code=2).stderr


def test_an_exact_score_has_feedback_too():
    write("mine.py", playing("fllfc"))
    summary = document("eval --agent mine.py --size 2 --exact --jobs 1 --points 5 --out out")
    assert summary["marks"][0]["mark"] == 0
    assert "Left the gold behind" in page("feedback/mine_py.html")


def test_only_a_page_speaks_of_its_pictures():
    write("mine.py", playing("fllfc"))
    wumpus("eval --agent mine.py --caves caves --jobs 1 --gradescope results.json --out out")
    assert "The picture is of" in page("feedback/mine_py.html")
    text = Path("results.json").read_text()
    assert "Left the gold behind" in text and "picture" not in text
