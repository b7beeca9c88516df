"""The two-part cost."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...core.costs import TupleCost


class _Pair(NamedTuple):
    deaths: Any  # whole numbers, except in a weighted estimate
    lost_boxes: Any


class Cost(TupleCost, _Pair):
    """No number of boxes makes up for one life.

    deaths: the passengers who die. A plain number, such as `0` or `math.inf`, counts as deaths.
    lost_boxes: the black boxes that are destroyed.

    >>> Cost(3, 9) < Cost(4, 0)
    True
    >>> Cost(3, 1) + Cost(2, 0)
    (5, 1)
    """

    __slots__ = ()

    def __add__(self, other: Any) -> Cost:
        """The same sum as any TupleCost's, and quicker: a search makes millions."""
        deaths, lost_boxes = other if isinstance(other, tuple) else (other, 0)
        return tuple.__new__(Cost, (self[0] + deaths, self[1] + lost_boxes))

    def __lt__(self, other: Any) -> bool:
        """Quicker too, since people and boxes are whole and need no care for rounding."""
        return tuple.__lt__(self, other if isinstance(other, tuple) else (other, 0))
