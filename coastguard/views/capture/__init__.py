"""Pictures of Capture the Flag."""

from .explorer import explore
from .playback import show

__all__ = ["explore", "show"]
