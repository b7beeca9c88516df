"""Strategies over many problems, and a class's answers against the optimum."""

from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter

from ..._help import with_help
from ...lab.contenders import Strategies, listed_heuristics
from ...lab.experiments.trials import COLUMNS, Problems, run_trials
from ...lab.marking.answers import mark_all
from ...search.estimates import Heuristic
from ..drawing import theme
from ..drawing.style import plain_style
from .report import Report, as_floats, chart, literal

MOST_MARKED_ROWS = 100  # enough to show a whole class
VERDICTS = {
    "optimal": theme.GREEN,
    "shortest": theme.GREEN,
    "legal": theme.GREEN,
    "unbeaten": theme.SKY,
    "not optimal": theme.BLUE,
    "not shortest": theme.BLUE,
    "rejected": theme.RED,
    "unreadable": theme.MUTED,
    "error": theme.MUTED,
}


@with_help
def experiment(
    problems: Problems,
    strategies: Strategies = None,
    *,
    heuristics: Iterable[Heuristic] = (),
    executor: Executor | None = None,
    time_limit: float | None = None,
    **limits: Any,
) -> Report:
    """Run every strategy on every problem. The table has a row for each run.

    problems: grid strings or Problems, or a count n for `gen_grid(0)` to `gen_grid(n - 1)`.
    time_limit: the seconds for each run. Usually 10, but 0.5 if you name no strategy or
        heuristic, and so all of them run.

    >>> experiment(["5,5;50;0,0;0,2;0,1,10;", "oops"], "UC AS2").table.outcome.tolist()
    ['solved', 'solved', 'error']
    """
    heuristics = listed_heuristics(heuristics)
    if time_limit is None:  # on most seeded seas, the blind searches use all that they are given
        time_limit = 0.5 if strategies is None and not heuristics else 10
    table = run_trials(problems, strategies, heuristics, executor, time_limit=time_limit, **limits)
    remarks = [
        f"Problem {row.problem}{'' if pd.isna(row.strategy) else f', {row.strategy}'}: {row.note}"
        for row in table[table.outcome == "error"].itertuples()
    ]
    return Report(table, _spreads(table), remarks)


@with_help
def mark(
    csv_path_or_dataframe: str | Path | pd.DataFrame,
    *,
    grid_column: str | None = None,
    answer_column: str | None = None,
    strategy_column: str | None = None,
    encoding: str = "UTF-8",
    executor: Executor | None = None,
    time_limit: float = 10,
) -> Report:
    """Judge the `grid` and `answer` of each row by its `strategy`, or else against the optimum.

    A `verdict` is the promise that was kept: "optimal", "shortest" or "legal". Or it is "unbeaten"
    (no better plan was found in the time), "not optimal", "not shortest", "rejected",
    "unreadable", or "error" if the marking itself failed. Other columns are kept.

    csv_path_or_dataframe: the class's answers, in a .csv, .tsv or .xlsx file or a DataFrame.
    grid_column: the heading of the grids, if it lacks the word "grid".
    answer_column: the heading of the answers, if it lacks "answer", "solution" and "output".
    strategy_column: the heading of the strategies, if it lacks "strategy" and "algorithm".
        With "", every answer is judged against the optimum.
    encoding: that of a text file, such as "cp1252" or "utf-16".
    time_limit: the seconds for solving each distinct grid.

    >>> answers = ["right,pickup,retrieve,right,drop;1;1;9", "right,drop;1;1;9", "?"]
    >>> rows = pd.DataFrame({"grid": "5,5;50;0,0;0,2;0,1,10;", "answer": answers})
    >>> mark(rows).table.verdict.tolist()
    ['optimal', 'rejected', 'unreadable']
    """
    chosen = {"grid": grid_column, "answer": answer_column, "strategy": strategy_column}
    table = mark_all(csv_path_or_dataframe, chosen, encoding, executor, time_limit)
    bad = table.note[table.verdict.isin(["unreadable", "error"])]
    remarks = [f"{table.index.name.title()} {place}: {note}" for place, note in bad.items()]
    if bad.str.startswith("strategy:").all() and len(bad) == len(table):
        remarks.insert(0, 'If that column is not meant for marking, give strategy_column="".')
    return Report(table, _verdicts(table), remarks, MOST_MARKED_ROWS)


