"""A class's answers against their strategies' promises, with a row for each."""

from collections import defaultdict
from concurrent.futures import Executor
from pathlib import Path

import pandas as pd

from ..._files import as_path
from ..._numbers import positive
from ...comparing.experiments.row import EXTRA_SECONDS
from ...comparing.tables import Row, Table
from ...limits.processes.failures import Failure
from ...limits.processes.jobs import run_jobs
from ...search.catalog import codes_for
from ...worlds.rescue import Rescue, example
from ...worlds.rescue.answers import parse_answer
from ...worlds.rescue.grid import Grid
from ...worlds.rescue.strategies import STRATEGIES
from ...worlds.rescue.text import parse
from .header import Chosen, Submission, text_of
from .promises import judge_all
from .submissions import WORKBOOKS, from_file, from_frame

SCORES = ["verdict", "deaths", "best_deaths", "boxes", "best_boxes"]
LENGTHS = ["actions", "best_actions"]  # only where there are strategies
DETAILS = ["proven", "note", "grid", "answer"]


def mark_all(
    source: str | Path | pd.DataFrame,
    chosen: Chosen,
    encoding: str,
    executor: Executor | None,
    time_limit: float,
) -> pd.DataFrame:
    positive("time_limit", time_limit)
    if isinstance(source, pd.DataFrame):
        place, submissions = "row", from_frame(source, chosen)
    else:
        path = as_path(source)
        place = "row" if path.suffix.lower() in WORKBOOKS else "line"
        submissions = from_file(path, chosen, encoding)
    if not submissions:
        raise ValueError("there are no rows to mark below the header")
    if chosen.get("strategy") is None:
        _refuse_unread_strategies([each for each in submissions if each.strategy is None])
    rows: list[Row] = [
        {"grid": each.grid, "answer": each.answer, "strategy": each.strategy or "OPT"}
        for each in submissions
    ]
    by_grid: dict[Grid, list[Row]] = defaultdict(list)
    for row, submission in zip(rows, submissions, strict=True):
        try:
            grid = _grid_of(submission)
        except ValueError as error:
            row.update(verdict="unreadable", note=str(error))
        else:
            by_grid[grid].append(row)
    jobs = [
        (grid, [(row["strategy"], row["answer"]) for row in same], time_limit)
        for grid, same in by_grid.items()
    ]
    results = run_jobs(judge_all, jobs, executor, seconds=4 * time_limit + EXTRA_SECONDS)
    for same, result in zip(by_grid.values(), results, strict=True):
        if isinstance(result, Failure):
            result = [{"verdict": "error", "note": str(result)} for row in same]
        for row, scores in zip(same, result, strict=True):
            row.update(scores)
    has_strategies = any(each.strategy is not None for each in submissions)
    columns = [*SCORES, *(LENGTHS if has_strategies else []), *DETAILS]
    others = pd.DataFrame([each.others for each in submissions])
    others = others.rename(columns={name: f"{name} (given)" for name in [place, *columns]})
    table = pd.concat([others, Table(rows, columns).frame()], axis=1)
    places = [each.place for each in submissions]
    return table.set_axis(pd.Index(places, name=place, tupleize_cols=False))


def _refuse_unread_strategies(submissions: list[Submission]) -> None:
    """Judging these against the optimum would fail right answers of DF or BF."""
    codes, columns = set(codes_for(Rescue(example()), STRATEGIES)), defaultdict(list)
    for each in submissions:
        for heading, cell in each.others.items():
            if text := text_of(cell):
                columns[heading].append(text.upper() in codes)
    for heading, is_code in columns.items():
        if sum(is_code) > len(is_code) / 2:
            raise ValueError(
                f"the column {heading!r:.40} seems to hold strategies. Head it 'strategy', name it "
                'with strategy_column= (--strategy-column), or give "" there to ignore it'
            )


def _grid_of(submission: Submission) -> Grid:
    """The grid, once the whole row is known to be readable."""
    if submission.fault:
        raise ValueError(submission.fault)
    if not (submission.grid and submission.answer):
        raise ValueError(f"the {'answer' if submission.grid else 'grid'} is empty")
    if submission.strategy == "":
        raise ValueError("the strategy is empty")
    grid = parse(submission.grid)
    parse_answer(submission.answer)
    return grid
