"""Searches that know nothing of costs: breadth-first, depth-first and iterative deepening."""

from itertools import count
from math import inf

from .._numbers import number
from .catalog import GoalRule, RepeatRule, on_romania
from .parts import Cutoff, Found, Queue, Stack, declare, search
from .problem import Problem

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


@search
def breadth_first(problem: Problem, graph: bool = True) -> Found:
    """Shallowest first. Finds a plan with the fewest actions."""
    root = problem.root()
    frontier = Queue(root)
    reached = {root.state}
    if problem.is_goal(root.state):
        return root
    while frontier:
        node = frontier.pop()
        for child in problem.expand(node):
            if child.state not in reached or not graph:
                reached.add(child.state)
                frontier.push(child)
                if problem.is_goal(child.state):
                    return child
    return None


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


@search
def depth_first(problem: Problem, graph: bool = True) -> Found:
    """Deepest first. Promises nothing about the plan, and may never end as a tree search."""
    frontier = Stack(problem.root(), graph)
    explored = set()
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        if graph:
            explored.add(node.state)
        # Reversed, so the first action ends up on top.
        for child in reversed(problem.expand(node)):
            if child.state not in explored:
                frontier.push(child)
    return None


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


def depth_limited_pass(problem: Problem, limit: int, graph: bool) -> Found:
    """It remembers depths: a state met again nearer the root has more of the limit left."""
    frontier = Stack(problem.root(), graph, limit=limit)
    depths = {problem.initial: 0} if graph else {}
    failure: Found = None
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        if node.depth >= limit:
            failure = Cutoff.DEPTH
            continue
        for child in reversed(problem.expand(node)):
            if child.depth < depths.get(child.state, inf):
                if graph:
                    depths[child.state] = child.depth
                frontier.push(child)
    return failure


@search
def depth_limited(problem: Problem, limit: int, graph: bool = True) -> Found:
    """Depth-first, among plans of at most `limit` actions."""
    return depth_limited_pass(problem, limit, graph)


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


@search
def iterative_deepening(problem: Problem, graph: bool = True) -> Found:
    """Depth-limited with limits 0, 1, 2 and so on. Finds a plan with the fewest actions."""
    for limit in count():
        found = depth_limited_pass(problem, limit, graph)
        if found is not Cutoff.DEPTH:
            break
    return found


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
