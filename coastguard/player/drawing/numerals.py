"""Numbers in few digits, but with enough that two different ones in a picture never look alike."""

from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from math import isfinite
from typing import TypeVar

import numpy as np

MOST_DIGITS = 13  # a later digit is only the error of arithmetic: on paper, 0.1 + 0.2 equals 0.3
SMALLEST_IN_FULL, LARGEST_IN_FULL = 1e-7, 1e16  # beyond these, anyone would write an exponent
T = TypeVar("T")

# Within `told_apart`: for each short text, the numbers that round to it, and how each is written.
_written: ContextVar[dict[str, dict[float, str]]] = ContextVar("written")


def numeral(value: float, digits: int = 6, decimals: int = 2) -> str:
    """It keeps `digits` significant digits or `decimals` decimal places, whichever is more."""
    value = float(value) + 0.0  # never "-0"
    if not isfinite(value):
        return str(value)
    text = _rounded(value, digits, decimals)
    if (written := _written.get(None)) is None:
        return text
    return written[text].setdefault(value, text)


def told_apart(work: Callable[[], T]) -> T:
    """Do `work`. If it wrote different numbers alike, do it again with more digits for those."""
    if _written.get(None) is not None:  # it is a part of a larger work
        return work()
    written: dict[str, dict[float, str]] = defaultdict(dict)
    token = _written.set(written)
    try:
        result = work()
        lengthened = [_lengthen(text, texts) for text, texts in written.items() if len(texts) > 1]
        return work() if any(lengthened) else result
    finally:
        _written.reset(token)


def _lengthen(short: str, texts: dict[float, str]) -> bool:
    """Give each number the digits that tell it from the others. Returns whether any were needed."""
    different = len({_rounded(value, MOST_DIGITS) for value in texts})
    digits = len(short.partition("e")[0].replace(".", "").lstrip("-0"))
    while len(set(texts.values())) < different:
        digits += 1
        texts.update({value: _rounded(value, digits) for value in texts})
    return different > 1


def _rounded(value: float, digits: int, decimals: int = 0) -> str:
    if value and not SMALLEST_IN_FULL <= abs(value) < LARGEST_IN_FULL:
        return f"{value:.{digits}g}"
    if abs(value) >= 1:
        digits = max(digits, len(str(int(abs(value)))) + decimals)
    return np.format_float_positional(value, digits, fractional=False, trim="-")
