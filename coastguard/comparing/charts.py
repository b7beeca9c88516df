"""What the charts of reports share, and the chart of a comparison."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..player.drawing import theme
from ..player.drawing.style import PlainFigure, plain_style

CHARTS = {
    "expanded": "Nodes expanded (log)",
    "seconds": "Seconds (log)",
    "peak_ram_mb": "Peak RAM, MB",
    "cpu_percent": "CPU, % of a core",
    "deaths": "Deaths",
    "boxes": "Boxes retrieved",
    "cost": "Cost",
    "plan_length": "Plan length",
    "peak_frontier": "Peak frontier (log)",
}


def literal(text: Any) -> str:
    """Matplotlib would read text between dollar signs as maths."""
    return str(text)[:40].replace("$", r"\$")


def as_floats(column: pd.Series) -> pd.Series:
    return pd.to_numeric(column, errors="coerce").astype(float)


def chart(rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    figure = PlainFigure(figsize=(8.2, height), layout="constrained", facecolor=theme.PAPER)
    panels = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


@plain_style()
def comparison_chart(table: pd.DataFrame) -> Figure:
    columns = [column for column in CHARTS if column in table]
    rows = 1 if len(columns) <= 4 else 2
    figure, panels = chart(rows, 4, rows * (0.6 + 0.22 * len(table)), sharey=True)
    stopped = [outcome != "solved" for outcome in table.outcome]
    for axes in panels[len(columns) :]:
        axes.set_visible(False)
    for axes, column in zip(panels, columns, strict=False):
        values = as_floats(table[column])
        log = "(log)" in CHARTS[column] and bool((values > 0).any())
        colours = [theme.FAINT if stop else theme.BLUE for stop in stopped]
        bars = axes.barh(range(len(table)), values.fillna(0), color=colours, log=log)
        axes.tick_params(left=False)
        top = values.max() if values.max() > 0 else 1
        least = values[values > 0].min() / 2 if log else 0
        for row, (bar, value) in enumerate(zip(bars, values, strict=True)):
            bar.set_hatch("///" if stopped[row] else "")
            text = "–" if pd.isna(value) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
            axes.text(value if value > least else least, row, f" {text}", va="center", fontsize=9)
        axes.set_xlim(least, top * (top / least) ** 0.7 if log else top * 1.5)
        axes.set_title(CHARTS[column], fontsize=10, loc="left")
        axes.xaxis.set_visible(False)
        axes.spines["bottom"].set_visible(False)
    names = [
        f"{literal(name)} (stopped)" if stop else literal(name)
        for name, stop in zip(table.index, stopped, strict=True)
    ]
    panels[0].set_yticks(range(len(table)), names)
    panels[0].invert_yaxis()
    return figure
