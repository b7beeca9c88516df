"""A frame as plain data: a list of stamps and labels, in the order in which they are drawn."""

from typing import Any, NamedTuple

from .shapes import Shape


class Stamp(NamedTuple):
    """One shape, at each of some points. A line is a shape that is stamped once, at (0, 0)."""

    shape: Shape
    centres: Any  # an array, with a row of x and y for each
    size: tuple[float, float]
    fill: str
    edge: str
    width: float  # of the edge


class Label(NamedTuple):
    """One line of text."""

    text: str
    left: float
    baseline: float
    width: float
    align: float  # 0 for left, 1 for right: the part that does not move in a narrower font
    size: float
    colour: str
    font: str


Mark = Stamp | Label
