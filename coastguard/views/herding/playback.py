"""The player for a run, or for several side by side."""

from collections.abc import Mapping
from typing import Any

from ...lab.entrants import by_name
from ...worlds.herding.runs import Run
from ..player import Player, menu
from ..scene import Scene
from .scene import MOST_SIDE_BY_SIDE, RunsScene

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


def show(subject: Any, *, large_text: bool = False) -> RunPlayer:
    """A run, or a list or dict of runs side by side."""
    subject = [subject] if isinstance(subject, Run) else subject
    runs = list(subject.values()) if isinstance(subject, Mapping) else subject
    if not isinstance(runs, list | tuple) or not all(isinstance(run, Run) for run in runs):
        raise TypeError(f"show takes what run(...) returned, or several, not {subject!r:.60}")
    if len(runs) > MOST_SIDE_BY_SIDE:
        raise ValueError(f"up to {MOST_SIDE_BY_SIDE} runs fit side by side, not {len(runs)}")
    one_seed = len({run.seed for run in runs}) == 1

    def name_of(run: Run) -> str:
        return run.policy if one_seed else f"{run.policy}, seed {run.seed}"

    return RunPlayer(by_name(subject, name_of, len(runs)), large_text)
