from collections import Counter
from itertools import repeat

import pytest

from wumpus import Action, Cave, InputError, Percept, Rules, load_cave, run_episode
from wumpus.episode.runner import Script
from wumpus.world.actions import parse_actions
from wumpus.world.game import Game

BOOK = load_cave("book")


def played(letters, cave=BOOK, rules="classic"):
    return run_episode(cave, Script(parse_actions(letters)), Rules.named(rules).for_cave(cave))


def percepts(letters, cave=BOOK):
    return [str(game.percept) for _, game in played(letters, cave).moves()]


@pytest.mark.parametrize(
    ("letters", "wsu", "uci", "outcome"),
    [
        ("lfsfrfgrrflffc", 977, 976, "gold"),
        ("lfssfrfgrrflffc", 976, 975, "gold"),
        ("frrfrfrflfgrrffrfc", 982, 982, "gold"),
        ("ff", -1002, -1002, "pit"),
        ("c", -1, -1, "left"),
        ("lff", -1003, -1003, "eaten"),
        ("fcg", -3, -3, "unfinished"),
    ],
)
def test_scores(letters, wsu, uci, outcome):
    episodes = [played(letters, rules=name) for name in ("wsu", "uci", "classic")]
    assert [(e.score, e.outcome) for e in episodes] == [(s, outcome) for s in (wsu, uci, uci)]


@pytest.mark.parametrize(
    ("rules", "side", "score"),
    [("classic", 4, -1000), ("classic", 6, -1800), ("wsu", 6, -1000), ("uci", 6, -1001)],
)
def test_turning_for_ever(rules, side, score):
    cave = Cave(side, side)
    episode = run_episode(cave, Script(repeat(Action.TURN_LEFT)), Rules.named(rules).for_cave(cave))
    assert (episode.score, episode.outcome) == (score, "limit")


def test_percepts():
    assert percepts("rfl") == ["nothing", "bump", "nothing"]
    assert percepts("lfsfrfg")[1:] == [
        "stench",
        "stench, scream",
        "stench",
        "stench",
        "stench, breeze, glitter",
        "stench, breeze",
    ]
    assert Game.start(Cave(gold=(1, 1)), Rules(wumpuses=0)).percept == Percept(glitter=True)


def test_the_arrow_flies_to_the_wall_and_only_once():
    assert percepts("s", Cave(9, 2, wumpus=(9, 1))) == ["scream"]
    assert percepts("lsrs", Cave(9, 2, wumpus=(9, 1))) == ["nothing"] * 4


def test_a_seed_always_deals_the_same_cave():
    assert Cave.random(Rules(), 7) == Cave(
        4, 4, {(2, 2), (2, 3), (2, 4), (3, 1), (3, 3), (4, 2)}, (2, 2), (4, 1)
    )
    assert Cave.random(Rules.named("uci"), 7) == Cave(
        4, 6, {(1, 2), (1, 3), (1, 4), (2, 1), (2, 3), (3, 2)}, (1, 2), (4, 4)
    )


def test_caves_are_dealt_fairly():
    caves = [Cave.random(Rules(), seed) for seed in range(6000)]
    for cells, share in [
        (Counter(pit for cave in caves for pit in cave.pits), 0.2),
        (Counter(cave.wumpus for cave in caves), 1 / 15),
        (Counter(cave.gold for cave in caves), 1 / 15),
    ]:
        assert len(cells) == 15 and (1, 1) not in cells
        assert all(count / 6000 == pytest.approx(share, abs=0.017) for count in cells.values())
    assert sum(cave.gold in cave.pits for cave in caves) / 6000 == pytest.approx(0.2, abs=0.02)


def test_the_tournament_mix():
    caves = [Cave.random(Rules.named("uci"), seed) for seed in range(4000)]
    sizes = Counter(cave.size for cave in caves)
    assert sizes.pop((4, 4)) / 4000 == pytest.approx(0.25, abs=0.025)
    assert len(sizes) == 15 and all(150 < count < 250 for count in sizes.values())
    assert all(max(pit) <= min(cave.size) for cave in caves for pit in cave.pits)


def test_hidden_rules_reveal_nothing_of_the_cave():
    rules = Rules.named("uci")
    assert rules.for_cave(BOOK) == rules.for_cave(Cave(9, 5, wumpus=(2, 2))) == rules
    assert rules.width is rules.height is None


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(0, 4), "from 1 to 1,000"),
        (lambda: Rules(4, 5000), "from 1 to 1,000"),
        (lambda: Rules(1, 1), "besides the entrance"),
        (lambda: Rules(pit_probability=2), "from 0 to 1"),
        (lambda: Rules(pit_probability=float("nan")), "from 0 to 1"),
        (lambda: Rules.named("mit"), "classic, wsu, uci"),
        (lambda: Cave(pits={(1, 1)}), "entrance"),
        (lambda: Cave(gold=(5, 1)), "outside"),
        (lambda: run_episode(BOOK, Script([]), Rules(5, 5)), "4×4"),
        (lambda: run_episode(Cave(), Script([]), Rules()), "wumpus"),
        (lambda: run_episode(BOOK, Script([]), Rules(pit_probability=0)), "probability is 0"),
        (lambda: run_episode(BOOK, Script([None]), Rules()), "not an Action"),
        (lambda: parse_actions("fx"), "'x' is not an action"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_cells_may_be_lists_as_in_json():
    cave = Cave(4, 4, [[3, 1]], [2, 1], [2, 3])
    assert cave == Cave(4, 4, {(3, 1)}, (2, 1), (2, 3))
    assert played("f", cave).outcome == "eaten"


@pytest.mark.parametrize("pits", [(3, 1), {(1.5, 2)}, {(1, 2, 3)}, {"31"}])
def test_a_pit_that_is_at_no_cell_is_refused(pits):
    with pytest.raises(InputError, match="a cell such as"):
        Cave(4, 4, pits)


def test_a_pit_probability_is_a_number():
    with pytest.raises(InputError, match="from 0 to 1"):
        Rules(pit_probability="0.2")
