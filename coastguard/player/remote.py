"""The part of a player that runs in the browser. remote.js does the work."""

import base64
import html
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .drawing.scene import WIDTH
from .freeing import about_the_request

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Remote(anywidget.AnyWidget):
    """The buttons for playing and for full screen. It sends each tick, key, click and drag."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    owner = traitlets.Unicode().tag(sync=True)  # the player's model
    keys_used = traitlets.List(traitlets.Unicode()).tag(sync=True)  # all others are left alone
    sentence = traitlets.Unicode().tag(sync=True)
    can_play = traitlets.Bool(True).tag(sync=True)
    can_drag = traitlets.Bool(False).tag(sync=True)
    playing = traitlets.Bool(False).tag(sync=True)
    room = traitlets.Int(WIDTH).tag(sync=True)  # the player's width on the page, in pixels
    is_full_screen = traitlets.Bool(False).tag(sync=True)
    milliseconds = traitlets.Int(500).tag(sync=True)

    def output(self, text: str, kind: str, still: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a cell shows: the live player while its kernel lasts, and after that a still."""
        encoded = base64.b64encode(still).decode()
        data, metadata = self._repr_mimebundle_() or ({}, {})  # Colab needs anywidget's metadata
        data[WIDGET_VIEW]["model_id"] = self.owner
        # Of the front ends, only JupyterLab and its family report their deleted cells.
        # They would save the widget, and show an error once the notebook is opened again.
        if "deletedCells" in about_the_request():
            picture = f'alt="{html.escape(self.sentence)}" src="data:{kind};base64,{encoded}"'
            tag, still_element = "coastguard-player", f'<img width="{WIDTH}" {picture}>'
            data = {"text/html": f'<{tag} data-id="{self.owner}">{still_element}</{tag}>'}
        data |= {kind: encoded if kind == "image/png" else still.decode(), "text/plain": text}
        return data, metadata | {kind: {"width": WIDTH}}
