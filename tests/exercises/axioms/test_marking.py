from pathlib import Path

import pytest

from tests.exercises.axioms.brute_force import evaluate, replayed
from wumpus import Rules
from wumpus.errors import InputError
from wumpus.exercises.axioms.completeness import SUBJECTS
from wumpus.exercises.axioms.marking import check_axioms_file
from wumpus.reasoning.theory import parse_axioms, shipped
from wumpus.world.svg import cave_svg

FILES = Path(__file__).parents[2] / "axioms"
SMALL = Rules(3, 2)
PITS = "P[x-1,y] | P[x+1,y] | P[x,y-1] | P[x,y+1]"


def check(*lines, rules=SMALL):
    return check_axioms_file(parse_axioms("\n".join(lines), "mine.txt"), rules)


def rewritten(name, changes, rules=SMALL):
    """Check a shipped theory, with other lines in place of some rules."""
    axioms = shipped(name).axioms
    assert set(changes) <= {axiom.origin for axiom in axioms}
    return check(*(changes.get(axiom.origin, str(axiom)) for axiom in axioms), rules=rules)


def faults(marked):
    false = [line.axiom.line for line in marked.axioms if not line.holds]
    return false, [rule.origin for rule in marked.missing]


@pytest.mark.parametrize("name", ["classic", "several", "temporal"])
@pytest.mark.parametrize("rules", [Rules(3, 3), Rules(1, 2), Rules(3, 2, arrows=0)])
def test_the_shipped_theories_are_sound_and_complete(name, rules):
    marked = check_axioms_file(name, rules)
    assert faults(marked) == ([], [])
    assert marked.required == list(SUBJECTS)[: 13 if name == "temporal" else 4]


def test_a_lectures_axioms_are_right_only_with_no_arrow():
    assert faults(check_axioms_file(FILES / "lecture.txt", Rules(arrows=0))) == ([], [])
    marked = check_axioms_file(FILES / "lecture.txt")
    assert faults(marked) == ([3, 5], ["the stench rule", "the safety rule"])
    assert "--arrows 0" in marked.axioms[1].counterexample.remark
    assert marked.axioms[3].counterexample.actions == ["s"]


def test_weak_axioms_allow_a_pit_with_no_breeze_and_a_second_wumpus():
    marked = check_axioms_file(FILES / "too-weak.txt", SMALL)
    assert faults(marked) == ([], ["the breeze rule", "exactly one wumpus"])
    breeze, wumpus = marked.missing
    assert (breeze.fault, breeze.picture.contents["P"]) == ("B[2,1] is false", [(3, 1)])
    assert wumpus.fault == "there are 2 wumpuses"
    assert cave_svg(breeze.picture).count("PIT") == 1


def test_mistakes_in_time_get_the_shortest_games():
    marked = check_axioms_file(FILES / "wrong-in-time.txt")
    assert ["".join(line.counterexample.actions) for line in marked.axioms[2:]] == ["ffff", "s"]
    assert faults(marked)[0] == [4, 5]
    assert set(marked.required) - set(faults(marked)[1]) == {"the arrow rule", "feeling a breeze"}


@pytest.mark.parametrize(
    "changes",
    [
        {"the breeze rule": f"B[x,y] => {PITS}\n~B[x,y] => ~({PITS})"},
        {"the breeze rule": f"B[x,y] <=> P[x,y] | {PITS}"},
        {
            "the breeze rule": "In[x+1,y] =>"
            " (B[x+1,y] <=> P[x,y] | P[x+2,y] | P[x+1,y-1] | P[x+1,y+1])\n"
            "B[1,y] <=> P[2,y] | P[1,y-1] | P[1,y+1]"
        },
        {"exactly one wumpus": "any(W[*,*])\nat_most_one(W[*,*])"},
        # That the entrance has no wumpus is evidence.
        {"exactly one wumpus": "exactly_one(W[2,1], W[3,1], W[*,2])"},
        {
            "the safety rule": "P[x,y] | OK[x,y] | W[x,y] & Alive\n"
            "~(OK[x,y] & (P[x,y] | W[x,y] & Alive))"
        },
    ],
)
def test_any_wording_of_a_static_rule_is_right(changes):
    assert faults(rewritten("classic", changes)) == ([], [])


