"""A problem written in another style gets the right answer, or an error that names the cause."""

import gc
import math
import weakref
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import networkx as nx
import numpy as np
import pytest

import coastguard as cg
from coastguard.search import (
    Problem,
    astar,
    beam,
    bidirectional,
    branch_and_bound,
    breadth_first,
    greedy,
    ida_star,
    uniform_cost,
)
from coastguard.search.games import Game, minimax
from coastguard.search.local import LocalProblem, hill_climbing
from coastguard.worlds import terrain
from coastguard.worlds.graph import GraphProblem, romania
from coastguard.worlds.rescue import Cost, Ship, State, Stops, optimal
from tests.search.test_algorithms import Line
from tests.support import MEDIUM, TINY

BY_COST = [uniform_cost, astar, ida_star, branch_and_bound, beam]


def line(goal=3, **methods):
    return type("Mine", (Line,), methods)(goal)


def test_no_call_changes_a_later_ones_result():
    grid = "5,5;51;0,0;0,2;0,1,13,4,4,7;"
    problem = cg.Rescue(grid)
    astar(problem, weight=1.5)
    problem.successors(State((0, 0), 0, (Ship((0, 1), 13.0), Ship((4, 4), 7.0))))
    assert Cost(1.0, 0) + Cost(30.0, 0) == (31, 0)
    assert type((Cost(1, 0) + Cost(30, 0)).deaths) is int
    assert cg.check(grid, cg.solve(grid, "AS2")).optimal


def test_a_heuristics_garbage_is_collected_during_the_search():
    alive, most, before = weakref.WeakSet(), [], gc.get_threshold()

    def h(state):
        alive.add(graph := nx.complete_graph(12))
        graph.graph["itself"] = graph
        most.append(len(alive))
        return 0

    assert astar(Line(4000), h).solved
    assert max(most) < 1500 and gc.get_threshold() == before


@pytest.mark.parametrize("scale", [1e-15, 1, 1e9])
def test_rounding_reopens_nothing(scale):
    graph = nx.grid_2d_graph(30, 30)
    nx.set_edge_attributes(graph, scale, "weight")
    for x, y in list(graph):
        ends = [end for end in ((x + 1, y + 1), (x + 1, y - 1)) if end in graph]
        graph.add_edges_from((((x, y), end) for end in ends), weight=scale * math.sqrt(2))
    graph.remove_nodes_from((20, y) for y in range(28))

    def octile(cell):
        short, long = sorted((abs(cell[0] - 29), abs(cell[1] - 3)))
        return scale * (long + (math.sqrt(2) - 1) * short)

    result = astar(GraphProblem(graph, (0, 0), (29, 3), octile), trace=True)
    assert len(set(result.trace.expansions())) == result.expanded
    assert result.cost == pytest.approx(nx.dijkstra_path_length(graph, (0, 0), (29, 3)), 1e-12, 0)


def test_a_tiny_real_saving_is_still_taken():
    assert astar(GraphProblem({0: {2: 2 + 1e-9, 1: 1}, 1: {2: 1}}, 0, 2)).plan == [1, 2]
    assert astar(GraphProblem({0: {2: 10**30 + 1, 1: 10**30}, 1: {2: 0}}, 0, 2)).plan == [1, 2]


def test_a_graphs_costs_are_never_silently_one():
    roads = nx.Graph([(0, 1, {"length": 5}), (1, 2, {"length": 2}), (0, 2, {"length": 9})])
    with pytest.raises(ValueError, match=r"'lenght'.*'length'"):
        GraphProblem(roads, 0, 2, weight="lenght")
    with pytest.raises(ValueError, match="weight='length'"):
        GraphProblem(roads, 0, 2)
    for weight, cost in [
        (None, 1),
        ("length", 7),
        (lambda a, b, edge: 2 * edge["length"], 14),
        (lambda a, b, edge: None if 1 in (a, b) else edge["length"], 9),
    ]:
        problem = GraphProblem(roads, 0, 2, weight=weight)
        assert astar(problem).cost == bidirectional(problem).cost == cost


@pytest.mark.parametrize("bad", [-1, math.nan, "five", "-5", "nan", None])
def test_a_bad_edge_far_into_a_large_graph_is_named(bad):
    graph = nx.path_graph(2000)
    graph.edges[1500, 1501]["weight"] = bad
    with pytest.raises(ValueError, match="from 1500 to 1501"):
        astar(GraphProblem(graph, 0, 1999))


