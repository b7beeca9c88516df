"""Pictures of Hurricane Evacuation."""

from .explorer import explore
from .playback import show

__all__ = ["explore", "show"]
