from pathlib import Path

import pytest

from wumpus import Cave, InputError, Rules, load_cave
from wumpus.world.formats.cave_files import WRITERS, parse_cave, read_cave_file, sample_names

CAVES = Path(__file__).parents[1] / "caves"
BOOK = Cave(4, 4, {(3, 1), (3, 3), (4, 4)}, (1, 3), (2, 3))

HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "double tabs": lambda text: text.replace(" ", "\t\t"),
    "trailing tabs": lambda text: text.replace(" ", "\t").replace("\n", "\t\n"),
    "one stray tab": lambda text: text.replace("\n", "\t\n", 1),
    "spaces": lambda text: text.replace("\t", "  "),
    "commas": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "upper": str.upper,
    "lower": str.lower,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no final newline": str.rstrip,
    "comments": lambda text: "# one, two; three\n" + text.replace("\n", " # and, so on\n"),
}


@pytest.mark.parametrize("name", ["csv", "tsv", "lay", "wsu.txt", "uci.txt"])
def test_the_book_cave_in_every_format(name):
    assert load_cave(CAVES / f"book.{name}") == load_cave("book") == BOOK


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("form", WRITERS)
def test_habits_of_typing_and_saving_change_nothing(form, habit, tmp_path):
    path = tmp_path / "my cave.txt"
    path.write_bytes(HABITS[habit](WRITERS[form](BOOK)).encode())
    assert read_cave_file(path) == (BOOK, form.replace("picture", "classic"), [])


@pytest.mark.parametrize("form", WRITERS)
def test_a_title_is_skipped_with_a_warning(form):
    cave, _, [warning] = parse_cave("My first cave\n\n" + WRITERS[form](BOOK))
    assert cave == BOOK and warning.startswith("line 1: 'My first cave' was taken for a title")


def test_a_top_row_taken_for_a_title_is_named():
    [warning] = parse_cave("Hole,,,\nW,G,P,\n,,,\n,,P,").warnings
    assert warning.startswith("line 1: 'Hole,,,' was taken for a title")


@pytest.mark.parametrize("form", ["wsu", "uci"])
@pytest.mark.parametrize("cave", [Cave(4, 4, gold=(2, 2)), Cave(4, 4, wumpus=(2, 2))])
def test_no_cave_is_written_that_the_course_would_reject(form, cave):
    with pytest.raises(InputError, match="only caves with a wumpus and gold"):
        WRITERS[form](cave)


@pytest.mark.parametrize("form", WRITERS)
def test_what_is_written_reads_back(form):
    for seed in range(60):
        height = 2 + seed % 5
        cave = Cave.random(Rules(height if form == "wsu" else 1 + seed % 7, height, 0.4), seed)
        assert parse_cave(WRITERS[form](cave)).cave == cave


MAPS = {
    "unspaced": Cave(4, 4, {(3, 4)}, (2, 3), (4, 2)),
    "dotted": Cave(4, 4, {(4, 4), (3, 1)}, (2, 3), (3, 3)),
    "two-wumpuses": Cave(4, 4, BOOK.pits, wumpuses={(1, 3), (3, 4)}, gold=(2, 3)),
    "entrance-elsewhere": Cave(4, 4, BOOK.pits, (1, 3), (2, 3), entrance=(2, 2)),
}


@pytest.mark.parametrize("name", MAPS)
def test_other_courses_maps_however_they_are_saved(name, tmp_path):
    text, path = (CAVES / f"{name}.txt").read_text(), tmp_path / "map.txt"
    for habit in str, *HABITS.values():
        path.write_bytes(habit(text).encode())
        cave, rules, warnings = read_cave_file(path)
        assert (cave, rules) == (MAPS[name], "classic")
        assert ["scoring" in warning for warning in warnings] == [True] * (name == "dotted")


def test_the_entrance_of_a_dotted_map_may_hold_gold_and_leave_the_corner_to_a_pit():
    cave = parse_cave("2\nB.AG\nP.BG").cave
    assert cave == Cave(2, 2, {(1, 1)}, golds={(2, 2), (2, 1)}, entrance=(2, 2))


def test_a_word_on_each_line_is_still_a_cave_one_cell_wide():
    assert parse_cave("PG\n.\nA").cave == Cave(1, 3, {(1, 3)}, gold=(1, 3))


def test_only_the_picture_holds_any_cave():
    cave = Cave.random(Rules(5, 5, wumpuses=3, golds=2, entrance=(4, 2)), 1)
    assert parse_cave(WRITERS["picture"](cave)).cave == cave
    for form in "wsu", "uci":
        with pytest.raises(InputError, match="only one wumpus, one gold"):
            WRITERS[form](cave)


def test_samples_load():
    assert {"book", "lecture"} <= set(sample_names())
    assert all(load_cave(name).gold for name in sample_names())


def test_a_uci_pit_outside_is_dropped_with_a_warning():
    with pytest.warns(UserWarning, match="line 6.*outside") as caught:
        cave = load_cave(CAVES / "outside-pit.uci.txt")
    assert (cave.size, cave.pits, len(caught)) == ((4, 6), {(2, 3)}, 1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gas-and-potions.txt", "line 2: H_P belongs to another game"),
        ("missing-pit.uci.txt", "line 4: 3 pits are announced, but 2"),
        ("pit-on-entrance.wsu.txt", "line 4: a pit cannot be on the entrance"),
        ("short-row.txt", "line 2: this row has 3 cells"),
        ("unknown-letter.txt", "line 2: 'X' is not a cell"),
        ("wumpus-outside.wsu.txt", "line 2: the wumpus .* is outside"),
        ("missing.txt", "(No such file|File not found)"),
    ],
)
def test_bad_files_are_refused_with_their_cause(name, cause):
    with pytest.raises(InputError, match=f"{name}: {cause}"):
        load_cave(CAVES / "bad" / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cave"),
        ("Pit . .\nA . G", "line 1"),
        ("Pit,,\n,,G", "line 1"),
        ("X . .\nA . G", "'X' is not a cell"),
        ("My cave,,\n,,\n,,G", "top of the cave or a gap"),
        ("pitt 2 2\nsize 4", "line 1"),
        (". " * 1001, "1,000"),
        ("size 1001", "1,000"),
        ("A .\n. A", "line 2: the entrance, A, appears twice"),
        (". G\n. AW", "line 2: the wumpus cannot be on the entrance"),
        (". WW\n. G", "at most one wumpus"),
        ("--P\n-G", "line 2: this row has 2 cells"),
        ("--X\n-G-", "'X' is not a cell"),
        ("3\n-.G\nA.-", "the size is 3, but the map below is 2×2"),
    ],
)
def test_nothing_is_half_read(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cave(text)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(InputError, match="64 MB"):
        load_cave(tmp_path / "huge.txt")
