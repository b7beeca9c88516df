"""The files in a folder, a zip or a tar, which is never unpacked by its own paths."""

import gzip
import io
import os
import re
import sys
import tarfile
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

MOST_MEGABYTES = 100  # read for one student, with each zip counted both packed and unpacked
MOST_FILES = 2000
DEEPEST_ZIP = 3
CODE = (".py", ".ipynb", ".java", ".jar")
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.gz)$", re.IGNORECASE)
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
    def is_archive(self) -> bool:
        return bool(self.open and ARCHIVE.search(self.path.name))


class TooLarge(ValueError):
    """The message gives the limit."""


def without_ending(name: str) -> str:
    return ARCHIVE.sub("", name) if ARCHIVE.search(name) else PurePosixPath(name).stem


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


def in_archive(name: str, file: IO[bytes]) -> Iterator[Entry]:
    return _in_zip(_open_zip(file)) if name.lower().endswith(".zip") else _in_tar(name, file)


def _in_tar(name: str, file: IO[bytes]) -> Iterator[Entry]:
    """A tar declares no size, so it is read into memory first. Its links are left out."""
    most = MOST_MEGABYTES * 10**6
    data = (gzip.GzipFile(fileobj=file) if name.lower().endswith("gz") else file).read(most + 1)
    if len(data) > most:
        raise TooLarge(f"{name} is too large: the limit is {MOST_MEGABYTES} MB, unpacked.")
    archive = tarfile.TarFile(fileobj=io.BytesIO(data), encoding="utf-8")
    for info in archive:
        path = _plain(info.name)
        if info.isfile() and path.parts and not any(map(_is_ignored, path.parts)):
            yield Entry(path, info.size, partial(cast(Any, archive.extractfile), info))


def _open_zip(file: Any) -> ZipFile:
    try:
        return ZipFile(file, metadata_encoding="utf-8")  # macOS writes this, and doesn't say so
    except UnicodeDecodeError:
        return ZipFile(file)


def _in_zip(archive: ZipFile) -> Iterator[Entry]:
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
        self._found: list[tuple[PurePosixPath, bytes]] = []
        self._taken: dict[str, set[PurePosixPath]] = {}  # by their spelling in lower case
        self._room, self._count = MOST_MEGABYTES * 10**6, 0
        try:
            for entry in entries:
                self._add(entry)
            self._name_files()
        except TooLarge as error:
            self.files, self.others, self.notes = {}, [], [str(error)]

    def _add(self, entry: Entry, depth: int = 0) -> None:
        kind = entry.path.suffix.lower()
        try:
            if entry.open is None:
                return
            if entry.is_archive:
                if depth == DEEPEST_ZIP:
                    raise ValueError(f"zips may lie only {DEEPEST_ZIP} deep")
                folder = entry.path.parent / without_ending(entry.path.name)
                for inner in in_archive(entry.path.name, io.BytesIO(self._read(entry))):
                    if not entry.path.name.lower().endswith(".zip"):
                        self._take_room(inner.size)  # even what we don't keep had to be unpacked
                    self._add(inner._replace(path=folder / inner.path), depth + 1)
            elif kind in CODE or (kind in DATA and entry.size <= LARGEST_DATA):
                self._found.append((entry.path.with_suffix(kind), self._read(entry)))
            else:
                self.others.append(entry.path.name)
        except TooLarge:
            raise
        except Exception as error:  # zipfile has many kinds, for damage, passwords and so on
            self.notes.append(f"{entry.path} could not be read: {error}.")

    def _take_room(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise TooLarge(f"The work is too large: the limit is {MOST_MEGABYTES} MB, unpacked.")

    def _read(self, entry: Entry) -> bytes:
        assert entry.open
        self._take_room(entry.size)
        self._count += 1
        if self._count > MOST_FILES:
            raise TooLarge(f"The work has too many files: the limit is {MOST_FILES:,}.")
        with entry.open() as file:
            return file.read(entry.size)  # no more than the zip declared

    def _name_files(self) -> None:
        """Each file gets a path of its own that any system can save, even one that ignores case."""
        folders: dict[PurePosixPath, PurePosixPath] = {}
        for path, data in self._found:
            place = PurePosixPath()
            for folder in reversed(path.parents[:-1]):
                if folder not in folders:
                    folders[folder] = self._free_path(place, folder.name)
                place = folders[folder]
            self.files[str(self._free_path(place, path.name))] = data

    def _free_path(self, folder: PurePosixPath, name: str) -> PurePosixPath:
        path = folder / safe_name(name)
        while str(path).casefold() in self._taken:
            path = path.with_stem(f"{path.stem}_")
        is_there = folder / name in self._taken.get(str(folder / name).casefold(), ())
        if path.name != name and not is_there and self._is_used(name):
            if sys.platform == "linux":  # which can save it, so that `import aux` still works
                path = folder / name
            else:
                self.notes.append(f"{name} had to be renamed, so mark this work on Linux.")
        self._taken.setdefault(str(path).casefold(), set()).add(path)
        return path

    def _is_used(self, name: str) -> bool:
        """Might the code import it, or is it the name of a Java class?"""
        stem = PurePosixPath(name).stem
        return len(name.encode()) <= LONGEST_NAME and stem.encode() in self._words

    @cached_property
    def _words(self) -> set[bytes]:
        return {word[0] for _, data in self._found for word in re.finditer(rb"\w+", data)}
