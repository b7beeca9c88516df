"""The exercises on sharing out chickens among drones."""

from functools import cache
from inspect import unwrap
from itertools import permutations
from math import inf, isclose
from random import Random
from statistics import median
from typing import Any

from ...limits.machine import SLOWNESS
from ...worlds.herding import distance, run
from ...worlds.herding.policies import POLICIES
from ...worlds.herding.rules import Point, somewhere
from . import exercise, require, require_function

# The first drone's nearest chicken is the only one that is near the second.
SELFISH = [Point(300, 100), Point(500, 100)], [Point(100, 100), Point(400, 100)]
SEEDS, MAX_TICKS = range(20, 27), 3000
SHARE = 0.8  # of checkout's median ticks. A smaller gain could be luck


def _total_flight(drones: list[Point], chickens: Any) -> float:
    return sum(map(distance, drones, chickens))


def _listed(points: list[Point]) -> str:
    return ", ".join(f"({x}, {y})" for x, y in points)


def _fields() -> list[tuple[list[Point], list[Point]]]:
    rng = Random(0)
    places = [[somewhere(rng) for _ in range(2 * count)] for count in (1, 2, 3, 4, 5) * 4]
    return [SELFISH, *((each[::2], each[1::2]) for each in places)]


@exercise
def share_out(answer: Any) -> str:
    require_function(answer)
    for drones, chickens in _fields():
        given = answer(list(drones), list(chickens))
        case = f"With drones at {_listed(drones)} and chickens at {_listed(chickens)}"
        require(
            isinstance(given, list | tuple)
            and len(given) == len(chickens)
            and all(chicken in given for chicken in chickens),
            f"{case}, it gives {given!r:.80}. Return a list that has each chicken's point once.",
        )
        yours = _total_flight(drones, given)
        least = min(_total_flight(drones, order) for order in permutations(chickens))
        require(
            isclose(yours, least),
            f"{case}, yours fly {yours:,.1f} in all, and {least:,.1f} is possible. "
            "What is best for one drone may not be best for the team.",
        )
    return "Five drones have only 120 orders. For many more, there is the Hungarian algorithm."


def _median_ticks(policy: Any) -> float:
    ticks: list[float] = []
    for seed in SEEDS:
        each = run(
            policy,
            seed,
            max_ticks=MAX_TICKS,
            move_time=2 * SLOWNESS,
            time_limit=10 * SLOWNESS,
            progress=False,
        )
        ticks.append(each.ticks if each.finished else inf)
        if ticks.count(inf) > len(SEEDS) / 2:  # the other seeds can't change the median
            return inf
    return median(ticks)


@cache
def _checkout() -> float:
    return _median_ticks("checkout")


@exercise
def beat_checkout(answer: Any) -> str:
    require(
        not isinstance(answer, str) and unwrap(answer) not in POLICIES.values(),
        "Give a function or a class of your own.",
    )
    yours = _median_ticks(answer)
    require(
        yours < inf,
        f"Most of its runs are unfinished after {MAX_TICKS:,} ticks. Watch one with cg.show: "
        "do drones share a chicken, or wait at the edge for one that is off the field?",
    )
    scores = f"Your median is {yours:,} ticks, and checkout's is {_checkout():,}."
    require(
        yours <= SHARE * _checkout(),
        f"{scores} You need {int(SHARE * _checkout()):,}. The last chicken decides: which one "
        "will that be? And how far does a chicken run on, once its drone has left?",
    )
    return f"{scores} See whether it holds on other seeds, with cg.leaderboard."
