"""The picture of an automaton. Each state lies where its junction does, so none ever moves."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx

from ....player.drawing import theme
from ..compass import Cell, step
from .floor import LOOKS, Floor

KEY = [(theme.TRIANGLE, theme.FRONTIER, "untried way"), (theme.SQUARE, theme.SKY, "way out")]


def draw_automaton(
    floor: Floor, graph: "nx.DiGraph[str]", route: Sequence[Cell], here: Cell
) -> None:
    canvas, size = floor.canvas, floor.size
    cells = dict(graph.nodes(data="cell"))
    at = dict(zip(cells, floor.centres(cells.values()), strict=True))
    lettered, small = floor.lettered, canvas.least_size
    radius = max(0.78 * small, min(14, 0.3 * size)) if lettered else 0.38 * size
    canvas.rect(floor.box.inset(-1), theme.PANEL)
    canvas.segments(list(pairwise(floor.centres(route))), theme.SKY, max(4, size / 4))
    canvas.segments([(at[a], at[b]) for a, b in graph.edges], theme.MUTED, 1.3 if lettered else 0.8)
    if lettered:
        for a, b, corridor in graph.edges(data=True):
            along = (at[b] - at[a]) / (corridor["length"] * size)
            reach = radius if graph.nodes[b]["found"] == "free" else 1.2 * radius
            canvas.arrowhead(at[a], at[b] - along * reach, min(7, size / 5), theme.MUTED)
            if corridor["length"] * size >= 2 * radius + 1.6 * small:
                aside = (0, -0.8 * small) if corridor["way"] in "EW" else (0.8 * small, 0)
                canvas.text((at[a] + at[b]) / 2 + aside, corridor["way"], 11, theme.MUTED)
    _draw_untried(floor, graph, radius)
    plain = [at[name] for name, found in graph.nodes(data="found") if found == "free"]
    if lettered:
        canvas.shape(theme.CIRCLE, plain, 2 * radius, theme.PAPER, theme.INK, 1.1)
    else:
        canvas.shape(theme.CIRCLE, plain, 0.5 * size, theme.INK)
    for found, (shape, colour) in LOOKS.items():
        places = [at[name] for name, each in graph.nodes(data="found") if each == found]
        canvas.shape(shape, places, max(6, 2.1 * radius), colour)
    if lettered:
        for name, found in graph.nodes(data="found"):
            ink = theme.INK if found == "free" else theme.PAPER
            canvas.text(at[name], name, 1.05 * radius, ink, "bold", room=2.3 * radius)
    if lettered and here in cells.values():  # a tight ring, clear of the untried ways
        canvas.shape(theme.CIRCLE, floor.centre(here), 2.1 * radius, "none", theme.CURRENT, 3)
    else:
        canvas.shape(theme.CIRCLE, floor.centre(here), 11, "none", theme.CURRENT, 3)


def _draw_untried(floor: Floor, graph: "nx.DiGraph[str]", radius: float) -> None:
    head = max(3.5, min(9, floor.size / 4))
    for _, state in graph.nodes(data=True):
        for way in state["untried"]:
            centre, beyond = floor.centres([state["cell"], step(state["cell"], way)])
            tip = centre + (beyond - centre) * (radius + head + 2) / floor.size
            floor.canvas.arrowhead(centre, tip, head, theme.FRONTIER)
