"""Which exercises a student has done, kept in progress.json beside their copy of the lessons."""

import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .._files import as_path
from .._printing import Printable

FILE, VERSION = "progress.json", 1
LESSONS_RECORD = ".coastguard.json"  # which marks a folder as a student's copy
INDEX = "index.ipynb"
EXERCISE = re.compile(r"""\bexercise\(\s*["'](\w+)["']""")


def note(name: str, is_right: bool) -> None:
    """A folder that can't be written, or a file that we can't read, must not spoil the exercise."""
    if not (
        Path(LESSONS_RECORD).exists() or (sys.platform == "emscripten" and Path(INDEX).exists())
    ):
        return
    with suppress(OSError, ValueError):
        record = _read(Path())
        record["last"] = name
        if is_right:
            record["done"].setdefault(name, datetime.now(UTC).isoformat(timespec="seconds"))
        unfinished = Path(f"{FILE}.{os.getpid()}.part")
        unfinished.write_text(json.dumps(record, indent=1), encoding="utf-8")
        unfinished.replace(FILE)


def _read(folder: Path) -> dict[str, Any]:
    if not (path := folder / FILE).exists():
        return {"version": VERSION, "done": {}, "last": None}
    with suppress(ValueError, LookupError, TypeError):
        record = json.loads(path.read_bytes())
        if record["version"] == VERSION and isinstance(record["done"], dict):
            return record
    raise ValueError(f"{path} is damaged, or is from a newer coastguard. Move it away, or upgrade")


def in_order(names: Any) -> list[str]:
    """The lessons among these files. 2 comes before 10, and 07 before 07b."""

    def key(name: str) -> list[Any]:
        parts = re.split(r"(\d+)", name.removesuffix(".ipynb").casefold())
        return [int(part) if number % 2 else part for number, part in enumerate(parts)]

    lessons = [name for name in names if name.endswith(".ipynb") and "/" not in name]
    return sorted(set(lessons) - {INDEX}, key=key)


def exercises_in(notebook: bytes) -> list[str]:
    with suppress(ValueError, LookupError, TypeError):
        cells = [cell for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
        taught = [cell for cell in cells if "checks" not in cell["metadata"].get("tags", ())]
        return list(dict.fromkeys(EXERCISE.findall("".join("".join(c["source"]) for c in taught))))
    return []


class Progress:
    """`done` has the exercises that were ever right, and `left_off` is the lesson to go on with."""

    def __init__(self, exercises: Mapping[str, list[str]], record: dict[str, Any]) -> None:
        self.exercises, self.done = exercises, set(record["done"])
        lessons = list(exercises)
        last = next((each for each in lessons if record.get("last") in exercises[each]), None)
        is_finished = last and last != lessons[-1] and self.done >= set(exercises[last])
        self.left_off = lessons[lessons.index(last) + 1] if last and is_finished else last

    def _repr_markdown_(self) -> str:
        if not self.left_off:
            return "The exercises that you have done will be listed here."
        lines = [f"You left off at {_link(self.left_off)}.", "", "| Lesson | Done | To do |"]
        lines.append("|---|---|---|")
        for lesson, names in self.exercises.items():
            if self.done.intersection(names) or (names and lesson == self.left_off):
                done = ", ".join(f"✓ `{name}`" for name in names if name in self.done)
                to_do = ", ".join(f"`{name}`" for name in names if name not in self.done)
                lines.append(f"| {_link(lesson)} | {done} | {to_do} |")
        return "\n".join(lines)

    def __repr__(self) -> str:
        names = {name for each in self.exercises.values() for name in each}
        place = f" You left off at {self.left_off}." if self.left_off else ""
        return str(
            Printable(f"{len(self.done & names)} of {len(names)} exercises are done.{place}")
        )


def _link(lesson: str) -> str:
    words = re.sub(r"[\W_]+", " ", lesson.removesuffix(".ipynb"))
    return f"[{words}]({quote(lesson)})"


def progress(folder: str | Path = ".") -> Progress:
    """The exercises that you have done, and where you left off.

    folder: your copy of the lessons.

    >>> progress("no such folder")
    0 of 0 exercises are done.
    """
    folder = as_path(folder)
    names = in_order(path.name for path in folder.glob("*.ipynb"))
    editions = [
        name
        for name in names
        if re.sub(r"_new(_\d+)?(?=\.ipynb)", "", name, count=1) in set(names) - {name}
    ]
    lessons = {
        name: exercises_in((folder / name).read_bytes()) for name in names if name not in editions
    }
    return Progress(lessons, _read(folder))
