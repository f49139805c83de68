import json
import re
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import pytest

from wumpus import Cave, InputError, Percept, Rules, load_cave, make_agent, run_episode
from wumpus.episode.runner import play
from wumpus.evaluation.exact import expectation
from wumpus.files import ASSETS
from wumpus.world.game import Game
from wumpus.world.grid import neighbours

pytest.importorskip("clips")

STRATEGY = (ASSETS / "clips" / "strategy.clp").read_text()
GO_HOME = "(assert (decision (do go-home)))"
BOOK = load_cave("book")


@pytest.fixture
def strategy(tmp_path):
    def saved(text):
        (tmp_path / "My strategy.CLP").write_bytes(text.encode())
        return str(tmp_path / "My strategy.CLP")

    return saved


def episode(agent, cave=BOOK, rules=None):
    rules = rules or Rules().for_cave(cave)
    return run_episode(cave, make_agent(agent, rules), rules)


def wumpus(*words, before=""):
    script = f"{before}\nfrom wumpus.cli import main; main()"
    return subprocess.run(
        [sys.executable, "-c", script, *words], capture_output=True, encoding="utf-8", input=""
    )


def test_it_never_dies_and_scores_as_logic_does():
    rules = Rules(3, 3)
    ours = expectation(lambda cave: episode("clips", cave), rules)
    logic = expectation(lambda cave: episode("logic", cave), rules)
    assert ours.death_rate == 0 and ours.gold_rate == pytest.approx(logic.gold_rate)
    assert ours.score == pytest.approx(logic.score, abs=1)


@pytest.mark.parametrize("rules", [Rules(8, 6, 0.1), Rules.named("uci"), Rules(wumpuses=0)])
def test_it_wins_the_caves_that_logic_wins(rules):
    for cave in (Cave.random(rules, seed) for seed in range(40)):
        assert episode("clips", cave, rules).outcome == episode("logic", cave, rules).outcome


@pytest.mark.parametrize(
    "rules", [Rules(5, 5, 0.1), replace(Rules.named("uci"), pit_probability=0.1)]
)
def test_the_cell_facts_are_what_the_knowledge_base_answers(rules):
    """Also when the agent takes over in the middle of a game."""
    words = {"entailed": "yes", "refuted": "no", "unknown": "unknown"}

    class Checked(type(make_agent("clips", rules))):
        def decide(self):
            plan, beliefs = super().decide(), self.beliefs
            facts = self._clips._clips.find_template("cell").facts()
            near = {n for cell in beliefs.visited for n in (cell, *neighbours(cell, beliefs.size))}
            assert sorted(
                (f["x"], f["y"], f["ok"], f["pit"], f["wumpus"]) for f in facts
            ) == sorted(
                (x, y, *(words[str(beliefs.ask(f"{s}[{x},{y}]"))] for s in ("OK", "P", "W")))
                for x, y in near
            )
            return plan

    for seed in range(40):
        game, history = Game.start(Cave.random(rules, seed), rules), []
        for action, after in islice(play(game, make_agent("logic", rules)), seed % 4 * 5):
            history.append((game.percept, action))
            game = after
        agent = Checked(rules)
        agent.catch_up(history)
        assert not any(g.outcome and g.outcome.deadly for _, g in play(game, agent))


def test_the_notes_show_rules_focus_and_the_veto():
    agent = make_agent("clips", Rules())
    agent.act(Percept(breeze=True))
    modules = [note.split()[1].rstrip(":") for note in agent.plan.notes]
    choosing = ["CHOOSE", "CONSTRAINTS", "CHOOSE", "CONSTRAINTS", "CHOOSE"]
    assert modules == ["MAIN", "PERCEIVE", "MAIN", *choosing, "MAIN", "ACT"]
    assert 'veto-unproved-cell "(2,1) is not proved OK"' in agent.plan.notes[4]
    assert "give-up" in agent.plan.notes[7]


def test_without_the_veto_it_dies_like_any_gambler(strategy):
    reckless = strategy(re.sub(r"\(defrule veto.*?\n\n", "", STRATEGY, flags=re.DOTALL))
    assert episode(reckless).outcome == "pit"
    uci = Rules.named("uci")
    outcomes = {episode(reckless, Cave.random(uci, seed), uci).outcome for seed in range(60)}
    assert {"pit", "eaten", "gold"} <= outcomes


def test_two_agents_at_once_keep_their_own_facts():
    caves = [BOOK, load_cave("arrow")]
    games = [play(Game.start(cave, Rules()), make_agent("clips", Rules())) for cave in caves]
    in_turns = [[action for action, _ in moves] for moves in zip(*games, strict=False)]
    alone = [episode("clips", cave).actions for cave in caves]
    assert in_turns == [list(pair) for pair in zip(*alone, strict=False)]


def test_a_strategy_remembers_within_an_episode_and_not_beyond(strategy):
    twice = strategy(
        """(defmodule MAIN (export ?ALL))
        (deffacts start (to-do turn-left grab climb) (exit 1 1))
        (defrule next (exit 1 1) (not (decision)) ?f <- (to-do ?first $?rest)
          => (retract ?f) (assert (to-do ?rest) (decision (do ?first))))"""
    )
    assert ["".join(episode(twice).actions) for _ in range(2)] == ["lgc", "lgc"]


