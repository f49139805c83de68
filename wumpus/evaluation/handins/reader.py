"""Finds each student's hand-in in a class's folder or zip."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wumpus.errors import InputError
from wumpus.evaluation.handins.canvas import Upload, uploads
from wumpus.evaluation.handins.handin import Assignment, HandIn, Warn
from wumpus.evaluation.handins.unpacking import (
    File,
    files_in_zip,
    files_on_disk,
    is_zip,
    open_zip,
    unpack,
)
from wumpus.evaluation.listing import entries, files_under, natural_order, storable

MOST_STUDENTS = 5_000


class _Entry(NamedTuple):
    """A file or a subfolder at the top of the class."""

    name: str
    is_folder: bool
    files: Callable[[], list[File]]  # their paths start with its name
    on_disk: Path | None = None

    @property
    def stem(self) -> str:
        return self.name if self.is_folder else PurePosixPath(self.name).stem


class HandInReader(ExitStack):
    """Reads hand-ins. What it unpacks lasts until its `with` block ends; no original is changed."""

    def __init__(self, assignment: Assignment, warn: Warn, unpack_in: str | None = None) -> None:
        super().__init__()
        self._assignment, self._warn, self._unpack_in = assignment, warn, unpack_in
        self._numbers = count(1)

    def one(self, place: str, taken: Collection[str] = ()) -> HandIn:
        """The file, folder or zip as the work of one student."""
        if not os.path.exists(place):
            raise InputError(f"cannot read {place}: there is no such file or folder")
        path = Path(place).resolve() if Path(place).name in ("", "..") else Path(place)
        hand_in = self._plain(_on_disk(path), str(path.parent), [])
        return hand_in._replace(name=f"./{hand_in.name}") if hand_in.name in taken else hand_in

    def whole_class(
        self, place: str, taken: Collection[str] = (), leave_out: Iterable[str | None] = ()
    ) -> list[HandIn]:
        """A hand-in for each student. None gets a `taken` name, or holds a path to `leave_out`."""
        found = self._entries(place, [Path(path).resolve() for path in leave_out if path])
        canvas = uploads(entry.name for entry in found)
        shared = [e for e in found if e.name not in canvas and self._is_shared(e)]
        students: dict[object, list[_Entry]] = defaultdict(list)
        for entry in found:
            if upload := canvas.get(entry.name):
                students[upload.student, upload.user_id].append(entry)
            elif entry not in shared:
                students[entry.name].append(entry)
        if not students:
            raise InputError(f"{place} holds no hand-ins: give it a file or a subfolder for each")
        if len(students) > MOST_STUDENTS:
            raise InputError(f"{place} passes the limit of {MOST_STUDENTS:,} hand-ins")
        hand_ins = [
            self._from_canvas([(canvas[entry.name], entry) for entry in own], place)
            if own[0].name in canvas
            else self._plain(own[0], place, shared)
            for own in students.values()
        ]
        uses = Counter([*taken, *(hand_in.name for hand_in in hand_ins)])
        return [
            one if uses[one.name] == 1 else one._replace(name=_longer_name(one, own[0], place))
            for one, own in zip(hand_ins, students.values(), strict=True)
        ]

    def _entries(self, place: str, leave_out: Sequence[Path]) -> list[_Entry]:
        if is_zip(place) and os.path.isfile(place):
            files = list(files_in_zip(self.enter_context(open_zip(Path(place)))))
            return self._unwrapped(_grouped(files), place)
        return [
            _on_disk(path)
            for path in entries(place)
            if not any(other.is_relative_to(path.resolve()) for other in leave_out)
        ]

    def _unwrapped(self, top: list[_Entry], place: str) -> list[_Entry]:
        """The entries at the top of a zip or, if one folder there holds the class, in that."""
        if len(top) != 1 or not top[0].is_folder or uploads([folder := top[0].name]):
            return top
        files = [file._replace(path=file.path.relative_to(folder)) for file in top[0].files()]
        inside = _grouped(files)
        if uploads(entry.name for entry in inside):
            return inside
        is_one = self._looks_like_one_student([file.path for file in files])
        taken_as = "one student's work" if is_one else "the class"
        self._warn(
            f"{place} holds just the folder {storable(folder)}, which is taken as {taken_as}; "
            "if that is wrong, unpack it and give the folder that has an entry for each student"
        )
        return top if is_one else inside

    def _looks_like_one_student(self, paths: Sequence[PurePosixPath]) -> bool:
        """Whether these are the files of one student.

        They are if just one has a usual name, such as MyAI.py, and it lies at the top or in src/.
        Otherwise they are only if all lie at the top, and none could be a hand-in of its own.
        """
        usual = [path for path in paths if path.name.lower() in self._assignment.usual_names]
        if len(usual) == 1:
            return str(usual[0].parent) in (".", "src")
        return all(len(path.parts) == 1 and self._assignment.is_shared(path.name) for path in paths)

    def _is_shared(self, entry: _Entry) -> bool:
        if entry.is_folder:
            return False
        if entry.stem.lower() in ("readme", "__init__"):
            return True
        if shared := self._assignment.is_shared(entry.name):
            self._warn(f"{storable(entry.name)} is not taken for a student's work")
        return shared

    def _plain(self, entry: _Entry, place: str, shared: Sequence[_Entry]) -> HandIn:
        """A hand-in that is named after its file, folder or zip."""
        name = storable(entry.stem)
        if entry.on_disk and not self._is_packed(entry.on_disk):
            return HandIn(name, entry.on_disk)
        if entry.is_folder or is_zip(entry.name):
            return self._unpacked(name, place, entry.files)
        hand_in = self._unpacked(name, place, lambda: _files_of([entry, *shared]))
        alone = hand_in.path / entry.name
        return hand_in._replace(path=alone) if os.path.isfile(alone) else hand_in

    def _is_packed(self, path: Path) -> bool:
        """Whether it is a zip, or a folder that has a zip and no work outside it."""
        if not path.is_dir():
            return is_zip(path.name)
        names = [file.name for file in files_under(path)]
        return any(map(is_zip, names)) and not any(map(self._assignment.is_work, names))

    def _from_canvas(self, own: list[tuple[Upload, _Entry]], place: str) -> HandIn:
        """One student's uploads in one folder, under the names that the student chose."""
        own.sort(key=lambda pair: pair[0].file_id)
        student, user_id = storable(own[0][0].student), own[0][0].user_id

        def files() -> list[File]:
            code = _code(_files_of(entry for _, entry in own))
            newest: dict[str, _Entry] = {}
            for upload, entry in own:
                # A data file may have such a name of its own, as level-2.txt has.
                is_data = not self._assignment.is_work(upload.name) and upload.name in code
                name = upload.name if is_data else upload.chosen_name
                if name in newest:
                    self._warn(storable(f"{entry.name} is taken, and not {newest[name].name}"))
                newest[name] = entry
            return [
                file._replace(path=PurePosixPath(name, *file.path.parts[1:]))
                for name, entry in newest.items()
                for file in entry.files()
            ]

        hand_in = self._unpacked(student, str(Path(place, f"{student}_{user_id}")), files)
        return hand_in._replace(id=user_id, late=any(upload.late for upload, _ in own))

    def _unpacked(self, name: str, source: str, files: Callable[[], list[File]]) -> HandIn:
        folder = self._temporary_folder / str(next(self._numbers))
        hand_in = HandIn(name, folder, unpacked=(folder, source))
        try:
            unpack(files(), folder)
        except InputError as error:
            return hand_in._replace(problem=hand_in.shown(str(error)))
        return hand_in

    @cached_property
    def _temporary_folder(self) -> Path:
        try:
            made = TemporaryDirectory("", ".wumpus-", self._unpack_in, ignore_cleanup_errors=True)
        except OSError as error:
            raise InputError(f"cannot make a folder to unpack in: {error.strerror}") from None
        return Path(self.enter_context(made)).resolve()