@plain_style()
def _spreads(table: pd.DataFrame) -> Figure:
    runs = table.dropna(subset="strategy")
    names = list(runs.strategy.unique())
    figure, panels = chart(1, 4, 1.4 + 0.36 * len(names), sharey=True)
    solved = runs.outcome == "solved"
    groups = [solved[runs.strategy == name] for name in names]
    bars = panels[0].barh(range(len(names)), [each.mean() for each in groups], color=theme.SKY)
    panels[0].bar_label(bars, [f" {each.sum()} of {len(each)}" for each in groups], fontsize=9)
    panels[0].set(xlim=(0, 1.6), xticks=[])
    panels[0].set_yticks(range(len(names)), [literal(name) for name in names])
    panels[0].invert_yaxis()
    score = runs.columns[len(COLUMNS)]  # the first of the problem's own scores
    scores = as_floats(runs[score])
    measures = {
        "Nodes expanded (log)": as_floats(runs.expanded),
        "Seconds (log)": as_floats(runs.seconds),
        f"{score.replace('_', ' ').capitalize()} above best run": scores
        - scores.groupby(runs.problem).transform("min"),
    }
    for axes, (title, values) in zip(panels[1:], measures.items(), strict=True):
        for row, name in enumerate(names):
            own = runs.strategy == name
            _dots(axes, row, values[own], solved[own])
        if "(log)" in title and (values > 0).any():
            axes.set_xscale("log")
            axes.xaxis.set_minor_formatter(NullFormatter())
            least, most = np.log10([values[values > 0].min(), values.max()])
            axes.set_xlim(10 ** (np.floor(least) - 0.1), 10 ** (np.ceil(most) + 0.1))
        else:
            axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    for axes, title in zip(panels, ["Solved", *measures], strict=True):
        axes.set_title(title, fontsize=10, loc="left")
        axes.tick_params(left=False, labelsize=9)
    figure.supxlabel("● a solved run    × a run that ended unsolved or at a limit", fontsize=9)
    return figure


def _dots(axes: Axes, row: int, values: pd.Series, solved: pd.Series) -> None:
    heights = row + np.linspace(-0.3, 0.3, len(values) + 2)[1:-1]  # so that equal values all show
    good = solved.to_numpy(bool)
    axes.plot(values[good], heights[good], "o", color=theme.BLUE, markersize=4, alpha=0.7)
    axes.plot(values[~good], heights[~good], "x", color=theme.RED, markersize=5)
    axes.axhline(row + 0.5, color=theme.FAINT, linewidth=0.5)


@plain_style()
def _verdicts(table: pd.DataFrame) -> Figure:
    figure, (left, right) = chart(1, 2, 2.6)
    counts = table.verdict.value_counts()
    names = [name for name in VERDICTS if name in counts]
    colours = [VERDICTS[name] for name in names]
    left.bar_label(left.barh(names, [counts[name] for name in names], color=colours), padding=3)
    left.invert_yaxis()
    left.set_title("Answers", fontsize=10, loc="left")
    extra = (as_floats(table.deaths) - as_floats(table.best_deaths)).dropna()
    top = int(max(extra, default=0))
    edges = np.arange(0, top + 2 + top // 30, 1 + top // 30) - 0.5
    right.hist(extra, edges.tolist(), color=theme.BLUE, rwidth=0.85)
    right.set_title("Accepted answers that should be optimal", fontsize=10, loc="left")
    right.set_visible(not extra.empty)
    right.set_xlabel("deaths above the best known")
    for axis in (left.xaxis, right.xaxis, right.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return figure
