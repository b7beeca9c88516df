"""Pictures of the maze learner."""

from .explorer import explore
from .playback import show

__all__ = ["explore", "show"]