@pytest.mark.parametrize("goals", [["Iasi", "Craiova"], {"Iasi", "Craiova"}, ("Iasi", "Craiova")])
def test_any_of_several_goals_will_do(goals):
    assert uniform_cost(GraphProblem(romania().graph, "Arad", goals)).cost == 366


def test_a_heuristic_may_be_a_dict_or_a_function_anywhere():
    usual = romania()
    table = {city: usual.h(city) for city in usual.graph}
    bare = GraphProblem(usual.graph, "Arad", "Bucharest")

    def offered(state, problem=None):
        return table[state] if problem.goal == "Bucharest" else 0

    for h in (table, table.get, offered, lambda state, scale=1: scale * table[state]):
        assert astar(bare, h) == astar(GraphProblem(usual.graph, "Arad", "Bucharest", h))
        assert astar(bare, h).expanded == 5 and greedy(bare, h).cost == 450
    assert cg.audit(bare, table).consistent
    assert [*cg.race(bare, "UC", heuristics=table).results.values()][1].expanded == 5


@pytest.mark.parametrize("world", [cg.Rescue, Stops])
def test_a_subclass_has_its_own_rules_followed(world):
    class Steps(world):
        zero_cost = 0

        def action_cost(self, state, action, result):
            return 1

    class Stubborn(world):
        def actions(self, state):
            return super().actions(state)[:1]

    assert uniform_cost(Steps(TINY)).cost == len(breadth_first(world(TINY)).plan)
    result = breadth_first(Stubborn(MEDIUM), max_nodes=50)
    assert result.generated == result.expanded


def test_opt_refuses_rules_that_it_does_not_know():
    class NoDiving(cg.Rescue):
        def successors(self, state):
            return [move for move in super().successors(state) if move[0] != "retrieve"]

    assert uniform_cost(NoDiving(TINY)).cost == (1, 1)
    with pytest.raises(TypeError, match="usual rules"):
        optimal(NoDiving(TINY))


@pytest.mark.parametrize("search", BY_COST)
def test_tuple_costs_add_up(search):
    problem = line(zero_cost=(0, 0), action_cost=lambda *_: (1, 2))
    assert search(problem).cost == (3, 6)
    assert astar(problem, lambda state: (3 - state, 0), weight=1.5).cost == (3, 6)


def test_a_cost_takes_fractions_and_formats():
    cost = Cost(1, 2) * Fraction(1, 3)
    assert (str(cost), f"{cost:.1f}", f"{Cost(3, 1)}") == ("(1/3, 2/3)", "(0.3, 0.7)", "(3, 1)")
    assert astar(cg.Rescue(TINY), weight=Fraction(3, 2)).cost == (1, 0)


class Spot:
    def __init__(self, x):
        self.x = x


class Comparable(Spot):
    def __eq__(self, other):
        return self.x == other.x

    def __hash__(self):
        return hash(self.x)


class Walk(Problem):
    initial = Spot(0)

    def actions(self, state):
        return [1, -1]

    def result(self, state, action):
        return Spot(state.x + action)

    def is_goal(self, state):
        return state.x == 40


class Mutating(Walk):
    def __init__(self):
        self.initial = Comparable(0)

    def result(self, state, action):
        state.x += action
        return state


SLIPS = {
    "path_cost": lambda: line(path_cost=lambda self, c, a, action, b: c + 5),
    "step_cost": lambda: line(step_cost=lambda self, a, action, b: 5),
    "costs nan": lambda: line(action_cost=lambda *_: math.nan),
    r"costs \(1, nan\)": lambda: line(zero_cost=(0, 0), action_cost=lambda *_: (1, math.nan)),
    "negative": lambda: line(successors=lambda self, state: [("on", state + 1, -1)]),
    r"zero_cost = \(0, 0\)": lambda: line(action_cost=lambda *_: (1, 2)),
    "result gave None": lambda: line(result=lambda *_: None),
    "actions gave None": lambda: line(actions=lambda *_: None),
    "result changed": Mutating,
    "__eq__": Walk,
}


