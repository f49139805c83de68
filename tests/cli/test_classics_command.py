"""`wumpus solve`, and the page that describes it."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from wumpus.cli import program
from wumpus.cli.commands.solve import command

PAGE = (Path(__file__).parents[2] / "docs" / "classics.md").read_text(encoding="utf-8")
WIDE_TREE = "[[[4,3],[3,2],[6,5]],[[4,2],[3,4],[3,6]],[[3,5],[5,4],[6,8]]]"


def solve(arguments, exit_code=0):
    result = CliRunner().invoke(program, ["solve", *shlex.split(arguments)])
    assert result.exit_code == exit_code, result.output
    return result


def answer(arguments):
    return json.loads(solve(f"{arguments} --json").stdout)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("missionaries", {"cost": 11}),
        ("farmer", {"cost": 7}),
        ("maze", {"states": ["a", "b", "e", "g"]}),
        ("maze --start d --goal b", {"states": ["d", "c", "b"]}),
        ("maze --doors 'a - g : 5, a-b, b-g:2'", {"actions": ["b", "g"], "cost": 3}),
        ("maze --goal a", {"actions": [], "cost": 0}),
        ("puzzle", {"cost": 5}),
        ("puzzle --heuristic misplaced", {"cost": 5}),
        ("puzzle --start '8 6 7 2 5 4 3 0 1' --goal '1 2 3 4 5 6 7 8 0'", {"cost": 31}),
        ("puzzle --start '1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15'", {"actions": ["right"] * 3}),
        ("puzzle --start '1 2 3 4 5 6 7 0 / 9 10 11 12 13 14 15 8'", {"actions": ["down"]}),
        ("puzzle --start 12/34/50/67 --goal 12345760", {"actions": ["down"]}),
        ("puzzle --start '1;2;0;3'", {"actions": ["right"]}),
        ("and-or", {"cost": 8, "dead_ends": ["lift"]}),
        ("and-or --graph 'a -> b AND c or d : 9; b : 1; c : 2; d'", {"cost": 4}),
        ("and-or --graph 'a -> door band; door : 1; band : 2'", {"cost": 4}),
        ("and-or --strategy depth-first", {"cost": 13}),
        ("and-or --graph 'a -> b & b : 2 | d; b:3'", {"actions": ["a -> b b", "b"], "cost": 8}),
        ("game-tree", {"value": 5, "leaves": 7, "total_leaves": 12}),
        (f"game-tree --tree {WIDE_TREE}", {"value": 5, "leaves": 15, "total_leaves": 18}),
        (f"game-tree --tree {WIDE_TREE} --strategy best-first", {"value": 5, "leaves": 8}),
        ("game-tree --tree '(-1 (2.5 (1 7)))'", {"value": 2.5, "actions": [2, 1]}),
        ("game-tree --tree 4", {"value": 4, "actions": []}),
        pytest.param(f"game-tree --tree {'[' * 5000}3{']' * 5000}", {"value": 3}, id="deep"),
        ("nim", {"value": 1, "table": False}),
        ("nim --sticks 1001", {"value": -1, "table": True}),
        ("blocks", {"actions": ["PICKUP(B)", "PUTON(B,C)", "PICKUP(A)", "PUTON(A,B)"]}),
        ("blocks --start 'ABC DEF' --goal 'C on E'", {"cost": 8}),
        ("blocks --start 'CA B'", {"cost": 6}),
        ("blocks --start 'ca, b' --goal 'a on b on c and c on the table'", {"cost": 6}),
    ],
)
def test_answers(arguments, expected):
    found = answer(arguments)
    assert {key: found[key] for key in expected} == expected


def test_the_farmer_has_two_ways():
    first, second = answer("farmer --all")["solutions"]
    assert len(first) == len(second) == 7
    assert {first[2], second[2]} == {"cross with wolf", "cross with cabbage"}


def test_all_the_cheapest_plans_include_those_that_park_a_block_on_another():
    plans = answer("blocks --start 'AB C' --goal 'B on table, C on B' --all")["solutions"]
    assert plans == [["PICKUP(A)", "PUTON(A,table)", "PICKUP(C)", "PUTON(C,B)"]]
    plans = answer("blocks --start 'AB C D' --goal 'C on B' --all")["solutions"]
    assert sorted(plan[1] for plan in plans) == ["PUTON(A,D)", "PUTON(A,table)"]


def test_a_long_list_of_solutions_says_that_it_was_cut_short():
    found = answer("farmer --goods 'a b c d e f g' --eats '' --all")
    assert (len(found["solutions"]), found["more_solutions"]) == (1000, True)


def test_the_monkey_is_shown_level_by_level():
    assert solve("monkey").stdout.splitlines()[:3] == [
        "Level 1: MOVEBOX(c) GRASP",
        "Level 2: MOVEBOX(c) CLIMB GRASP",
        "Level 3: GOTO(b) MOVEBOX(c) CLIMB GRASP",
    ]


def test_the_skipped_leaves_are_shown():
    assert "[[[3,5,4],[7,_,_]],[[4,3,2],[_,_,_]]]" in solve("game-tree").stdout


@pytest.mark.parametrize("problem", command.commands)
def test_a_comparison_has_every_strategy_and_a_best_answer(problem):
    problem += " --limit 5000"
    compared, table = answer(f"{problem} --strategy all"), solve(f"{problem} --strategy all").stdout
    key = "value" if "value" in compared else "cost"
    assert compared[key] == answer(problem)[key]
    for row in compared["strategies"]:
        assert row["strategy"] in table
        alone = solve(f"{problem} --strategy {row['strategy']}", 2 if "error" in row else 0)
        assert ("limit of 5,000" if "error" in row else f"{key} {row[key]:,}") in alone.output


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("missionaries --people 4", "every possibility"),
        ("farmer --eats 'wolf-goat goat-cabbage wolf-cabbage' --all", "every possibility"),
        ("maze --doors 'a-b f-g'", "every possibility"),
        ("and-or --graph 'a -> b | c; b -> a'", "every possibility"),
        ("puzzle --start '1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0' --limit 1", "parity"),
        ("blocks --goal 'A on B, B on C, C on A'", "above itself"),
        ("blocks --goal 'A on B, A on C' --strategy means-ends", "A cannot be on both"),
        ("blocks --goal 'A on C, B on C' --strategy hierarchical", "cannot both be on C"),
    ],
)
def test_an_unsolvable_instance_is_an_answer(arguments, reason):
    assert answer(arguments)["actions"] is None
    assert re.search(f"no solution.*{reason}", solve(arguments).stdout)


def test_a_comparison_says_why_there_is_no_solution():
    assert "differ in parity" in solve("puzzle --start 123456708 --strategy all").stdout


def test_a_misspelt_goal_shows_as_a_dead_end():
    assert "Dead ends, with no rule: B" in solve("and-or --graph 'a -> B; b'").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missionaries --people -1", "from 0"),
        ("missionaries --boat 101", "limit of 100"),
        ("farmer --goods 'fox goose'", "'wolf-goat', in the list of who eats what, is not"),
        ("farmer --goods 'goat goat'", "name of its own"),
        ("farmer --all --strategy all", "choose one"),
        ("maze --doors 'a-b c'", "'c' is not a door"),
        ("maze --doors ''", "no doors"),
        ("maze --doors a-g:0", "not a door"),
        ("maze --goal z", "no room 'z'"),
        ("maze --doors A-G", "the start must be one of its rooms, such as 'A'"),
        ("puzzle --start '1 1 2 0'", "lacks tile 3"),
        ("puzzle --start 1230 --goal 123456780", "the goal has 9"),
        ("puzzle --start 123450", "give its width"),
        ("puzzle --width 0", "0 wide"),
        ("puzzle --start 12/3450", "both 2 and 4 squares wide"),
        ("puzzle --start 123/450 --goal 12/34/50", "both 2 and 3 squares wide"),
        ("puzzle --start 123/450 --width 2", "both 2 and 3 squares wide"),
        ("and-or --graph 'a b c'", "not a rule"),
        ("and-or --graph 'a -> b |'", "not a rule"),
        ("and-or --graph 'a : 2 | b'", "not a rule"),
        ("and-or --graph 'a : -1'", "not a rule"),
        ("and-or --graph ''", "no rules"),
        ("and-or --goal z", "no rule for"),
        ("game-tree --tree [[1,2]", "column 1 is never closed"),
        ("game-tree --tree [1,[]]", "column 5"),
        ("game-tree --tree [1,nan]", "'nan' at column 4"),
        ("game-tree --tree [1],[2]", "one list"),
        ("nim --sticks 1000000", "limit of 100,000"),
        ("nim --sticks 1000 --no-table --limit 2000", "limit of 2,000 nodes"),
        ("monkey --on-box", "cannot be on the box"),
        ("blocks --start 'AB A'", "more than once"),
        ("blocks --start 'A on B'", "not stacks"),
        ("blocks --goal 'A on Z'", "block Z"),
        ("blocks --goal 'A on'", "not a goal"),
    ],
)
def test_bad_input_gets_one_clear_error(arguments, message):
    result = solve(f"{arguments} --json", exit_code=2)
    assert message in result.stderr
    assert not result.stdout


def test_a_name_stays_text():
    output = solve("monkey --box '[red]\x1b[2J'").stdout
    assert "\x1b" not in output
    assert output.count("GOTO([red]\\x1b[2J)") == 2


@pytest.mark.parametrize("arguments", re.findall(r"^wumpus solve (.+)", PAGE, re.MULTILINE))
def test_the_commands_in_the_docs_find_answers(arguments):
    assert answer(arguments)["actions"]


def test_the_example_in_the_docs_prints_what_it_says(capsys):
    code, output = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", PAGE, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == output
