"""What is worth knowing about a maze before anyone moves."""

from collections.abc import Iterable
from functools import lru_cache

from ...layout import BLUE, RED, Cell, Layout

FAR = 10_000  # more steps than any way takes
TRESPASS = 8  # what a ghost adds to the length of a way that leaves its half


class Steps(dict[Cell, int]):
    """Steps to each cell: FAR, if there is no way."""

    def __missing__(self, cell: Cell) -> int:
        return FAR


class Terrain:
    """`halves`, `borders` and `to_home` each hold Red's and then Blue's."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.neighbours = {
            cell: [other for other in moves.values() if other != cell]
            for cell, moves in layout.moves.items()
        }
        self.halves = [{c for c in layout.moves if layout.owner(c) == team} for team in (RED, BLUE)]
        self.borders = [layout.border(team) for team in (RED, BLUE)]
        self.to_home = [Steps(layout.distances_to(half)) for half in self.halves]
        self.mouths = dead_ends(self.neighbours)

    # Layout.distance never forgets, and all the pairs of a large maze would fill the memory.
    @lru_cache(maxsize=256)  # noqa: B019
    def steps(self, cell: Cell) -> Steps:
        """From `cell` to everywhere that it can reach, nearest first."""
        return Steps(self.layout.distances_to([cell]))

    @lru_cache(maxsize=96)  # noqa: B019
    def ghost_steps(self, cell: Cell) -> Steps:
        """The same for a ghost of that half, to whom a short cut through the other is a risk."""
        half, within, queue = self.halves[self.layout.owner(cell)], Steps({cell: 0}), [cell]
        for here in queue:
            for other in self.neighbours[here]:
                if other in half and other not in within:
                    within[other] = within[here] + 1
                    queue.append(other)
        return Steps({c: min(n + TRESPASS, within[c]) for c, n in self.steps(cell).items()})

    def nearest(self, cell: Cell, others: Iterable[Cell], count: int) -> list[Cell]:
        """Up to `count` of `others`, leaving out any that there is no way to."""
        steps = self.steps(cell)
        return sorted(filter(steps.__contains__, others), key=lambda c: (steps[c], c))[:count]


def dead_ends(neighbours: dict[Cell, list[Cell]]) -> dict[Cell, Cell]:
    """For each cell of a dead end, its mouth: the first cell outside it.

    Outside dead ends there is always a second way on, so one ghost alone can't make a catch.
    A maze with no loop is all one dead end, whose middle stands in for a mouth.
    """
    exits = {cell: set(others) for cell, others in neighbours.items()}
    tips = [cell for cell in exits if len(exits[cell]) <= 1]
    for tip in tips:
        for other in exits[tip]:
            exits[other].remove(tip)
            if len(exits[other]) == 1:
                tips.append(other)
    mouths: dict[Cell, Cell] = {}
    for tip in reversed(tips):
        way_out = min(exits[tip], default=tip)
        mouths[tip] = mouths.get(way_out, way_out)
    return mouths
