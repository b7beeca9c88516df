"""What the general tools do with a sea chart."""

from ...search.profiles import Profile, as_problem, profile_of
from .chart import Terrain
from .walk import Walk

as_problem.register(Terrain, Walk)


@profile_of.register(Walk)
class WalkProfile(Profile):
    compared = "BF DF UC GR AS"  # iterative deepening would use up its limits

    def step_limits(self) -> dict[str, float]:
        cells = self.problem.terrain.rows * self.problem.terrain.columns
        return {"max_nodes": min(cells, 300_000), "time_limit": 60} if cells > 20_000 else {}
