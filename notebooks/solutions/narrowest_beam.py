"""Try each width in turn, until the beam loses no more than the proven best plan.

Halving the range would not be safe: a wider beam sometimes does worse than a narrower one.
"""

from itertools import count

import coastguard as cg
from coastguard.search import beam
from coastguard.worlds.rescue import Stops, optimal

grid = cg.gen_grid(seed=2, rows=15, columns=15, capacity=60, ships=9, stations=3)
best = optimal(cg.Rescue(grid)).cost.deaths
answer = next(width for width in count(1) if beam(Stops(grid), width=width).cost == best)
