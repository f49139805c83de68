from contextlib import contextmanager
from functools import partial
from math import inf
from random import Random
from threading import Event

import pytest

from kb import Answer, KnowledgeBase
from wumpus import Action, Cave, Rules, load_cave, make_agent, run_episode
from wumpus.episode.thoughts import Observer
from wumpus.errors import AgentError
from wumpus.hosting.loading import open_agent
from wumpus.session.background import at_once, in_threads
from wumpus.session.game import checkpoints, players, recorder
from wumpus.session.game.adviser import Adviser
from wumpus.session.game.listing import clauses
from wumpus.session.game.playback import Phase, Playback
from wumpus.session.game.session import Session
from wumpus.session.game.setup import Setup
from wumpus.session.game.steps import episode_of
from wumpus.world.actions import parse_actions

PATIENCE = 120  # seconds, which only a test that fails ever waits


def played(cave, *turns, rules=None):
    session = Session(Setup(cave, (rules or Rules()).for_cave(cave), ""), at_once)
    return finish(session, *turns)


def finish(session, *turns):
    for turn in turns:
        session.let(turn)
    while session.unfinished:
        session.poll(inf)
    return session


def script(letters, name="given"):
    return players.recording(parse_actions(letters), name)


def agent(name="logic", opener=open_agent):
    return players.agent(name, opener)


@pytest.mark.parametrize("rules", [Rules(7, 5, 0.1), Rules.named("uci")], ids=["told", "hidden"])
def test_the_chart_is_what_a_fresh_observer_knows_however_the_step_was_reached(rules):
    for seed in range(15):
        session = played(Cave.random(rules, seed), agent(), rules=rules)
        for number in Random(seed).choices(range(session.last + 1), k=6):
            session.show(number)
            observer, cells = Observer(session.setup.rules), session.known.cells.items()
            for step in session.steps[: number + 1]:
                observer.update(step.action, step.game.percept)
            width, height = observer.beliefs.size
            safe = {
                (x, y)
                for (x, y), known in cells
                if x <= width and y <= height and (known.felt or known.ok)
            }
            assert safe == observer.beliefs.safe
            assert {c: known.felt for c, known in cells if known.felt} == observer.beliefs.visited
            assert {cell for cell, known in cells if known.pit} == observer.pits
            assert {cell for cell, known in cells if known.wumpus} == observer.wumpuses
            assert set(session.known.open) == set(observer.latest_open(99))


@pytest.mark.parametrize("name", ["logic", "planner", "odds:0.3", "reflex"])
def test_watching_gives_the_episode_that_running_gives(name):
    for seed in range(5):
        cave = Cave.random(Rules(), seed)
        expected = run_episode(cave, make_agent(name, Rules(), 0))
        assert episode_of(played(cave, agent(name)).steps) == expected


def test_an_agent_finishes_what_a_person_began():
    session = played(load_cave("book"), players.walking_to((1, 2)), agent())
    assert [step.player for step in session.steps[1:4]] == [None, None, "logic"]
    assert session.steps[-1].game.outcome == "gold"


def test_a_cut_forgets_what_the_dropped_steps_taught():
    session = played(load_cave("book"), script("frrfrf"))
    session.cut(0)
    finish(session, script("lf")).show(2)
    assert session.known.cells[2, 2].ok is Answer.UNKNOWN
    assert (3, 1) not in session.known.cells


@pytest.mark.parametrize("name", ["classic", "uci"])
def test_going_back_starts_from_a_checkpoint_and_changes_no_step(monkeypatch, name):
    for module in (checkpoints, recorder):
        monkeypatch.setattr(module, "SHORT_WAY", 5)
    cave = Cave(14, 14, {(5, 5), (9, 3), (3, 9), (10, 10), (12, 6), (6, 12)}, (8, 7))
    session = played(cave, agent(), rules=Rules.named(name))
    whole, updates, update = session.steps, [], Observer.update
    assert len(session.checkpoints.kept) == checkpoints.MOST_KEPT
    monkeypatch.setattr(Observer, "update", lambda *given: updates.append(1) or update(*given))

    def gist(step):
        thought = step.thought
        told = list(map(str, thought.told))
        return step.game, step.changes, told, set(thought.opened), set(thought.closed), step.reach

    for share in (0.99, 0.7, 0.4):
        session.cut(number := int(share * len(whole)))
        updates.clear()
        finish(session, script("".join(step.action for step in whole[number + 1 :])))
        assert list(map(gist, session.steps)) == list(map(gist, whole))
        assert len(updates) - (session.last - number) < len(whole) / 3


