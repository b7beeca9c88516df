"""Chicken Run policies on the same seeds: a row for each run, and what the runs add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from math import inf, nan
from statistics import median
from typing import Any

import numpy as np

from ..._numbers import is_whole, whole
from ...limits.processes.failures import Failure
from ...limits.processes.jobs import Job
from ...worlds.herding import run
from ...worlds.herding.checks import setting
from ...worlds.herding.policies import named
from ...worlds.herding.runs import Run
from ..tables import Row, Table, grouped
from .contest import CONFIDENCE, MOST_FIXTURES, Contest
from .playing import play_run


class TimeTrial(Contest):
    """Every policy runs once with each seed. `options` are those of `run`."""

    entrant_word, fixture_word, play = "policy", "run", staticmethod(play_run)

    def __init__(self, policies: Any, seeds: Any, first: int, options: dict[str, Any]) -> None:
        self.entrants, seeds = named(policies), _listed(seeds, whole("seed", first))
        self.check_size(len(self.entrants) * len(seeds))
        self.options, self.max_ticks = options, setting("max_ticks", options["max_ticks"])
        # One tick gives the floor, and refuses bad settings once, here, not in every row.
        one_tick: dict[str, Any] = options | {"max_ticks": 1}
        floors = {seed: run("swarm", seed, **one_tick).floor for seed in seeds}
        self.fixtures = [
            {"policy": name, "seed": seed, "floor": floors[seed]}
            for name in self.entrants
            for seed in seeds
        ]
        self.columns = ["policy", "seed", "outcome", "ticks", "cooped", "floor", "note"]

    def arguments(self, fixture: Row) -> Job:
        return self.entrants[fixture["policy"]], fixture["seed"], self.options

    def row(self, fixture: Row, result: Row | Failure) -> Row:
        if isinstance(result, Failure):
            result = {"outcome": "error", "note": str(result)}
        return fixture | result

    def replay(self, number: int) -> Run:
        policy, seed, options = self.arguments(fixture := self.fixture(number))
        return replace(run(policy, seed, **options), policy=fixture["policy"])


def _listed(seeds: Any, first: int) -> list[int]:
    if is_whole(seeds):
        seeds = range(first, first + int(seeds))
    elif first:
        raise ValueError("give either a list of seeds, or a count of them and the first `seed`")
    listed = list(islice(seeds, MOST_FIXTURES + 1)) if isinstance(seeds, Iterable) else []
    if not listed or not all(map(is_whole, listed)):
        raise ValueError(f"seeds is a count, or a list of whole numbers, not {seeds!r:.40}")
    if len(set(listed)) < len(listed):
        raise ValueError("a seed is repeated, so its run would count twice")
    return list(map(int, listed))


def median_interval(ordered: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the median, whatever the distribution. It needs six values or more.

    Each value has an even chance of being below the true median, so the count is binomial.

    >>> median_interval(range(1, 21))
    (6, 15)
    """
    count, outside, ways, tail = len(ordered), 0, 1, 1
    while tail / 2**count <= (1 - CONFIDENCE) / 2:
        outside += 1
        ways = ways * (count - outside + 1) // outside
        tail += ways
    return (ordered[outside - 1], ordered[-outside]) if outside else (nan, nan)


def ranking(runs: list[Row]) -> Table:
    """By median ticks, then by runs finished, then by chickens cooped. Equals share a rank."""
    rows, sort_keys = {}, {}
    for name, own in grouped((each["policy"], each) for each in runs).items():
        # A run that didn't finish takes for ever, so that giving up never pays.
        ticks = sorted(float(each.get("ticks", inf)) for each in own)
        outcomes = [each["outcome"] for each in own]
        low, high = median_interval(ticks)
        p10, p90 = np.quantile(ticks, [0.1, 0.9], method="inverted_cdf").tolist()
        rows[name] = {
            "finished": outcomes.count("finished"),
            "unfinished": outcomes.count("unfinished"),
            "errors": outcomes.count("error"),
            "median": median(ticks),
            "low": low,
            "high": high,
            "p10": p10,
            "p90": p90,
        }
        cooped = sum(each.get("cooped", 0) for each in own)
        sort_keys[name] = median(ticks), -outcomes.count("finished"), -cooped
    names, ordered = sorted(rows, key=sort_keys.__getitem__), sorted(sort_keys.values())
    ranked = [{"rank": 1 + ordered.index(sort_keys[name]), **rows[name]} for name in names]
    return Table(ranked, list(ranked[0]), "policy", names, may_lack_counts=False)
