import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner

from wumpus import Action, Cave, Rules, load_cave, make_agent, run_episode
from wumpus.cli import program
from wumpus.episode.appraisal import appraise
from wumpus.episode.review import find_mistakes
from wumpus.episode.runner import Script
from wumpus.episode.trace import Trace, save_trace
from wumpus.evaluation.exact import histories
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game
from wumpus.world.grid import ahead, cells, neighbours

BOOK = load_cave("book")


def played(letters, cave=BOOK, rules=None):
    return run_episode(cave, Script(parse_actions(letters)), rules)


def verdicts(*game):
    return [(mistake.step, mistake.kind) for mistake in find_mistakes(played(*game))]


def test_a_step_into_a_proved_hazard_names_it():
    (wumpus,) = find_mistakes(played("frrfrff"))
    assert wumpus[:3] == (7, "deadly", (1, 3)) and "the wumpus" in wumpus.reason
    (pit,) = find_mistakes(played("frrfrfllflff"))
    assert pit[:3] == (12, "deadly", (3, 1)) and "a pit" in pit.reason


def test_a_gamble_is_unforced_even_if_it_comes_off():
    (mistake,) = find_mistakes(played("flf"))
    assert mistake[:3] == (3, "unforced", (2, 2)) and "(1,2)" in mistake.reason


def test_a_forced_gamble_is_no_mistake_even_if_it_kills():
    assert verdicts("f", Cave(4, 4, {(2, 1)}, (4, 4), (3, 3))) == []


def test_any_gamble_is_unforced_once_the_gold_is_found():
    cave = Cave(4, 1, {(3, 1)}, None, (2, 1))
    assert verdicts("fgf", cave) == [(3, "deadly")]
    assert verdicts("lfrrflfgf", Cave(4, 4, {(3, 1), (1, 3)}, (4, 4), (2, 1))) == [(9, "unforced")]


def test_the_dead_wumpus_is_no_hazard():
    assert verdicts("frrfrfsf") == []


def test_gold_is_missed_by_walking_away_and_by_climbing_out():
    cave = Cave(4, 4, set(), (4, 4), (2, 1))
    assert verdicts("fllfc", cave) == [(4, "missed-gold"), (5, "missed-gold")]
    assert verdicts("fllgfc", cave) == []
    assert verdicts("frfg", cave) == []  # a bump leaves nothing behind
    assert verdicts("c", replace(cave, gold=(1, 1))) == [(1, "missed-gold")]


@pytest.mark.parametrize(("side", "early"), [(4, True), (15, True), (16, False), (300, False)])
def test_leaving_is_early_only_if_a_safe_cell_pays_for_the_walk(side, early):
    """The nearest cell takes 4 actions there and back, and holds 1000 / (side² − 1) points."""
    assert verdicts("c", Cave(side, side, set(), (4, 4), (3, 3))) == [(1, "left-early")] * early


def test_several_cells_can_pay_for_a_walk_that_none_pays_for_alone():
    cave = Cave(12, 12, {(1, 3), (2, 3), (3, 3), (4, 3)}, (12, 12), (11, 11))
    (mistake,) = find_mistakes(played("fffflflffffllffffffrfrffffffc", cave))
    assert mistake.kind == "left-early" and "more" in mistake.reason


def test_leaving_is_not_early_when_time_has_run_out():
    assert verdicts("g" * 900 + "c") == [(901, "left-early")]
    assert verdicts("g" * 996 + "c") == []


def test_a_climb_that_does_nothing_is_not_leaving():
    assert verdicts("fc") == []


def test_a_safe_cell_that_is_really_wall_is_held_against_no_one():
    cave, uci = Cave(1, 4, {(1, 4)}, (1, 4), (1, 4)), Rules.named("uci")
    assert verdicts("lffllffc", cave, uci) == []
    assert verdicts("c", cave, uci) == [(1, "left-early")]


@pytest.mark.parametrize("rules", [Rules(), Rules(9, 6, 0.1), *map(Rules.named, ["wsu", "uci"])])
def test_logic_makes_no_mistakes(rules):
    for seed in range(60):
        episode = run_episode(Cave.random(rules, seed), make_agent("logic", rules), rules)
        assert find_mistakes(episode) == []


@pytest.mark.parametrize("rules", [Rules(3, 3), Rules(100, 100)])
def test_the_planner_makes_no_mistakes(rules):
    for seed in range(60 if rules.width == 3 else 5):
        episode = run_episode(Cave.random(rules, seed), make_agent("planner", rules), rules)
        assert find_mistakes(episode) == []


def test_steps_are_judged_as_by_trying_every_cave():
    rules, places = Rules(3, 3), cells((3, 3))[1:]
    layouts = [{c for i, c in enumerate(places) if n >> i & 1} for n in range(256)]
    everything = [
        Game.start(Cave(3, 3, pits, lair), rules) for pits, lair in product(layouts, places)
    ]
    found = set()
    for seed in range(60):
        cave = replace(Cave.random(rules, seed), gold=None)
        episode = played("".join(Random(seed).choices("ffffflrlrs", k=25)), cave, rules)
        game, visited, expected = Game.start(cave, rules), {(1, 1)}, []
        possible = [other for other in everything if other.percept == game.percept]
        for step, (action, after) in enumerate(episode.moves(), 1):
            if action == Action.FORWARD and (cell := ahead(game.cell, game.heading)) in places:
                frontier = {n for seen in visited for n in neighbours(seen, (3, 3))} - visited
                deaths = {
                    c: {
                        c in g.cave.pits or (g.wumpus_alive and c == g.cave.wumpus)
                        for g in possible
                    }
                    for c in frontier | {cell}
                }
                if deaths[cell] == {True}:
                    expected.append((step, "deadly"))
                elif True in deaths[cell] and any(deaths[c] == {False} for c in frontier):
                    expected.append((step, "unforced"))
            game, possible = after, [other.after(action) for other in possible]
            possible = [g for g in possible if (g.percept, g.outcome) == (game.percept, None)]
            visited.add(game.cell)
        assert [mistake[:2] for mistake in find_mistakes(episode)] == expected
        found.update(kind for _, kind in expected)
    assert found == {"deadly", "unforced"}


