"""What a check on a student's work returns: words, and often something to step through."""

import html
from typing import Any

from IPython.display import display

from .._printing import Printable
from ..player.drawing import theme
from ..player.widget import Player


class Finding:
    """True if all is well. `player`, if there is one, shows the evidence."""

    _failure_colour = theme.RED

    def __init__(self, passed: bool, message: str, player: Player | None = None) -> None:
        self.passed, self.message, self.player = passed, Printable(message), player

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return str(self.message)

    def _ipython_display_(self) -> None:
        colour = theme.GREEN if self.passed else self._failure_colour
        style = f"border-left: 5px solid {colour}; padding: 4px 10px; white-space: pre-wrap"
        box = f"<div class='tex2jax_ignore' style='{style}'>{html.escape(self.message)}</div>"
        bundle: dict[str, Any] = {"text/plain": self.message, "text/html": box}
        display(bundle, raw=True)
        if self.player is not None:
            display(self.player)
