"""What a search hands back."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, NamedTuple

from .._words import plural
from .problem import Node
from .tracing.trace import Trace


class Outcome(StrEnum):
    """How a search ended."""

    SOLVED = "solved"
    NO_SOLUTION = "no solution"
    LIMIT = "limit"
    INTERRUPTED = "interrupted"
    ERROR = "error"  # only for a student's own function, whose steps so far are worth seeing


class Cutoff(Enum):
    """A search returns one of these if it found no goal, but cut off nodes that may lead to one."""

    DEPTH = "Stopped at the depth limit.", "Raise the limit, or use iterative deepening."
    WIDTH = "The beam dropped every way to a goal.", "Raise its width."
    STUCK = "Hill-climbing is stuck, though there may be a plan.", "Use ff, which then goes on."


Found = Node | Cutoff | None


class Ending(NamedTuple):
    """What happened is kept apart from what to do, since that depends on where it is read."""

    outcome: Outcome
    reason: str
    advice: str = ""

    @property
    def message(self) -> str:
        return f"{self.reason} {self.advice}".strip()


INTERRUPTED = Ending(
    Outcome.INTERRUPTED, "Interrupted.", "Run it again to finish, or try a smaller problem."
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """The plan, if there is one, and the work that it took. `message` says what to try next."""

    outcome: Outcome
    message: str
    reason: str = field(default="", compare=False)  # the message, without its advice
    plan: list[Any] | None
    states: list[Any] | None
    cost: Any
    expanded: int
    generated: int
    peak_frontier: int
    seconds: float = field(compare=False)
    trace: Trace | None = field(compare=False)

    @property
    def solved(self) -> bool:
        """Whether there is a plan."""
        return self.plan is not None

    def __repr__(self) -> str:
        length = plural(len(self.plan or ()), "action")
        plan = "" if self.plan is None else f" {length}, cost {self.cost}."
        peak = f", peak frontier {self.peak_frontier:,}" if self.peak_frontier else ""
        counts = f"Expanded {self.expanded:,}, generated {self.generated:,}{peak}."
        return f"{self.message}{plan} {counts}"


class SearchStopped(RuntimeError):
    """Work reached a limit before it had an answer. From `solve`, `result` holds its counts."""

    result: Result | None = None
