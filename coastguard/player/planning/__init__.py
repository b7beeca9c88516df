"""Pictures of a planning task."""

from . import board, playback  # noqa: F401
