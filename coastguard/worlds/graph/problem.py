"""Any networkx graph as a problem."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import islice
from numbers import Number
from typing import Any

import networkx as nx

from ..._numbers import is_number
from ...core.costs import widened
from ...search import Node
from ...search.estimates import Heuristic, wants_problem
from ...search.inheriting import inherits, require_same_moves
from ...search.listed import ListedProblem
from .places import Distance

CHECKED_AT_ONCE = 200  # nodes. The other nodes' edges are checked when a search comes to them
LIKELY_COSTS = ("length", "cost", "distance", "travel_time")
PLAIN_NUMBERS = {int, float}
STARTS_AS_A_NUMBER = re.compile(r"\s*[-+]?\.?\d")

Move = tuple[Any, Any, Any]


class GraphProblem(ListedProblem):
    """Find a way through a graph, which is not copied. An action is the node to go to.

    Neighbours are tried in the graph's own order. Pictures use the nodes' `x` and `y`, or `pos`.

    graph: a networkx graph, or one-way edges as a dict of dicts: {"S": {"A": 2, "G": 9}}.
    start: the node to start from.
    goal: the node to reach, or a list or set of nodes of which any will do.
    h: a dict of estimates, with 0 where it has none, or a function `h(node)`. Or "straight-line"
        or "great-circle", for that distance to the goal, in the units of the costs.
    weight: the attribute that holds an edge's cost. An edge without it costs 1, unless it has some
        other number, which is an error. Or None for all 1, or a function of (here, there,
        attributes) as in networkx.

    >>> from coastguard.search import breadth_first
    >>> breadth_first(GraphProblem(nx.cycle_graph(6), 0, 4)).plan
    [5, 4]
    """

    def __init__(
        self,
        graph: "nx.Graph[Any] | Mapping[Any, Any]",
        start: Hashable,
        goal: Any,
        h: Heuristic | str | None = None,
        weight: str | Callable[..., Any] | None = "weight",
    ) -> None:
        self.graph = graph = _as_graph(graph, weight)
        goals = _listed(graph, goal)
        named = [("start", start), *(("goal", each) for each in goals)]
        self._distance = Distance(graph, h) if isinstance(h, str) else None
        if isinstance(h, str):
            h = _distance_to_go
        elif h is None or hasattr(h, "keys"):
            h = {} if h is None else dict(h)  # type: ignore[arg-type]
            named += [("key of h", node) for node in h if node not in graph]
        elif not callable(h):
            raise TypeError(f"h must be a dict of estimates, a function or a name, not {h!r:.40}")
        for role, node in named:
            if node not in graph:
                raise ValueError(f"the {role}, {node!r:.60}, is not a node of the graph")
        self.initial, self.goal, self.weight = start, goals[0], weight
        self._other_goals = dict.fromkeys(goals[1:])
        self._h: Any = h
        self._h_wants_problem = callable(h) and wants_problem(h)
        if callable(h) and not self._h_wants_problem and type(self).h is GraphProblem.h:
            vars(self)["h"] = h  # saves a call for each node
        self._edges: dict[Any, Any] = {}
        self._is_multigraph = graph.is_multigraph()
        self._check_weight()
        if self._distance and type(self) is GraphProblem:  # a subclass may not be ready yet
            _ = self._scale  # now, so that no search is timed for it

    @cached_property
    def _scale(self) -> float:
        """From a distance to the least that it can cost."""
        assert self._distance
        if not inherits(self, GraphProblem, "h", ("is_goal", "moves_from", "expand")):
            return 0  # other moves and costs are seen below, but not these
        edges = ((a, b, cost) for a in self.graph for _, b, cost in self.successors(a))
        return self._distance.safe_scale(edges)

    def _with_goals(self, goals: tuple[Any, ...]) -> "GraphProblem":
        """A copy. Estimates for another goal would mislead, so only a distance is kept."""
        if goals != self.goals and not self._distance:
            return GraphProblem(self.graph, self.initial, list(goals), weight=self.weight)
        other = copy(self)
        other.goal, other._other_goals = goals[0], dict.fromkeys(goals[1:])
        return other

    @property
    def goals(self) -> tuple[Any, ...]:
        """Every goal. `goal` is the first."""
        return self.goal, *self._other_goals

    def is_goal(self, state: Any) -> bool:
        return state == self.goal or state in self._other_goals

    def h(self, state: Any) -> Any:
        if not callable(h := self._h):
            return h.get(state, 0)
        return h(state, self) if self._h_wants_problem else h(state)

    def result(self, state: Any, action: Any) -> Any:
        return action

    def action_cost(self, state: Any, action: Any, result: Any = None) -> Any:
        there = action if result is None else result
        if there not in self.graph[state]:
            return super().action_cost(state, action)
        return self._cost(state, there, self.graph[state][there])

    def root(self) -> Node:
        """A search starts here, and lists the edges afresh: `graph[node]` is far slower."""
        self._edges = dict(self.graph.adjacency()) if self._is_unchanged else {}
        self._plain_weight = None if self._is_multigraph or callable(self.weight) else self.weight
        return super().root()

    def moves_from(self, node: Node) -> list[Move]:
        edges = self._edges.get(node.state)
        if edges is None or node.backward:
            return super().moves_from(node)
        # The same as by way of `_moves`, in far less time.
        weight, g, moves = self._plain_weight, node.g, []
        for there, edge in edges.items():
            cost = edge.get(weight) if edge or weight is None else 1
            if type(cost) not in PLAIN_NUMBERS or not cost >= 0:
                cost = self._cost(node.state, there, edge)
                if cost is None:
                    continue
            moves.append((there, there, g + cost))
        return moves

    def _all_states(self) -> Iterable[Any]:
        return self.graph

    def _moves(self, state: Any) -> list[Move]:
        moves = []
        for there, edge in self.graph[state].items():
            if (cost := self._cost(state, there, edge)) is not None:
                moves.append((there, there, cost))
        return moves

    @property
    def predecessors(self) -> Callable[[Any], Iterator[Move]]:
        """A function of a state: every (action, earlier state, cost) that leads to it."""
        require_same_moves(self, GraphProblem)
        return self._moves_into

    def _moves_into(self, state: Any) -> Iterator[Move]:
        graph: Any = self.graph
        for before in (graph.pred if graph.is_directed() else graph.adj)[state]:
            for action, result, cost in self.successors(before):
                if result == state:
                    yield action, before, cost

    def _cost(self, here: Any, there: Any, edge: Any) -> Any:
        """The least, if there are parallel edges. A weight function hides an edge with None."""
        weight = self.weight
        if callable(weight):
            cost = weight(here, there, edge)
            return None if cost is None else self._checked(here, there, cost)
        if self._is_multigraph:
            return min(self._weight_of(here, there, each) for each in edge.values())
        return self._weight_of(here, there, edge)

    def _weight_of(self, here: Any, there: Any, edge: Any) -> Any:
        if self.weight in edge:
            return self._checked(here, there, edge[self.weight])
        names = [name for name, value in edge.items() if _may_be_a_cost(value)]
        if names and self.weight is not None:
            likely = [name for name in LIKELY_COSTS if name in names] + names
            raise ValueError(
                f"the edge from {here!r} to {there!r} has no {self.weight}, but it has "
                f"{likely[0]} = {edge[likely[0]]!r:.40}. Pass weight={likely[0]!r} if that is "
                "its cost, or weight=None to count each edge as 1"
            )
        return 1

    def _checked(self, here: Any, there: Any, cost: Any) -> Any:
        if isinstance(cost, str):  # as GraphML gives it
            with suppress(ValueError):
                cost = float(cost)
        if not ((type(cost) in PLAIN_NUMBERS or is_number(cost)) and cost >= 0):
            name = "cost" if callable(self.weight) else self.weight
            raise ValueError(
                f"the edge from {here!r} to {there!r} has {name} {cost!r}; "
                "it must be a number, 0 or more"
            )
        return widened(cost)

    def _check_weight(self) -> None:
        graph, weight = self.graph, self.weight
        first = list(islice(graph, CHECKED_AT_ONCE))
        is_named = not (weight in (None, "weight") or callable(weight))
        if is_named and graph.edges and not any(weight in e for *_, e in graph.edges(data=True)):
            names = {name for *_, edge in graph.edges(first, data=True) for name in edge}
            known = ", ".join(sorted(map(repr, names))) or "no attributes"
            raise ValueError(f"weight: no edge has {weight!r:.40}; they have {known:.200}")
        for node in first:
            self._moves(node)


def _may_be_a_cost(value: Any) -> bool:
    if isinstance(value, str):
        return bool(STARTS_AS_A_NUMBER.match(value))
    return isinstance(value, Number) and not isinstance(value, bool)


def _distance_to_go(state: Any, problem: Any) -> Any:
    return problem._scale * min(problem._distance.between(state, goal) for goal in problem.goals)


def _listed(graph: "nx.Graph[Any]", goal: Any) -> list[Any]:
    if goal in graph or isinstance(goal, str) or not isinstance(goal, Iterable):
        return [goal]
    # Sorted, since the order of a set would make the results depend on the hash seed.
    goals = sorted(goal, key=repr) if isinstance(goal, set | frozenset) else list(goal)
    if not any(each in graph for each in goals):
        return [goal]  # such as a cell that is off the grid, which the error should name whole
    return [each for number, each in enumerate(goals) if not number or each != goals[0]]


def _as_graph(graph: Any, weight: Any) -> "nx.Graph[Any]":
    if isinstance(graph, nx.Graph):
        return graph
    if not isinstance(graph, Mapping):
        raise TypeError(f"graph must be a networkx graph or a dict of dicts, not {graph!r:.40}")
    name = weight if isinstance(weight, str) else "weight"
    listed = []
    for here, edges in graph.items():
        if not isinstance(edges, Mapping):
            raise TypeError(f"graph[{here!r}] must be a dict of costs, not {edges!r:.40}")
        for there, edge in edges.items():
            listed.append((here, there, edge if isinstance(edge, Mapping) else {name: edge}))
    values = [value for *_, edge in listed for value in edge.values()]
    if values and all(isinstance(value, Mapping) for value in values):  # a dict of parallel edges
        return nx.from_dict_of_dicts(graph, nx.MultiDiGraph, multigraph_input=True)
    made: nx.DiGraph[Any] = nx.empty_graph(graph, nx.DiGraph)
    made.add_edges_from(listed)
    return made
