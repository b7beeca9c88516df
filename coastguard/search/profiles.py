"""What the general tools ask of a world. One with more to say registers a profile of its own."""

from functools import singledispatch
from typing import Any

from . import Problem, Result
from .catalog import search_named
from .estimates import Heuristic
from .tracing.runner import Search, require_problem


class Profile:
    compared = "BF DF ID UC GR AS"  # when the user names none
    raced = "BF UC GR AS"
    stepped: Search | str = "AS"
    score_columns: tuple[str, ...] = ("cost",)

    def __init__(self, problem: Any) -> None:
        self.problem = problem

    def search_named(self, code: str) -> Search:
        """A world may have codes of its own, besides the catalogue's."""
        return search_named(code, self.problem, {})

    def scores(self, result: Result) -> dict[str, Any]:
        """How good a plan is, by `score_columns`."""
        return {"cost": result.cost}

    def counts_deaths(self) -> bool:
        """Whether a cost is known to be (deaths, boxes lost)."""
        return False

    def text_columns(self) -> dict[str, str]:
        """What a table of many problems needs, to make this one again."""
        return {}

    def heuristics(self) -> dict[str, Heuristic]:
        """The ones to hold a student's against."""
        if not callable(h := self.problem.h) or getattr(h, "__func__", None) is Problem.h:
            return {}  # its h is 0, which is what uniform-cost search stands for
        return {"the problem's own h": h}

    def step_limits(self) -> dict[str, float]:
        """Limits for the stepper, where its usual ones would stop an ordinary search."""
        return {}

    def good_path(self) -> list[Any]:
        """The states of a good plan, if the world has a quick way to one."""
        return []


@singledispatch
def profile_of(problem: Problem) -> Profile:
    return Profile(problem)


@singledispatch
def as_problem(given: Any) -> Problem:
    """A problem, from whatever may stand for one."""
    require_problem(given)
    return given
