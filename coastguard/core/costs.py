"""Costs are numbers, or tuples of numbers where one thing matters more than another."""

from math import isclose
from typing import Any, Self

ROUNDING = 1e-12  # as a share of the cost: more than long sums of floats lose


class TupleCost(tuple[Any, ...]):
    """Adds part by part, and compares the first part first. A number counts as a first part.

    >>> TupleCost((3, 1)) + (2, 0)
    (5, 1)
    """

    __slots__ = ()
    __array_ufunc__ = None  # or NumPy would turn `weight * cost` into an array

    def _parts_of(self, other: Any) -> tuple[Any, ...]:
        return other if isinstance(other, tuple) else (other,) + (0,) * (len(self) - 1)

    def __add__(self, other: Any) -> Self:
        pairs = zip(self, self._parts_of(other), strict=True)
        return tuple.__new__(type(self), [mine + theirs for mine, theirs in pairs])

    def __radd__(self, other: Any) -> Self:
        return self + other

    def __sub__(self, other: Any) -> Self:
        return self + tuple(-part for part in self._parts_of(other))

    def __mul__(self, weight: Any) -> Self:
        return self if weight == 1 else tuple.__new__(type(self), [part * weight for part in self])

    def __rmul__(self, weight: Any) -> Self:
        return self * weight

    def _compare(self, other: Any) -> int:
        """-1, 0 or 1. A rounding error in one part must not hide the next part."""
        for mine, theirs in zip(self, self._parts_of(other), strict=False):
            if not _is_close(mine, theirs):
                return -1 if mine < theirs else 1
        return 0

    def __lt__(self, other: Any) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._compare(other) >= 0

    def __format__(self, spec: str) -> str:
        if not spec:
            return repr(self)
        parts = (format(part if isinstance(part, int) else float(part), spec) for part in self)
        return f"({', '.join(parts)})"

    def __repr__(self) -> str:
        parts = (f"{part:.10g}" if isinstance(part, float) else str(part) for part in self)
        return f"({', '.join(parts)})"


def addable(cost: Any) -> Any:
    """`+` would join two plain tuples end to end."""
    return TupleCost(cost) if type(cost).__add__ is tuple.__add__ else cost


def widened(cost: Any) -> Any:
    """NumPy's small numbers become Python's: a uint8 wraps round at 256, and a float32 is rough."""
    if isinstance(cost, tuple):
        is_small = any(widened(part) is not part for part in cost)
        return TupleCost(map(widened, cost)) if is_small else cost
    return cost.item() if getattr(cost, "itemsize", 8) < 8 else cost


def rounded(cost: float) -> float:
    """Without the last 13 of its 53 bits, so that sums that differ only by rounding are equal.

    >>> rounded(0.1 + 0.2) == rounded(0.3)
    True
    """
    large = cost * 8193.0  # 2**13 + 1, as in Veltkamp's way to split a float
    near = large - (large - cost)
    return near if near == near else cost  # it is NaN if `large` is infinite


def is_nan(cost: Any) -> bool:
    return any(map(is_nan, cost)) if isinstance(cost, tuple) else bool(cost != cost)


def is_less(cost: Any, other: Any) -> bool:
    """Whether `cost` is below `other` by more than a rounding error.

    cost: a number, or a tuple of numbers.
    other: the cost to compare it with.

    >>> 0.3 < 0.1 + 0.2, is_less(0.3, 0.1 + 0.2)
    (True, False)
    """
    if type(cost) is type(other) is float:
        return cost < other and not isclose(cost, other, rel_tol=ROUNDING)
    return cost < other and not _is_close(cost, other)


def _is_close(cost: Any, other: Any) -> bool:
    if isinstance(cost, tuple):
        return isinstance(other, tuple) and all(map(_is_close, cost, other))
    if isinstance(cost, float) or isinstance(other, float):
        return not isinstance(other, tuple) and isclose(cost, other, rel_tol=ROUNDING)
    return bool(cost == other)
