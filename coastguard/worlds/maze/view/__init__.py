"""Pictures of the maze learner."""

from . import board, explorer, playback  # noqa: F401
