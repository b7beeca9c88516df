"""Classical planning: problems written in PDDL, and Hoffmann and Nebel's FF planner."""

from . import profile  # noqa: F401
from .declared import enforced_hill_climbing, ff
from .downward import fast_downward
from .files import blocks, example, generate, load, parse
from .task import Task
from .validator import validate

__all__ = [
    "Task",
    "blocks",
    "enforced_hill_climbing",
    "example",
    "fast_downward",
    "ff",
    "generate",
    "load",
    "parse",
    "validate",
]
