"""Keeps the user's matplotlib style out of our pictures, where it could put white on white."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.figure import Figure

_NOT_STYLE = ("backend", "interactive")
_TEXT_STAYS_TEXT = {"svg.fonttype": "none", "pdf.fonttype": 42}
_DEFAULTS: Any = matplotlib.rcParamsDefault
_PLAIN = {name: _DEFAULTS[name] for name in _DEFAULTS if name not in _NOT_STYLE} | _TEXT_STAYS_TEXT
_PLAIN["svg.hashsalt"] = "coastguard"  # the same picture is then the same text, and is stored once
_lock = threading.RLock()  # all threads share the settings, and explorers draw in the background


@contextmanager
def plain_style() -> Iterator[None]:
    """Not `rc_context`: that would also undo Jupyter's set-up, if a painter first uses pyplot."""
    settings: Any = matplotlib.rcParams
    with _lock:
        theirs = {name: settings[name] for name in _PLAIN if settings[name] != _PLAIN[name]}
        try:
            settings.update({name: _PLAIN[name] for name in theirs})
            yield
        finally:
            settings.update(theirs)


@contextmanager
def text_as_text() -> Iterator[None]:
    """While this lasts, matplotlib writes text to PDF and SVG as text, and not as outlines."""
    with plain_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box
        yield


class PlainFigure(Figure):
    """matplotlib reads its settings again each time that a figure is drawn or saved."""

    __init__ = plain_style()(Figure.__init__)
    draw = plain_style()(Figure.draw)
    savefig = plain_style()(Figure.savefig)
