"""What a paper must say about a problem, and what it calls the nodes."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

from ...core.alphabet import alphabetical
from ...search import Node, Problem
from ...worlds.graph import GraphProblem
from ...worlds.rescue import Rescue, Ship
from ...worlds.rescue.grid import BOX_LIFE, spell
from ...worlds.rescue.problem import ACTIONS
from .question import unbroken, written

Namer = Callable[[Node], str]

MOST_NODES = 40
IN_ALPHABET = "Successors come in alphabetical order."
AT_SEA = (
    "A state is written as the boat's row and column, the people aboard, and then the ship at "
    "{cells}. For a ship, write its passengers, or b and its box's life, or x once the box is "
    "gone. So the start is {start}. The boat holds {capacity}. A cost is (deaths, boxes lost)."
)
SEA_RULES = (
    "The boat moves one cell, or does one of three things: pickup boards as many as fit, retrieve "
    "takes an empty ship's box, and drop lands all aboard at a station. After each action, every "
    "ship loses a passenger, or if it has none, its box loses 1 life. A box has "
    f"{BOX_LIFE - 1} life after the step in which its ship empties, and is lost at 0. "
    "The goal is a sea with no passengers and no box, and an empty boat."
)


@singledispatch
def naming(problem: Problem, nodes: Sequence[Node], usual: Namer) -> tuple[Namer, list[str]]:
    """A way to name nodes in which no two states share a name, and any words that explain it."""
    states: dict[str, Any] = {}
    if all(states.setdefault(usual(node), node.state) == node.state for node in nodes):
        return usual, []
    return _actions_to, ["A node is named by the actions that lead to it."]


@naming.register
def _naming_at_sea(sea: Rescue, nodes: Sequence[Node], usual: Namer) -> tuple[Namer, list[str]]:
    cells = " and then at ".join(spell(ship.cell) for ship in sea.grid.ships)
    states = AT_SEA.format(cells=cells, start=_sea_name(nodes[0]), capacity=sea.grid.capacity)
    return _sea_name, [SEA_RULES, states] if sea.has_usual_rules else [states]


def _sea_name(node: Node) -> str:
    def left_on(ship: Ship) -> str:
        return str(ship.passengers or (f"b{ship.box_life}" if ship.box_life else "x"))

    boat, aboard, ships = node.state
    return "/".join([spell(boat), str(aboard), *map(left_on, ships)])


def _actions_to(node: Node) -> str:
    return " → ".join(str(each.action) for each in node.path()[1:]) or "start"


def states_of(problem: GraphProblem) -> list[Any]:
    if len(problem.graph) > MOST_NODES:
        raise ValueError(f"a worksheet's graph has at most {MOST_NODES} nodes")
    return sorted(problem.graph, key=alphabetical)


def graph_facts(problem: GraphProblem, uses_h: bool) -> list[str]:
    states = states_of(problem)
    costs = {(a, b): cost for a in states for _, b, cost in problem.successors(a)}
    both_ways = all(costs.get((b, a)) == cost for (a, b), cost in costs.items())
    edges = "; ".join(
        unbroken(f"{a}{'–' if both_ways else '→'}{b} {written(costs[a, b])}")
        for place, a in enumerate(states)
        for b in states[place if both_ways else 0 :]
        if (a, b) in costs
    )
    facts = [
        f"Start: {problem.initial}. Goal: {' or '.join(map(str, problem.goals))}.",
        f"Edges and their costs, {'both ways' if both_ways else 'one way'}: {edges or 'none'}.",
    ]
    estimates = (unbroken(f"{state} {written(problem.h(state))}") for state in states)
    return [*facts, f"h: {'; '.join(estimates)}."] if uses_h else facts


@singledispatch
def order_of_successors(problem: Problem) -> str:
    actions = dict.fromkeys(str(action) for action in problem.actions(problem.initial))
    return f"Successors come in the order of the actions; at the start: {', '.join(actions)}."


@order_of_successors.register
def _order_at_sea(sea: Rescue) -> str:
    if not sea.has_usual_rules:
        return order_of_successors.dispatch(Problem)(sea)
    return f"Successors come in the order of the actions: {', '.join(ACTIONS)}."


@order_of_successors.register
def _order_in_a_graph(problem: GraphProblem) -> str:
    following = {state: problem.actions(state) for state in states_of(problem)}
    if all(each == sorted(each, key=alphabetical) for each in following.values()):
        return IN_ALPHABET
    lists = (f"{state} → {written(each)}" for state, each in following.items() if each)
    return f"Successors come in this order: {'; '.join(lists)}."
