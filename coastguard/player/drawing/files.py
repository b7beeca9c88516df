"""A scene as a file: a picture, a PDF, a GIF, or a page that steps offline."""

import io
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ..._numbers import whole
from . import replay, theme
from .canvas import Canvas
from .scene import WIDTH, Scene

MOST_FRAMES = {".html": 1500, ".gif": 300, ".pdf": 300}
LAST_FRAME_MILLISECONDS = 2500  # so that a looping GIF shows how the run ended

Frames = int | Iterable[int] | None


def save(scene: Scene, path: Path, current: int, frames: Frames, large_text: bool) -> None:
    """The file is written only when it is complete, so an interrupt leaves the old file safe."""
    kind = path.suffix.lower()
    if kind not in (".png", ".svg", *MOST_FRAMES):
        raise ValueError(f"can't save {path.name}: end the name in .png, .svg, .pdf, .gif or .html")
    if not path.parent.is_dir():
        raise ValueError(f"can't save {path.name}: there is no folder {path.parent}")
    if kind in (".png", ".svg"):
        if frames is not None:
            raise ValueError(f"a {kind} holds one frame; choose it with .at(frame).save(...)")
        scene.paint(canvas := Canvas(), current, large_text)
        path.write_bytes(canvas.png() if kind == ".png" else canvas.svg())
        return
    if kind == ".pdf" and frames is None:
        frames = [current]
    most = MOST_FRAMES[kind]
    chosen = choose(len(scene), frames, most)
    notice = "" if isinstance(frames, Iterable) else thinning_notice(scene, chosen)
    if kind == ".pdf":
        path.write_bytes(_pdf(scene, chosen, large_text))
    elif kind == ".gif":
        path.write_bytes(_gif(scene, chosen, large_text, notice))
    else:
        player = replay.player(scene, chosen, large_text, notice)
        path.write_bytes(replay.page(path.stem, f'<main class="alone">{player}</main>'))
    if notice and frames is None:
        print(
            f"{path.name} has {notice} A {kind} holds at most {most:,}; "
            f"for every frame of one part, pass frames=range({most}) or the like."
        )


def choose(length: int, frames: Frames, most: int) -> list[int]:
    if isinstance(frames, Iterable):
        chosen = list(islice(frames, most + 1))
        if not 1 <= len(chosen) <= most:
            raise ValueError(f"this file holds 1 to {most:,} frames; save a long run in parts")
        return [whole("each of frames", frame, -length, length - 1) % length for frame in chosen]
    wanted = most if frames is None else whole("frames, as a count,", frames, 2, most)
    if length <= wanted:
        return list(range(length))
    return [place * (length - 1) // (wanted - 1) for place in range(wanted)]


def thinning_notice(scene: Scene, chosen: list[int]) -> str:
    if len(chosen) == len(scene):
        return ""
    return f"{len(chosen):,} of the run's {len(scene):,} frames, evenly spread."


def _pdf(scene: Scene, frames: list[int], large_text: bool) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages  # slow to load, and seldom needed

    from .style import text_as_text

    file = io.BytesIO()
    with text_as_text(), PdfPages(file, metadata={"CreationDate": None}) as pdf:
        for _, canvas in replay.painted(scene, frames, large_text):
            canvas.add_page_to(pdf)
    return file.getvalue()


def _gif(scene: Scene, frames: list[int], large_text: bool, notice: str) -> bytes:
    from PIL import Image, ImageDraw, ImageOps  # only now, since a browser has to fetch it

    from .artists import paletted

    images = []
    for frame, canvas in replay.painted(scene, frames, large_text):
        image = canvas.image().resize((WIDTH, scene.height), Image.Resampling.LANCZOS)
        image = ImageOps.expand(image, (0, 0, 0, 24), theme.PAPER)
        footer = f"{scene.counter(frame)}    {notice}"
        size = 17 if large_text else 13
        ImageDraw.Draw(image).text((8, scene.height + 1), footer, theme.MUTED, font_size=size)
        images.append(paletted(image))
    times = [scene.milliseconds] * (len(images) - 1) + [LAST_FRAME_MILLISECONDS]
    file = io.BytesIO()
    images[0].save(file, "gif", save_all=True, append_images=images[1:], duration=times, loop=0)
    return file.getvalue()
