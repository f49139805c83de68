import json
import re
from itertools import count
from pathlib import Path

import pytest

from tests.commands import wumpus
from tests.exercises.puzzles.brute_force import Solution
from wumpus import Cave, Rules, make_agent, run_episode
from wumpus.cli.dealing import CHOSEN
from wumpus.episode.no_guess import no_guess_cave
from wumpus.exercises.puzzles import first_cave


@pytest.fixture(autouse=True)
def fresh_seeds(monkeypatch):
    """Fresh seeds are 0, 1, 2 and so on, and the search for a good one never runs out of time."""
    seeds = count()
    monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))
    monkeypatch.setattr(first_cave, "MOST_SECONDS", 1e9)


def said(*arguments):
    result = wumpus("run", *arguments)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def seed_in(text):
    return int(re.search(r"seed (\d+)", text)[1])


def is_good(cave):
    episode, visited, hard = run_episode(cave, make_agent("logic", Rules())), [(1, 1)], False
    for action, game in episode.moves():
        if action in "gs":
            break
        if game.cell not in visited:
            hard = hard or Solution(cave, visited).level_of(game.cell) > 1
            visited.append(game.cell)
    return hard and episode.outcome == "gold"


def test_a_good_cave_is_one_that_brute_force_finds_good():
    caves = [Cave.random(Rules(), seed) for seed in range(150)]
    good = [cave for cave in caves if first_cave.won_by_reasoning(cave, Rules())]
    assert len(good) > 5
    assert good == list(filter(is_good, caves))


@pytest.mark.parametrize(("options", "deal"), [([], Cave.random), (["--no-guess"], no_guess_cave)])
def test_the_first_run_is_won_by_reasoning_and_can_be_repeated(options, deal):
    for _ in range(3):
        text = said(*options)
        assert CHOSEN in text and "climbed out with the gold" in text
        assert is_good(deal(Rules(), seed_in(text)))
        again = said(*text.split("Repeat wumpus run")[1].split())
        assert again == text.replace(f" {CHOSEN}", "")


@pytest.mark.parametrize(
    "options", ["--quiet", "--size 4", "--pits 0.2", "--rules classic", "--actions l"]
)
def test_any_other_run_gets_the_first_seed_drawn(options):
    assert not is_good(Cave.random(Rules(), 0))
    text = said(*options.split())
    assert seed_in(text) == 0 and CHOSEN not in text


def test_json_gets_the_first_seed_drawn():
    assert json.loads(said("--json"))["seed"] == 0


def test_a_users_agent_gets_the_first_seed_drawn(tmp_path: Path):
    agent = tmp_path / "mine.py"
    agent.write_text(
        "from wumpus import Action\n"
        "class Mine:\n"
        "    def __init__(self, rules): pass\n"
        "    def act(self, percept): return Action.CLIMB\n"
    )
    assert seed_in(said("--agent", f"{agent}:Mine")) == 0


def test_no_guess_claims_no_reasoning_where_none_is_needed(monkeypatch):
    monkeypatch.setattr(first_cave, "MOST_TRIES", 5)
    text = said("--no-guess", "--size", "2x1")
    assert "climbed out with the gold" in text and CHOSEN not in text


def test_a_cave_file_is_not_dealt_without_guessing():
    result = wumpus("run", "--no-guess", "--cave", "book")
    assert result.exit_code == 2 and "not both" in result.output


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--agent logic", "No cell that is left is proved safe"),
        ("--agent hybrid", "No cell that is left is proved safe"),
        ("--agent odds", "(1,2), is 56% deadly, and this agent takes only risks under 22%"),
        ("--agent planner", "higher expected score than leaving"),
        ("--agent logic --cave " + "/".join(["W" + "." * 10] + ["." * 11] * 9 + ["AP" + "." * 9]),
         "Gave up No cell that is left"),
        ("--agent logic --arrows 0 --cave A..", "Every cell has been visited"),
    ],
)  # fmt: skip
def test_an_agent_that_gives_up_says_why(options, why):
    assert why in said("--cave", "G..W/..../..../AP..", *options.split())
