"""`wumpus eval`: its figures, its caves and its classes."""

import json
import shutil
import statistics
import sys
from itertools import product
from pathlib import Path

import pytest

from tests.submissions import (
    CLIMBER,
    UCI_BASE,
    WANDERER,
    agent,
    document,
    rows,
    uci_agent,
    write,
    wumpus,
)
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.evaluation.batch.settings import Setting
from wumpus.evaluation.exact import expectation
from wumpus.evaluation.optimum import optimum
from wumpus.evaluation.statistics import Sums, t_975

CAVES = Path(__file__).parents[1] / "caves"


def assert_replays(result):
    assert result["worst"]
    for bad in result["worst"]:
        replayed = document(bad["replay"].removeprefix("wumpus "))
        assert (replayed["score"], replayed["outcome"]) == (bad["score"], bad["outcome"])


def test_intervals_cover_the_exact_expectation_95_times_in_100():
    rules, scores = Rules(3, 2), {}

    def play(cave):
        return run_episode(cave, make_agent("logic", rules), rules)

    truth, covered = expectation(play, rules).score, 0
    for seed in range(600):
        caves = [Setting(rules, None, seed, 60).trial(number).cave for number in range(1, 61)]
        scores |= {cave: play(cave).score for cave in caves if cave not in scores}
        sample = [scores[cave] for cave in caves]
        low, high = Sums(len(sample), sum(sample), sum(x * x for x in sample)).ci95
        covered += low <= truth <= high
    assert 0.925 <= covered / 600 <= 0.975


@pytest.mark.parametrize(("freedom", "tabled"), [(1, 12.706), (4, 2.776), (10, 2.228), (99, 1.984)])
def test_students_t(freedom, tabled):
    assert t_975(freedom) == pytest.approx(tabled, abs=0.002)


@pytest.mark.parametrize(("size", "best"), [((2, 2), 515.00), ((3, 2), 498.83), ((3, 3), 434.56)])
def test_the_optimum_is_that_of_dynamic_programming(size, best):
    assert optimum(Rules(*size)) == pytest.approx(best, abs=0.005)


def test_there_is_a_gap_only_where_the_optimum_is_known_or_quickly_found():
    asked = "eval --agent logic --size 4 --size 5x3 --pits 0.2 --pits 0.25 --episodes 5"
    known, *others = document(asked)["results"]
    assert known["gap"] == pytest.approx(345.67 - known["mean"])
    assert known["gap_ci95"] == pytest.approx([345.67 - end for end in reversed(known["ci95"])])
    assert [(result["optimum"], result["gap"]) for result in others] == [(None, None)] * 3
    assert optimum(Rules.named("wsu")) is optimum(Rules(arrow_cost=500)) is None


def test_an_agent_that_passes_the_optimum_is_told_why():
    said = wumpus("eval --agent planner --size 3 --exact").stdout
    assert "planner averages 434.57" in said and "The optimum is about 434.56." in said
    assert "shorter way home" in said


def test_an_episode_too_long_for_a_command_is_listed_without_one():
    write("mine.py", agent("return 'l'"))
    write("long.toml", "max_actions = 7001")
    [result] = document("eval --agent mine.py --rules long.toml --episodes 1")["results"]
    assert [(bad["score"], bad["replay"]) for bad in result["worst"]] == [(-7001, "")]


def test_a_sweep_agrees_with_its_rows_for_any_number_of_jobs(real_workers):
    write("mine.py", WANDERER)
    asked = "eval --agent logic --agent reflex --agent mine.py:MyAgent --size 3 --size 5x4"
    asked += " --pits 0.1 --episodes 40 --seed 5"
    results = document(f"{asked} --jobs 3 --out out")["results"]
    assert results == document(f"{asked} --jobs 1")["results"]
    assert results == json.loads(Path("out/summary.json").read_text())["results"]
    assert [(r["agent"], r["width"], r["height"]) for r in results[2:4]] == [
        ("mine.py:MyAgent", 3, 3),
        ("logic", 5, 4),
    ]
    table = rows("out/episodes.csv")
    for result in results:
        own, best = (
            [row for row in table if (row["agent"], row["width"]) == (name, str(result["width"]))]
            for name in (result["agent"], "logic")
        )
        assert [row["seed"] for row in own] == [row["seed"] for row in best]
        scores = [int(row["score"]) for row in own]
        behind = [score - int(row["score"]) for score, row in zip(scores, best, strict=True)]
        for sample, interval in (scores, result["ci95"]), (behind, result["difference_ci95"]):
            mean, margin = statistics.mean(sample), 2.0227 * statistics.stdev(sample) / 40**0.5
            assert not any(sample) or interval == pytest.approx(
                [mean - margin, mean + margin], abs=0.01
            )
        assert result["death_rate"] == sum(row["outcome"] in ("pit", "eaten") for row in own) / 40
        assert result["worst"][0]["score"] == min(scores)
        assert_replays(result)

    gamblers = [row for row in table if row["agent"] == "reflex" and row["width"] == "3"][:15]
    assert any(int(row["unforced_gambles"]) for row in gamblers)
    for row in gamblers:
        wumpus(f"run --size 3 --pits 0.1 --seed {row['seed']} --actions {row['actions']} --trace t")
        kinds = [mistake["kind"] for mistake in document("review t")["mistakes"]]
        assert kinds.count("unforced") == int(row["unforced_gambles"])


