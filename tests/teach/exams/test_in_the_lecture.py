"""The stepper runs other code than the key is read from, and must take the same steps."""

from contextlib import nullcontext
from itertools import product

import pytest

import coastguard as cg
from coastguard.player.choose import scene_maker
from coastguard.player.paths.source import listing
from coastguard.search import Problem
from coastguard.search.catalog import look_up
from coastguard.search.parts import Queue, declare, search
from coastguard.search.tracing.trace import Event
from coastguard.teach.exams.conventions import TIES, Conventions
from coastguard.teach.exams.generators import ladder
from coastguard.teach.exams.working import Working
from coastguard.worlds import terrain
from coastguard.worlds.graph import GraphProblem, romania, six_nodes
from tests.support import TINY


def taken(trace):
    return [trace.visits[s.visit].node.state for s in trace.steps if s.event is Event.POP]


@pytest.mark.parametrize("code", ["BF", "DF", "ID", "UC", "GR", "AS", "IDA", "BI"])
def test_the_steppers_order_is_the_keys(code):
    algorithm, compared = look_up(code, Problem()), 0
    for graph, ties, goal_test in product([True, False], [None, *TIES], [None, "taken", "added"]):
        if not graph and code in ("IDA", "BI"):
            continue
        problems = [ladder(seed, 7, one_way=not graph) for seed in range(2)]
        problems += [GraphProblem(six_nodes().graph, "G", "G")]
        if graph and ties and code != "BI":  # with no `ties`, a paper at sea says "fifo"
            problems += [cg.Rescue("3,1;9;0,1;0,2;0,0,4;")] * (ties != "alphabetical")
        options = {"ties": ties, "goal_test": goal_test} | ({} if graph else {"graph": False})
        is_refused = code == "BI" and (goal_test or ties not in (None, "fifo"))
        for problem in problems:
            with pytest.raises(ValueError, match="own rule") if is_refused else nullcontext():
                shown = scene_maker(problem, algorithm.run)(**options).result
                key = Working(problem, algorithm, Conventions(ties, graph, goal_test))
                if not key.is_too_long:
                    assert (taken(shown.trace), shown.plan) == (key.order, key.plan), options
                    compared += 1
    assert compared >= (6 if code == "BI" else 54)


@pytest.mark.parametrize("code", ["DF", "ID", "UC", "GR", "AS", "IDA"])
def test_the_source_that_is_shown_tests_the_child(code):
    trace = cg.stepper(romania(), code, goal_test="added").result.trace
    last = next(step for step in reversed(trace.steps) if step.event is Event.GOAL)
    lines = listing(last.code, last.code.co_filename)
    assert "is_goal" in lines[last.line] and "frontier.push(child)" in lines[last.line - 1]
    assert max(map(len, lines.values())) <= 54  # which is what the panel holds


def test_every_tool_takes_the_conventions():
    options = {"ties": "alphabetical", "goal_test": "added"}
    key = cg.worksheet(romania(), "UC", **options).key["Node taken"].tolist()
    assert taken(cg.explore(romania(), "UC", **options).result.trace) == key
    assert taken(cg.race(romania(), "UC BF", **options)._scene.lanes[0].result.trace) == key
    assert taken(cg.predict(romania(), "UC", **options)._scene.search.trace) == key
    assert key != taken(cg.stepper(romania(), "UC").result.trace)
    for world in TINY, terrain.parse("S..\n..G"):
        early, usual = (cg.explore(world, "UC", goal_test=t).result for t in ("added", "taken"))
        assert early.expanded < usual.expanded
    with pytest.raises(ValueError, match="goal_test must be one of taken, added"):
        cg.stepper(romania(), "UC", goal_test="early")


@pytest.mark.parametrize("own_test", ["taken", "added"])
@pytest.mark.parametrize("goal_test", ["taken", "added"])
def test_a_lecturers_own_search_follows_its_key(own_test, goal_test):
    @search
    def widest(problem):
        frontier, seen = Queue(problem.root()), {problem.initial}
        while frontier:
            node = frontier.pop()
            if own_test == "taken" and problem.is_goal(node.state):
                return node
            for child in problem.expand(node):
                if child.state not in seen:
                    seen.add(child.state)
                    frontier.push(child)
                    if own_test == "added" and problem.is_goal(child.state):
                        return child

    declare(widest, title="Widest", rules=["Take the oldest node."])
    key = cg.worksheet(romania(), widest, goal_test=goal_test).key
    player = cg.stepper(romania(), widest, goal_test=goal_test)
    assert taken(player.result.trace) == key["Node taken"].tolist()
    assert player.at(-1).caption.startswith("“Bucharest” is a goal")
    assert {step.code.co_name for step in player.result.trace.steps} == {"widest"}
