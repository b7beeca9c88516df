"""Cases and timing that the benchmarks share."""

import csv
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


def _rows(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def generated(name: str) -> list[dict[str, str]]:
    return [row for row in _rows(ROOT / "tests/cases/rescue_generated.tsv") if row["set"] == name]


def course() -> dict[str, dict[str, str]]:
    """The course's own grids, which may not be copied into this project."""
    path = ROOT.parent / "shared/cases/rescue_course.tsv"
    if not path.exists():
        print(f"Leaving out the course's grids: {path} is absent.")
        return {}
    return {row["name"]: row for row in _rows(path)}


def timed(function, *args, **options):
    """What the call returns, and its seconds."""
    start = time.perf_counter()
    return function(*args, **options), time.perf_counter() - start
