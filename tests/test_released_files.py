"""Files that version 0.1.0 wrote open whole, with the answers that it gave."""

import json
from pathlib import Path

import pytest

from tests.commands import wumpus
from wumpus import Cave, load_cave
from wumpus.episode.trace import load_trace
from wumpus.kb_files import load_kb

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("name", ["book", "lecture", "uci", "wsu", "error"])
def test_a_trace_plays_as_it_was_recorded(name):
    path = RELEASED / f"{name}.json"
    recorded = json.loads(path.read_text(encoding="utf-8"))
    episode, agent, axioms = load_trace(path)
    assert axioms is None
    assert (agent, "".join(episode.actions)) == (recorded["agent"], recorded["actions"])
    assert (episode.score, episode.outcome) == (recorded["score"], recorded["outcome"])
    assert episode.error == recorded["error"]
    assert (episode.cave.width, episode.cave.height) == (
        len(recorded["cave"][0].split()),
        len(recorded["cave"]),
    )
    rules = {key: getattr(episode.rules, key) for key in recorded["rules"]}
    assert json.loads(json.dumps(rules)) == recorded["rules"]


def test_a_trace_is_reviewed():
    review = json.loads(wumpus("review", RELEASED / "book.json", "--json").stdout)
    assert (review["score"], review["mistakes"]) == (978, [])


@pytest.mark.parametrize("form", ["picture", "uci", "wsu"])
def test_a_cave_is_the_one_that_was_dealt(form):
    pits = {(1, 2), (1, 3), (1, 5), (3, 1), (3, 2), (4, 3), (4, 5), (5, 2), (5, 5)}
    assert load_cave(RELEASED / f"cave.{form}.txt") == Cave(5, 5, pits, (4, 2), (5, 1))


@pytest.mark.parametrize(
    ("name", "sentences", "models", "answers"),
    [
        ("lecture.kb.txt", 23, 1, "entailed refuted unknown entailed entailed"),
        ("lecture.cnf", 87, 1, "entailed refuted unknown entailed entailed"),
        ("shot.kb.txt", 17, 3, "unknown unknown unknown unknown entailed"),
    ],
)
def test_a_dump_gives_the_same_answers(name, sentences, models, answers):
    kb = load_kb(RELEASED / name)
    assert (len(kb.sentences), kb.count()) == (sentences, models)
    for query, answer in zip(
        ["P[3,1]", "P[2,2]", "P[2,3]", "OK[2,2]", "Alive"], answers.split(), strict=True
    ):
        said = wumpus("ask", query, "--kb", RELEASED / name, "--json").stdout
        assert json.loads(said)["answer"] == answer
