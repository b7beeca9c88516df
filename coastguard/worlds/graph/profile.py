"""What the general tools do with a graph."""

from ...search.profiles import Profile, profile_of
from .problem import GraphProblem


@profile_of.register(GraphProblem)
class GraphProfile(Profile):
    def step_limits(self) -> dict[str, float]:
        most = 2 * len(self.problem.graph)  # a search from both ends may expand a node twice
        return {"max_nodes": min(most, 120_000), "time_limit": 60} if most > 20_000 else {}