@pytest.mark.parametrize("search", [breadth_first, astar])
@pytest.mark.parametrize("words", SLIPS)
def test_a_slip_is_named(search, words):
    with pytest.raises((TypeError, ValueError), match=words):
        search(SLIPS[words]())


def test_what_only_looks_like_a_slip_is_allowed():
    class Counting(Walk):
        def actions(self, state):
            return [1]

        def is_goal(self, state):
            return state.x == 6000

    assert breadth_first(Counting()).cost == 6000
    alike = [Spot(0) for _ in range(6001)]
    assert breadth_first(GraphProblem(nx.path_graph(alike), alike[0], alike[-1])).cost == 6000
    assert astar(line(path_cost=lambda self, plan: len(plan))).cost == 3
    assert uniform_cost(line(h=5)).cost == 3
    with pytest.raises(TypeError, match=r"self\.h = 5"):
        astar(line(h=5))


def test_a_limit_does_not_advise_the_search_that_is_running():
    assert "A*" not in astar(Line(), max_nodes=3).message


def plain_state(holder, **members):
    """A class with no __eq__ or __hash__, whose `count` goes up in place."""
    return type(
        "State", (), {"__init__": lambda self: setattr(self, "count", holder()), **members}
    )()


IN_PLACE = {
    "number": (int, lambda state: setattr(state, "count", state.count + 1)),
    "rows": (lambda: [[0], [0]], lambda state: state.count[1].append(1)),
    "dict": (dict, lambda state: state.count.update(a=1)),
    "set": (set, lambda state: state.count.add(1)),
    "array": (lambda: np.zeros(5000), lambda state: state.count.put(2500, 1)),
}


@pytest.mark.parametrize("members", [{}, {"__slots__": ("count",)}], ids=["dict", "slots"])
@pytest.mark.parametrize("kind", IN_PLACE)
def test_a_result_that_changes_a_plain_object_is_named(kind, members):
    holder, change = IN_PLACE[kind]

    class Mine(Problem, Game):
        def actions(self, state):
            return ["go"]

        def result(self, state, action):
            change(state)
            return state

        is_goal = is_over = to_move = lambda self, state: False

    for run in breadth_first, minimax:
        Mine.initial = plain_state(holder, **members)
        with pytest.raises(ValueError, match=r"result changed \(mutated\) the state"):
            run(Mine())


def test_places_that_keep_a_cache_and_cannot_be_printed_are_not_blamed():
    class Place:
        def __init__(self, number):
            self.number = number

        @cached_property
        def roads(self):
            return [self, places[min(self.number + 1, 3)]]

        def __repr__(self):
            raise AssertionError("a search has no need to print a state")

    places = [Place(number) for number in range(4)]

    class Tour(Problem):
        initial = places[0]

        def successors(self, state):
            return [(place.number, place, 1) for place in state.roads]

        def is_goal(self, state):
            return state.number == 3

    class Climb(LocalProblem):
        def random_state(self, rng):
            return places[0]

        def neighbours(self, state):
            return state.roads

        def value(self, state):
            return state.number

    assert breadth_first(Tour()).plan == [1, 2, 3]
    places[:] = [Place(number) for number in range(4)]
    assert hill_climbing(Climb()).value == 3


class Counting(Problem, Game):
    """Count to 9 by 1 or 2. `step` makes the next state, and `count` reads one."""

    def __init__(self, initial, step, count):
        self.initial, self.result, self.count = initial, step, count

    def actions(self, state):
        return [1, 2]

    def is_goal(self, state):
        return self.count(state) >= 9

    def to_move(self, state):
        return 0

    def utility(self, state):
        return self.count(state)

    is_over = is_goal


class Holder:
    def __init__(self, cells, extra=None):
        self.cells, self.extra = cells, extra


@pytest.mark.parametrize("run", [breadth_first, minimax])
@pytest.mark.parametrize("cells", [lambda: [0], lambda: {0: 0}, lambda: np.zeros(1)])
def test_a_child_that_changes_a_board_it_shares_with_its_parent_is_named(run, cells):
    def step(state, action):
        child = Holder(state.cells)
        child.cells[0] += action
        return child

    with pytest.raises(ValueError, match="Copy the state and each list in it"):
        run(Counting(Holder(cells()), step, lambda state: state.cells[0]))


