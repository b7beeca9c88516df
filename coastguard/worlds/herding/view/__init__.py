"""Pictures of Chicken Run."""

from . import explorer, playback  # noqa: F401