def test_a_wasted_action_costs_one_point_and_involves_no_luck():
    first, *_ = appraise(played("gf")).decisions
    assert first.cost == pytest.approx(1) and first.best == Action.FORWARD and first.luck == 0


def test_luck_averages_out_and_cost_is_the_gap_to_the_optimum():
    rules = Rules(3, 2)
    games = list(histories(lambda c: run_episode(c, make_agent("logic", rules), rules), rules))

    def mean(measure):
        return sum(chance * measure(appraise(episode)) for chance, episode in games)

    score = sum(chance * episode.score for chance, episode in games)
    assert mean(lambda a: a.luck) == pytest.approx(0, abs=1e-6)
    assert mean(lambda a: a.expected) == pytest.approx(498.83, abs=0.01)
    assert mean(lambda a: a.cost) == pytest.approx(498.83 - score, abs=0.01)


def test_the_points_add_up_for_any_player_in_any_small_cave():
    for seed in range(60):
        rules = Rules(3, 2, wumpuses=min(seed % 5, 1))
        cave = Cave.random(rules, seed)
        cave = replace(cave, gold=[cave.gold, None, (1, 1)][seed % 3])
        letters = "".join(Random(seed).choices("fffllrrgs" + "c" * (seed % 2), k=1 + 20 * seed))
        episode = played(letters, cave, rules)
        points = appraise(episode)
        total = points.expected - points.cost + points.luck + points.unplayed
        assert total == pytest.approx(episode.score, abs=0.01)
        assert (
            episode.outcome in ("unfinished", "limit")
            or len(episode.actions) > 900
            or not points.unplayed
        )


def test_large_and_hidden_caves_have_no_points():
    assert appraise(played("f", Cave(5, 5))) is None
    assert appraise(played("f", BOOK, Rules.named("uci"))) is None
    assert appraise(played("")) is None


def review(tmp_path, episode, *options):
    save_trace(Trace(episode), tmp_path / "game.json")
    return CliRunner().invoke(program, ["review", str(tmp_path / "game.json"), *options])


def test_the_command_prints_mistakes_and_points(tmp_path):
    output = review(tmp_path, played("ff")).output
    assert "unforced" in output and "luck" in output and "turn left" in output
    document = json.loads(review(tmp_path, played("ff"), "--json").stdout)
    assert [(m["step"], m["kind"]) for m in document["mistakes"]] == [(2, "unforced")]
    assert document["points"]["decisions"][1]["cost"] > 500


def test_the_command_names_the_cause_of_an_error(tmp_path):
    episode = run_episode(BOOK, Script([], "it ran out of time"), Rules())
    assert "it ran out of time" in review(tmp_path, episode).output


def test_a_long_list_is_cut_unless_all_is_asked_for(tmp_path):
    episode = played("f" + "llfllf" * 30, Cave(5, 5, set(), (5, 5), (2, 1)))
    assert "20 of 30" in review(tmp_path, episode).output
    assert review(tmp_path, episode, "--all").output.count("missed-gold") == 30


def test_a_file_that_is_no_trace_is_refused(tmp_path):
    (tmp_path / "cave.txt").write_text(". G\nA .\n")
    result = CliRunner().invoke(program, ["review", str(tmp_path / "cave.txt")])
    assert result.exit_code == 2 and "not a trace" in result.stderr


def test_a_forced_gamble_for_a_second_gold_is_no_mistake():
    pits = {(3, 1), (2, 2)}
    walk = "lfrrflfgf"  # both safe cells, a gold, and a step into the breeze
    assert verdicts(walk, Cave(pits=pits, golds={(2, 1)})) == [(9, "unforced")]
    assert verdicts(walk, Cave(pits=pits, golds={(2, 1), (4, 4)})) == []


def test_gold_in_hand_does_not_excuse_leaving_more():
    cave = Cave(golds={(2, 1), (3, 1)})
    assert verdicts("fgllfc", cave) == [(6, "left-early")]
    assert verdicts("fgfllffc", cave) == [(6, "missed-gold"), (8, "missed-gold")]
    assert verdicts("fgfgllffc", cave) == []


def test_a_step_that_the_count_makes_safe_is_no_gamble_in_a_large_cave():
    cave = Cave(12, 12, {(3, 1)}, golds={(9, 9)})
    walk = "fllfrfrfff"  # round the pit, to a breeze at (3,2), and on to (4,2)
    for pit_count, expected in (1, []), (None, [(10, "unforced")]):
        rules = Rules(12, 12, wumpuses=0, pit_count=pit_count)
        assert verdicts(walk, cave, rules) == expected


@pytest.mark.parametrize("limit", [1000, 40, 17])
def test_logic_makes_no_mistake_and_gets_out_in_time_with_several_of_everything(limit):
    counts = {"wumpuses": 2, "golds": 4, "arrows": 2, "entrance": (2, 3)}
    rules = Rules(5, 5, 0.08, max_actions=limit, max_actions_per_cell=0, **counts)
    for seed in range(25):
        episode = run_episode(Cave.random(rules, seed), make_agent("logic", rules), rules)
        assert episode.outcome in ("gold", "left")
        assert {mistake.kind for mistake in find_mistakes(episode)} <= (
            set() if limit == 1000 else {"left-early", "missed-gold"}
        )