def test_any_wording_with_time_is_right():
    location = [
        "exactly_one(L[*,*,t])",
        "L[x,y,t] & (Bump[t+1] | ~Forward[t]) => L[x,y,t+1]",
        "L[x-1,y,t-1] & Forward[t-1] & FacingEast[t-1] => L[x,y,t]",
        "L[x+1,y,t] & Forward[t] & FacingWest[t] => L[x,y,t+1]",
        "L[x,y,t] & Forward[t] & FacingNorth[t] & In[x,y+1] => L[x,y+1,t+1]",
        "L[x,y,t] & Forward[t] & FacingSouth[t] & ~Bump[t+1] => L[x,y-1,t+1]",
    ]
    changes = {
        "the breeze rule": f"B[x,y] <=> P[x,y] | {PITS}",
        "one action": "",
        "the bump rule": "",
        "the scream rule": "",
        "the location rule": "\n".join(location),
        "the rule for south": "FacingSouth[t] xor (FacingEast[t] | FacingNorth[t] | FacingWest[t])",
    }
    assert faults(rewritten("temporal", changes)) == ([], [])


def test_a_file_may_not_mix_the_conventions():
    marked = check(f"B[x,y] <=> P[x,y] | {PITS}", "P[x,y] => B[x,y]", f"B[x,y] => {PITS}")
    assert faults(marked)[0] == [3] and "mixes" in marked.axioms[2].counterexample.remark


def test_a_counterexample_avoids_a_hazards_own_cell_where_it_can():
    [line] = check("B[x,y] <=> P[x,y] | P[x+1,y] | P[x-1,y] | P[x,y+1]").axioms
    [name] = [name for name in line.counterexample.values if name.startswith("B")]
    assert not line.counterexample.values["P" + name[1:]]


@pytest.mark.parametrize(
    ("line", "actions", "pits"),
    [
        ("L[x,y,t] => OK[x,y,t]", 1, 0),  # the step on which the explorer dies is real
        ("Climb[t] => L[1,1,t]", 2, 0),
        ("Glitter[t] => Glitter[t+1] | Forward[t]", 2, 0),
        ("~(L[3,2,t] & FacingWest[t] & W[3,2])", 6, 0),
        ("at_most(2, P[*,*])", 0, 3),
        ("~Bump[20]", 20, 0),  # later than games are usually searched
        ("P[2,1] & W[3,2] => Alive", 4, 1),
    ],
)
def test_the_game_is_the_smallest_and_really_breaks_the_line(line, actions, pits):
    found = check(line).axioms[0].counterexample
    assert (len(found.actions), len(found.game.cave.pits)) == (actions, pits)
    values = replayed(found.game.cave, SMALL, found.actions)
    assert not evaluate(found.instance.formula, values.get)


def test_a_static_line_is_checked_in_games_of_any_length():
    maze = "W[4,4] & P[1,2] & P[2,2] & P[4,1] & P[4,2] & P[4,3] & P[2,4] & P[3,4]"
    marked = check(f"{maze} => Alive", "W[2,2] & P[2,1] & P[1,2] => Alive", rules=Rules())
    assert "".join(marked.axioms[0].counterexample.actions) == "fflfflffrfrs"
    assert marked.axioms[1].holds and marked.length is None


def test_an_action_is_taken_at_every_time_that_names_one():
    assert check(
        "exactly_one(Forward[t], TurnLeft[t], TurnRight[t], Grab[t], Shoot[t], Climb[t])"
    ).sound


@pytest.mark.parametrize(
    ("lines", "rules", "message"),
    [
        (["Alive"], Rules(9, 8), "at most 64 cells"),
        (["Alive"], Rules.named("uci"), "size is told"),
        (["Alive", "Bump[41]"], SMALL, "line 2: no time after 40"),
        (["Alive"] * 2001, SMALL, "at most 2,000 axioms"),
        (["L[x,y,t]"] * 300, Rules(), "57,600 sentences"),
    ],
)
def test_what_passes_a_limit_is_refused(lines, rules, message):
    with pytest.raises(InputError, match=message):
        check(*lines, rules=rules)
