"""Keeps a student's folder of lessons up to date, and never loses their work.

A record in the folder holds a fingerprint of each edition of each file that the folder was given.
A copy with one of those fingerprints has nothing of the student's in it, so it can be replaced.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from .._files import replace_file
from ..learn.progress import INDEX, LESSONS_RECORD, progress
from .course import SETTINGS, Course

RECORD, VERSION = LESSONS_RECORD, 1
FIRST_RECORD = Path(__file__).with_name("first_lessons.json")  # for a folder with no record


def copy_lessons(folder: Path, solutions: bool = True, source: Path | None = None) -> Iterator[str]:
    """Yields a sentence for each file that was refreshed, mended or given a newer neighbour.

    `source` is a lecturer's folder. It is remembered, so our other lessons are never put back.
    """
    record = _read_record(folder / RECORD)
    first, given = _read_record(FIRST_RECORD)["given"], record["given"]
    if (folder / SETTINGS).exists() or (source and source.resolve() == folder.resolve()):
        yield "This folder is a course of its own, so nothing was copied into it."
        return
    if source is None and "source" in record and not (source := Path(record["source"])).is_dir():
        yield f"The lessons came from {source}, which is gone, so they were not brought up to date."
        return
    course = Course(source)
    record |= {} if course.is_ours else {"source": str(course.folder)}
    for name, new in course.files(solutions).items():
        known = [*first.get(name, []), *given.get(name, [])]
        if news := _update(folder / name, new, known):
            yield f"{name} {news}."
        if (mark := fingerprint(new, Path(name).suffix)) not in given.setdefault(name, []):
            given[name].append(mark)
            replace_file(folder / RECORD, json.dumps(record).encode())
    replace_file(folder / RECORD, json.dumps(record).encode())


def page_to_open(folder: Path) -> str:
    """The lesson where the student left off, or else the first. The index is brought up to date."""
    so_far = progress(folder)
    with suppress(OSError, ValueError, LookupError, TypeError):  # it is theirs to change or delete
        index = json.loads((folder / INDEX).read_bytes())
        for cell in index["cells"]:
            if "progress" in cell["metadata"].get("tags", ()) and so_far.left_off:
                data = {"text/markdown": so_far._repr_markdown_(), "text/plain": repr(so_far)}
                cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
                replace_file(folder / INDEX, json.dumps(index, indent=1).encode())
    return so_far.left_off or next(iter(so_far.exercises), "")


def fingerprint(data: bytes, suffix: str) -> str:
    """The same after a notebook is run and saved. Empty if the file can't be read."""
    try:
        if suffix == ".ipynb":
            cells = [("".join(c["source"]), c["cell_type"]) for c in json.loads(data)["cells"]]
            parts: object = [cell for cell in cells if cell[0]]  # Shift+Enter adds an empty cell
        elif suffix == ".py":
            parts = data.decode().strip().splitlines()
        else:
            parts = hashlib.sha256(data).hexdigest()
    except (ValueError, KeyError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _update(copy: Path, new: bytes, known: list[str]) -> str:
    if not copy.exists():
        replace_file(copy, new)
        return ""
    old = copy.read_bytes()
    old_mark, new_mark = fingerprint(old, copy.suffix), fingerprint(new, copy.suffix)
    if old_mark == new_mark:
        return ""
    if old_mark in known:
        replace_file(copy, new)
        return "is refreshed: there is a new edition, and you had not changed yours"
    lines_deleted = copy.suffix != ".ipynb" and old.endswith(b"\n")
    if new.startswith(old) and not lines_deleted:
        replace_file(copy, new)
        return "was cut short, and is mended"
    if not old_mark and old.startswith(b"{"):  # it may hold some of the student's work
        remains = _write_beside(copy, "damaged", ".txt", old)
        replace_file(copy, new)
        return f"was cut short or damaged, and is mended. What was left of it is in {remains}"
    if new_mark in known:
        return ""
    beside = _write_beside(copy, "new", copy.suffix, new)
    return f"has your changes, so it is kept. The new edition is {beside}"


def _write_beside(copy: Path, word: str, suffix: str, data: bytes) -> str:
    endings = (word if number == 1 else f"{word}_{number}" for number in count(1))
    paths = (copy.with_name(f"{copy.stem}_{ending}{suffix}") for ending in endings)
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    replace_file(path, data)
    return path.name


def _read_record(path: Path) -> dict[str, Any]:
    """With no record, a copy that differs counts as the student's own, which is safe."""
    try:
        record = json.loads(path.read_bytes())
        if record["version"] == VERSION:
            return record | {
                "given": {name: list(marks) for name, marks in record["given"].items()}
            }
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return {"version": VERSION, "given": {}}
    raise ValueError(f"{path} is from a newer coastguard: upgrade, or choose another folder")
