"""The charts of a tournament and a leaderboard."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from ...player.drawing import theme
from ...player.drawing.style import plain_style
from ..charts import chart, literal

SHADES = LinearSegmentedColormap.from_list("", [theme.DANGER, theme.PAPER, theme.SKY])
LETTERS_ACROSS = 42  # what a row of squares has room for


def _two_panels(table: pd.DataFrame, widths: tuple[int, int]) -> tuple[Figure, list[Axes]]:
    """Two panels, with a row for each entrant."""
    figure, panels = chart(1, 2, 1.5 + 0.36 * len(table), sharey=True, width_ratios=widths)
    for axes in panels:
        axes.tick_params(left=False, labelsize=9)
    return figure, panels


@plain_style()
def tournament_chart(table: pd.DataFrame, pairs: pd.DataFrame) -> Figure:
    figure, (left, right) = _two_panels(table, (2, 3))
    rows, names = range(len(table)), [literal(name) for name in table.index]
    left.hlines(rows, table.low, table.high, color=theme.SKY, linewidth=7)
    left.plot(table.win_rate, rows, "o", color=theme.BLUE)
    left.axvline(0.5, color=theme.FAINT, linewidth=0.8, zorder=0)
    left.set_xlim(-0.03, 1.03)
    left.xaxis.set_major_formatter(PercentFormatter(1))
    heads = names
    if len(names) * max(map(len, names)) > 40:  # too long to head the columns, so number them
        every = 1 + len(names) // 20
        heads = [str(row + 1) if row % every == 0 else "" for row in rows]
        names = [f"{name} ({row + 1})" for row, name in enumerate(names)]
    left.set_yticks(rows, names)
    right.set_xticks(rows, heads)
    left.set_title("Games won (95% interval)", fontsize=10, loc="left")
    _head_to_head(right, list(table.index), pairs)
    return figure


def _head_to_head(axes: Axes, teams: list[str], pairs: pd.DataFrame) -> None:
    leads = np.full((len(teams), len(teams)), np.nan)
    counts = {}
    for pair in pairs[pairs.games > 0].itertuples():
        row, column = map(teams.index, pair.Index)
        leads[row, column] = (pair.wins - pair.losses) / pair.games
        counts[column, row] = f"{pair.wins}–{pair.ties}–{pair.losses}"
    title = "blue if it wins more"
    if all(len(teams) * (len(text) + 1) <= LETTERS_ACROSS for text in counts.values()):
        title = "won–tied–lost"
        for (column, row), text in counts.items():
            axes.text(column, row, text, ha="center", va="center", fontsize=9)
    axes.imshow(leads, SHADES.with_extremes(bad=theme.PANEL), vmin=-1, vmax=1, aspect="auto")
    axes.set_title(f"Row against column: {title}", fontsize=10, loc="left")
    axes.spines[:].set_visible(False)
    axes.tick_params(bottom=False)


@plain_style()
def leaderboard_chart(table: pd.DataFrame, runs: pd.DataFrame) -> Figure:
    figure, (left, right) = _two_panels(table, (6, 1))
    rows, floor = range(len(table)), runs.floor.median()
    end = 1.04 * max(floor, runs.ticks.fillna(0).max())
    for row, name in enumerate(table.index):
        ticks = sorted(runs.ticks[runs.policy == name].dropna())
        apart = (np.arange(len(ticks)) * 0.618 + 0.5) % 1 - 0.5  # so that close runs don't hide
        left.plot(ticks, row + 0.5 * apart, ".", color=theme.MUTED, markersize=4, label="a run")
    low, high = table.low.clip(upper=end), table.high.clip(upper=end)
    key = [
        left.lines[0],
        left.scatter(table["median"], rows, 290, theme.BLUE, marker="|", lw=2.5, label="median"),
        left.hlines(rows, low, high, theme.SKY, linewidth=15, zorder=0, label="its 95% interval"),
        left.axvline(floor, color=theme.GREEN, linestyle=":", label="median floor"),
    ]
    left.legend(
        handles=key, loc="lower left", bbox_to_anchor=(0, 1), ncols=4, frameon=False, fontsize=9
    )
    left.set(xlim=(0, end), ylim=(len(table) - 0.5, -0.5))
    left.set_xlabel("Ticks to coop every chicken", fontsize=10)
    left.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    left.set_yticks(rows, [literal(name) for name in table.index])
    lost, seeds = table.unfinished + table.errors, len(runs) // len(table)
    right.barh(rows, lost, 0.6, color=theme.DANGER)
    for row, count in enumerate(lost):
        right.text(seeds / 20, row, f"{count:,} of {seeds:,}", va="center", fontsize=9)
    right.set(xlim=(0, seeds), xticks=[])
    right.set_title("Not finished", fontsize=10, loc="left")
    right.spines["bottom"].set_visible(False)
    return figure
