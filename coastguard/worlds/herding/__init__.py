"""Chicken Run, from the University of Hawaii's ICS 111: drones scare chickens into a coop."""

from .rules import COOP
from .runs import run
from .steering import Move, View, behind, distance, towards

__all__ = ["COOP", "Move", "View", "behind", "distance", "run", "towards"]