def _on_disk(path: Path) -> _Entry:
    return _Entry(path.name, path.is_dir(), partial(files_on_disk, path, path.parent), path)


def _grouped(files: list[File]) -> list[_Entry]:
    """The files of a zip, grouped by the entry at the top that holds them."""
    groups: dict[str, list[File]] = defaultdict(list)
    for file in files:
        groups[_top(file)].append(file)
    return [
        _Entry(name, str(groups[name][0].path) != name, groups[name].copy)
        for name in sorted(groups, key=natural_order)
    ]


def _top(file: File) -> str:
    """The entry that holds the file. A path that starts with / or .. is an entry of its own."""
    first = file.path.parts[0]
    return first if first.strip("./") else str(file.path)


def _files_of(entries: Iterable[_Entry]) -> list[File]:
    return [file for entry in entries for file in entry.files()]


def _code(files: Iterable[File]) -> str:
    """The text of the Python files, to search in. Of one that is corrupt, unpacking will say so."""
    texts = []
    for file in files:
        if file.path.suffix == ".py":
            with suppress(Exception), file.open() as reading:
                texts.append(reading.read(2**20).decode(errors="replace"))
    return "\n".join(texts)


def _longer_name(hand_in: HandIn, entry: _Entry, place: str) -> str:
    if hand_in.id:
        return f"{hand_in.name}_{hand_in.id}"
    return storable(os.path.join(place, entry.name))  # noqa: PTH118 (keeps a leading "./")
