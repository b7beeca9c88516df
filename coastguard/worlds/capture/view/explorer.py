"""A maze with its controls: change a team or the seed, and the match is played again."""

from typing import Any

from ...._numbers import whole
from ....limits.budget import Progress
from ....player.drawing.board import shorten
from ....player.drawing.scene import Scene
from ....player.explorer import Chosen, Explorer
from ....player.verbs import explorer_for
from ....player.widget import menu, slider
from .. import Layout, example, generate, match
from ..layout import LAYOUTS
from ..teams import TEAMS, team_name
from .playback import MatchPlayer, point_of_view
from .scenes import MatchScene

YOURS, GENERATED = "yours", "from the seed"


class MatchExplorer(Explorer, MatchPlayer):
    """A player that plays again whenever a setting changes."""

    def __init__(
        self, layout: Layout, red: Any, blue: Any, seed: int, sees: str, large_text: bool
    ) -> None:
        first = match(layout, red, blue, seed)
        self._teams: dict[str, Any] = {name: name for name in TEAMS}
        red, blue = self._listed(red), self._listed(blue)
        examples = {path.stem: example(path.stem) for path in sorted(LAYOUTS.glob("*.lay"))}
        name = next((name for name, each in examples.items() if each == layout), YOURS)
        self._layouts = {name: layout, **examples}
        self._choices = {
            "maze": menu("maze", [*self._layouts, GENERATED], name),
            "red": menu("Red", list(self._teams), red),
            "blue": menu("Blue", list(self._teams), blue),
            "seed": slider("seed", seed, 0, 99),
        }
        super().__init__(first, sees, large_text)
        self._add_settings(*self._choices.values())
        self._settings.children = self._settings.children[::-1]  # these go above the player's row

    def _listed(self, team: Any) -> str:
        """Put a team on the menus, under a name that no other has."""
        name = shorten(team_name(team), 24)
        while not isinstance(team, str) and self._teams.setdefault(name, team) is not team:
            name += "'"
        return name

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        maze, seed = chosen["maze"], chosen["seed"]
        layout = generate(seed) if maze == GENERATED else self._layouts[maze]
        red, blue = self._teams[chosen["red"]], self._teams[chosen["blue"]]
        return MatchScene(match(layout, red, blue, seed, progress=progress))


@explorer_for.register(Layout)
def explore_layout(
    layout: Layout,
    red: Any = "astar",
    blue: Any = "reflex",
    seed: int = 0,
    *,
    sees: str = "everything",
    large_text: bool = False,
) -> MatchExplorer:
    return MatchExplorer(layout, red, blue, whole("seed", seed), point_of_view(sees), large_text)
