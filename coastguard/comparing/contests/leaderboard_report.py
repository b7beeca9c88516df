"""A leaderboard's table and chart."""

from concurrent.futures import Executor
from math import inf
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from ..._help import with_help
from ...limits.budget import TIME_LIMIT
from ...player.drawing import theme
from ...player.drawing.board import plural
from ...player.drawing.style import plain_style
from ...worlds.herding.policies import POLICIES
from ...worlds.herding.rules import Settings
from ...worlds.herding.runs import Run
from ..report import literal
from .leaderboard import TimeTrial, ranking, times
from .report import ContestReport, first_failures, ranking_chart


class Leaderboard(ContestReport):
    """A row of `table` is a policy, and of `runs` a policy with one seed."""

    def __init__(self, trial: TimeTrial, runs: pd.DataFrame) -> None:
        self._trial, self.runs = trial, runs
        table = ranking(runs)
        super().__init__(table, _chart(table, runs), _remarks(runs, trial.max_ticks))

    def run(self, number: int) -> Run:
        """Run a row of `runs` again, in this process, for `cg.show`.

        number: the row's number.

        >>> leaderboard("swarm", [7], max_ticks=5).run(0)
        swarm, seed 7: unfinished after 5 ticks, with 0 of 10 cooped.
        """
        return self._trial.replay(number)

    def _shown(self) -> pd.DataFrame:
        return super()._shown().map(_ticks)


@with_help
def leaderboard(
    policies: Any = tuple(POLICIES),
    seeds: Any = 20,
    *,
    seed: int = 0,
    chickens: int = 10,
    drones: int = 5,
    vision: int = 100,
    excitedness: int = 3,
    max_ticks: int = 20_000,
    move_time: float = 2,
    time_limit: float = TIME_LIMIT,
    executor: Executor | None = None,
) -> Leaderboard:
    """Chicken Run policies on the same seeds, ranked by median ticks.

    A run that fails or doesn't finish counts as taking for ever.

    policies: policies as in `run`, in a list or in a dict that names them.
    seeds: a list of seeds, or how many to use.
    seed: the first seed, if `seeds` is a count.
    chickens: how many chickens, from 1 to 30.
    drones: how many drones, from 1 to 10.
    vision: how far a chicken sees a drone, from 10 to 300.
    excitedness: how far a chicken runs from a drone, from 1 to 10.
    max_ticks: give up a run after this many ticks.
    move_time: the seconds that a policy has for a tick.
    time_limit: the seconds for a whole run.

    >>> policies = {"idle": lambda view: [(0, 0)], "queue": "checkout"}
    >>> leaderboard(policies, 1, chickens=1, drones=1, max_ticks=900).table.finished.to_dict()
    {'queue': 1, 'idle': 0}
    """
    settings = Settings(chickens, drones, vision, excitedness)._asdict()
    limits = {"max_ticks": max_ticks, "move_time": move_time, "time_limit": time_limit}
    trial = TimeTrial(policies, seeds, seed, settings | limits)
    return Leaderboard(trial, trial.results(executor))


def _ticks(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    return "∞" if value == inf else f"{value:,g}"


def _remarks(runs: pd.DataFrame, max_ticks: int) -> list[str]:
    remarks = first_failures(runs[runs.outcome == "error"], "policy", "failed in")
    rule = f"A run that fails, or is unfinished after {plural(max_ticks, 'tick')}, counts as ∞."
    return [rule, *remarks] if runs.ticks.isna().any() else remarks


@plain_style()
def _chart(table: pd.DataFrame, runs: pd.DataFrame) -> Figure:
    figure, (left, right) = ranking_chart(table, (6, 1))
    rows, floor = range(len(table)), runs.floor.median()
    end = 1.04 * max(floor, runs.ticks.fillna(0).max())
    for row, name in enumerate(table.index):
        ticks = [each for each in times(runs[runs.policy == name]) if each < inf]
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
