"""A round robin's table and chart."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..._help import with_help
from ...player.drawing import theme
from ...player.drawing.board import plural
from ...player.drawing.style import plain_style
from ...worlds.capture import Layout
from ...worlds.capture.matches import Match
from ...worlds.capture.teams import TEAMS
from ..report import literal
from .report import ContestReport, first_failures, ranking_chart
from .tournament import RoundRobin, records

SHADES = LinearSegmentedColormap.from_list("", [theme.DANGER, theme.PAPER, theme.SKY])
LETTERS_ACROSS = 42  # what a row of squares has room for


class Standings(ContestReport):
    """A row of `table` is a team, of `pairs` a team against another, and of `games` a game."""

    def __init__(self, round_robin: RoundRobin, games: pd.DataFrame) -> None:
        self._round_robin, self.games = round_robin, games
        self.pairs = records(games, ["team", "opponent"]).sort_index()
        table = records(games, ["team"]).sort_values(["win_rate", "ties"], ascending=False)
        super().__init__(table, _chart(table, self.pairs), _remarks(games))

    def match(self, game: int) -> Match:
        """Play a row of `games` again, in this process, for `cg.show`.

        game: the row's number.

        >>> from coastguard.worlds.capture import example
        >>> report = tournament(["reflex", lambda view: "Up"], example("yard"), games=2)
        >>> report.match(0).forfeit.team
        'blue'
        """
        return self._round_robin.replay(game)


@with_help
def tournament(
    teams: str | Iterable[Any] | Mapping[str, Any] = TEAMS,
    layouts: Layout | Iterable[Layout] | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    move_time: float = 1,
    executor: Executor | None = None,
) -> Standings:
    """A round robin of Capture the Flag, with a 95% interval for each team's share of wins.

    teams: teams as in `match`, in a list or in a dict that names them.
    layouts: one maze or a list of them, used in turn. Without any, each seed generates its own.
    games: how many each pair plays. Usually 10, or two on each of `layouts` if that is more.
    seed: the first seed. They count up, and each is played with both colours.
    move_time: the seconds that an agent has for a move.

    >>> from coastguard.worlds.capture import example
    >>> teams = {"A*": "astar", "idle": lambda view: "Stop"}
    >>> tournament(teams, example("yard"), games=2).table.wins.to_dict()
    {'A*': 2, 'idle': 0}
    """
    round_robin = RoundRobin(teams, layouts, games, seed, move_time)
    return Standings(round_robin, round_robin.results(executor))


def _remarks(games: pd.DataFrame) -> list[str]:
    remarks = first_failures(games.dropna(subset="forfeit"), "forfeit", "forfeited")
    return remarks + [
        f"Left out: {plural(len(rows), 'game')}, from game {rows.index[0]}. {note}"
        for note, rows in games[games.outcome == "error"].groupby("note", sort=False)
    ]


@plain_style()
def _chart(table: pd.DataFrame, pairs: pd.DataFrame) -> Figure:
    figure, (left, right) = ranking_chart(table, (2, 3))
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