def test_exact_is_the_mean_over_every_cave(no_plots):
    rules, places, total = Rules(2, 2, 0.3), [(2, 1), (1, 2), (2, 2)], 0
    for lair, gold, *dug in product(places, places, *[[False, True]] * 3):
        pits = {cell for cell, pit in zip(places, dug, strict=True) if pit}
        episode = run_episode(Cave(2, 2, pits, lair, gold), make_agent("odds:0.6", rules), rules)
        total += episode.score * 0.3 ** len(pits) * 0.7 ** (3 - len(pits)) / 9
    write("shy.py", agent("assert not percept.breeze; return Action.CLIMB"))
    asked = "eval --exact --agent odds:0.6 --agent shy.py --size 2 --pits 0.3 --out out"
    odds, shy = document(asked)["results"]
    assert (odds["mean"], odds["episodes"], odds["ci95"]) == (pytest.approx(total), None, None)
    assert shy["mean"] == pytest.approx(-0.49 - 0.51 * 1000)
    assert_replays(odds)
    assert_replays(shy)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--exact --agent late.py --size 2", "late.py: the agent is not deterministic"),
        ("--exact --size 5", "stop at 16 cells"),
        ("--exact --rules uci", "stop at 16 cells"),
        ("--exact --episodes 5", "leave out"),
        ("--agent nobody", "no agent is named"),
        ("--agent nobody.py", "no such file"),
        ("--caves . --size 4", "not both"),
        ("--caves .", "no cave that can be played"),
        ("--agents nowhere", "cannot read the folder"),
        ("--pits 2", "from 0 to 1"),
        ("--time-limit nan", "positive number"),
        ("--agent logic --out late.py", "cannot make the folder"),
    ],
)
def test_refusals(arguments, cause):
    write("late.py", agent("return random.choice([Action.GRAB, Action.CLIMB])"))
    assert cause in wumpus(f"eval {arguments}", exit_code=2).stderr


