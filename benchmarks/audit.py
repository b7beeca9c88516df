"""Processor seconds for an exhaustive audit on the course's first grids. The target is 5."""

from time import process_time

from common import course

import coastguard as cg
from coastguard.worlds.rescue import best_order, each_alone


def everyone(state):
    """Not admissible: it expects all who still wait to die."""
    return sum(ship.passengers for ship in state.ships)


if __name__ == "__main__":
    audit = cg.audit  # loads the views now, outside the timing
    for name, row in list(course().items())[:3]:
        for h in (everyone, each_alone, best_order):
            start = process_time()
            found = audit(row["grid"], h)
            seconds = process_time() - start
            print(f"{name}, {h.__name__}: {seconds:.1f} s. {found.message.splitlines()[0]}")
