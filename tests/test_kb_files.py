from pathlib import Path

import pytest

from kb import KnowledgeBase
from wumpus import InputError, Rules, load_cave, make_agent, run_episode
from wumpus.files import ASSETS
from wumpus.kb_files import load_kb, read_kb_file, save_kb

FILES = Path(__file__).parent / "kb_files"


def test_a_file_of_sentences(tmp_path):
    path = tmp_path / "rain.txt"
    path.write_bytes('\ufeff# weather\r\nRain → "Wet #2"  # a rule\r\n\r\n\tRain'.encode())
    kb = load_kb(path, "resolution")
    assert kb.ask('"Wet #2"')
    assert [sentence.origin for sentence in kb.sentences] == ["line 2: a rule", "line 4"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "A\n\nA & | B", r"a\.txt: line 3: column 5: expected a symbol"),
        ("a.txt", "A\nB\n~A", r"a\.txt: .*contradict.*\s+A +\(line 1\)\s+¬A +\(line 3\)"),
        ("a.txt", "p cnf 1 1\n1 0", r"ends in \.cnf"),
        ("a.txt", "TELL\nA; B & ; C", r"line 2: column 7: expected a symbol.*\n  A; B & ; C"),
        ("a.txt", "A; B", r"line 1: column 2: .*write \| for 'or'"),
        ("a.txt", "Test1\nTELL\nA", "line 2: TELL must come first"),
        ("a.txt", "tell A\nask B\ntell B", "line 3: TELL must come first"),
        ("a.CNF", "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0", r"(?s)a\.CNF: .*\(line 5\)"),
    ],
)
def test_an_error_names_the_file_and_the_line(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        load_kb(tmp_path / name)


@pytest.mark.parametrize("name", ["cave.cnf", "cave.txt"])
def test_what_an_agent_knew_can_be_saved_and_loaded(tmp_path, name):
    agent = make_agent("logic", Rules())
    run_episode(load_cave(ASSETS / "caves" / "book.txt"), agent)
    kb = agent.beliefs.kb
    save_kb(kb, tmp_path / name)
    loaded = load_kb(tmp_path / name)
    assert loaded.count() == kb.count()
    for query in {name for sentence in kb.sentences for name in sentence.symbols}:
        assert loaded.ask(query) == kb.ask(query)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cp1251.txt", "line 1: this is not UTF-8"),
        ("caret-as-and.txt", "line 1: column 16: .*write & or xor"),
        ("projected.cnf", "line 3: 'c p show 1 2 0' asks for a projected"),
    ],
)
def test_what_would_be_misread_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        load_kb(FILES / name)


@pytest.mark.parametrize(
    ("name", "query", "answer"),
    [("tell-ask-one-fact.txt", "snow", "unknown"), ("tell-ask-semicolons.txt", "ice", "entailed")],
)
def test_what_a_file_asks_is_not_told(name, query, answer):
    file = read_kb_file(FILES / name)
    assert (list(map(str, file.queries)), file.base().ask(query)) == ([query], answer)


@pytest.mark.parametrize(
    "text",
    [
        'TELL\na=> b;"c;d";\nASK\nb\n',
        '# a title\n\n Tell: \na => b\n"c;d"\n\nAsk:\nb?',
        'TELL a \\; \\to b; "c;d"  # both\nASK b;',
        'a => b; "c;d";\nASK\nb',
    ],
)
def test_tell_and_ask_as_they_are_typed(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    _, told, asked = read_kb_file(tmp_path / "a.txt")
    assert [*map(str, told + asked)] == ["a → b", '"c;d"', "b"] and len(asked) == 1


def test_symbols_named_like_headings_are_saved_as_symbols(tmp_path):
    kb = KnowledgeBase()
    for statement in "tell", "ASK", "TELL => B":
        kb.tell(statement)
    save_kb(kb, tmp_path / "a.txt")
    assert [*map(str, load_kb(tmp_path / "a.txt").sentences)] == ["tell", "ASK", "TELL → B"]


@pytest.mark.parametrize("name", ["book.txt", "book.cnf", "names.txt", "names.cnf"])
def test_a_dump_of_the_first_release_loads(name):
    kb = load_kb(FILES / "0.1.0" / name)
    if name.startswith("book"):
        assert kb.ask("P[3,1] & W[1,3] & ~W[elsewhere]")
    else:
        assert kb.ask('v & V & iff & implies & any & "P_{1,2}" & ~"P1,2" & P[-1,2.5] & ~"a ^ b"')
