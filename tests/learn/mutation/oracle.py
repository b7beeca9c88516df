"""Judges a search by brute force, from the rules in docs/students.md. It imports no coastguard."""

import random
from functools import cache
from math import inf

import networkx as nx

from tests.learn.mutation.mutate import compiled

GRAPHS = 500
MOST_STEPS = 20_000
STEPS_WITHOUT_END = 100  # for a deepening with no plan, which is allowed to go on
ENDLESS = "never ends"


class Graph:
    """A seeded problem that notes the states which are expanded."""

    zero_cost = 0

    def __init__(self, seed):
        rng = random.Random(seed)
        states = [f"n{number}" for number in range(rng.randint(2, 12))]
        costs = rng.choice([[1], [0, 1, 2], range(1, 6), range(50)])
        self.roads = roads = nx.DiGraph()
        roads.add_nodes_from(states)
        for state in states:
            for child in rng.choices(states, k=rng.choice([0, 1, 2, 2, 3, 3, 4])):
                roads.add_edge(state, child, weight=rng.choice(costs))
        self.initial, self.expanded = states[0], []
        self.goals = {states[0]} if seed % 50 == 0 else set(rng.choices(states[1:], k=1 + seed % 2))
        true_costs = nx.multi_source_dijkstra_path_length(roads.reverse(), self.goals)
        depths = nx.shortest_path_length(roads, self.initial)
        self.cheapest = true_costs.get(self.initial, inf)
        self.shortest = min(depths.get(goal, inf) for goal in self.goals)
        self.estimates = {}
        for state in states:  # always admissible, but consistent for only a third of the seeds
            true = true_costs.get(state, 50 * len(states))
            self.estimates[state] = rng.choice([0, true]) if seed % 3 else true // 2

    def is_goal(self, state):
        return state in self.goals

    def h(self, state):
        return self.estimates[state]

    def successors(self, state):
        self.expanded.append(state)
        return [(f"go {child}", child, road["weight"]) for child, road in self.roads[state].items()]


@cache
def graphs():
    return [Graph(seed) for seed in range(GRAPHS)]


def first_fault(source, code):
    """What is wrong on the first graph where anything is, or None."""
    steps_left = 0

    def step():
        nonlocal steps_left
        steps_left -= 1
        if steps_left < 0:
            raise TimeoutError

    search = compiled(source, step)
    for graph in graphs():
        may_go_on = code == "ID" and graph.shortest == inf
        steps_left, graph.expanded = STEPS_WITHOUT_END if may_go_on else MOST_STEPS, []
        try:
            answer = search(graph)
        except (TimeoutError, RecursionError):
            if may_go_on:
                continue
            return ENDLESS
        except Exception as error:
            return f"raises {error!r}"
        if fault := wrong_plan(graph, code, answer):
            return fault
        if not is_legal_order(graph, code):
            return f"expands {graph.expanded}"
    return None


def wrong_plan(graph, code, answer):
    if answer is None:
        return "gives up" if graph.shortest < inf else None
    if answer[:1] == [graph.initial]:
        path = answer
    elif all(action.startswith("go ") for action in answer):
        path = [graph.initial, *(action.removeprefix("go ") for action in answer)]
    else:
        return "returns neither actions nor states from the start"
    if not nx.is_path(graph.roads, path) or path[-1] not in graph.goals:
        return "returns no way to a goal"
    if code in ("BF", "ID") and len(path) - 1 > graph.shortest:
        return "is not shortest"
    if code in ("UC", "AS") and nx.path_weight(graph.roads, path, "weight") > graph.cheapest:
        return "is not cheapest"
    return None


def is_legal_order(graph, code):
    if code in ("DF", "ID"):
        return is_depth_first(graph, has_limit=code == "ID")
    best, waiting = {graph.initial: 0}, {graph.initial}

    def priority(state):
        return best[state] + graph.h(state) if code in ("GR", "AS") else best[state]

    for state in graph.expanded:
        if state not in waiting:  # asking again is only an extra question
            continue
        if priority(state) > min(map(priority, waiting)):
            return False
        waiting.remove(state)
        for child, road in graph.roads[state].items():
            g = best[state] + {"BF": 1, "GR": 0}.get(code, road["weight"])
            if g < best.get(child, inf):
                best[child] = g
                waiting.add(child)
    return True


def is_depth_first(graph, has_limit):
    """A child is left to try by the state that first made it. A limit may cut any child off."""
    path, made_by, tried = [], {graph.initial: None}, set()
    for state in graph.expanded:
        while path and state not in graph.roads[path[-1]]:
            left = path.pop()
            if not has_limit and any(made_by[child] == left for child in made_by.keys() - tried):
                return False
        if not path and state != graph.initial:
            return False
        path.append(state)
        tried.add(state)
        made_by = dict.fromkeys(graph.roads[state], state) | made_by
    return True
