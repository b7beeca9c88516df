"""Every strategy on every problem, with a row for each run."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice
from typing import Any

from ..._numbers import is_whole, whole
from ...limits.budget import Budget
from ...limits.processes.failures import Failure
from ...limits.processes.jobs import run_jobs
from ...search import Problem
from ...search.contenders import Strategies, contenders
from ...search.estimates import Heuristic
from ...search.profiles import as_problem, profile_of
from ...worlds.rescue import Grid
from ...worlds.rescue.generator import gen_grid
from ..tables import Row, Table
from .row import EXTRA_SECONDS, search_row

MOST_PROBLEMS = 10_000
COLUMNS = ["problem", "strategy", "outcome", "seconds", "expanded", "peak_frontier"]

Problems = int | Problem | Grid | str | Iterable[Problem | Grid | str]


def run_trials(
    problems: Problems,
    strategies: Strategies,
    heuristics: Iterable[Heuristic],
    executor: Executor | None,
    **limits: Any,
) -> Table:
    Budget(**limits)  # refuses bad limits once, here, not in every row
    # Both are used again for each problem, and a generator would be empty by the second.
    strategies = list(strategies) if isinstance(strategies, Iterator) else strategies
    heuristics = list(heuristics) if isinstance(heuristics, Iterator) else heuristics
    rows: list[Row] = []
    runs: list[Row] = []
    jobs = []
    score_columns: dict[str, Any] = {}  # dicts, to keep each column once and in order
    text_columns: dict[str, Any] = {}
    for number, given in enumerate(_listed(problems)):
        try:
            problem = as_problem(given)
        except (ValueError, TypeError) as error:
            rows.append({"problem": number, **Failure.of(error).row()})
            continue
        profile = profile_of(problem)
        score_columns |= dict.fromkeys(profile.score_columns)
        text_columns |= (text := profile.text_columns())
        for name, search in contenders(problem, strategies, heuristics).items():
            runs.append({"problem": number, "strategy": name, **text})
            jobs.append((problem, search, limits))
    results = run_jobs(search_row, jobs, executor, seconds=limits["time_limit"] + EXTRA_SECONDS)
    for run, result in zip(runs, results, strict=True):
        rows.append(run | (result.row() if isinstance(result, Failure) else result))
    rows.sort(key=lambda row: row["problem"])
    return Table(rows, [*COLUMNS, *score_columns, "plan_length", "note", *text_columns])


def _listed(problems: Any) -> list[Any]:
    if isinstance(problems, str | Grid | Problem):
        return [problems]
    if is_whole(problems):
        return [gen_grid(seed) for seed in range(whole("problems", problems, 1, MOST_PROBLEMS))]
    if not isinstance(problems, Iterable):
        raise ValueError(f"problems is a count, or a list of grids or Problems, not {problems!r}")
    listed = list(islice(problems, MOST_PROBLEMS + 1))
    if not 1 <= len(listed) <= MOST_PROBLEMS:
        raise ValueError(f"give from 1 to {MOST_PROBLEMS:,} problems")
    return listed
