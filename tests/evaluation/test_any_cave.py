"""`wumpus eval` with other counts, another entrance and rules from a file."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.submissions import document, wumpus
from wumpus.evaluation.batch.workers import Workers

RULES = "width = 5\nheight = 4\nwumpuses = 2\npit_count = 2\nentrance = [3, 2]\ngold_reward = 50\n"


def summary(options):
    return document(f"eval --seed 1 {options}")


@pytest.fixture(autouse=True)
def in_one_thread(monkeypatch):
    """Starting a process takes longer than any of these batches."""
    with ThreadPoolExecutor(1) as pool:
        workers = nullcontext(Workers(pool.submit, 1))
        monkeypatch.setattr("wumpus.cli.commands.eval.local_workers", lambda _: workers)
        yield


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    Path("mine.toml").write_text(RULES)
    Path("maps").mkdir()
    Path("maps/a.txt").write_text("..G.\n....\n..P.\nA..W\n")
    Path("maps/b.txt").write_text("W..G.\n.A...\nG..PW\n")


@pytest.mark.parametrize(
    "options",
    [
        "--wumpuses 0 --golds 3 --arrows 0 --pit-count 2 --episodes 4",
        "--rules mine.toml --pits 0.2 --arrows 2 --episodes 4",
        "--caves maps --arrows 2",
        "--caves maps --rules mine.toml --pit-count 1",
    ],
)
def test_the_printed_commands_repeat_the_batch_and_its_episodes(options):
    found = summary(f"--agent odds {options}")
    assert document(found["command"].removeprefix("wumpus"))["results"] == found["results"]
    assert found["results"][0]["worst"]
    for episode in found["results"][0]["worst"]:
        assert document(episode["replay"].removeprefix("wumpus"))["score"] == episode["score"]


@pytest.mark.parametrize("options", ["--golds 2 --episodes 2", "--caves maps"])
def test_the_planner_is_left_out_unless_it_is_named(options):
    agents = [result["agent"] for result in summary(options)["results"]]
    assert agents == ["odds", "logic", "reflex", "random"]
    refused = wumpus(f"eval --agent planner {options}", 2)
    assert "the planner keeps to the classic counts" in refused.output


def test_exact_refuses_by_name():
    refused = wumpus("eval --exact --agent logic --wumpuses 2", 2)
    assert "--exact keeps to the classic counts" in refused.output


def test_a_file_with_other_counts_is_skipped():
    [skipped] = summary("--agent logic --caves maps --wumpuses 2")["skipped"]
    assert "a.txt: --wumpuses is 2, but it has 1" in skipped


def test_a_folder_goes_on_only_under_the_same_rules(no_plots):
    options = "--agent logic --rules mine.toml --episodes 3 --out out"
    first = summary(options)
    assert first["results"][0]["pit_probability"] is None
    assert "2 wumpuses, exactly 2 pits" in Path("out/report.html").read_text("utf-8")
    Path("mine.toml").write_text(RULES + "# a comment\n")
    assert summary(options)["results"] == first["results"]
    assert "arrows: None, not 0" in wumpus(f"eval {options} --arrows 0", 2).output
    Path("mine.toml").write_text(RULES.replace("50", "60"))
    assert "the file has changed" in wumpus(f"eval {options}", 2).output


def test_a_users_agent_is_told_the_numbers():
    Path("mine.py").write_text(
        "from wumpus import Action\n"
        "class Mine:\n"
        "    def __init__(self, rules):\n"
        "        assert (rules.wumpuses, rules.golds, rules.entrance) == (2, 3, (3, 2))\n"
        "    def act(self, percept):\n"
        "        return Action.CLIMB\n"
    )
    [result] = summary("--agent mine.py:Mine --rules mine.toml --golds 3 --episodes 2")["results"]
    assert (result["errors"], result["mean"]) == (0, -1)
