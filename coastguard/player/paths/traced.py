"""What the scenes of all searches share, whether they find a plan, a move or a good state."""

from collections.abc import Callable, Sequence
from typing import Any

from ...limits.budget import guarding
from ...search.result import Outcome, SearchStopped
from ...search.tracing.runner import uninterrupted
from ..drawing.board import board_for
from ..drawing.numerals import told_apart
from ..drawing.scene import FULL_HEIGHT, Scene

# Lower than a search's own limits: a trace takes memory, and somebody is waiting.
LIMITS = {"max_nodes": 20_000, "time_limit": 10}


def warning_for(result: Any) -> str:
    """A search that gives up by its own rule has the outcome LIMIT too, but was not stopped."""
    if result.outcome is Outcome.LIMIT and result.message.startswith("Stopped"):
        return "This run stops at a limit."
    return "This run was interrupted." if result.outcome is Outcome.INTERRUPTED else ""


def run_traced(search: Callable[..., Any], problem: Any, **options: Any) -> Any:
    """The search's result, with a trace of at least one step."""
    with guarding():
        result = search(problem, **options | {"trace": True})
    if not result.trace:  # stopped before its first step, so there is nothing to show
        raise SearchStopped(uninterrupted(result).message)
    return result


class TracedScene(Scene):
    """Frame n shows the step `steps[n]` of the result's trace."""

    height = FULL_HEIGHT
    steps: Sequence[int]

    def __init__(self, problem: Any, result: Any) -> None:
        self.result, self.trace, self.board = result, result.trace, board_for(problem)
        self.remarks: dict[int, str] = {}  # by step, in place of the usual sentence
        self.warning = warning_for(result)
        self.set_unit("line")

    def set_unit(self, unit: str) -> None:
        """Choose the `steps` for "line" or for "node"."""
        raise NotImplementedError

    def sentence(self, frame: int) -> str:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.steps)

    def caption(self, frame: int) -> str:
        return self.remarks.get(self.steps[frame]) or told_apart(lambda: self.sentence(frame))
