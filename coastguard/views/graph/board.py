"""The picture of a small graph, and what a map shares with it."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from ...worlds.graph import GraphProblem
from ..drawing import lettering, theme
from ..drawing.board import Board, Overlay, amount, cost_note, shorten
from ..drawing.canvas import Box, Canvas
from .layout import Layout

SIDES = [(0, -1), (0, 1), (1, 0), (-1, 0), (0.7, -0.7), (-0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)]
SLIDES = (0, -0.12, 0.12, -0.24, 0.24)  # along an edge, to find its cost a clear place
KEY = [(theme.CIRCLE, theme.CURRENT, "current"), *theme.SEARCH_KEY]
EDGE = "#a3aeba"


def text_size(canvas: Canvas, box: Box) -> float:
    """Larger where the graph has more room."""
    return max(canvas.least_size, min(box.w / 34, box.h / 28, 17))


def _covered(centre: Any, half: Any, taken: Any) -> float:
    """The area that a label shares with the boxes in `taken`."""
    taken = np.reshape(taken, (-1, 4))
    low = np.maximum(centre - half, taken[:, :2])
    high = np.minimum(centre + half, taken[:, :2] + taken[:, 2:])
    return float((high - low).clip(0).prod(axis=1).sum())


def draw_edges(
    canvas: Canvas, at: dict[Any, Any], edges: dict[Any, Any], arrows: float, size: float = 12
) -> None:
    """Label each (here, there) with its value, and end it in an arrow `arrows` from `there`."""
    size = max(size, canvas.least_size)
    for (here, there), label in edges.items():
        start, end = at[here], at[there]
        if length := np.hypot(*(end - start)):
            if arrows:
                canvas.arrowhead(start, end - (end - start) * arrows / length, 9, theme.MUTED)
            # Off centre, so that the labels of opposite arrows stay apart.
            share = (arrows + 0.35 * (length - 2 * arrows - 9)) / length if arrows else 0.5
            places = [start + (end - start) * (share + slide) for slide in SLIDES]
            half = np.array([lettering.width(label, size), size]) / 2 + 1
            taken = np.array([box for _, box in canvas.labels])
            place = min(places, key=partial(_covered, half=half, taken=taken))
            canvas.text(place, label, size, behind=theme.PAPER)


def clearest_place(
    canvas: Canvas,
    box: Box,
    at: dict[Any, Any],
    edges: Iterable[tuple[Any, Any]],
    node: Any,
    size: tuple[float, float],
    radius: float,
) -> Any:
    """The centre for something of this size, on the side of `node` where it covers least."""
    ends = np.reshape([(at[a], at[b]) for a, b in edges], (-1, 2, 1, 2))
    along = np.linspace(0, 1, 24)[:, None]
    dots = (ends[:, 0] + (ends[:, 1] - ends[:, 0]) * along).reshape(-1, 2)
    half = np.divide(size, 2)
    # Other nodes get a margin, since a label that touches one seems to be its name.
    nodes = [Box(x, y, 0, 0).inset(-radius - (0 if n == node else 5)) for n, (x, y) in at.items()]
    marks, labels = np.array(nodes), np.array([other.inset(-2, -1) for _, other in canvas.labels])
    costs = {}
    for side in SIDES:
        centre = at[node] + np.sign(side) * half + np.multiply(side, radius + 1)
        low, high = centre - half, centre + half
        covered = _covered(centre, half, marks) + 20 * _covered(centre, half, labels)
        crossed = ((low - 3 < dots) & (dots < high + 3)).all(axis=1).sum()  # 3 for an arrowhead
        outside = (low < box[:2]).any() or (high > (box.right, box.bottom)).any()
        costs[tuple(centre)] = covered + 20 * crossed + 100_000 * outside
    return min(costs, key=costs.__getitem__)


def label_nodes(
    canvas: Canvas,
    box: Box,
    at: dict[Any, Any],
    edges: Iterable[tuple[Any, Any]],
    labels: dict[Any, str],
    radius: float,
    colour: str = theme.INK,
    size: float = 12,
) -> None:
    """Put each label on the side of its node where it covers least."""
    edges, size = list(edges), max(size, canvas.least_size)
    for node, label in labels.items():
        room = lettering.width(label, size), size + 1
        centre = clearest_place(canvas, box, at, edges, node, room, radius)
        canvas.hotspots.append((canvas.text(centre, label, size, colour), ("place", node)))


def edges_to_draw(problem: GraphProblem) -> tuple[list[Any], bool]:
    """The edges, and whether they need arrows."""
    graph = problem.graph
    if not callable(problem.weight):
        return list(graph.edges()), graph.is_directed()
    # A weight function may hide an edge, or give it a different cost each way.
    costs = {(a, b): cost for a in graph for _, b, cost in problem.successors(a)}
    if graph.is_directed() or any(costs[a, b] != costs.get((b, a)) for a, b in costs):
        return list(costs), True
    return [edge for edge in graph.edges() if edge in costs], False


def goals_in_words(problem: GraphProblem) -> str:
    if len(problem.goals) > 2:
        return f"any of {len(problem.goals):,} goals"
    return " or ".join(shorten(goal, 16) for goal in problem.goals)


def write_remark_on_h(board: Board, canvas: Canvas, box: Box) -> bool:
    """Say what the search's h is, if it is a distance or there is none. Returns whether it did."""
    problem = board.problem
    if not board.uses_own_h or type(problem).h is not GraphProblem.h or "h" in vars(problem):
        return False
    if problem._distance:
        scale = f"{problem._scale:.3g}"
        times = "" if scale == "1" else f"{scale} × "
        text, colour = f"h = {times}{problem._distance.name} distance", theme.BLUE
    elif problem._h == {}:
        text, colour = "h = 0: no estimates for this goal", theme.RED
    else:
        return False
    canvas.text(box.centre, text, 12, colour, room=box.w)
    return True


