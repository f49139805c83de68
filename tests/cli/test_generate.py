from collections import Counter
from itertools import product

import pytest
from click.testing import CliRunner

from wumpus import Cave, InputError, Rules, load_cave, make_agent, run_episode
from wumpus.agents.logic import LogicAgent
from wumpus.cli import program
from wumpus.episode import no_guess
from wumpus.episode.no_guess import no_guess_cave
from wumpus.world.formats.cave_files import parse_cave


def outcome(cave, rules=None, agent="logic"):
    rules = (rules or Rules()).for_cave(cave)
    return run_episode(cave, make_agent(agent, rules), rules).outcome


def generate(*words):
    return CliRunner().invoke(program, ["generate", *map(str, words)])


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (Rules(), None),
        (Rules(2, 1), None),
        (Rules(), (3, 7)),
        (Rules(7, 3, 0.4, wumpuses=0), None),
        (Rules(60, 60, 0.02), None),
        (Rules.named("uci"), None),
        (Rules.named("wsu"), (30, 30)),
    ],
)
def test_logic_wins_every_no_guess_cave(rules, size):
    for seed in range(12):
        cave = no_guess_cave(rules, seed, size)
        assert outcome(cave, rules) == "gold"
        assert cave == no_guess_cave(rules, seed, size)
        assert size in (None, cave.size)


def test_winnable_caves_keep_their_relative_chances():
    rules, places = Rules(2, 2, 0.4), [(2, 1), (1, 2), (2, 2)]
    chances = {}
    for holes, lair, gold in product(product([0, 1], repeat=3), places, places):
        cave = Cave(2, 2, {p for p, hole in zip(places, holes, strict=True) if hole}, lair, gold)
        if outcome(cave, rules) == "gold":
            chances[cave] = 0.4 ** sum(holes) * 0.6 ** (3 - sum(holes))
    dealt = Counter(no_guess_cave(rules, seed) for seed in range(1500))
    assert dealt.keys() == chances.keys()
    for cave, chance in chances.items():
        assert dealt[cave] / 1500 == pytest.approx(chance / sum(chances.values()), abs=0.025)


def test_a_seed_always_deals_the_same_no_guess_cave():
    """It follows the order in which `logic` explores, so a change to that would show here."""
    caves = [no_guess_cave(Rules(side, side, 0.1), seed=7) for side in (4, 8, 30)]
    assert [(cave.gold, len(cave.pits)) for cave in caves] == [
        ((1, 2), 1),
        ((3, 2), 5),
        ((10, 2), 93),
    ]


def test_pits_that_logic_never_sensed_are_dealt_too():
    assert len(no_guess_cave(Rules(100, 100), 1).pits) == pytest.approx(2000, rel=0.1)


@pytest.mark.parametrize("rules", [Rules(pit_count=15), Rules(wumpuses=15, arrows=0)])
def test_no_agent_is_made_for_a_cave_that_it_would_leave_at_once(monkeypatch, rules):
    monkeypatch.setattr(no_guess, "MOST_ACTIONS", 200)
    monkeypatch.delattr(no_guess, "LogicAgent")
    with pytest.raises(InputError, match="none of 200 caves"):
        no_guess_cave(rules, 0)


def test_the_search_gives_up_on_caves_that_are_too_rare(monkeypatch):
    monkeypatch.setattr(no_guess, "MOST_ACTIONS", 200)
    with pytest.raises(InputError, match=r"stops at 200 actions.*too rare"):
        no_guess_cave(Rules(1000, 1000, 1), 0)


def test_the_samples_teach_what_they_say():
    class Pacifist(LogicAgent):
        def shoot(self):
            return None

    def unarmed(cave):
        return run_episode(cave, Pacifist(Rules().for_cave(cave))).outcome

    arrow, gamble, large = map(load_cave, ["arrow", "gamble", "no-guess"])
    assert (outcome(arrow), unarmed(arrow)) == ("gold", "left")
    assert (outcome(gamble), outcome(gamble, agent="planner")) == ("left", "gold")
    assert (unarmed(large), len(large.pits)) == ("gold", 11)


def test_one_cave_is_printed_and_is_the_one_that_the_seed_deals():
    result = generate("--seed", 7, "--size", "6x3", "--pits", 0.3)
    assert parse_cave(result.stdout).cave == Cave.random(Rules(6, 3, 0.3), 7)
    assert "7" in result.stderr


@pytest.mark.parametrize(("form", "name"), [("picture", "classic"), ("wsu", "wsu"), ("uci", "uci")])
def test_a_folder_is_filled_in_each_format(tmp_path, form, name):
    folder, rules = tmp_path / "new folder" / "caves", Rules.named(name)
    assert generate("--count", 8, "--seed", 3, "--format", form, "--out", folder).exit_code == 0
    assert {path.name: parse_cave(path.read_text())[:2] for path in folder.iterdir()} == {
        f"cave-{seed}.txt": (Cave.random(rules, seed), name) for seed in range(3, 11)
    }


def test_no_guess_files_are_won_by_logic(tmp_path):
    generate("--count", 10, "--no-guess", "--size", 5, "--out", tmp_path)
    assert [outcome(load_cave(path)) for path in tmp_path.iterdir()] == ["gold"] * 10


def test_no_file_is_replaced_unasked(tmp_path):
    mine = tmp_path / "cave-2.txt"
    mine.write_text("mine")
    for words in (["--out", mine], ["--out", tmp_path, "--count", 3]):
        result = generate("--seed", 1, *words)
        assert result.exit_code == 2 and "--force" in result.stderr
        assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "mine"
    assert generate("--seed", 1, "--out", mine, "--force").exit_code == 0
    assert load_cave(mine) == Cave.random(Rules(), 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--count 2", "--out"),
        ("--format wsu --size 5x4", "square"),
        ("--format wsu --rules uci --seed 1", "square"),
        ("--pits 2", "probability"),
        ("--size 1001", "1,000"),
    ],
)
def test_bad_options_are_refused(words, cause):
    result = generate(*words.split())
    assert result.exit_code == 2 and cause in result.stderr and not result.stdout


def test_several_caves_are_not_put_in_a_folder_named_like_a_file(tmp_path):
    words = ["generate", "--count", "3", "--out"]
    refused = CliRunner().invoke(program, [*words, f"{tmp_path}/c.txt"])
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "need a folder" in refused.stderr
    CliRunner().invoke(program, [*words, f"{tmp_path}/c.txt/"])
    assert len(list((tmp_path / "c.txt").iterdir())) == 3
