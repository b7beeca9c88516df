"""A scene as HTML that steps with no kernel or network. replay.js does the stepping."""

import base64
import json
import zlib
from collections.abc import Container, Iterator
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..._status import with_progress
from . import svg
from .canvas import Canvas
from .scene import Scene

VERSION = 2  # of the stored data; replay.js reads no other
PHONE_ROOM = 328  # pixels: a screen of 360, less a page's margins


def painted(scene: Scene, frames: list[int], large_text: bool) -> Iterator[tuple[int, Canvas]]:
    canvas = Canvas()
    for frame in with_progress(frames, "frames"):
        scene.paint(canvas, frame, large_text, caption=scene.saved_caption)
        yield frame, canvas


def player(
    scene: Scene,
    frames: list[int],
    large_text: bool,
    notice: str,
    start: int = 0,
    on_phone: Container[int] | None = None,
) -> str:
    """It opens at `frames[start]`. Most marks repeat, so a frame holds only their numbers.

    Each frame is also drawn narrow. To save time, `on_phone` can name the only ones that are.
    """
    numbers: dict[str, int] = {}

    def picture(canvas: Canvas) -> dict[str, Any]:
        return {
            "marks": [numbers.setdefault(mark, len(numbers)) for mark in svg.elements(canvas)],
            "view": f"0 0 {canvas.box.w:g} {canvas.box.h:g}",
        }

    stored: list[dict[str, Any]] = []
    for frame, canvas in painted(scene, frames, large_text):
        stored.append(
            {
                "wide": picture(canvas),
                "sentence": scene.saved_caption(frame),
                "counter": scene.counter(frame),
                "error": scene.error if frame == len(scene) - 1 else "",
            }
        )
        if on_phone is None or frame in on_phone:
            scene.paint(canvas, frame, room=PHONE_ROOM, caption=lambda _: "")  # the page has it
            stored[-1]["narrow"] = picture(canvas)
    marks = list(numbers)
    data = {
        "version": VERSION,
        "milliseconds": scene.milliseconds,
        "stride": max(1, scene.stride * len(frames) // len(scene)),
        "marks": marks,
        "frames": stored,
    }
    deflated = zlib.compress(json.dumps(data, separators=(",", ":")).encode())
    return Template(_read("replay.html")).substitute(
        data=base64.b64encode(deflated).decode(),
        size="large" if large_text else "usual",
        start=start,
        last=len(frames) - 1,
        view=stored[start]["wide"]["view"],
        picture="".join(marks[number] for number in stored[start]["wide"]["marks"]),
        sentence=escape(stored[start]["sentence"]),
        notice=notice,
    )


def page(title: str, body: str, style: str = "") -> bytes:
    """A whole page, in which every `player` steps."""
    text = Template(_read("page.html")).substitute(
        title=escape(title), style=_read("replay.css") + style, body=body, script=_read("replay.js")
    )
    return text.encode(errors="replace")


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
