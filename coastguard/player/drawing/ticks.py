"""Round numbers, for an axis or for contours."""

from math import ceil, floor, log10


def ticks(low: float, high: float, most: float) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, from `low` to `high`, which must differ.

    There are at least two, and otherwise at most `most` gaps. They are whole, if they can be.
    """
    least = max((high - low) / most, 1 if ceil(low) < floor(high) else 0)
    power = ceil(log10(high - low))
    steps = [digit * 10.0**p for p in range(power, power - 4, -1) for digit in (5, 2, 1)]
    found: list[float] = []
    for step in steps:
        if step < least and len(found) >= 2:
            break
        found = [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
    return found
