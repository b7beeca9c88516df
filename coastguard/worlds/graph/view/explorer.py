"""The stepper on a graph, with a choice of the algorithm, the start and the goal."""

from itertools import islice
from typing import Any

import networkx as nx
import numpy as np

from ....limits.budget import Progress
from ....player.choose import path_scene
from ....player.drawing.board import shorten
from ....player.drawing.graph_layout import Layout
from ....player.drawing.scene import SETTINGS_HEIGHT, Scene
from ....player.explorer import Chosen, Explorer
from ....player.paths.menus import algorithm_menu
from ....player.paths.stepper import Stepper
from ....player.verbs import explorer_for
from ....player.widget import menu
from ....search.contenders import as_search
from ....search.estimates import Heuristic
from ....search.tracing.runner import Search
from .. import GraphProblem
from ..problem import LIKELY_COSTS
from .board import goals_in_words

MOST_IN_A_MENU = 1000  # a longer one is of no use, and slows the browser
ADVICE = "Try a nearer goal, or choose another algorithm."


class GraphExplorer(Explorer, Stepper):
    """A stepper that searches again whenever a setting changes, or a node is clicked."""

    def __init__(
        self, problem: GraphProblem, search: Search, by: str, large_text: bool, **conventions: Any
    ) -> None:
        self._world, self._conventions = problem, conventions
        listed = problem.graph if len(problem.graph) <= MOST_IN_A_MENU else [problem.initial]
        nodes = [(shorten(node, 24), node) for node in listed]
        goals = {(node,): name for name, node in nodes}
        goals.setdefault(problem.goals, goals_in_words(problem))
        self._choices = {
            "algorithm": algorithm_menu(problem, search),
            "start": menu("from", nodes, problem.initial),
            "goals": menu("to", [(name, each) for each, name in goals.items()], problem.goals),
        }
        # A subclass's own rules, or its h, may depend on the goal.
        self._choices["goals"].disabled = is_fixed = type(problem) is not GraphProblem
        moved = [("moves the goal", "goals"), ("moves the start", "start")][is_fixed:]
        self._click = menu("a click", moved, moved[0][1])
        super().__init__(self._first_scene(), by, large_text)
        self._add_settings(*self._choices.values(), self._click)
        self._on_click = self._clicked

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        problem = chosen["world"]._with_goals(chosen["goals"])
        problem.initial = chosen["start"]
        scene = path_scene(
            problem, chosen["algorithm"], progress=progress, advice=ADVICE, **self._conventions
        )
        scene.height -= SETTINGS_HEIGHT
        return scene

    def _clicked(self, hotspot: tuple[str, Any]) -> None:
        kind, node = hotspot
        if kind == "place":
            choice = self._choices[self._click.value]
            value = node if self._click.value == "start" else (node,)
            if all(value != each for _, each in choice.options):
                choice.options = [(shorten(node, 24), value), *choice.options]
            choice.value = value


@explorer_for.register(GraphProblem)
def explore_problem(
    problem: GraphProblem,
    strategy: str = "AS",
    *,
    by: str = "line",
    large_text: bool = False,
    ties: str | None = None,
    goal_test: str | None = None,
) -> GraphExplorer:
    search = as_search(problem, strategy)
    return GraphExplorer(problem, search, by, large_text, ties=ties, goal_test=goal_test)


@explorer_for.register(nx.Graph)
def explore_graph(
    graph: Any,
    strategy: str = "AS",
    *,
    start: Any = None,
    goal: Any = None,
    h: Heuristic | str | None = None,
    weight: Any = ...,
    by: str = "line",
    large_text: bool = False,
    ties: str | None = None,
    goal_test: str | None = None,
) -> GraphExplorer:
    """What is not given is chosen to suit the graph. It opens at the end, with the route shown."""
    if not graph:
        raise ValueError("the graph has no nodes")
    layout = Layout(graph)
    if start is None:
        groups = (
            nx.strongly_connected_components if graph.is_directed() else nx.connected_components
        )
        joined = max(groups(graph), key=len)
        start = (
            _nearest(graph, layout, (0.2, 0.7), joined) if len(joined) > 1 else next(iter(graph))
        )
    if goal is None and start in graph:
        goal = _nearest(graph, layout, (0.8, 0.35), nx.descendants(graph, start) or {start})
    if h is None and layout.is_map:
        h = "great-circle" if layout.in_degrees else "straight-line"
    if weight is ...:
        names = {name for *_, edge in islice(graph.edges(data=True), 1000) for name in edge}
        weight = next((name for name in ("weight", *LIKELY_COSTS) if name in names), "weight")
    problem = GraphProblem(graph, start, goal, h, weight)
    explorer = explore_problem(
        problem, strategy, by=by, large_text=large_text, ties=ties, goal_test=goal_test
    )
    explorer.frame = -1
    return explorer


def _nearest(graph: Any, layout: Layout, point: tuple[float, float], among: set[Any]) -> Any:
    """The node nearest to a point, which is in shares of the picture's width and height."""
    away = dict(zip(graph, np.hypot(*(layout.stretched() - point).T), strict=True))
    return min((node for node in graph if node in among), key=away.__getitem__)
