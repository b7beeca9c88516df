"""One line that says how long work is going, and that leaves nothing behind."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")
BAR_WIDTH = 20


class StatusLine:
    """It is no widget, since a saved notebook would keep that. A log is given nothing."""

    def __init__(self, quiet_for: float) -> None:
        self._next = perf_counter() + quiet_for
        self._output: Any = None
        self._width = 0

    def show(self, text: str) -> None:
        if perf_counter() >= self._next:
            self._next = perf_counter() + 0.25
            self._write(text)

    def close(self) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(shell := ipython.get_ipython(), "kernel"):
            if self._output:
                self._output.update({"text/plain": text}, raw=True)
            elif _is_watched(shell):
                self._output = ipython.display.display(
                    {"text/plain": text}, raw=True, display_id=True
                )
        elif sys.stderr and sys.stderr.isatty():
            print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(text)


def _is_watched(shell: Any) -> bool:
    """Whether somebody is there. A browser's shell can't be asked, but always has a reader."""
    if sys.platform == "emscripten":
        return True
    return bool(shell.get_parent().get("content", {}).get("allow_stdin"))


def progress_bar(done: int, total: int, unit: str) -> str:
    bar = ("#" * (BAR_WIDTH * done // total)).ljust(BAR_WIDTH, "-")
    return f"[{bar}] {done:,} of {total:,} {unit}"


def with_progress(items: Sequence[T], unit: str) -> Iterator[T]:
    """Each item, with a bar that shows how many are done."""
    with closing(StatusLine(quiet_for=0.5)) as line:
        for done, item in enumerate(items):
            line.show(progress_bar(done, len(items), unit))
            yield item