def test_a_missing_extra_names_a_command_that_needs_no_pip(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    said = wumpus("eval --agent logic --scheduler unused", exit_code=2).stderr
    assert "uv run --extra cluster" in said


def test_a_folder_of_caves_in_three_formats_and_a_bad_one(no_plots):
    Path("my caves").mkdir()
    for name in "book.csv", "book.wsu.txt", "outside-pit.uci.txt", "bad/short-row.txt":
        shutil.copy(CAVES / name, "my caves")
    write(
        "told.py",
        agent("return Action.CLIMB if self.rules.size or self.steps > 1 else Action.SHOOT"),
    )
    asked = "eval --agent told.py --agent random --caves 'my caves'"
    summary = document(f"{asked} --out out")
    (skipped,), (told, chance) = summary["skipped"], summary["results"]
    assert "short-row.txt" in skipped
    assert "short-row.txt" in Path("out/report.html").read_text(encoding="utf-8")
    assert (told["episodes"], told["width"], told["height"], told["rules"]) == (3, 4, None, None)
    assert [row["score"] for row in rows("out/episodes.csv")[:3]] == ["-1", "-11", "-12"]
    assert_replays(told)
    assert_replays(chance)

    printed = wumpus(f"{asked} --rules uci").stdout
    assert "1 bad file skipped" in printed and "−12.0 ±0.0" in printed
    write("my caves/book.csv", ". G\n. W")
    assert "other settings" in wumpus(f"{asked} --out out", exit_code=2).stderr


def test_a_sweep_over_cave_files_never_compares_different_caves():
    write("caves/1.txt", ". G\n. W")
    write("caves/2.txt", "P G\n. W")
    said = wumpus("eval --agent logic --caves caves --pits 0 --pits 0.2", exit_code=2).stderr
    assert "do not fit every --pits" in said


def test_a_first_look_at_the_built_in_agents_plays_fewer_caves():
    assert [r["episodes"] for r in document("eval --size 2")["results"]] == [200] * 5
    assert document("eval --size 2 --agent reflex")["results"][0]["episodes"] == 1000


def test_uci_rules_deal_the_tournament_mix(no_plots):
    (result,) = document("eval --agent reflex --rules uci --episodes 200 --seed 1 --out o")[
        "results"
    ]
    sizes = [(row["width"], row["height"]) for row in rows("o/episodes.csv")]
    assert len(set(sizes)) == 16 and 35 < sizes.count(("4", "4")) < 65
    assert result["width"] is result["gap"] is None
    assert_replays(result)


def test_five_timeouts_in_a_row_stop_an_agent_at_the_same_episode_for_any_jobs(real_workers):
    write("slow.py", agent("time.sleep(9 * percept.breeze); return Action.CLIMB"))
    for number, breezy in enumerate([0, 1, 1, 1, 1, 1, 0, 0, 0, 0], 1):
        write(f"caves/{number}.txt", f". . W\n. {'.P'[breezy]} G")
    asked = "eval --agent slow.py --caves caves --time-limit 0.2 --seed 1"
    one, many = (document(f"{asked} --jobs {jobs}")["results"] for jobs in (1, 3))
    assert one == many
    assert [one[0][key] for key in ("stopped_at", "errors", "death_rate")] == [6, 9, 0]
    assert one[0]["mean"] == -9001 / 10


def test_grading_a_class_and_then_late_and_corrected_work():
    noted = agent("open('../../played', 'a').write('{}'); return Action.CLIMB")
    write("class/a/mine.py", noted.format("a"))
    write(
        "class/b/mine.py", agent("open('log', 'a').write('x'); return helper.GO", "import helper")
    )
    write("class/b/helper.py", "GO = 'c'")
    write("class/c/src/MyAI.py", uci_agent(None, "CLIMB"))
    write("class/c/src/Agent.py", UCI_BASE)
    write("class/d/MyAI.py", uci_agent("CLIMB"))
    write("class/Agent.py", UCI_BASE)
    write("class/=1+1&amp;$^$.py", CLIMBER)
    write("class/broken.py", "raise ValueError('<script>')")
    write("class/packed.zip", "")
    write("class/.DS_Store", "")

    def grades():
        said = wumpus("eval --agents class --size 2 --episodes 3 --out class/graded").stderr
        return {row["agent"]: row for row in rows("class/graded/grades.csv")}, said

    first, _ = grades()
    means = {"'=1+1&amp;$^$": "-1.0", "a": "-1.0", "b": "-1.0", "c": "-2.0", "d": "-1.0"}
    assert {name: row["mean"] for name, row in first.items()} == means | {
        "broken": "",
        "packed": "",
    }
    assert "ValueError: <script> (broken.py, line 1)" in first["broken"]["problem"]
    report = Path("class/graded/report.html").read_text(encoding="utf-8")
    assert "=1+1&amp;amp;" in report and "<script" not in report and "http" not in report

    write("class/b/helper.py", "GO = 'climb'")
    write("class/broken.py", CLIMBER)
    write("class/late.py", CLIMBER)
    second, said = grades()
    assert "still to play: b, broken, late." in said
    assert Path("played").read_text() == "aaa"
    assert [second[name]["mean"] for name in ("b", "broken", "late")] == ["-1000.0", "-1.0", "-1.0"]
    assert len(rows("class/graded/episodes.csv")) == 7 * 3
    assert "nothing is left to play" in grades()[1]


def test_a_folder_is_never_overwritten_by_other_settings(no_plots):
    write("mine.py", agent("return helper.GO", "import helper"))
    write("helper.py", "GO = 'c'")
    asked = "eval --agent mine.py --size 2 --episodes 3 --out out"
    first = document(asked)
    assert document(f"{asked} --rules classic --pits 0.2")["results"] == first["results"]

    def refusal(command):
        before = {path: path.read_bytes() for path in Path("out").iterdir()}
        message = wumpus(command, exit_code=2).stderr
        assert before == {path: path.read_bytes() for path in Path("out").iterdir()}
        return message

    for change in (
        "--seed 1",
        "--episodes 4",
        "--size 3",
        "--agent logic",
        "--rules wsu",
        "--time-limit 1",
    ):
        assert "other settings" in refusal(f"{asked} {change}")
    write("out/summary.json", json.dumps(first | {"version": 2}))
    assert "format version 2" in refusal(asked)
    write("out/summary.json", "[]")
    assert "no readable summary.json" in refusal(asked)


def test_folders_may_be_spelt_as_the_tab_key_completes_them(no_plots):
    write("class/a.py", CLIMBER)
    write("caves/1.txt", ". G\n. W")
    wumpus("eval --agents class --caves caves --out out")
    said = wumpus("eval --agents class/ --caves ./caves/ --out out").stderr
    assert "nothing is left to play" in said


def test_a_submission_changes_when_a_person_changes_it_and_not_when_it_writes(no_plots):
    write("class/a/mine.py", agent("open('notes', 'a').write('x'); return Action.CLIMB"))
    write("class/a/notes", "handed in")
    write("class/b/src/MyAI.py", uci_agent("CLIMB"))
    write("class/Agent.py", "the wrong file")
    asked = "eval --agents class --size 2 --episodes 2 --out out"
    wumpus(asked)
    assert "still to play: b." in wumpus(asked).stderr  # which did not load
    write("class/a/notes", "corrected")
    write("class/Agent.py", UCI_BASE)
    assert "still to play: a, b." in wumpus(asked).stderr


@pytest.mark.parametrize("typed", ["bad.clp", "clips:bad.clp"])
def test_a_faulty_strategy_is_named_once(typed):
    pytest.importorskip("clips")
    write("bad.clp", "(defrule x")
    said = wumpus(f"eval --agent {typed}", exit_code=2).stderr
    assert "bad.clp: line 1" in said and said.count("bad.clp") == 1
