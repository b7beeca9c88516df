"""Pictures of Coast Guard."""

from . import board, explorer, playback, tour  # noqa: F401