def test_loops_and_functions_keep_their_meaning(strategy):
    agent = make_agent(
        strategy(
            f"""(deffunction triangle "; (while" (?n)
              (if (> ?n 0) then (+ ?n (triangle (- ?n 1))) else 0))
            (defrule sum => (bind ?sum 0) (loop-for-count (?i 4) (bind ?sum (+ ?sum ?i)))
              (while (< ?sum 15) do (bind ?sum (+ ?sum 2)))
              (printout t ?sum " " (triangle 100) " (exit)" crlf) {GO_HOME})"""
        ),
        Rules(),
    )
    agent.act(Percept())
    assert agent.plan.notes == ['focus MAIN: sum "16 5050 (exit)"']


def test_halt_ends_the_decision(strategy):
    halting = strategy(
        f"(defrule a (explorer) => {GO_HOME} (assert (halt)) (halt))"
        "(defrule undo (halt) ?it <- (decision) => (retract ?it))"
    )
    assert episode(halting).outcome == "left"


def test_random_numbers_follow_the_seed(strategy):
    dice = strategy(f"(defrule a (explorer) => (println (random)) {GO_HOME})")

    def throw(seed):
        agent = make_agent(dice, Rules(), seed)
        agent.act(Percept(False, False, False, False, False))
        return agent.plan.notes

    assert throw(0) == throw(0) != throw(1)


def test_a_file_saved_on_windows_plays_the_same(strategy):
    saved = strategy("\ufeff; ∧ é\r\n" + STRATEGY.replace("\n", "\r\n").replace("  ", "\t"))
    assert episode(saved) == episode("clips")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n(defrule a (explorer) (assert x))", "line 3: in defrule a: Syntax Error"),
        ("(defrule a => (frob))", "frob"),
        ("(defrule a => (assert (x))\n(defrule b =>)", "line 1: defrule a is never closed"),
        ('\n(defrule a => (printout t "x))', "line 2: this string is never closed"),
        ("(defrule a =>))", "outside any construct"),
        ("(run)", "not a construct"),
        ("(" * 5000, "deeper than 100"),
        ("", "decides nothing at (1,1): no rule can fire"),
        (f"(defmodule X (import MAIN ?ALL)) (defrule a => {GO_HOME})", "wait for the focus in X,"),
        (f"(defmodule X) (defrule a => {GO_HOME})", "lacks (import MAIN ?ALL)"),
        (
            "(deffacts f (n 0)) (defrule up ?f <- (n ?n) => (retract ?f) (assert (n ?n)))",
            "firing: up",
        ),
        ("(defrule a => (while TRUE))", "in the rule a: loops"),
        ("(deffunction f (?n) (+ 1 (f ?n))) (defrule a => (f 1))", "200 deep"),
        ("(defrule a => (exit))", "cannot (exit)"),
        ("(defrule a => (div 1 0))", "in the rule a: Attempt to divide by zero"),
        ("(defrule a => (assert (decision (do go-to))))", "whole numbers"),
        ("(defrule a => (assert (decision (do go-to) (x 4) (y -4))))", "no cell in or next to"),
        ("(defrule a => (assert (decision (do go-to) (x 1) (y 1))))", "already is"),
        ("(defrule a => (assert (decision (do fetch-gold))))", "no gold"),
        ("(defrule a => (assert (decision (do shoot-wumpus))))", "no target"),
        ("(defrule a => (assert (decision (do (sym-cat dance)))))", "dance"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_strategy_is_refused_with_the_cause(strategy, text, cause):
    with pytest.raises(InputError, match=f"My strategy.CLP: .*{re.escape(cause)}"):
        episode(strategy(text))


def test_a_fault_in_one_episode_does_not_spoil_the_next(strategy):
    touchy = strategy(
        f"(defrule a (cell (breeze yes)) => (div 1 0)) (defrule b (explorer) => {GO_HOME})"
    )
    for _ in range(3):
        with pytest.raises(InputError, match="divide"):
            episode(touchy, Cave(4, 4, {(2, 1)}))
        assert episode(touchy).outcome == "left"


def test_ctrl_c_stops_a_rule(strategy, monkeypatch):
    from wumpus.hosting.clips.engine import _Console

    monkeypatch.setattr(_Console, "read", lambda *_: signal.raise_signal(signal.SIGINT) or -1)
    with pytest.raises(KeyboardInterrupt):
        episode(strategy(f"(defrule a => (read) {GO_HOME})"))


def test_nothing_printed_disturbs_json(strategy):
    noisy = strategy(f'(defrule a => (facts) (println "x") (printout stdwrn "y") (read) {GO_HOME})')
    result = wumpus("run", "--agent", noisy, "--json")
    assert json.loads(result.stdout)["actions"] == "c" and not result.stderr


def test_a_missing_extra_says_how_to_install_it():
    result = wumpus("run", "--agent", "clips", before="import sys; sys.modules['clips'] = None")
    assert result.returncode == 2 and 'pip install ".[clips]"' in result.stderr


def test_the_shipped_strategy_carries_out_as_many_golds_as_logic():
    rules = Rules(5, 5, wumpuses=2, golds=3, arrows=2, pit_count=2, entrance=(3, 2))
    caves = [Cave.random(rules, seed) for seed in range(30)]
    golds = {
        name: [run_episode(cave, make_agent(name, rules), rules).golds_held for cave in caves]
        for name in ("clips", "logic")
    }
    assert golds["clips"] == golds["logic"]
    assert max(golds["clips"]) == 3
