"""The six searches of a first course, with their limits, traces and declarations."""

from math import inf
from typing import Any

from .._numbers import number
from ..core import informed, uninformed
from .catalog import GoalRule, RepeatRule, declare, on_romania
from .from_core import from_core
from .tracing.runner import search

TEST_WHEN_TAKEN = GoalRule("Test a node for the goal when you take it from the frontier.")
TEST_WHEN_ADDED = GoalRule(
    "Test a node for the goal when you add it, and stop at once if it is the goal."
)
ADD_IF_NEW = RepeatRule("Add a successor only if its state has never been added.")
ADD_UNLESS_EXPANDED = RepeatRule(
    "Skip a successor that was expanded. One that is waiting moves to the front, by its new path."
)
ADD_IF_SHALLOWER = RepeatRule(
    "Add a successor only if it is new in this pass, or shallower than before. It then "
    "replaces any waiting node for that state."
)
TAKE_NEWEST = (
    "Take the newest node. Add successors in reverse order, so that the first is taken first."
)


breadth_first = from_core(uninformed.breadth_first, search)
declare(
    breadth_first,
    code="BF",
    title="Breadth-first search",
    complete="Yes",
    optimal="If all costs are equal",
    time="b^d",
    memory="b^d",
    rules=["Take the oldest node.", ADD_IF_NEW, TEST_WHEN_ADDED],
    columns=["depth"],
    order="depth",
    finds="shortest",
    example=on_romania("breadth_first(romania()).plan", "['Sibiu', 'Fagaras', 'Bucharest']"),
)


depth_first = from_core(uninformed.depth_first, search)
declare(
    depth_first,
    code="DF",
    title="Depth-first search",
    complete="As a graph search, on finite states",
    optimal="No",
    time="b^m",
    memory="b × m",
    rules=[TAKE_NEWEST, ADD_UNLESS_EXPANDED, TEST_WHEN_TAKEN],
    columns=["depth"],
    order="deepest",
    example=on_romania("depth_first(romania()).cost", "450"),
)


depth_limited = from_core(uninformed.depth_limited, search)
declare(
    depth_limited,
    title="Depth-limited search",
    complete="If limit ≥ d",
    optimal="No",
    time="b^limit",
    memory="b × limit",
    columns=["depth"],
    arguments={"limit": "the most actions that a plan may have."},
    check=lambda limit: limit == inf or number("limit", limit, least=0),
    example=on_romania("depth_limited(romania(), 2).solved", "False"),
)


iterative_deepening = from_core(uninformed.iterative_deepening, search)
declare(
    iterative_deepening,
    code="ID",
    title="Iterative deepening",
    complete="Yes",
    optimal="If all costs are equal",
    time="b^d",
    memory="b × d",
    heading="Iterative deepening: one pass",
    rules=[
        "Start afresh with depth limits 0, 1, 2 and so on. Don't expand a node at the limit.",
        TAKE_NEWEST,
        ADD_IF_SHALLOWER,
        TEST_WHEN_TAKEN,
    ],
    columns=["depth"],
    order="deepening",
    finds="shortest",
    example=on_romania("iterative_deepening(romania()).plan", "['Sibiu', 'Fagaras', 'Bucharest']"),
)

ADD_IF_CHEAPER = RepeatRule(
    "Add a successor only if its state is new, or its g is lower than ever before. "
    "It then replaces any waiting node for that state, and is added even if the state was expanded."
)


uniform_cost = from_core(informed.uniform_cost, search)
declare(
    uniform_cost,
    code="UC",
    title="Uniform-cost search",
    complete="Yes",
    optimal="Yes",
    time="b^(1 + C*/ε)",
    memory="b^(1 + C*/ε)",
    heading="Uniform-cost search: f = g",
    rules=["Take the node with the lowest f = g.", ADD_IF_CHEAPER, TEST_WHEN_TAKEN],
    columns=["g"],
    order="g",
    finds="cheapest",
    example=on_romania("uniform_cost(romania()).cost", "418"),
)


greedy = from_core(informed.greedy, search)
declare(
    greedy,
    code="GR",
    title="Greedy search",
    complete="As a graph search, on finite states",
    optimal="No",
    time="b^m",
    memory="b^m",
    heading="Greedy search: f = h",
    rules=["Take the node with the lowest f = h.", ADD_IF_CHEAPER, TEST_WHEN_TAKEN],
    columns=["g", "h"],
    order="h",
    example=on_romania("greedy(romania()).cost", "450"),
)


astar = from_core(informed.astar, search)


def _astar_heading(given: Any) -> str:
    if given.weight == 1:
        return "A*: f = g + h"
    return f"Weighted A*: f = g + {float(given.weight):g} × h"


declare(
    astar,
    code="AS",
    title="A* search",
    complete="Yes",
    optimal="If h is admissible",
    time="As uniform-cost, which is b^d if all costs are equal; far less with a good h",
    memory="The same as its time",
    heading=_astar_heading,
    rules=["Take the node with the lowest f = g + h.", ADD_IF_CHEAPER, TEST_WHEN_TAKEN],
    columns=["g", "h", "f"],
    order="g + h",
    finds="cheapest",
    arguments={"weight": "how much h counts. A plan costs at most this many times the cheapest."},
    check=lambda weight: number("weight", weight, least=0),
    example=on_romania("astar(romania()).cost", "418"),
)
