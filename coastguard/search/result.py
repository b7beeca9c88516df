"""What a search returns."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from .._words import plural
from .tracing.trace import Trace


class Outcome(StrEnum):
    """How a search ended. Compare `result.outcome` with one of these, or with its text.

    >>> Outcome.LIMIT == "limit"
    True
    """

    SOLVED = "solved"
    NO_SOLUTION = "no solution"
    LIMIT = "limit"
    INTERRUPTED = "interrupted"
    ERROR = "error"  # only for a student's own function, whose steps so far are worth seeing


class Ending(NamedTuple):
    """The advice is separate, since a tool such as `explore` gives advice of its own."""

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
    """The plan, if there is one, and the work that it took.

    outcome: how the search ended.
    message: the same in words, with what to try next.
    reason: the message, without that advice.
    plan: the actions, or None if no plan was found.
    states: the states along the plan, from the start to the goal; or None.
    cost: the cost of the plan, or None.
    expanded: how many nodes were expanded.
    generated: how many children were made.
    peak_frontier: the most nodes that were in the frontier at one time.
    seconds: the time taken.
    trace: every step of the search, if `trace=True` was passed.

    >>> from coastguard.search import astar
    >>> from coastguard.worlds.graph import romania
    >>> result = astar(romania())
    >>> result.states[:2], result.cost, result.expanded
    (['Arad', 'Sibiu'], 418, 5)
    """

    outcome: Outcome
    message: str
    reason: str = field(default="", compare=False)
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
    """Work reached a limit before it had an answer. From `solve`, `result` holds its counts.

    >>> import coastguard as cg
    >>> try:
    ...     cg.solve("5,5;50;0,0;0,2;0,1,10;", "BF", max_nodes=2)
    ... except SearchStopped as stopped:
    ...     print(stopped.result.expanded)
    2
    """

    result: Result | None = None
