"""Every drone for itself."""

from ..rules import Chicken, Point
from ..steering import Move, View, behind, distance, towards


def swarm(view: View) -> list[Move]:
    """Each drone pushes its nearest chicken. They start together, so they all pick the same."""
    return [push(drone, nearest(drone, view.loose)) for drone in view.drones]


def nearest(drone: Point, chickens: tuple[Chicken, ...]) -> Chicken:
    return min(chickens, key=lambda chicken: distance(drone, chicken.position))


def push(drone: Point, chicken: Chicken) -> Move:
    return towards(drone, behind(chicken.position), chicken)
