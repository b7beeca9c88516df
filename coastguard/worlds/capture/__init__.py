"""Capture the Flag, by the rules of UC Berkeley's contest as played in Melbourne's COMP90054."""

from .layout import Layout, example, load, parse
from .matches import match
from .mazes import generate
from .observation import Intent, Observation
from .rules import replay
from .teams.astar import Attacker, Defender, Route
from .teams.pddl import PddlAttacker, PddlDefender, problem_file

__all__ = [
    "Attacker",
    "Defender",
    "Intent",
    "Layout",
    "Observation",
    "PddlAttacker",
    "PddlDefender",
    "Route",
    "example",
    "generate",
    "load",
    "match",
    "parse",
    "problem_file",
    "replay",
]
