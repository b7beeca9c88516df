"""What all pictures of trees share: where the nodes go, and how branches and the key look."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import lettering, theme
from .board import shorten
from .canvas import Box, Canvas

MOST_WHOLE = 80  # nodes in a tree that is drawn whole
BRANCH = "#a3adb9"
DOWNWARD = theme.TRIANGLE.scaled(1, -1)


class TreeLayout:
    """Leaves side by side, and each parent centred over the leaves below it.

    A parent comes before its children, and a root's parent is -1. The tree is walked once.
    Its first n nodes can then be laid out without another walk.
    """

    def __init__(self, parents: list[int]) -> None:
        sizes = [1] * (len(parents) + 1)  # of each subtree. The extra one is for -1
        for node in reversed(range(len(parents))):
            sizes[parents[node]] += sizes[node]
        # Number the nodes depth first. A subtree then has the numbers from `first` up to `after`.
        first, unused = [], [0] * len(sizes)
        for node, parent in enumerate(parents):
            first.append(unused[parent])
            unused[node] = first[node] + 1
            unused[parent] += sizes[node]
        self.parents, self.first = np.array(parents), np.array(first)
        self.after = self.first + sizes[:-1]

    def across(self, start: int, end: int) -> tuple[Any, int]:
        """For the nodes start..end: each one's place from 0 to 1, and the number of leaves."""
        is_leaf = np.ones(end - start, dtype=bool)
        inner = self.parents[start + 1 : end]
        is_leaf[inner[inner >= start] - start] = False
        leaves = np.sort(self.first[start:end][is_leaf])
        spans = np.searchsorted(leaves, self.first[start:end])
        spans += np.searchsorted(leaves, self.after[start:end])
        return spans / (2 * len(leaves)), len(leaves)


class Spot(NamedTuple):
    node: Any
    x: float
    row: int
    room: float  # the width that it may take


def whole_tree(root: Any, children: Callable[[Any], Sequence[Any]], area: Box) -> list[Spot]:
    """A spot for each node, row by row; or none, if there are too many."""
    nodes, parents, rows = [root], [-1], [0]
    for index, node in enumerate(nodes):  # the list grows during this loop
        if len(nodes) > MOST_WHOLE:
            return []
        below = children(node)
        nodes += below
        parents += [index] * len(below)
        rows += [rows[index] + 1] * len(below)
    across, _ = TreeLayout(parents).across(0, len(nodes))
    spots = []
    for node, x, row in zip(nodes, across, rows, strict=True):
        gaps = [abs(x - other) for other in across[np.equal(rows, row)] if other != x]
        spots.append(Spot(node, area.x + x * area.w, row, min(2 * x, 2 - 2 * x, *gaps) * area.w))
    return spots


def in_a_row(nodes: Sequence[Any], row: int, area: Box, widest: float) -> list[Spot]:
    """Evenly spaced, in the middle of `area`."""
    room, middle = min(widest, area.w / max(1, len(nodes))), (len(nodes) - 1) / 2
    return [
        Spot(node, area.centre[0] + (n - middle) * room, row, room) for n, node in enumerate(nodes)
    ]


def draw_branch(canvas: Canvas, top: Any, foot: Any, is_followed: bool) -> None:
    canvas.line([top, foot], *((theme.CURRENT, 2.5) if is_followed else (BRANCH, 1.3)))


def draw_name(canvas: Canvas, at: Any, action: Any, probability: str, room: float) -> None:
    """The label on a branch. Below chance, the probability matters more than the name."""
    name, colour = shorten(action, 14), theme.MUTED
    if probability:
        name, colour = f"{name}: {probability}", theme.GREEN
        if lettering.width(name, canvas.least_size) > room:
            name = probability
    canvas.text(at, name, 11, colour, room=room, behind=theme.PAPER)


def draw_key(canvas: Canvas, box: Box, note: str, entries: Sequence[Any]) -> None:
    """`note` says which part of the tree is shown."""
    upper, lower = box.rows(1, 1, gap=0)
    canvas.text(upper.centre, note, 11, theme.MUTED, room=box.w)
    canvas.legend(lower, entries)
