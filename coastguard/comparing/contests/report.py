"""What the reports of a tournament and a leaderboard share."""

from collections.abc import Iterable

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...player.drawing.board import plural
from ..report import Report, chart


class ContestReport(Report):
    def __init__(self, table: pd.DataFrame, figure: Figure, remarks: Iterable[str] = ()) -> None:
        super().__init__(table, figure, remarks, len(table))  # everyone looks for their own row


def first_failures(failed: pd.DataFrame, entrant: str, verb: str) -> list[str]:
    """An entrant tends to fail the same way every time, so only its first failure is quoted."""
    word = failed.index.name
    return [
        f"{name} {verb} {plural(len(rows), word)}. "
        f"In {word} {rows.index[0]}, with seed {rows.seed.iloc[0]}: {rows.note.iloc[0]}"
        for name, rows in failed.groupby(entrant, sort=False)
    ]


def ranking_chart(table: pd.DataFrame, widths: tuple[int, int]) -> tuple[Figure, list[Axes]]:
    """Two panels, with a row for each entrant."""
    figure, panels = chart(1, 2, 1.5 + 0.36 * len(table), sharey=True, width_ratios=widths)
    for axes in panels:
        axes.tick_params(left=False, labelsize=9)
    return figure, panels
