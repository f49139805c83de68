"""Rules with other counts, entrances and scores: dealing, playing, saving and refusing them."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from click.testing import CliRunner

from wumpus import Cave, InputError, Rules, run_episode
from wumpus.cli import program
from wumpus.cli.output.drawing import draw_cave
from wumpus.episode.runner import Script
from wumpus.episode.trace import Trace, load_trace, save_trace
from wumpus.world.actions import parse_actions
from wumpus.world.formats.cave_files import parse_cave
from wumpus.world.formats.rules_files import load_rules

ROW = Cave(6, 2, wumpuses={(3, 2), (5, 2)}, golds={(3, 2), (6, 2), (1, 1)}, entrance=(2, 2))


def played(letters, **rules):
    return run_episode(ROW, Script(parse_actions(letters)), Rules(**rules).for_cave(ROW))


def wumpus(*words):
    return CliRunner().invoke(program, list(map(str, words)))


def test_an_arrow_kills_the_first_living_wumpus_in_its_line():
    games = [game for _, game in played("ssss", arrows=3).moves()]
    assert [game.percept.scream for game in games] == [True, True, False, False]
    assert [game.dead for game in games[:2]] == [{(3, 2)}, {(3, 2), (5, 2)}]
    assert [game.score for game in games] == [-11, -22, -33, -34]
    assert all(game.percept.stench for game in games)
    assert (played("sff").outcome, played("sfff").outcome) == ("unfinished", "eaten")


def test_with_no_arrow_a_shot_is_an_action_and_no_more():
    episode = played("sf", arrows=0, death_cost=50)
    assert (episode.score, episode.outcome) == (-52, "eaten")


def test_each_gold_carried_out_of_the_entrance_is_paid():
    scores = {"action_cost": 2, "arrow_cost": 5, "gold_reward": 300}
    episode = played("ssfggfffgllffffc", arrows=2, **scores)
    assert (episode.score, episode.outcome) == (600 - 2 * 16 - 10, "gold")
    assert played("c").outcome == "left"
    assert played("rfrfc").outcome == "unfinished"  # (1,1) is no way out


def test_each_kind_is_dealt_evenly_and_apart_from_the_others():
    rules = Rules(3, 2, wumpuses=2, golds=3, pit_count=2, entrance=(2, 2))
    caves = [Cave.random(rules, seed) for seed in range(3000)]
    for kind, count in ("wumpuses", 2), ("golds", 3), ("pits", 2):
        dealt = Counter(getattr(cave, kind) for cave in caves)
        assert len(dealt) == 10  # the ways to choose 2, or 3, of 5 cells
        assert all(len(cells) == count and (2, 2) not in cells for cells in dealt)
        assert all(240 < times < 360 for times in dealt.values())
    assert 240 < sum(cave.pits == cave.wumpuses for cave in caves) < 360


def test_a_cave_may_be_filled():
    cave = Cave.random(Rules(2, 2, wumpuses=3, golds=0, pit_count=3), 5)
    assert cave.pits == cave.wumpuses == {(2, 1), (1, 2), (2, 2)} and not cave.golds


def test_the_singular_names_serve_a_cave_with_at_most_one():
    cave = Cave(wumpuses={(2, 2)})
    assert (cave.wumpus, cave.gold) == ((2, 2), None)
    assert replace(cave, wumpus=None, gold=(3, 3)) == Cave(golds=[(3, 3)])
    with pytest.raises(InputError, match="2 wumpuses"):
        _ = ROW.wumpus


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(wumpuses=16), "16 wumpuses do not fit.*15 cells"),
        (lambda: Rules(pit_count=16), "16 pits do not fit"),
        (lambda: Rules(arrows=-1), "arrows is a whole number from 0"),
        (lambda: Rules(golds=1.5), "golds is a whole number"),
        (lambda: Rules(death_cost=-1000), "death_cost is a whole number from 0"),
        (lambda: Rules(entrance=(5, 1)), "the entrance at .5,1. is outside"),
        (lambda: Rules(None, None, arrows=2), "2 arrows the size must be told"),
        (lambda: Rules(usual_sizes=[4, 4]), "usual_sizes is a list"),
        (lambda: Rules.named("uci").for_cave(ROW), "the uci rules hide it"),
        (lambda: Cave(pits={(2, 2)}, entrance=(2, 2)), "cannot be on the entrance"),
        (lambda: run_episode(ROW, Script([]), Rules(6, 2)), "2 wumpuses, but the rules say 1"),
        (lambda: run_episode(ROW, Script([]), Rules(6, 2, wumpuses=2)), "3 golds"),
        (lambda: run_episode(ROW, Script([]), Rules(6, 2, wumpuses=2, golds=3)), "entrance"),
        (lambda: played("", pit_count=1), "0 pits, but the pit count is 1"),
    ],
)
def test_impossible_rules_are_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_trace_keeps_the_cave_and_the_rules(tmp_path):
    trace = Trace(played("ssfg", arrows=2, pit_count=0, gold_reward=7))
    save_trace(trace, tmp_path / "game.json")
    assert load_trace(tmp_path / "game.json") == trace


def test_options_change_a_rules_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(b"\xef\xbb\xbfwumpuses = 20\r\nentrance = [6, 2]\r\npit_count = 3\r\n")
    result = wumpus("generate", "--rules", path, "--size", 6, "--golds", 2, "--seed", 1)
    rules = Rules(6, 6, wumpuses=20, golds=2, pit_count=3, entrance=(6, 2))
    assert parse_cave(result.stdout).cave == Cave.random(rules, 1)


def test_a_cave_file_overrides_counts_that_would_not_fit_in_it(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("width = 8\nheight = 8\nwumpuses = 20\ngolds = 20\nentrance = [6, 6]")
    result = wumpus("run", "--json", "--rules", path, "--cave", "book")
    assert json.loads(result.stdout)["score"] == 978


def test_a_rules_file_names_its_course_in_either_case(tmp_path):
    (path := tmp_path / "mine.toml").write_text('name = "WSU"')
    assert load_rules(str(path)) == replace(Rules.named("wsu"), name="WSU")


def test_a_rules_file_may_start_from_a_course_and_say_none(tmp_path):
    (path := tmp_path / "mine.toml").write_text('name = "uci"\nmin_score = false\narrows = 0')
    assert load_rules(str(path), (9, 9)) == replace(Rules.named("uci"), min_score=None, arrows=0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wumpus = 2", "'wumpus' is not a rule; did you mean wumpuses"),
        ("moving_wumpus = true", "another game"),
        ("golds: 2", "not TOML.*line 1"),
        ('golds = "2"', "golds is a whole number"),
        ("usual_sizes = [[6, 6, 1]]", "for a hidden size; add width = false"),
        ("width = 8", "both width and height"),
        ("pit_count = 2\npit_probability = 0.1", "not both"),
    ],
)
def test_a_bad_rules_file_is_refused_with_its_cause(text, cause, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*{cause}"):
        load_rules(str(path))


def test_run_takes_the_counts():
    words = "run --agent random --actions sss --arrows 2 --wumpuses 0 --json"
    assert json.loads(wumpus(*words.split()).stdout)["score"] == -23


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run --pits 0.1 --pit-count 2", "not both"),
        ("run --cave book --wumpuses 2", "--wumpuses is 2, but book has 1"),
        ("run --rules mit", "classic, wsu, uci, or a .toml file"),
        ("run --agent planner --golds 2", "keeps to the classic counts.*2 golds"),
        ("generate --format uci --rules classic --wumpuses 2", "only one wumpus"),
    ],
)
def test_commands_refuse_by_name(words, cause):
    result = wumpus(*words.split())
    assert result.exit_code == 2
    assert re.search(cause, " ".join(result.stderr.split()))


def test_the_terminal_draws_every_wumpus_and_the_entrance():
    top, bottom = ("".join(part.text for part in row).split() for row in draw_cave(ROW)[1:3])
    assert top[2:-1] == ["·", "A", "WG", "·", "W", "G"]
    assert bottom[2] == "G"
