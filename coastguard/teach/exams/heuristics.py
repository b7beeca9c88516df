"""The question that asks whether a heuristic is admissible and consistent."""

from math import inf

import networkx as nx
import pandas as pd

from ...core.costs import is_less
from ...worlds.graph import GraphProblem
from .givens import graph_facts, states_of
from .question import Question, written

RULES = [
    "h* is the cost of the cheapest way from a node to a goal.",
    "h is admissible if h ≤ h* at every node.",
    # Not the usual n, since Moodle shows "(n)" as a picture of a thumb.
    "h is inconsistent from u towards its successor v if h(u) > cost(u, v) + h(v).",
    "h is consistent if that never happens, and h is 0 at each goal.",
]
COLUMNS = ["Node", "h", "h*", "h ≤ h*?", "Inconsistent towards"]


def heuristic_question(problem: GraphProblem) -> Question:
    states, h = states_of(problem), problem.h
    backwards: nx.DiGraph[object] = nx.empty_graph(states, nx.DiGraph)
    for state in states:
        backwards.add_weighted_edges_from((b, state, c) for _, b, c in problem.successors(state))
    true = nx.multi_source_dijkstra_path_length(backwards, set(problem.goals))
    rows, admissible, consistent = [], True, not any(map(h, problem.goals))
    for state in states:
        cheapest = true.get(state, inf)
        is_low = not is_less(cheapest, h(state))
        steep = [b for _, b, cost in problem.successors(state) if is_less(cost + h(b), h(state))]
        rows.append([state, h(state), cheapest, _yes_or_no(is_low), written(steep)])
        admissible, consistent = admissible and is_low, consistent and not steep
    return Question(
        title="Admissible and consistent",
        problem=problem,
        facts=graph_facts(problem, uses_h=True),
        rules=RULES,
        task='Fill in the table. In its last column, name successors, or answer "none".',
        key=pd.DataFrame(rows, columns=COLUMNS),
        results={"Admissible": _yes_or_no(admissible), "Consistent": _yes_or_no(consistent)},
        given=["Node", "h"],
        choices={name: ["yes", "no"] for name in ("h ≤ h*?", "Admissible", "Consistent")}
        | {"Inconsistent towards": ["none", *map(str, states)]},
        uses_h=True,
    )


def _yes_or_no(answer: bool) -> str:
    return "yes" if answer else "no"
