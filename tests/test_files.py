import pytest

from wumpus import InputError
from wumpus.files import read_text

TEXT = "¬Дождь\n\nA → B\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_encodings_and_line_ends_change_nothing(tmp_path, mark, encoding, end):
    (tmp_path / "a.txt").write_bytes((mark + TEXT.replace("\n", end)).encode(encoding))
    assert read_text(tmp_path / "a.txt") == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('A\n"снег"\n"град" => Damage'.encode("cp1251"), "line 2: this is not UTF-8"),
        ("A => B".encode("utf-16-le"), "not UTF-8"),
        ("A => B".encode("utf-32"), "not UTF-8"),
    ],
)
def test_other_encodings_are_refused(tmp_path, content, cause):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "a.txt")
