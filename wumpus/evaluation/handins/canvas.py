"""The names that Canvas gives to the files in its download of a class."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_NAME = re.compile(r"(.+?)_(LATE_)?([0-9]+)_([0-9]+)_(.+)", re.IGNORECASE | re.DOTALL)
# Canvas calls a second MyAI.py "MyAI-1.py", and a browser or Windows calls it "MyAI (1).py".
_COPY_NUMBER = re.compile(r"(?<=.)(-[0-9]{1,3}| ?\([0-9]{1,3}\))+(?=\.\w+$|$)")


class Upload(NamedTuple):
    """What a name of the form NAME_USERID_FILEID_ORIGINAL or NAME_LATE_USERID_... says."""

    student: str
    late: bool
    user_id: str
    file_id: int  # a later upload has a higher one
    name: str

    @property
    def chosen_name(self) -> str:
        """The name that the student chose, without the number that a copy of the file was given."""
        return _COPY_NUMBER.sub("", self.name)


def uploads(names: Iterable[str]) -> dict[str, Upload]:
    """Those of the names that Canvas gave, each with what it says.

    No two uploads have one file id, so hw_1_2027_s01.py and hw_1_2027_s02.py are two students'.
    """
    found = {}
    for name in names:
        if match := _NAME.fullmatch(name):
            student, late, user_id, file_id, own_name = match.groups()
            found[name] = Upload(student, bool(late), user_id, int(file_id), own_name)
    seen = Counter((one.student, one.user_id, one.file_id) for one in found.values())
    return {n: one for n, one in found.items() if seen[one.student, one.user_id, one.file_id] == 1}
