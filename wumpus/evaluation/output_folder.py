"""A folder that `--out` names, in which no grade and no edit is lost."""

import csv
import json
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from wumpus.errors import InputError
from wumpus.evaluation.listing import checksum, storable
from wumpus.files import check_version, read_text
from wumpus.outputs import make_folder, replacing, write_whole

SUMMARY, GRADES = "summary.json", "grades.csv"
KEPT = "kept"  # the folder for copies of files that were replaced
CHECKSUMS = ".checksums.json"  # of the files as this program wrote them

_HASHED = {"caves_hash": "its files have changed", "rules_hash": "the file has changed"}

Record = dict[str, Any]
MayChange = Callable[[str, Any, Any], bool]  # given a setting's name, its old value and its new one


class OutputFolder:
    """Writes files, and first copies any that would lose something. Each command has a subclass."""

    FORMAT, VERSION = "", 1  # as the summary states them
    KIND = ""  # in words
    FILES: tuple[str, ...] = (SUMMARY, GRADES)  # a folder that has one of these is in use

    def __init__(self, path: str, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self.path = Path(path)
        try:
            taken = [name for name in self.FILES if (self.path / name).exists()]
        except OSError as error:
            raise InputError(f"cannot use {path}: {error.strerror}") from None
        self.earlier: Record = self._earlier_summary(taken[0]) if taken else {}
        self._checksums: dict[str, str] = {}
        with suppress(TypeError, ValueError):  # then every file counts as edited
            self._checksums = dict(json.loads(read_text(self.path / CHECKSUMS)))

    def check_settings(self, settings: Record, may_change: MayChange = lambda *_: False) -> None:
        """Refuse the folder if it holds results for other settings."""
        for key, now in json.loads(json.dumps(settings)).items():  # as the summary would hold them
            then = self.earlier["settings"].get(key) if self.earlier else now
            if then != now and not may_change(key, then, now):
                change = _HASHED.get(key, f"{then}, not {now}")
                raise InputError(
                    f"{self.path} holds results with other settings ({key}: {change}); "
                    "give another --out"
                )

    def write_summary(self, summary: Record) -> None:
        self.write_text(SUMMARY, json.dumps(summary, indent=2) + "\n")

    def write_text(self, name: str, text: str) -> None:
        with self._replacing(name) as draft:
            draft.write_bytes(storable(text).encode())

    def write_csv(self, name: str, records: Iterable[Record]) -> None:
        """Write a row at a time. The BOM makes Excel read the file as UTF-8."""
        with (
            self._replacing(name) as draft,
            draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
        ):
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            for index, record in enumerate(records):
                if not index:
                    file.write(",".join(record) + "\r\n")
                writer.writerow(map(_without_formula, record.values()))

    def written_in(self, subfolder: str) -> list[str]:
        """The names of the files in the subfolder that earlier runs wrote."""
        names = (f"{subfolder}/{path.name}" for path in sorted(self.path.glob(f"{subfolder}/*")))
        return [name for name in names if name in self._checksums]

    def put_away_others(self, subfolder: str, current: Collection[str]) -> None:
        """Move to kept/ what earlier runs wrote in the subfolder, except the `current` names."""
        for name in self.written_in(subfolder):
            if name not in current:
                path = self.path / name
                try:
                    moved = path.rename(self._free_name_in_kept(path))
                except OSError as error:
                    raise InputError(f"cannot move {path} to {KEPT}: {error.strerror}") from None
                self._tell(f"{path} is out of date, and is moved to {moved}.")

    def is_usable(self, summary: Any) -> bool:
        """Whether a summary of this format has all that is read from it."""
        return isinstance(summary["settings"], dict)

    @contextmanager
    def _replacing(self, name: str) -> Iterator[Path]:
        """Give a draft to write, which then becomes the file of that name."""
        path = self.path / name
        make_folder(path.parent)
        with replacing(path) as draft:
            yield draft
            new = checksum(draft)
            if path.exists() and self._would_lose(name, draft):
                path.open("ab").close()  # if Excel holds it, this fails before a copy is made
                copy = self._free_name_in_kept(path)
                shutil.copy2(path, copy)
                self._tell(f"{path} is replaced, and what it held is kept as {copy}.")
        if self._checksums.get(name) != new:
            self._checksums[name] = new
            write_whole(self.path / CHECKSUMS, json.dumps(self._checksums))

    def _would_lose(self, name: str, draft: Path) -> bool:
        """Whether the file has a person's edits, or a grade that the draft changes or drops."""
        path = self.path / name
        if checksum(path) not in (checksum(draft), self._checksums.get(name)):
            return True
        return name == GRADES and not _lines(path) <= _lines(draft)

    def _free_name_in_kept(self, path: Path) -> Path:
        make_folder(self.path / KEPT)
        names = (self.path / KEPT / f"{path.stem}-{number}{path.suffix}" for number in count(1))
        return next(name for name in names if not name.exists())

    def _earlier_summary(self, taken: str) -> Record:
        try:
            summary = json.loads(read_text(self.path / SUMMARY))
            is_newer = summary["version"] > self.VERSION
            is_ours = summary["format"] == self.FORMAT and (is_newer or self.is_usable(summary))
        except (LookupError, RecursionError, TypeError, ValueError):
            is_ours = False
        if not is_ours:
            raise InputError(
                f"{self.path} holds a {taken}, but no readable {SUMMARY} of {self.KIND}; "
                "give another --out"
            )
        check_version(self.path, summary["version"], self.VERSION)
        return dict(summary)


def _lines(path: Path) -> set[bytes]:
    return set(path.read_bytes().splitlines())


def _without_formula(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value