def test_odds_are_of_the_game_as_it_is_after_a_cut(monkeypatch):
    for module in (checkpoints, recorder):
        monkeypatch.setattr(module, "SHORT_WAY", 0)
    session = played(load_cave("lecture"), script("frrfrf"))
    adviser = Adviser(session)
    assert adviser.odds(session.steps[6])[3, 1].pit == 1
    session.cut(0)
    finish(session, script("lllllf"))
    assert (3, 1) not in adviser.odds(session.steps[6])


def test_taking_over_ends_an_agent_that_hangs(tmp_path):
    # Not time.sleep(60): that is charged at once, and the agent would time out by itself.
    (tmp_path / "hung.py").write_text(
        "import pathlib, threading\n"
        "class Hung:\n"
        "    def __init__(self, rules): pass\n"
        "    def act(self, percept): pathlib.Path('thinking').touch(); threading.Event().wait()\n"
    )
    ended = Event()
    session = Session(Setup(load_cave("book"), Rules(), ""), in_threads(ended.set))
    session.let(agent(str(tmp_path / "hung.py"), partial(open_agent, time_limit=600)))
    session.poll(inf)
    while not (tmp_path / "thinking").exists():
        assert not ended.wait(0.01)
    session.cut(0)
    assert ended.wait(PATIENCE)


def test_odds_follow_the_step_in_both_directions():
    session = played(load_cave("lecture"), script("frrfrf"))
    adviser = Adviser(session)
    assert adviser.odds(session.steps[6])[3, 1].pit == 1
    assert adviser.odds(session.steps[1])[3, 1].pit == pytest.approx(0.2 / (1 - 0.8**2))


def test_with_the_size_hidden_only_a_finished_game_is_reviewed():
    session = played(load_cave("book"), script("f"), rules=Rules.named("uci"))
    adviser = Adviser(session)
    assert "hidden" in adviser.review().cause
    finish(session, script("f"))
    assert [mistake.kind for mistake in adviser.review().mistakes] == ["unforced"]


def test_the_clauses_shown_are_equivalent_to_their_sentence():
    steps = played(load_cave("book"), agent()).steps
    for sentence in [told for step in steps[1:] for told in step.thought.rules]:
        cnf = " & ".join(f"({clause})" for clause in clauses(sentence))
        assert KnowledgeBase().ask(f"({sentence}) <=> ({cnf})")


def test_the_worked_example_goes_through_its_phases_and_back():
    playback = Playback(played(load_cave("lecture"), script("frrfrf")))
    seen = []
    while (playback.number, playback.phase) not in seen:
        seen.append((playback.number, playback.phase))
        playback.next_phase()
    assert [phase for number, phase in seen if number == 1] == list(Phase)
    for position in reversed(seen):
        assert (playback.number, playback.phase) == position
        playback.previous_phase()


def test_a_failing_agent_ends_the_game_with_its_cause():
    class Broken:
        def act(self, percept):
            raise AgentError("raised KeyError")

    opener = contextmanager(lambda name, axioms: (yield lambda rules, seed: Broken()))
    episode = episode_of(played(load_cave("book"), agent("mine.py", opener)).steps)
    assert (episode.outcome, episode.score, episode.error) == ("error", -1000, "raised KeyError")


def test_a_slow_agent_holds_up_no_one_and_its_late_move_is_dropped(monkeypatch):
    thinking, release = Event(), Event()

    class Slow:
        def act(self, percept):
            if not percept.breeze:
                return Action.FORWARD
            thinking.set()
            release.wait()
            return Action.CLIMB

    monkeypatch.setattr("wumpus.session.game.session.BATCH_SECONDS", inf)
    opener = contextmanager(lambda name, axioms: (yield lambda rules, seed: Slow()))
    ended = Event()
    session = Session(Setup(load_cave("book"), Rules(), ""), in_threads(ended.set))
    session.let(agent("slow", opener))
    session.poll(inf)
    assert thinking.wait(PATIENCE)
    session.poll(inf)
    session.cut(1)
    session.run = at_once  # so that only the slow agent's thread can set `ended`
    finish(session, players.doing(Action.GRAB))
    release.set()
    assert ended.wait(PATIENCE)
    session.poll(inf)
    assert [step.action for step in session.steps] == [None, Action.FORWARD, Action.GRAB]


def test_a_recording_shows_a_built_in_agents_plans_but_runs_no_file(monkeypatch):
    cave = load_cave("book")
    letters = "".join(run_episode(cave, make_agent("logic", Rules())).actions)
    assert str(played(cave, script(letters, "logic")).steps[1].plan) == "explore (2,1)"
    made = []
    monkeypatch.setattr(players, "make_agent", lambda name, rules, axioms: made.append(name))
    for name in ("mine.py", "mine.py:Agent", "mine.clp", "clips:mine.clp", "odds:0.3"):
        assert str(played(cave, script(letters, name)).steps[1].plan) == "walk to (2,1)"
    assert made == ["odds:0.3"]
