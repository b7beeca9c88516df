"""What runs inside a worker process. It imports little, so the RAM measured is the search's."""

import time
from typing import Any

import psutil

from ..search import Outcome, Problem, Result
from ..search.runner import Search
from ..worlds.rescue import Rescue


def pid_and_memory() -> tuple[int, int]:
    process = psutil.Process()
    return process.pid, process.memory_info().rss


def summarise(problem: Problem, search: Search, limits: dict[str, Any]) -> dict[str, Any]:
    """Run one search, and give its row."""
    cpu_before, before = time.process_time(), time.perf_counter()
    try:
        result = search(problem, progress=False, **limits)
    except Exception as error:
        return failure(error)
    cpu, seconds = time.process_time() - cpu_before, time.perf_counter() - before
    if result.outcome is Outcome.INTERRUPTED:
        raise KeyboardInterrupt
    return {
        "outcome": str(result.outcome),
        "seconds": round(result.seconds, 4),
        "expanded": result.expanded,
        "peak_frontier": result.peak_frontier,
        "cpu_percent": round(100 * cpu / seconds),
        "note": "" if result.outcome is Outcome.SOLVED else result.message,
        **_scores(problem, result),
    }


def _scores(problem: Problem, result: Result) -> dict[str, Any]:
    if result.plan is None:
        return {}
    if isinstance(problem, Rescue):
        scores = {"deaths": result.cost.deaths, "boxes": result.plan.count("retrieve")}
    else:
        scores = {"cost": result.cost}
    return {**scores, "plan_length": len(result.plan)}


def failure(error: BaseException) -> dict[str, Any]:
    return {"outcome": "error", "note": f"{type(error).__name__}: {error}"}
