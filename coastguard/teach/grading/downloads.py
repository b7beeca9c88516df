"""Who handed in what, from the names in a download."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile

from .archives import Entry, Unpacked, Work, entry_of, in_folder, in_zip, open_zip

MOST_MEGABYTES = 1000  # of code, for the whole class
# Ada Lovelace_123_assignsubmission_file_, with or without a file's name after it
MOODLE = re.compile(r"(.+?)_+(\d*)_?assignsubmission_[a-z]+_?(.*)")
# lovelaceada_LATE_123_456_searches-1.py
CANVAS = re.compile(r"(.+?)(?:_LATE|_late)?_(\d+)_(?:\d+_|(?=(?:text|link)\.html))(.+)")


class Download(NamedTuple):
    layout: str
    works: list[Work]


def read_class(path: Path, layout: str | None, leave_out: list[Path]) -> Download:
    return Download(layout or "plain", _works(path, layout == "one", leave_out))


def _work(student: str, number: str, entries: list[Entry]) -> Work:
    found = Unpacked(entries)
    return Work(student, number, found.files, found.others, found.notes)


def _works(path: Path, is_one: bool, leave_out: list[Path]) -> list[Work]:
    """With `is_one`, the whole of `path` is one student's."""
    if path.is_dir():
        entries = list(in_folder(path, [each.resolve() for each in leave_out]))
        if is_one:
            return [_work(path.resolve().name, "", entries)]
        return _by_student(_unwrapped(entries, is_zip=False))
    if not path.is_file():
        raise ValueError(f"there is no folder or file {path}")
    if is_one or path.suffix.lower() != ".zip":
        return [_work(path.stem, "", [entry_of(path, Path(path.name))])]
    try:
        with open_zip(path) as archive:
            return _by_student(_unwrapped(list(in_zip(archive)), is_zip=True))
    except BadZipFile as error:
        raise ValueError(f"{path} can't be read: {error}") from None


def _unwrapped(entries: list[Entry], is_zip: bool) -> list[Entry]:
    """A zip of a folder has that folder at its top, and unpacking a download may add one."""
    tops = {entry.path.parts[0] for entry in entries}
    inside = [entry for entry in entries if len(entry.path.parts) > 1]
    if len(tops) != 1 or not inside or MOODLE.fullmatch(top := tops.pop()):
        return entries
    names = {entry.path.parts[1] for entry in inside}
    if is_zip or any(MOODLE.fullmatch(name) or CANVAS.fullmatch(name) for name in names):
        return [entry._replace(path=entry.path.relative_to(top)) for entry in inside]
    return entries


def _by_student(entries: list[Entry]) -> list[Work]:
    is_canvas = _is_canvas({entry.path.parts[0] for entry in entries})
    piles: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        top, *rest = entry.path.parts
        name, number, file = _owner(top, bool(entry.open) and not rest, is_canvas)
        piles.setdefault((name, number), []).append(entry._replace(path=PurePosixPath(file, *rest)))
    name_counts = Counter(name for name, _ in piles)
    works, size = [], 0
    for name, number in sorted(piles, key=lambda key: (key[0].casefold(), key)):
        student = f"{name} ({number})" if number and name_counts[name] > 1 else name
        works.append(work := _work(student, number, piles[name, number]))
        size += sum(map(len, work.files.values()))
        if size > MOST_MEGABYTES * 1e6:
            raise ValueError(f"the class has over {MOST_MEGABYTES:,} MB of code; mark it in parts")
    return works


def _is_canvas(tops: set[str]) -> bool:
    """Names such as task_2_1041_search.py only look like it, and would all become one student."""
    owners = {found and found.group(1, 2) for found in map(CANVAS.fullmatch, tops)}
    return len(owners) > 1 or len(tops) < 3


def _owner(top: str, is_file: bool, is_canvas: bool) -> tuple[str, str, str]:
    """The student's name and number, and what they called the file."""
    if found := MOODLE.fullmatch(top):
        return found[1], found[2], found[3].lstrip(".")
    if is_canvas and (found := CANVAS.fullmatch(top)):  # it adds -1 to a name that was used before
        return found[1], found[2], re.sub(r"-\d{1,2}(?=\.\w+$)", "", found[3]).lstrip(".")
    return (PurePosixPath(top).stem, "", top) if is_file else (top, "", "")
