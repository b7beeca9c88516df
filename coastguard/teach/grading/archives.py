"""The files in a folder or a zip. A zip is read into memory, never unpacked by its own paths."""

import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

MOST_MEGABYTES = 100  # read for one student, with each zip counted both packed and unpacked
MOST_FILES = 2000
DEEPEST_ZIP = 3
CODE = (".py", ".ipynb", ".java", ".jar")
DATA, LARGEST_DATA = (".txt", ".csv", ".json"), 1e6
IGNORED = {"__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"}
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
LONGEST_NAME = 120  # bytes

Files = dict[str, bytes]  # by path, with forward slashes


class Entry(NamedTuple):
    """A file, or a folder if `open` is None."""

    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None

    @property
    def is_zip(self) -> bool:
        return bool(self.open) and self.path.suffix.lower() == ".zip"


class TooLarge(ValueError):
    """The message gives the limit."""


def entry_of(file: Path, path: Path) -> Entry:
    if not file.is_file():
        return Entry(_plain(path.as_posix()))
    return Entry(_plain(path.as_posix()), file.stat().st_size, lambda: file.open("rb"))


def in_folder(folder: Path, leave_out: list[Path]) -> Iterator[Entry]:
    def is_wanted(path: Path) -> bool:
        return not _is_ignored(path.name) and os.path.realpath(path) not in map(str, leave_out)

    for top in sorted(folder.iterdir()):
        if not is_wanted(top):
            continue
        yield entry_of(top, Path(top.name))
        for parent, folders, names in os.walk(top):
            folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
            for file in filter(is_wanted, (Path(parent, name) for name in sorted(names))):
                yield entry_of(file, file.relative_to(folder))


def open_zip(file: Any) -> ZipFile:
    try:
        return ZipFile(file, metadata_encoding="utf-8")  # macOS writes this, and doesn't say so
    except UnicodeDecodeError:
        return ZipFile(file)


def in_zip(archive: ZipFile) -> Iterator[Entry]:
    for info in archive.infolist():
        path = _plain(info.filename)
        if path.parts and not any(map(_is_ignored, path.parts)):
            is_folder = info.filename.endswith(("/", "\\"))
            yield Entry(path, info.file_size, None if is_folder else partial(_open, archive, info))


def _open(archive: ZipFile, info: ZipInfo) -> IO[bytes]:
    """Python unpacks the other methods with no limit on the size."""
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("the zip must use the usual method, deflate")
    return archive.open(info)


def _plain(path: str) -> PurePosixPath:
    """A path that stays inside its folder, on any system."""
    path = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    parts = re.split(r"[/\\]", path)
    return PurePosixPath(*(part.replace(":", "_") for part in parts if part.strip(". ")))


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in IGNORED


def safe_name(text: str) -> str:
    """One part of a path, which any system can save. Two texts may give the same name."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]|[. ]$', "_", text.encode(errors="replace").decode())
    if len(name.encode()) > LONGEST_NAME:
        start = name.encode()[: LONGEST_NAME - 20].decode(errors="ignore")
        name = start + PurePosixPath(name).suffix[:6]
    return f"_{name}" if DEVICE.match(name) or not name else name


@dataclass
class Work:
    """What one student handed in."""

    student: str
    number: str = ""  # the one that the download gives them, if any
    files: Files = field(default_factory=dict)
    others: list[str] = field(default_factory=list)  # the names of the files that are not code
    notes: list[str] = field(default_factory=list)  # on what could not be read
    late: bool = False  # as the download says


class Unpacked:
    """One student's files, with their zips opened."""

    def __init__(self, entries: list[Entry]) -> None:
        self.files: Files = {}
        self.others: list[str] = []
        self.notes: list[str] = []
        self._room, self._count = MOST_MEGABYTES * 10**6, 0
        try:
            for entry in entries:
                self._add(entry)
        except TooLarge as error:
            self.files, self.others, self.notes = {}, [], [str(error)]

    def _add(self, entry: Entry, depth: int = 0) -> None:
        kind = entry.path.suffix.lower()
        try:
            if entry.open is None:
                return
            if entry.is_zip:
                if depth == DEEPEST_ZIP:
                    raise ValueError(f"zips may lie only {DEEPEST_ZIP} deep")
                folder = entry.path.with_suffix("")
                for inner in in_zip(open_zip(io.BytesIO(self._read(entry)))):
                    self._add(inner._replace(path=folder / inner.path), depth + 1)
            elif kind in CODE or (kind in DATA and entry.size <= LARGEST_DATA):
                self.files[str(entry.path.with_suffix(kind))] = self._read(entry)
            else:
                self.others.append(entry.path.name)
        except TooLarge:
            raise
        except Exception as error:  # zipfile has many kinds, for damage, passwords and so on
            self.notes.append(f"{entry.path} could not be read: {error}.")

    def _read(self, entry: Entry) -> bytes:
        assert entry.open
        self._room, self._count = self._room - entry.size, self._count + 1
        if self._room < 0:
            raise TooLarge(f"The work is too large: the limit is {MOST_MEGABYTES} MB, unpacked.")
        if self._count > MOST_FILES:
            raise TooLarge(f"The work has too many files: the limit is {MOST_FILES:,}.")
        with entry.open() as file:
            return file.read(entry.size)  # no more than the zip declared
