"""What the general tools ask of a world. One with more to say registers a profile of its own."""

from functools import singledispatch
from itertools import pairwise
from typing import Any

from ..search import Problem, Result
from ..search.catalog import search_named
from ..search.estimates import Heuristic
from ..search.planning import Task, ff
from ..search.tracing.runner import Search, require_problem
from ..worlds.graph import GraphProblem
from ..worlds.rescue import Grid, Rescue, State, best_order, each_alone, optimal
from ..worlds.rescue.strategies import STRATEGIES
from ..worlds.terrain import Terrain, Walk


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


as_problem.register(str | Grid, Rescue)
as_problem.register(Terrain, Walk)


@profile_of.register(Task)
class TaskProfile(Profile):
    stepped = staticmethod(ff)


@profile_of.register(GraphProblem)
class GraphProfile(Profile):
    def step_limits(self) -> dict[str, float]:
        most = 2 * len(self.problem.graph)  # a search from both ends may expand a node twice
        return {"max_nodes": min(most, 120_000), "time_limit": 60} if most > 20_000 else {}


@profile_of.register(Walk)
class WalkProfile(Profile):
    compared = "BF DF UC GR AS"  # iterative deepening would use up its limits

    def step_limits(self) -> dict[str, float]:
        cells = self.problem.terrain.rows * self.problem.terrain.columns
        return {"max_nodes": min(cells, 300_000), "time_limit": 60} if cells > 20_000 else {}


@profile_of.register(Rescue)
class SeaProfile(Profile):
    def __init__(self, problem: Rescue) -> None:
        super().__init__(problem)
        if isinstance(problem.zero_cost, tuple):
            self.score_columns = ("deaths", "boxes")

    @property
    def compared(self) -> str:  # type: ignore[override]
        return "BF DF ID UC GR1 GR2 " + ("AS1 AS2 OPT" if self.problem._sound_parts else "AS")

    @property
    def raced(self) -> str:  # type: ignore[override]
        return "BF UC GR1 " + ("AS2" if self.problem._sound_parts else "AS")

    def search_named(self, code: str) -> Search:
        search = search_named(code, self.problem, STRATEGIES)
        if search in (STRATEGIES["AS1"], STRATEGIES["AS2"]) and not self.problem._sound_parts:
            raise ValueError(
                f"AS1 and AS2 are for the usual rules, and {type(self.problem).__name__} has "
                "moves, costs or goals that can make their estimates too high; use AS or UC"
            )
        return search

    def scores(self, result: Result) -> dict[str, Any]:
        """Counted from the states, since a subclass's costs may mean anything."""
        if "deaths" not in self.score_columns:
            return super().scores(result)
        states, stations = result.states or [], self.problem.grid.stations
        saved = sum(a.aboard - b.aboard for a, b in pairwise(states) if b.boat in stations)
        deaths = _people(states[0]) - _people(states[-1]) - saved
        return {"deaths": deaths, "boxes": (result.plan or []).count("retrieve")}

    def counts_deaths(self) -> bool:
        return self.problem._has_usual_costs

    def text_columns(self) -> dict[str, str]:
        return {"grid": str(self.problem.grid)}

    def heuristics(self) -> dict[str, Heuristic]:
        if not self.counts_deaths():
            return {}
        return {"each_alone": each_alone, "best_order": best_order}

    def good_path(self) -> list[Any]:
        if not self.problem.has_usual_rules:
            return []
        return optimal(self.problem, max_nodes=5000).states or []


def _people(state: State) -> int:
    return state.aboard + sum(ship.passengers for ship in state.ships)
