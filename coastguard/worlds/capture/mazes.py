"""Seeded mazes that look the same to both teams."""

import random
from dataclasses import replace

from ..._help import with_help
from ..._numbers import whole
from .layout import RED, Cell, Layout, steps_from

FEWEST_CROSSINGS = 3


@with_help
def generate(seed: int = 0, width: int = 32, height: int = 16, capsules: int = 1) -> Layout:
    """A connected maze that looks the same when it is turned upside down.

    width: an even number from 12 to 48.
    height: from 7 to 24.
    capsules: how many each side has, from 0 to 3.

    >>> generate(seed=3) == generate(seed=3) != generate(seed=4)
    True
    """
    width, height = whole("width", width, 12, 48), whole("height", height, 7, 24)
    capsules = whole("capsules", capsules, 0, 3)
    if width % 2:
        raise ValueError(f"width must be an even number from 12 to 48, not {width}")

    def both_sides(cells: list[Cell]) -> frozenset[Cell]:
        return frozenset([*cells, *((width - 1 - x, height - 1 - y) for x, y in cells)])

    rng, inside = random.Random(whole("seed", seed)), (width - 2) * (height - 2)
    edge = both_sides([*((x, 0) for x in range(width)), *((0, y) for y in range(height))])
    starts = (1, 2), (width - 2, height - 3), (1, 1), (width - 2, height - 2)
    layout = Layout(width, height, edge, frozenset(), frozenset(), starts)
    wanted = len(edge) + inside * rng.uniform(0.25, 0.4)
    for _ in range(2 * inside):
        x, y = rng.randrange(1, width // 2), rng.randrange(1, height - 1)
        dx, dy = rng.choice([(1, 0), (0, 1)])
        wall = both_sides([(x + dx * n, y + dy * n) for n in range(rng.randint(1, 4))])
        if len(layout.walls) < wanted and _fits(wall, layout):
            walled = replace(layout, walls=layout.walls | wall)
            if len(walled.border(RED)) >= FEWEST_CROSSINGS and _is_connected(walled):
                layout = walled
    free = [cell for cell in layout.moves if cell[0] < width // 2 - 1 and cell not in starts]
    free.sort(key=lambda cell: rng.random() * len(layout.moves[cell]))  # dead ends are likelier
    count = max(5, inside // 18)
    food, rest = free[:count], free[count:]
    return replace(layout, food=both_sides(food), capsules=both_sides(rest[:capsules]))


def _is_connected(layout: Layout) -> bool:
    neighbours = {cell: moves.values() for cell, moves in layout.moves.items()}
    return len(steps_from(layout.starts[:1], neighbours)) == len(neighbours)


def _fits(wall: frozenset[Cell], layout: Layout) -> bool:
    """It must lie on free cells, and keep every wall one cell thick."""
    if any(cell not in layout.moves or cell in layout.starts for cell in wall):
        return False
    walls = layout.walls | wall
    return not any(
        {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= walls
        for x, y in wall
        for dx in (-1, 1)
        for dy in (-1, 1)
    )
