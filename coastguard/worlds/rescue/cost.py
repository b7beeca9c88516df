"""The two-part cost."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple


class Cost(NamedTuple):
    """Deaths, then lost boxes. No number of boxes makes up for one life.

    A plain number counts as that many deaths, so `0`, `math.inf` and heuristics that ignore
    the boxes all mix with costs.

    >>> Cost(3, 9) < Cost(4, 0)
    True
    >>> Cost(3, 1) + Cost(2, 0)
    (5, 1)
    """

    deaths: Any  # whole numbers, except in a weighted estimate
    lost_boxes: Any

    @lru_cache(maxsize=65536)  # noqa: B019  (a search makes the same few sums millions of times)
    def __add__(self, other: Any) -> Cost:
        deaths, lost_boxes = _pair(other)
        return Cost(self.deaths + deaths, self.lost_boxes + lost_boxes)

    def __radd__(self, other: Any) -> Cost:
        return self + other

    def __sub__(self, other: Any) -> Cost:
        return self + Cost(*_pair(other)) * -1

    def __mul__(self, weight: Any) -> Cost:
        return self if weight == 1 else Cost(self[0] * weight, self[1] * weight)

    def __rmul__(self, weight: Any) -> Cost:
        return self * weight

    def __lt__(self, other: Any) -> bool:
        return tuple.__lt__(self, _pair(other))

    def __le__(self, other: Any) -> bool:
        return tuple.__le__(self, _pair(other))

    def __gt__(self, other: Any) -> bool:
        return tuple.__gt__(self, _pair(other))

    def __ge__(self, other: Any) -> bool:
        return tuple.__ge__(self, _pair(other))

    def __repr__(self) -> str:
        return f"({self.deaths:.10g}, {self.lost_boxes:.10g})"


def _pair(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value, 0)