def framed(board: Board, canvas: Canvas, box: Box, overlay: Overlay, key: Any) -> Box:
    """Write a graph's title, its key and what its h is. Returns the room that is left."""
    problem = board.problem
    title = f"From {shorten(problem.initial, 16)} to {goals_in_words(problem)}"
    body = canvas.titled(box, title, cost_note(overlay.path[-1]))
    if body.h > 240 or not overlay.brief:
        body = canvas.above_legend(body, key, 16)
    above, foot = body.cut_top(-18)
    return above if write_remark_on_h(board, canvas, foot) else body


class GraphBoard(Board):
    """For a graph that is small enough to have every node and edge labelled."""

    def __init__(self, problem: GraphProblem, layout: Layout) -> None:
        super().__init__(problem)
        self.layout = layout
        self.edges, self.one_way = edges_to_draw(problem)
        self.short_names = all(len(str(node)) <= 2 for node in problem.graph)
        self.distinct_initials = len({str(n)[:1] for n in problem.graph}) == len(problem.graph)
        self.h: Callable[[Any], Any] = problem.h  # written beside each node, unless 0 or None

    def place(self, state: Any) -> Hashable:
        return state

    def draw(self, canvas: Canvas, box: Box, overlay: Overlay) -> None:
        problem, graph = self.problem, self.problem.graph
        body = framed(self, canvas, box, overlay, KEY)
        by_initial = overlay.brief and self.distinct_initials and not self.short_names
        letters = text_size(canvas, body)
        area = body.inset(12) if by_initial else body.inset(3.3 * letters, 1.9 * letters)
        at = dict(zip(graph, self.layout.spread_in(area), strict=True))
        size = letters * (2.3 if self.short_names else 1.45 if by_initial else 0.95)
        canvas.segments([(at[a], at[b]) for a, b in self.edges], EDGE, 1.5)
        states = overlay.states
        walked = dict.fromkeys(pairwise(states))
        canvas.segments([(at[a], at[b]) for a, b in walked], theme.CURRENT, 3.5)
        crowded = overlay.brief and not self.short_names and not self.one_way
        if not crowded:
            costs = {(a, b): amount(problem.action_cost(a, b, b)) for a, b in self.edges}
            draw_edges(canvas, at, costs, size * 0.6 if self.one_way else 0, letters)
        plain = [node for node in graph if node not in overlay.frontier and node != states[-1]]
        for shape, fill, nodes in (
            (theme.CIRCLE, theme.PAPER, [n for n in plain if n not in overlay.explored]),
            (theme.SQUARE, theme.EXPLORED, [n for n in plain if n in overlay.explored]),
            (theme.DIAMOND, theme.FRONTIER, list(overlay.frontier)),
        ):
            canvas.shape(shape, [at[node] for node in nodes], size, fill, theme.MUTED)
        goals = [at[goal] for goal in problem.goals]
        canvas.shape(theme.CIRCLE, goals, size * 1.45, edge=theme.GREEN, width=2)
        canvas.shape(theme.CIRCLE, at[states[-1]], size * 1.2, theme.CURRENT)
        if self.short_names or by_initial:
            for node, place in at.items():
                ink = theme.PAPER if node == states[-1] else theme.INK
                canvas.text(place, str(node)[: 1 if by_initial else 2], 0.5 * size, ink, "bold")
        if not by_initial:
            self._label(canvas, body, at, size, letters)
        for node, (x, y) in at.items():
            canvas.hotspots.append((Box(x, y, 0, 0).inset(-0.7 * size), ("place", node)))

    def _label(self, canvas: Canvas, box: Box, at: Any, size: float, letters: float) -> None:
        if self.short_names:
            notes = {node: f"h={amount(h)}" for node in at if (h := self.h(node))}
        else:
            notes = {node: shorten(node, 16) for node in at}
        longest_first = dict(sorted(notes.items(), key=lambda note: -len(note[1])))
        label_nodes(canvas, box, at, self.edges, longest_first, size * 0.68, theme.BLUE, letters)
