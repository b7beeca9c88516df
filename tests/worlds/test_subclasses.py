"""A search uses a subclass's own `actions`, `result` and `action_cost`."""

from copy import copy
from random import Random

import pytest

import coastguard as cg
from coastguard.search import (
    Outcome,
    astar,
    bidirectional,
    branch_and_bound,
    ida_star,
    planning,
    uniform_cost,
)
from coastguard.worlds import capture, maze, terrain
from coastguard.worlds.capture.rules import opening
from coastguard.worlds.graph import romania
from coastguard.worlds.rescue import Cost, Stops, best_order
from coastguard.worlds.terrain import Walk
from tests.support import drawn

HALL = capture.parse("1...2\n3...4")
ROUTE = capture.Route(capture.Observation(HALL, opening(HALL, 0), (), Random(0)), [(2, 1)])
TWO_STEPS = [ROUTE, maze.Escape(maze.parse("S.E")), planning.blocks("a b", "ab")]


def subclassed(problem, **methods):
    problem = copy(problem)
    problem.__class__ = type("Mine", (type(problem),), methods)
    return problem


@pytest.mark.parametrize("search", [uniform_cost, astar])
@pytest.mark.parametrize("problem", TWO_STEPS, ids=["Route", "Escape", "Task"])
def test_each_method_is_used(problem, search):
    assert search(problem).cost == 2
    assert search(subclassed(problem, action_cost=lambda *_: 7)).cost == 14
    assert search(subclassed(problem, actions=lambda *_: [])).outcome is Outcome.NO_SOLUTION
    stays = subclassed(problem, result=lambda self, state, action: state)
    assert search(stays).outcome is Outcome.NO_SOLUTION


SEA, POND = "5,5;38;2,0;3,0;1,3,49,4,3,88;", "3,2;4;0,0;0,2;1,1,9;"


def costing(change, zero=cg.Rescue.zero_cost):
    class Mine(cg.Rescue):
        zero_cost = zero

        def action_cost(self, state, action, result):
            return change(*super().action_cost(state, action, result))

    return Mine


class NoLeft(cg.Rescue):
    def actions(self, state):
        return [action for action in super().actions(state) if action != "left"]


class Tunnel(cg.Rescue):
    def successors(self, state):
        moves = super().successors(state)
        jump = "dive", state._replace(boat=(3, 0)), self.zero_cost
        return [*moves, jump] if state.boat == (4, 3) and state.aboard else moves


class OneLoad(cg.Rescue):
    def is_goal(self, state):
        return state.aboard > 0 or super().is_goal(state)


