"""Runs a lesson in a kernel of its own, where each player is shown as its replay."""

import tempfile
from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.getipython import get_ipython
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from ...player.drawing import files, replay
from ...player.drawing.scene import Scene
from ...player.widget import Player

# A run of more frames than this is thinned to about this size, so that it opens on a phone.
ALWAYS_KEPT, BYTES_FOR_A_RUN = 250, 750_000
SAMPLE = 50


def cells_of(lesson: str, course: Mapping[str, bytes]) -> list[Any]:
    """The lesson's cells, with fresh outputs."""
    notebook = nbformat.reads(course[lesson].decode(), as_version=4)
    if not any(cell.cell_type == "code" for cell in notebook.cells):
        return notebook.cells
    setup = f"from {__name__} import show_replays; show_replays()"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
    with tempfile.TemporaryDirectory() as folder:  # a lesson may write files
        for name, data in course.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        client = NotebookClient(notebook, coalesce_streams=True, store_widget_state=False)
        client.kernel_name = "python3"  # whatever a lecturer's own kernel was called
        client.extra_arguments = ["--log-level=ERROR"]
        try:
            client.execute(cwd=folder)
        except CellExecutionError as error:
            raise ValueError(f"{lesson} stopped at {error.ename}: {error.evalue}") from None
        except DeadKernelError:
            raise ValueError(f"{lesson} stopped, because its kernel died") from None
        except AssertionError:  # nbclient takes Ctrl+C for itself, and then misses its kernel
            raise KeyboardInterrupt from None
    return notebook.cells[1:]


def show_replays() -> None:
    shell: Any = get_ipython()
    shell.display_formatter.mimebundle_formatter.for_type(Player, _replay)


def _replay(player: Player) -> dict[str, str]:
    """It opens at the frame that the lesson chose, which the text may speak of."""
    with player._lock:
        scene = player._scene
        frames = files.choose(len(scene), None, _most_frames(scene))
        start = bisect_left(frames, player.frame)
        if frames[start] != player.frame:
            frames.insert(start, player.frame)
        notice = files.thinning_notice(scene, frames)
        return {"text/html": replay.player(scene, frames, player._large.value, notice, start)}


def _most_frames(scene: Scene) -> int:
    if len(scene) <= ALWAYS_KEPT:
        return ALWAYS_KEPT
    sample = files.choose(len(scene), None, 1 + SAMPLE)
    first, whole = (len(replay.player(scene, frames, False, "")) for frames in ([0], sample))
    return max(ALWAYS_KEPT, BYTES_FOR_A_RUN * SAMPLE // max(1, whole - first))
