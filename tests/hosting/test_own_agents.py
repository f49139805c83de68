"""Users' own agents, each in a process of its own."""

import pytest

from tests.submissions import CLIMBER, STARTER, UCI_BASE, agent, document, uci_agent, write, wumpus
from wumpus import Cave, InputError, Rules, load_cave, run_episode
from wumpus.episode.trace import load_trace
from wumpus.hosting.loading import agent_file, open_agent

BOOK = load_cave("book")
RULES = Rules()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def episodes(text, seeds, cave=BOOK, rules=RULES, name="mine.py", time_limit=10):
    with open_agent(str(write(name, text)), time_limit=time_limit) as new_agent:
        return [run_episode(cave, new_agent(rules, seed), rules) for seed in seeds]


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        ("mine.py:Agent", ("mine.py", "Agent")),
        (r"C:\my agents\mine.py:Agent", (r"C:\my agents\mine.py", "Agent")),
        (r"C:\agents\MyAI.PY", (r"C:\agents\MyAI.PY", "")),
        ("odds:0.3", None),
    ],
)
def test_what_names_a_file(typed, file):
    assert agent_file(typed) == file


def test_each_failure_costs_its_own_episode_and_no_other():
    text = agent("""
        if self.steps == 1:
            return Action.TURN_LEFT
        trouble = self.rules.arrow_cost
        if trouble == 0: raise ValueError("no\\n\\x1b[2Jgood")
        if trouble == 1: return "forward"
        if trouble == 2: sys.exit(4)
        if trouble == 3: os._exit(5)
        if trouble == 4: return 10**10**10
        if trouble == 5: input()
        return Action.CLIMB
    """)
    causes = [
        r"ValueError: no \x1b[2Jgood (mine.py, line 13)",
        "returned 'forward', which is not an Action",
        "exited with code 4",
        "exited with code 5",
        "passed the time limit of 0.5 s",
        "EOFError",
    ]
    with open_agent(str(write("mine.py", text)), time_limit=0.5) as new_agent:
        for trouble, cause in enumerate(causes):
            failed = run_episode(BOOK, new_agent(Rules(arrow_cost=trouble), 0))
            assert (failed.outcome, failed.score) == ("error", -1001)
            assert failed.error.startswith(cause)
            assert run_episode(BOOK, new_agent(RULES, 0)).score == -2


def test_the_time_limit_is_for_the_whole_episode():
    (episode,) = episodes(agent("time.sleep(0.04); return Action.GRAB"), [0], time_limit=0.35)
    assert episode.outcome == "error"
    assert 0 < len(episode.actions) < 100


def test_nothing_is_left_over_from_the_last_episode():
    write("kb.py", "calls = []")  # the user's own, whatever else has that name
    write("parts/more.py", "calls = []")
    text = agent(
        """
        for calls in mine, kb.calls, parts.more.calls:
            calls.append(1)
            assert len(calls) == 1
        return Action.CLIMB
        """,
        top="import kb, parts.more; mine = []",
    )
    assert [episode.error for episode in episodes(text, range(3))] == [None] * 3


def test_chance_repeats_with_the_seed():
    text = agent("return random.choice(list({str(a) for a in Action}))")
    first, other, again = episodes(text, [1, 2, 1])
    assert first.actions == again.actions != other.actions
    assert episodes(text, [1])[0].actions == first.actions


def test_the_process_holds_neither_cave_nor_seed_nor_a_hidden_size():
    text = agent("""
        import gc, wumpus
        assert not any(isinstance(thing, wumpus.Cave) for thing in gc.get_objects())
        assert "8675" + "309" not in str([sys.argv, sys.orig_argv, os.environ, self.rules])
        assert random.random() != random.Random(8675309).random()
        assert self.rules.width is None and self.rules.height is None
        return Action.CLIMB
    """)
    write("spy.py", text)
    assert document("run --agent spy.py --seed 8675309 --rules uci --size 5")["error"] is None


def test_printing_disturbs_nothing_and_can_be_kept(capfd, tmp_path):
    write("noisy.py", agent("print('∧' * 99999); os.write(1, b'f\\n'); return Action.CLIMB"))
    assert document("run --agent noisy.py:MyAgent --agent-log log.txt")["actions"] == "c"
    assert capfd.readouterr() == ("", "")
    assert (tmp_path / "log.txt").read_text(encoding="utf-8").count("∧") == 99999
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    ("text", "typed", "cause"),
    [
        ("", "other.py", "no such file"),
        ("\nclass", "mine.py", r"SyntaxError.*line 2"),
        (CLIMBER, "mine.py:Mine", "no class named Mine; it has MyAgent"),
        ("class A:\n act = 1\nclass B(A): pass", "mine.py", "name one after a colon: A, B"),
    ],
)
def test_a_file_that_will_not_load_is_refused(text, typed, cause):
    write("mine.py", text)
    with pytest.raises(InputError, match=cause), open_agent(typed):
        pass


def test_run_shows_the_cause_and_the_trace_keeps_it():
    write("mine.py", agent("return [Action.FORWARD][self.steps - 1]"))
    assert "IndexError" in wumpus("run --agent mine.py --cave book --trace t.json").stdout
    episode = load_trace("t.json").episode
    assert (episode.outcome, episode.score, episode.error[:10]) == ("error", -1001, "IndexError")


def test_uci_agent_runs_as_it_is_and_none_wastes_an_action():
    write("Agent.py", UCI_BASE)
    moves = [None, "FORWARD", None, "GRAB", "TURN_LEFT", "TURN_LEFT", "FORWARD", None, "CLIMB"]
    cave, uci = Cave(wumpus=(4, 4), gold=(2, 1)), Rules.named("uci")
    first, second = episodes(uci_agent(*moves), [0, 1], cave, uci, "MyAI.py")
    assert first.score == second.score == 1000 - len(moves)
    moves.remove("GRAB")
    assert episodes(uci_agent(*moves), [0], cave, uci, "MyAI.py")[0].score == -len(moves)


@pytest.mark.parametrize("name", ["classic", "uci"])
def test_the_starter_in_the_docs_wins_caves_and_never_dies(name):
    rules = Rules.named(name)
    with open_agent(f"{write('my_agent.py', STARTER)}:MyAgent") as new_agent:
        played = [run_episode(Cave.random(rules, s), new_agent(rules, 0), rules) for s in range(25)]
    assert {episode.outcome for episode in played} == {"gold", "left"}


def test_a_uci_agent_may_have_a_helper_named_act():
    write("Agent.py", UCI_BASE)
    text = uci_agent("CLIMB") + "    def act(self, choice): pass"
    assert episodes(text, [0], name="MyAI.py")[0].score == -1


@pytest.mark.parametrize("name", ["class/s1/MyAI.py", "class/s1/src/MyAI.py"])
def test_a_class_shares_one_base_and_it_too_starts_afresh(name):
    write("class/Agent.py", UCI_BASE)
    text = uci_agent("CLIMB") + "assert not hasattr(Agent, 'used'); Agent.used = True"
    assert [episode.score for episode in episodes(text, [0, 1], name=name)] == [-1, -1]


def test_each_episode_starts_in_the_agents_folder():
    text = agent("return Action.CLIMB", top="open('mine.py').close(); os.chdir('..')")
    assert [episode.error for episode in episodes(text, [0, 1])] == [None, None]