FUEL = costing(lambda deaths, boxes: Cost(deaths, boxes + 1))
HALF = costing(lambda deaths, boxes: Cost(deaths / 2, boxes))
STEPS = costing(lambda *_: 1)
VARIANTS = {
    "fuel": FUEL,
    "half": HALF,
    "steps": STEPS,
    "plain steps": costing(lambda *_: 1, zero=0),
    "boxes first": costing(lambda deaths, boxes: Cost(boxes, deaths)),
    "no boxes": costing(lambda deaths, boxes: Cost(deaths, 0)),
    "plain deaths": costing(lambda deaths, boxes: deaths, zero=0),
    "tunnel": Tunnel,
    "one load": OneLoad,
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_rescue_with_other_rules_is_solved_drawn_and_audited(name):
    sea, pond = VARIANTS[name](SEA), VARIANTS[name](POND)
    assert astar(sea).cost == uniform_cost(sea).cost
    assert cg.audit(pond)
    assert cg.show(pond, astar(pond)).at(-1).caption.endswith("That is a goal.")
    assert ("deaths" in str(drawn(cg.stepper(pond, "UC").at(-1)))) == (name == "one load")


def test_rules_that_are_no_easier_keep_the_heuristic():
    assert astar(NoLeft(SEA)).expanded == astar(NoLeft(SEA), best_order).expanded
    assert "does not allow" in cg.show(NoLeft(SEA), ["right", "left"]).at(-1).caption


def test_other_rules_inherit_a_heuristic_only_by_saying_so():
    said = type("Said", (FUEL,), {"h": cg.Rescue.h})
    assert astar(FUEL(SEA)) == astar(FUEL(SEA), lambda state: Cost(0, 0))
    assert astar(said(SEA)) == astar(FUEL(SEA), best_order) != astar(FUEL(SEA))


class Ferry(Walk):
    def successors(self, state):
        return super().successors(state) + [("ferry", (0, 11), 1)] * (state == (0, 0))


class FerryByActions(Walk):
    def actions(self, state):
        return super().actions(state) + ["ferry"] * (state == (0, 0))

    def result(self, state, action):
        return (0, 11) if action == "ferry" else super().result(state, action)

    def action_cost(self, state, action, result):
        return 1


class FerryByNodes(Walk):
    def expand(self, node):
        ferry = [node.child("ferry", (0, 11), node.g + 1)] * (node.state == (0, 0))
        return super().expand(node) + ferry


@pytest.mark.parametrize("kind", [Ferry, FerryByActions, FerryByNodes])
@pytest.mark.parametrize("search", [astar, ida_star, branch_and_bound, uniform_cost])
@pytest.mark.parametrize("far", [0, 300])  # a search checks less after its first expansions
def test_a_new_move_is_never_missed(kind, search, far):
    channel = ["." * 10 + "#G", *["." + "#" * 11] * far, "S" + "#" * 11]
    walk = kind(terrain.parse("\n".join(channel) if far else "....S......G"))
    assert search(walk).cost == (far + 2 if far else 5)


@pytest.mark.parametrize("kind", [Ferry, FerryByActions, FerryByNodes])
def test_new_moves_inherit_no_predecessors(kind):
    with pytest.raises(ValueError, match=r"inherits no predecessors\. Write predecessors"):
        bidirectional(kind(terrain.parse("....S......G")))

    class BothWays(kind):
        def predecessors(self, state):
            return [*super().predecessors(state), *[("ferry", (0, 0), 1)] * (state == (0, 11))]

    assert bidirectional(BothWays(terrain.parse("....S......G"))).cost == 5


def test_a_graph_with_new_moves_inherits_no_predecessors():
    flying = subclassed(romania(), successors=lambda self, state: [("fly", "Bucharest", 1)])
    with pytest.raises(ValueError, match="inherits no predecessors"):
        bidirectional(flying)


@pytest.mark.parametrize("problem", [*TWO_STEPS[1:], Walk(terrain.parse("S.G"))])
def test_cheaper_moves_inherit_no_heuristic(problem):
    cheap = subclassed(problem, action_cost=lambda *_: 0.1)
    vars(cheap).pop("_keeps_h", None)  # the copy has the original's answer
    assert cheap.h(cheap.initial) == 0 < problem.h(problem.initial)


def test_codes_and_columns_under_other_costs():
    with pytest.raises(ValueError, match="AS1 and AS2 are for the usual rules"):
        cg.compare(HALF(POND), "AS2")
    assert list(cg.race(HALF(POND)).results) == ["BF", "UC", "GR1", "AS"]
    table = cg.experiment([STEPS(POND), VARIANTS["plain steps"](POND)], "UC").table
    plan = uniform_cost(STEPS(POND)).plan
    assert table.deaths[0] == cg.check(POND, f"{','.join(plan)};0;0;0").deaths != len(plan)
    assert table.cost[1] == len(plan)


def test_an_audit_keeps_fractions_of_a_death():
    def exact(state):
        rest = HALF(POND)
        rest.initial = state
        return uniform_cost(rest).cost

    audit = cg.audit(HALF(POND), exact)
    assert audit and audit.consistent


def test_stops_with_other_costs_has_no_estimate():
    stops = subclassed(Stops(SEA), action_cost=lambda *_: 1)
    assert stops.h(stops.initial) == 0 < Stops(SEA).h(stops.initial)
