"""Keeps a student's folder of lessons up to date, and never loses their work.

A record in the folder holds a fingerprint of each edition of each file that the folder was given.
A copy with one of those fingerprints has nothing of the student's in it, so it can be replaced.
"""

import hashlib
import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_IN_A_WHEEL, _IN_A_CLONE = _PACKAGE / "lessons", _PACKAGE.parent / "notebooks"
LESSONS = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CLONE
RECORD, VERSION = ".coastguard.json", 1
FIRST_RECORD = Path(__file__).with_name("first_lessons.json")  # for a folder with no record


def copy_lessons(folder: Path, solutions: bool = True) -> Iterator[str]:
    """Yields a sentence for each file that was refreshed, mended or given a newer neighbour."""
    first, given = _read_record(FIRST_RECORD), _read_record(folder / RECORD)
    answers = LESSONS.glob("solutions/*.py") if solutions else ()
    for lesson in sorted([*LESSONS.glob("*.ipynb"), *answers]):
        name, new = lesson.relative_to(LESSONS).as_posix(), lesson.read_bytes()
        known = [*first.get(name, []), *given.get(name, [])]
        if news := _update(folder / name, new, known):
            yield f"{name} {news}."
        if (mark := fingerprint(new, lesson.suffix)) not in given.setdefault(name, []):
            given[name].append(mark)
            _write(folder / RECORD, json.dumps({"version": VERSION, "given": given}).encode())


def fingerprint(data: bytes, suffix: str) -> str:
    """The same after a notebook is run and saved. Empty if the file can't be read."""
    try:
        if suffix == ".ipynb":
            cells = [("".join(c["source"]), c["cell_type"]) for c in json.loads(data)["cells"]]
            parts: object = [cell for cell in cells if cell[0]]  # Shift+Enter adds an empty cell
        else:
            parts = data.decode().strip().splitlines()
    except (ValueError, KeyError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _update(copy: Path, new: bytes, known: list[str]) -> str:
    if not copy.exists():
        _write(copy, new)
        return ""
    old = copy.read_bytes()
    old_mark, new_mark = fingerprint(old, copy.suffix), fingerprint(new, copy.suffix)
    if old_mark == new_mark:
        return ""
    if old_mark in known:
        _write(copy, new)
        return "is refreshed: there is a new edition, and you had not changed yours"
    lines_deleted = copy.suffix == ".py" and old.endswith(b"\n")
    if new.startswith(old) and not lines_deleted:
        _write(copy, new)
        return "was cut short, and is mended"
    if not old_mark and old.startswith(b"{"):  # it may hold some of the student's work
        remains = _write_beside(copy, "damaged", ".txt", old)
        _write(copy, new)
        return f"was cut short or damaged, and is mended. What was left of it is in {remains}"
    if new_mark in known:
        return ""
    beside = _write_beside(copy, "new", copy.suffix, new)
    return f"has your changes, so it is kept. The new edition is {beside}"


def _write_beside(copy: Path, word: str, suffix: str, data: bytes) -> str:
    endings = (word if number == 1 else f"{word}_{number}" for number in count(1))
    paths = (copy.with_name(f"{copy.stem}_{ending}{suffix}") for ending in endings)
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    _write(path, data)
    return path.name


def _write(path: Path, data: bytes) -> None:
    """All or nothing, even if the disk fills or the program is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(data)
    unfinished.replace(path)


def _read_record(path: Path) -> dict[str, list[str]]:
    """With no record, a copy that differs counts as the student's own, which is safe."""
    try:
        record = json.loads(path.read_bytes())
        if record["version"] == VERSION:
            return {name: list(marks) for name, marks in record["given"].items()}
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return {}
    raise ValueError(f"{path} is from a newer coastguard: upgrade, or choose another folder")
