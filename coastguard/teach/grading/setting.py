"""The questions with their secret problems, ready to be sent to the workers."""

import random
from collections.abc import Mapping
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from ...limits.processes.confinement import require_confinement
from ...worlds.rescue import Grid, Rescue, Ship
from ..answers.promises import Truth
from .answers import truths_for
from .assignments import Assignment
from .questions import Question, SearchQuestion, SolveQuestion

__all__ = ["Setting", "require_confinement", "set_problems"]


class Kind(NamedTuple):
    """Of a secret sea. Any two of a kind are about as hard."""

    passengers: list[range]  # on each ship
    states: range  # that are nearer than the nearest goal


FEW, MANY = range(2, 12), range(41, 61)  # the boat holds 30 to 40, so many need a second trip
KINDS = [
    Kind([FEW], range(100, 150)),
    Kind([MANY, FEW], range(400, 600)),
    Kind([FEW, FEW, FEW], range(900, 1200)),
    Kind([MANY, FEW], range(1300, 1700)),
]


class Setting(NamedTuple):
    questions: list[Question]
    truths: dict[str, Truth]
    trusted: bool
    starter: Mapping[str, bytes]
    folder: str  # of a lecturer's own assignment


def set_problems(assignment: Assignment, secret: int, draw: int, trusted: bool) -> Setting:
    """Each `draw`, from 0, gives other problems that are as hard."""
    questions, seas = list(map(copy, assignment.questions)), None
    for each in questions:
        if isinstance(each, SearchQuestion):
            seed = secret if each.seed is None else each.seed
            each.seed = random.Random(f"{seed} graphs {draw}").getrandbits(64)
        elif isinstance(each, SolveQuestion) and each.grids is None:
            each.grids = seas = seas or secret_seas(f"{secret} seas {draw}")
    return Setting(questions, truths_for(questions), trusted, assignment.starter, assignment.folder)


def secret_seas(seed: str) -> list[str]:
    """Each has its own generator, so that one which feedback has shown tells nothing of another."""
    return [_sea(kind, f"{seed} {number}") for number, kind in enumerate(KINDS)]


def _sea(kind: Kind, seed: str) -> str:
    for attempt in count():
        rng = random.Random(f"{seed} {attempt}")
        rows, columns = rng.choice([(5, 6), (6, 5)])  # not square, so a swap of the two shows
        cells = [(row, column) for row in range(rows) for column in range(columns)]
        boat, station, *places = rng.sample(cells, 2 + len(kind.passengers))
        ships = tuple(map(Ship, places, map(rng.choice, kind.passengers)))
        grid = Grid(rows, columns, rng.randint(30, 40), boat, (station,), ships)
        cost = _least_cost_of_shortest(Rescue(grid), kind.states)
        # So that a shortest plan can't pass for an optimal one, nor the other way round.
        if cost is not None and cost > Truth(grid, 60).optimum.cost:
            break
    return str(grid)


def _least_cost_of_shortest(problem: Rescue, states: range) -> Any:
    """None, unless the number of states that are nearer than a goal is in that range."""
    layer, seen = {problem.initial: problem.zero_cost}, {problem.initial}
    while len(seen) < states.stop:
        nearer, deeper = len(seen), dict[Any, Any]()
        for state, g in layer.items():
            for _, child, cost in problem.successors(state):
                if child not in seen and (child not in deeper or g + cost < deeper[child]):
                    deeper[child] = g + cost
        if costs := [g for state, g in deeper.items() if problem.is_goal(state)]:
            return min(costs) if nearer in states else None
        layer = deeper
        seen.update(deeper)
    return None
