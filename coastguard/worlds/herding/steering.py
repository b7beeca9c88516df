"""What a policy sees, what it answers, and a little geometry to get from one to the other."""

import math
import random
from typing import NamedTuple

from .rules import COOP, DRONE_SPEED, HEIGHT, WIDTH, Chicken, Point, Settings

Place = tuple[float, float]


class Observation(NamedTuple):
    """All that a policy may know. Nothing in it can be changed.

    tick: the time, counted from 1.
    drones: each drone's position.
    chickens: every chicken, with its `number`, `position`, `target` and `cooped`.
    loose: the chickens that are not in the coop. It is never empty.
    settings: the run's `chickens`, `drones`, `vision` and `excitedness`.
    rng: the policy's own random numbers.

    >>> def chase(view):
    ...     return [towards(drone, view.loose[0].position) for drone in view.drones]
    """

    tick: int
    drones: tuple[Point, ...]
    chickens: tuple[Chicken, ...]
    loose: tuple[Chicken, ...]
    settings: Settings
    rng: random.Random


class Move(NamedTuple):
    """One drone's move. The rest is only for the picture: its `goal`, and a `chicken`'s number."""

    dx: int
    dy: int
    goal: Point | None = None
    chicken: int | None = None


def distance(a: Place, b: Place) -> float:
    """The distance in a straight line.

    a: a point (x, y).
    b: another point.

    >>> distance((0, 0), (30, 40))
    50.0
    """
    return math.dist(a, b)


def behind(position: Place, gap: float = 40) -> Point:
    """The point behind a position, as seen from the coop. It may be off the field.

    position: a point (x, y), such as a chicken's.
    gap: how far behind it.

    >>> behind((500, 384))
    Point(x=460, y=384)
    """
    x, y = position
    scale = gap / (distance(position, COOP) or 1)
    return Point(round(x + (x - COOP.x) * scale), round(y + (y - COOP.y) * scale))


def towards(drone: Point, goal: Place, chicken: Chicken | None = None) -> Move:
    """The fastest legal move to a goal.

    drone: where the drone is.
    goal: the point (x, y) to fly to.
    chicken: one of `view.chickens`, if the picture should link the drone to it.

    >>> towards(Point(0, 384), (-50, 400))
    Move(dx=0, dy=2, goal=Point(x=0, y=400), chicken=None)
    """
    if chicken is not None and not isinstance(chicken, Chicken):
        raise TypeError(f"chicken is one of view.chickens, not {chicken!r:.40}")
    (x, y), (to_x, to_y) = drone, goal
    goal = Point(clamp(round(to_x), 0, WIDTH - 1), clamp(round(to_y), 0, HEIGHT - 1))
    dx = clamp(goal.x - x, -DRONE_SPEED, DRONE_SPEED)
    dy = clamp(goal.y - y, -DRONE_SPEED, DRONE_SPEED)
    return Move(dx, dy, goal, None if chicken is None else chicken.number)


def clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value
