"""Pictures of Chicken Run."""

from .explorer import explore
from .playback import show

__all__ = ["explore", "show"]
