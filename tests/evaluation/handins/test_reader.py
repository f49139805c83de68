"""Hand-ins as they come."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.submissions import write, zipped
from wumpus import InputError
from wumpus.evaluation.batch.entrants import AGENT_HOMEWORK
from wumpus.evaluation.handins import unpacking
from wumpus.evaluation.handins.reader import HandInReader


def read(place, taken=(), warn=lambda _: None):
    """For each student, their problem, or their files but for zips."""
    with HandInReader(AGENT_HOMEWORK, warn, unpack_in=".") as reader:
        found = {}
        for one in reader.whole_class(place, taken):
            top = one.path if one.path.is_dir() else one.path.parent
            files = [p for p in (one.path, *one.path.rglob("*")) if p.is_file()]
            found[one.name] = one.problem or {
                p.relative_to(top).as_posix(): p.read_text()
                for p in files
                if p.suffix.lower() != ".zip"
            }
    assert not list(Path().glob(".wumpus-*"))
    return found


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def handed_in(request):
    def handed_in(files):
        prefix = "class/" if request.param == "zip of a folder" else ""
        Path("class.zip").write_bytes(zipped({prefix + name: files[name] for name in files}))
        if request.param != "folder":
            return read("class.zip")
        with ZipFile("class.zip") as archive:
            archive.extractall("class")
        return read("class")

    return handed_in


def test_files_folders_and_zips_with_the_litter_of_a_mac(handed_in):
    litter = {"__MACOSX/._a.py": "", "src/._a.py": "", ".DS_Store": ""}
    found = handed_in(
        {
            "README.md": "",
            "._s01.py": "",
            "s01.py": "1",
            "s02/a.py": "2",
            "s03.ZIP": zipped({"src/": "", "src\\a.py": "3", **litter}),
            "s04/work.zip": zipped({"again.zip": zipped({"./a.py": "4"})}),
            "s10.py": "5",
        }
    )
    assert list(found.items()) == [
        ("s01", {"s01.py": "1"}),
        ("s02", {"a.py" if Path("class").exists() else "s02/a.py": "2"}),
        ("s03", {"s03/src/a.py": "3"}),
        ("s04", {"s04/work/again/a.py": "4"}),
        ("s10", {"s10.py": "5"}),
    ]


def test_canvas_keeps_a_students_files_together_under_their_own_names(handed_in):
    found = handed_in(
        {
            "s01_11_1000_MyAI-2.py": "open('level-2.txt')",
            "s01_11_999_MyAI.py": "old",
            "s01_11_1001_helper-1.py": "h",
            "s01_11_1002_level-2.txt": "d",
            "s02_LATE_12_2000_a_1_2_b.py": "x",
            "s02_13_3000_a.py": "y",
            "hw_1_2027_s03.py": "3",
            "hw_1_2027_s04.py": "4",
            "s05_15_5000_MyAI.py": "old",
            "s05_15_5001_MyAI (1).py": "new",
            "s05_15_5002_helper(2)-1.py": "h",
        }
    )
    assert found == {
        "s01": {"MyAI.py": "open('level-2.txt')", "helper.py": "h", "level-2.txt": "d"},
        "s02_12": {"a_1_2_b.py": "x"},
        "s02_13": {"a.py": "y"},
        "hw_1_2027_s03": {"hw_1_2027_s03.py": "3"},
        "hw_1_2027_s04": {"hw_1_2027_s04.py": "4"},
        "s05": {"MyAI.py": "new", "helper.py": "h"},
    }


@pytest.mark.parametrize(
    ("files", "students", "reading"),
    [
        ("my_agent.py helper.py data/1.txt", ["top"], "one student's work"),
        ("src/MyAI.py doc/report.pdf", ["top"], "one student's work"),
        ("Agent.py", ["top"], "one student's work"),
        ("s01/MyAI.py", ["s01"], "the class"),
        ("MyAI.py s01/MyAI.py", ["MyAI", "s01"], "the class"),
        ("s01.py s02.py", ["s01", "s02"], "the class"),
    ],
)
def test_a_zip_of_one_folder_is_a_class_or_one_student_and_says_which(files, students, reading):
    Path("class.zip").write_bytes(zipped({f"top/{name}": "" for name in files.split()}))
    warnings = []
    assert list(read("class.zip", warn=warnings.append)) == students
    assert f"just the folder top, which is taken as {reading};" in warnings[0]


def damaged(archive, marker=b"a.py"):
    """The zip with one byte changed in the data of the file of that name."""
    at = archive.index(marker) + len(marker) + 1
    return archive[:at] + bytes([archive[at] ^ 0xFF]) + archive[at + 1 :]


def locked(archive):
    at = archive.index(b"PK\1\2") + 8  # the flags, in the zip's directory
    return archive[:at] + b"\1" + archive[at + 1 :]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"a.py": ""})


BAD_ZIPS = {
    "empty": (b"", "corrupt"),
    "cut short": (zipped({"a.py": "x" * 99})[:-9], "corrupt"),
    "damaged": (damaged(zipped({"a.py": "x" * 99})), "corrupt"),
    "locked": (locked(zipped({"a.py": "x"})), "needs a password"),
    "large": (zipped({"a.py": "x" * 2**20}), "limit of 1 MB"),
    "large in parts": (zipped({f"{n}.zip": zipped({"a": "x" * 2**19}) for n in "ab"}), "1 MB"),
    "many": (zipped({f"{n}.py": "" for n in range(2001)}), "limit of 2,000 files"),
    "deep": (nested(4), "limit of 3 zips"),
    "up": (zipped({"../../../out.py": ""}), "leads outside"),
    "up on Windows": (zipped({"a\\..\\..\\..\\..\\out.py": ""}), "leads outside"),
    "root": (zipped({"/out.py": ""}), "leads outside"),
    "drive": (zipped({"C:/out.py": ""}), "leads outside"),
    "file and folder": (zipped({"a": "", "a/b.py": ""}), "cannot unpack"),
}


def test_a_bad_zip_fails_its_student_alone(handed_in, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_MB", 1)
    found = handed_in(
        {f"{name}.zip": content for name, (content, _) in BAD_ZIPS.items()} | {"s.zip": nested(3)}
    )
    assert found.pop("s") == {"s/in/in/a.py": ""}
    for name, (_, cause) in BAD_ZIPS.items():
        assert cause in found[name], name
    assert not list(Path().rglob("out.py"))


def test_a_bad_member_of_the_classs_own_zip_fails_its_student_alone():
    files = {"s01_1_10_a.py": "x" * 99, "s02/../../b.py": "", "s03.py": "3", "../s04.py": ""}
    Path("class.zip").write_bytes(damaged(zipped(files)))
    found = read("class.zip")
    assert "corrupt" in found["s01"] and found["s03"] == {"s03.py": "3"}
    assert "leads outside" in found["s02"] and "leads outside" in found["s04"]


def test_names_that_clash_are_told_apart():
    for name in "logic.py", "s01.py", "s01/a.py":
        write(f"class/{name}", "")
    expected = [str(Path("class", name)) for name in ("logic.py", "s01", "s01.py")]
    assert list(read("class", taken=["logic"])) == expected


@pytest.mark.parametrize(("content", "cause"), [(b"text", "corrupt"), (zipped({}), "no hand-ins")])
def test_a_class_that_cannot_be_read_is_refused(content, cause):
    Path("class.zip").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read("class.zip")