def test_states_may_share_a_cache_and_fill_their_own():
    @dataclass(eq=False)
    class Pile:
        stones: int
        doubled: int | None = None

    def fills(state, action):
        state.doubled = 2 * state.stones
        return Pile(state.stones + action)

    def shares(state, action):
        return Holder(
            state.extra.setdefault((state.cells, action), state.cells + action), state.extra
        )

    for make in (
        lambda: Counting(Pile(0), fills, lambda state: state.stones),
        lambda: Counting(Holder(0, {}), shares, lambda state: state.cells),
    ):
        assert len(breadth_first(make()).plan) == 5
        assert minimax(make()).value == 10


def test_states_that_keep_their_parent_and_have_no_eq_get_a_hint_at_the_limit():
    ring = Counting(Holder(0), lambda state, n: Holder((state.cells + n) % 5, state), lambda s: 0)
    assert "__eq__" in breadth_first(ring, max_nodes=6000).message
    endless = Counting(0, lambda state, n: state + n, lambda state: 0)
    assert "__eq__" not in breadth_first(endless, max_nodes=6000).message


@pytest.mark.parametrize("goals", ["AG", "B"])
def test_bidirectional_refuses_a_goal_test_that_its_goals_do_not_match(goals):
    roads = {"S": {"A": 1, "G": 10}, "A": {"B": 1}, "B": {"G": 1}}
    mine = type("Mine", (GraphProblem,), {"is_goal": lambda self, state: state in goals})
    with pytest.raises(ValueError, match=r"is_goal and goals disagree about '[AG]'"):
        bidirectional(mine(roads, "S", "G"))
    assert bidirectional(mine(roads, "S", list(goals))).cost == {"AG": 1, "B": 2}[goals]


def test_bidirectional_refuses_a_chart_with_more_goals_than_it_knows():
    far_shore = type("FarShore", (terrain.Walk,), {"is_goal": lambda self, cell: cell[1] == 2})
    with pytest.raises(ValueError, match=r"disagree about \(0, 2\)"):
        bidirectional(far_shore(terrain.parse("S..\n..G")))


@pytest.mark.parametrize(
    ("world", "arguments"), [(cg.Rescue, [TINY]), (GraphProblem, [{"S": {"G": 1}}, "S", "G"])]
)
def test_a_new_action_in_a_subclass_is_asked_for_its_cost(world, arguments):
    class Waits(world):
        def actions(self, state):
            return [*super().actions(state), "wait"]

        def result(self, state, action):
            return state if action == "wait" else super().result(state, action)

    with pytest.raises(NotImplementedError, match=r"Waits needs a method action_cost.*'wait'"):
        uniform_cost(Waits(*arguments))


def test_the_dict_of_a_multigraph_keeps_its_costs():
    roads = nx.MultiDiGraph()
    roads.add_weighted_edges_from([(0, 1, 7), (0, 1, 2), (1, 2, 2), (0, 2, 9)])
    assert astar(GraphProblem(nx.to_dict_of_dicts(roads), 0, 2)).cost == 4


@pytest.mark.parametrize("value", [5, 2.5, "5", " 5 km", Decimal(5), np.uint8(5)])
@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
@pytest.mark.parametrize("place", [0, 300])  # only the first edges are checked at once
@pytest.mark.parametrize("search", [astar, breadth_first])
def test_an_edge_with_some_other_number_and_no_weight_is_refused(value, kind, place, search):
    roads = nx.path_graph(400, kind)
    roads.add_edge(place, place + 1, road="A1", km=value)
    with pytest.raises(ValueError, match=f"from {place} to {place + 1} .* Pass weight='km'"):
        search(GraphProblem(roads, 0, 399))
    assert search(GraphProblem(roads, 0, 399, weight=None)).cost == 399


def test_an_edge_with_only_names_costs_one():
    assert astar(GraphProblem({"S": {"G": {"road": "A1", "open": True}}}, "S", "G")).cost == 1


def test_a_search_sees_the_graph_as_it_is_now():
    roads = nx.path_graph(4)
    problem = GraphProblem(roads, 0, 3)
    assert astar(problem).cost == 3
    roads.remove_node(1)
    roads.add_edges_from([(0, 1), (1, 3)])
    assert astar(problem).cost == 2
