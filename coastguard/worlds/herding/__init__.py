"""Chicken Run, from the University of Hawaii's ICS 111: drones scare chickens into a coop."""

from .policies.checkout import Checkout
from .rules import COOP
from .runs import run
from .steering import Observation, behind, distance, towards

__all__ = ["COOP", "Checkout", "Observation", "behind", "distance", "run", "towards"]
