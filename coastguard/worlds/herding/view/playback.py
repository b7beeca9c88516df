"""The player for a run, or for several side by side."""

from collections.abc import Mapping
from typing import Any

from ....player.drawing.scene import Scene
from ....player.showing import in_lanes, listed
from ....player.verbs import player_for, player_for_several
from ....player.widget import Player, menu
from ..runs import Run
from .scene import RunsScene

SPEEDS = [("slow", 1), ("normal", RunsScene.stride), ("fast", 20)]  # ticks to a picture


class RunPlayer(Player):
    """A player for runs. At frame n, n ticks have passed."""

    def __init__(self, runs: Mapping[str, Run], large_text: bool) -> None:
        self._speed = menu("speed", SPEEDS, RunsScene.stride)
        super().__init__(RunsScene(runs), large_text)
        self._add_to_transport(self._speed)
        self._watch([self._speed], lambda: self._show(self._scene, self.frame))

    @property
    def runs(self) -> dict[str, Run]:
        """The runs that are shown, by name."""
        if not isinstance(self._scene, RunsScene):
            raise ValueError(f"no run is shown: {self.caption}")
        return dict(self._scene.runs)

    def _show(self, scene: Scene, frame: int = 0) -> None:
        scene.stride = self._speed.value
        super()._show(scene, frame)


@player_for.register(Run)
@player_for_several.register(Run)
def show_runs(subject: Any, *, large_text: bool = False) -> RunPlayer:
    runs = listed(subject, Run)
    one_seed = len({run.seed for run in runs}) == 1

    def name_of(run: Run) -> str:
        return run.policy if one_seed else f"{run.policy}, seed {run.seed}"

    return RunPlayer(in_lanes(subject, runs, name_of), large_text)
