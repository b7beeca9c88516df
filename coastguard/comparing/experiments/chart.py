"""An experiment's chart."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter

from ...player.drawing import theme
from ...player.drawing.style import plain_style
from ..charts import as_floats, chart, literal
from .trials import COLUMNS


@plain_style()
def spreads(table: pd.DataFrame) -> Figure:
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
