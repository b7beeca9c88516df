"""Marks the order of nodes, the plan and its cost."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any

from ....player.choose import path_scene
from ....player.paths.traced import TracedScene
from ....search import Node
from ....worlds.graph import GraphProblem
from ..question import Question
from ..working import MOST_ROWS, Working
from .by_hand import RULES, Rules, Search, slips_from
from .cells import UNKNOWN, Names, Numbers, Plan, as_on_paper
from .scheme import WRONG, Answer, Row, Scheme

NO_ACTIONS = "no actions"
ROW_FOR_GOAL = "taking the goal as soon as it is added"


class SearchScheme(Scheme):
    starts_with_a_gift = True

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        assert question.algorithm
        problem = self._problem = question.problem
        working = self._working = Working(problem, question.algorithm, question.conventions)
        if isinstance(problem, GraphProblem):
            names = actions = list(map(str, problem.graph))
        else:  # those within a wrong turn of the key
            nodes = [visit.node for visit in working.trace.visits]
            nodes += [child for node in nodes for child in problem.expand(node)]
            names, actions = list(map(question.name, nodes)), [str(n.action) for n in nodes[1:]]
        if any(visit.node.backward for visit in working.trace.visits):
            names = [*names, *(f"←{name}" for name in names)]
        start = str(problem.initial) if isinstance(problem, GraphProblem) else None
        self.columns = {"Node taken": Names(names)}
        self.results = {
            "Plan": Plan([*actions, *(working.plan or []), NO_ACTIONS], start),
            "Cost": Numbers(working.cost),
        }
        rows: list[Row] = [(name,) for name in question.key["Node taken"]]
        self.key = Answer(rows, (_plan(working.plan), as_on_paper(working.cost)))

    def follow(self, answer: Answer) -> tuple[list[float], Row]:
        names, cost = [name for (name,) in answer.rows], self._cost_of(answer.results[0])
        if self._rules is None:
            return self._by_pairs(names), (None, cost)
        readings, rows = [Search.start(self._problem, self._rules, self._rules.limit)], []
        on_key, in_key = readings[0], [name for (name,) in self.key.rows]
        for step, name in enumerate(names):
            # After taking the same nodes in another order, the student may be back with the key.
            if WRONG in rows and sorted(names[:step]) == sorted(in_key[:step]):
                readings.append(on_key)
            if on_key.waiting:
                on_key = on_key.taking(on_key.in_order()[0])
            right = [
                search.taking(node)
                for search in readings
                for node in search.in_order()[:1]
                if self.question.name(node) == name
            ]
            rows.append(1 if right else WRONG)
            readings = right or self._after_a_wrong(name, readings[0])
        plans = [_results(search.found)[0] for search in readings if search.found is not None]
        return rows, (answer.results[0] if answer.results[0] in plans else None, cost)

    def _after_a_wrong(self, name: str, search: Search) -> list[Search]:
        """The ways in which the student may be going on. The node that was due may be forgotten."""

        def taking_it(search: Search) -> list[Search]:
            waiting = (node for node in search.in_order() if self.question.name(node) == name)
            return [search.taking(node) for node in waiting][:1]

        if not search.waiting:
            return [search]
        due = search.in_order()[0]
        if name == UNKNOWN:
            return [search.taking(due), search]
        if taken := taking_it(search):
            return [taken[0], taken[0].without(due)]
        if search.limit < inf and (too_soon := taking_it(search.next_pass())):
            return [*too_soon, search]
        return [*taking_it(search.taking(due)), search]  # a row was left out, or put in

    def _by_pairs(self, names: list[str]) -> list[float]:
        """For a search that we can't carry on: is each node after the one that it is in the key?"""
        unused, rows = list(pairwise(["", *(name for (name,) in self.key.rows)])), []
        is_key = [(name,) for name in names] == self.key.rows
        for pair in pairwise(["", *names]):
            rows.append(1 if pair in unused else WRONG)
            if pair in unused:
                unused.remove(pair)
        if not is_key and not unused and WRONG not in rows:  # the same pairs, in another order
            rows[next(n for n, name in enumerate(names) if (name,) != self.key.rows[n])] = WRONG
        return rows

    def _cost_of(self, plan: Any) -> Any:
        """None unless it leads to a goal."""
        node: Any = self._problem.root()
        for action in plan or ():
            children = (each for each in self._problem.expand(node) if str(each.action) == action)
            if (node := next(children, None)) is None:
                return None
        is_another = plan != self.key.results[0] and self._problem.is_goal(node.state)
        return as_on_paper(node.g) if is_another else None

    @cached_property
    def _rules(self) -> Rules | None:
        """None unless they give the key."""
        working = self._working
        if not working.algorithm.is_ours or working.algorithm.code not in RULES:
            return None
        rules = replace(
            RULES[working.algorithm.code],
            graph=working.conventions.graph,
            goal_test=working.goal_test,
            ties=working.options.get("ties", "fifo"),
            sorts=working.conventions.ties == "alphabetical",
        )
        return rules if self.key in self._worked(rules)[:1] else None

    def _worked(self, rules: Rules) -> list[Answer]:
        """The answer, if it ends. A goal that is never taken gives a second, with a row for it."""
        search, rows = Search.start(self._problem, rules, rules.limit), list[Row]()
        while search.waiting:
            if len(rows) == MOST_ROWS:
                return []
            node = search.in_order()[0]
            rows.append((self.question.name(node),))
            search = search.taking(node)
        answers = [Answer(rows, _results(search.found))]
        if rules.goal_test == "added" and search.found is not None:
            answers.append(answers[0]._replace(rows=[*rows, (self.question.name(search.found),)]))
        return answers

    def slips(self) -> Iterator[tuple[str, Answer]]:
        if self._rules is None:
            return
        for slip, rules in slips_from(self._rules):
            answers = self._worked(rules)
            ways = [slip] if self._rules.goal_test == "added" else [slip, ROW_FOR_GOAL]
            yield from zip(ways, answers, strict=False)
        for answer in self._worked(self._rules)[1:]:
            yield "giving a row to the goal, which is never taken", answer

    def scene(self, row: int) -> tuple[TracedScene, int]:
        working = self._working
        options = {"ties": working.conventions.ties} | working.options
        if working.moves_goal_test:
            options["goal_test"] = working.goal_test
        scene = path_scene(self._problem, working.algorithm.run, **options)
        scene.set_unit("node")
        pops = scene.timeline.pops
        return scene, bisect_left(scene.steps, pops[row]) if row < len(pops) else len(scene) - 1


def _plan(actions: list[Any] | None) -> tuple[str, ...]:
    return () if actions is None else tuple(map(str, actions)) or (NO_ACTIONS,)


def _results(found: Node | None) -> Row:
    if found is None:
        return (), ()
    return _plan([node.action for node in found.path()[1:]]), as_on_paper(found.g)
