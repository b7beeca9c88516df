"""What the general tools do with a sea."""

from itertools import pairwise
from typing import Any

from ...search import Result
from ...search.catalog import search_named
from ...search.estimates import Heuristic
from ...search.profiles import Profile, as_problem, profile_of
from ...search.tracing.runner import Search
from .grid import Grid
from .heuristics import best_order, each_alone
from .opt.solver import optimal
from .problem import Rescue, State
from .strategies import STRATEGIES

as_problem.register(str | Grid, Rescue)


@profile_of.register(Rescue)
class SeaProfile(Profile):
    def __init__(self, problem: Rescue) -> None:
        super().__init__(problem)
        if isinstance(problem.zero_cost, tuple):
            self.score_columns = ("deaths", "boxes")

    @property
    def compared(self) -> str:  # type: ignore[override]
        return "BF DF ID UC GR1 GR2 " + (
            "AS1 AS2 OPT" if self.problem._suits_our_heuristics else "AS"
        )

    @property
    def raced(self) -> str:  # type: ignore[override]
        return "BF UC GR1 " + ("AS2" if self.problem._suits_our_heuristics else "AS")

    def search_named(self, code: str) -> Search:
        search = search_named(code, self.problem, STRATEGIES)
        if (
            search in (STRATEGIES["AS1"], STRATEGIES["AS2"])
            and not self.problem._suits_our_heuristics
        ):
            raise ValueError(
                f"AS1 and AS2 are for the usual rules, and {type(self.problem).__name__} changes "
                "them. Use AS or UC; or, if you know that it never estimates too much, "
                "pass best_order as the heuristic"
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
