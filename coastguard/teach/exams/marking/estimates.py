"""Marks the table that says whether a heuristic is admissible and consistent."""

from collections.abc import Callable, Iterator
from copy import copy
from math import inf
from typing import Any

import networkx as nx

from ....core.costs import is_less
from ....player.choose import path_scene
from ....player.paths.traced import TracedScene
from ....search.basic import uniform_cost
from ..question import Question
from .cells import UNKNOWN, Groups, Numbers, YesOrNo, as_on_paper
from .scheme import Answer, Row, Scheme, row_credit


class HeuristicScheme(Scheme):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self._problem, self._states = question.problem, list(question.key["Node"])
        self.row_names = list(map(str, self._states))
        steep = Groups(self.row_names)
        self.columns = {"h*": Numbers(), "h ≤ h*?": YesOrNo(), "Inconsistent towards": steep}
        self.results = {name: YesOrNo() for name in question.results}
        cells = question.key[list(self.columns)].itertuples(index=False)
        rows: list[Row] = [(as_on_paper(true), low, steep.one(ends)) for true, low, ends in cells]
        self.key = Answer(rows, tuple(question.results.values()))

    def follow(self, answer: Answer) -> tuple[list[float], Row]:
        pairs = zip(self._states, answer.rows, strict=False)
        own = {state: row[0] for state, row in pairs if row[0] != UNKNOWN}
        rows = []
        for state, row, key in zip(self._states, answer.rows, self.key.rows, strict=False):
            # Only an edge that costs something, or wrong values could follow from each other.
            edges = self._problem.successors(state)
            via = min((cost + own.get(b, inf) for _, b, cost in edges if cost > 0), default=inf)
            has_cause = any(own.get(s) != k[0] for s, k in self._key_after(state))
            follows = has_cause and via < inf and row[0] == as_on_paper(via)
            is_right = row[0] == key[0] or (follows and not self._problem.is_goal(state))
            low = key[1] if row[0] in (UNKNOWN, key[0]) else _yes(self._problem.h(state) <= row[0])
            rows.append(row_credit([is_right, row[1] in (low, key[1]), row[2] == key[2]], main=0))
        return rows, self._verdicts(answer.rows)

    def _key_after(self, state: Any) -> list[tuple[Any, Row]]:
        after = {b for _, b, _ in self._problem.successors(state)}
        return [each for each in zip(self._states, self.key.rows, strict=True) if each[0] in after]

    def _verdicts(self, rows: list[Row]) -> Row:
        is_zero_at_goals = not any(map(self._problem.h, self._problem.goals))
        is_steep = any(row[2] not in ((), UNKNOWN) for row in rows)
        return _yes(all(row[1] != "no" for row in rows)), _yes(is_zero_at_goals and not is_steep)

    def slips(self) -> Iterator[tuple[str, Answer]]:
        h, pairs = self._problem.h, list(zip(self._states, self.key.rows, strict=True))

        def steep_if(test: Callable[[Any, Any, Any], bool]) -> list[Row]:
            def ends(a: Any) -> list[str]:
                return [str(b) for _, b, c in self._problem.successors(a) if test(h(a), c, h(b))]

            return [(*row[:2], tuple(sorted(ends(state)))) for state, row in pairs]

        edges = nx.reverse_view(nx.DiGraph(self._problem.graph))
        steps = nx.multi_source_dijkstra_path_length(
            edges, self._problem.goals, weight=lambda *_: 1
        )
        for slip, rows in {
            "asking for h < h*, where equal is enough": [
                (row[0], _yes(as_on_paper(h(state)) < row[0]), row[2]) for state, row in pairs
            ],
            "counting edges for h*, and not their costs": [
                (steps.get(state, inf), _yes(h(state) <= steps.get(state, inf)), row[2])
                for state, row in pairs
            ],
            "calling h inconsistent where h(u) = cost(u, v) + h(v)": steep_if(
                lambda here, cost, there: not is_less(here, cost + there)
            ),
            "testing each edge from its other end": steep_if(
                lambda here, cost, there: is_less(cost + here, there)
            ),
            "leaving out the edge's cost in the test for consistency": steep_if(
                lambda here, cost, there: is_less(there, here)
            ),
        }.items():
            yield slip, Answer(rows, self._verdicts(rows))

    def scene(self, row: int) -> tuple[TracedScene, int]:
        """Uniform-cost search from that row's node, which finds its h*."""
        problem = copy(self._problem)
        if row < len(self._states):
            problem.initial = self._states[row]
        scene = path_scene(problem, uniform_cost)
        scene.set_unit("node")
        return scene, len(scene) - 1


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"
