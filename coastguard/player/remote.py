"""The part of a player that runs in the browser. remote.js does the work."""

import base64
import html
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from .drawing.scene import WIDTH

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
    milliseconds = traitlets.Int(500).tag(sync=True)

    def output(self, text: str, png: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a cell shows: the live player while its kernel lasts, and after that a still."""
        still = base64.b64encode(png).decode()
        data, metadata = self._repr_mimebundle_() or ({}, {})  # Colab needs anywidget's metadata
        data[WIDGET_VIEW]["model_id"] = self.owner
        if (
            _is_in_jupyterlab()
        ):  # which would save the widget, and show an error once it is reopened
            picture = f'alt="{html.escape(self.sentence)}" src="data:image/png;base64,{still}"'
            tag, still_element = "coastguard-player", f'<img width="{WIDTH}" {picture}>'
            data = {"text/html": f'<{tag} data-id="{self.owner}">{still_element}</{tag}>'}
        data |= {"image/png": still, "text/plain": text}
        return data, metadata | {"image/png": {"width": WIDTH}}


def _is_in_jupyterlab() -> bool:
    """Of the front ends, only JupyterLab and Notebook 7 report their deleted cells."""
    shell: Any = get_ipython()
    return hasattr(shell, "kernel") and "deletedCells" in shell.get_parent().get("metadata", {})
