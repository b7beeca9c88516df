"""Pictures of Hurricane Evacuation."""

from . import board, explorer, playback  # noqa: F401
