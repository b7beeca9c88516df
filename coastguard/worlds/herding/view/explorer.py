"""A run with its controls: change the policy or a setting, and it is run again."""

from typing import Any

from ....limits.budget import Budget, LimitReached, Progress
from ....limits.processes.failures import Failure
from ....player.drawing.board import shorten
from ....player.drawing.scene import Scene
from ....player.explorer import Chosen, Explorer
from ....player.showing import MOST_LANES
from ....player.verbs import explorer_for
from ....player.widget import menu, slider
from ..checks import LIMITS, setting
from ..policies import POLICIES, named
from ..rules import Settings
from ..runs import MOVE_TIME, Run, play, unplayed
from .playback import RunPlayer
from .scene import FailedRunScene, RunsScene

USUAL_TICKS = 5000  # short, or a policy that never finishes would fill most of the time line


class RunExplorer(Explorer, RunPlayer):
    """A player that runs again whenever a setting changes."""

    def __init__(
        self, run: Run, policies: dict[str, Any], max_ticks: int, large_text: bool
    ) -> None:
        self._policies, self._max_ticks = policies, max_ticks
        choices: list[tuple[str, Any]] = [(shorten(name, 24), (name,)) for name in policies]
        together = tuple(policies)[-MOST_LANES:]
        which = "all" if len(together) == len(policies) else f"the last {len(together)}"
        choices.append((f"{which} side by side", together))
        self._choices = {
            "policies": menu("policy", choices, (run.policy,)),
            "seed": slider("seed", run.seed, 0, 99),
            **{name: slider(name, n, *LIMITS[name]) for name, n in run.settings._asdict().items()},
        }
        super().__init__({run.policy: run}, large_text)
        policy, seed, chickens, drones, vision, excitedness = self._choices.values()
        policy.layout, policy.style.description_width = seed.layout, seed.style.description_width
        drones.style = excitedness.style  # so that the two rows line up
        self._add_settings(policy, chickens, drones)
        self._add_settings(seed, vision, excitedness)

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        settings = Settings(*(chosen[name] for name in Settings._fields))
        runs = {}
        for name in chosen["policies"]:
            runs[name] = unplayed(self._policies[name], chosen["seed"], settings)
            try:
                play(runs[name], self._max_ticks, MOVE_TIME, Budget(progress=progress))
            except (Exception, LimitReached) as error:
                return FailedRunScene(name, runs[name], str(Failure.of(error)))
        return RunsScene(runs)


@explorer_for.register(Run)
def explore_run(
    run: Run, policies: Any = None, *, max_ticks: int | None = None, large_text: bool = False
) -> RunExplorer:
    """`policies`, one or a list or dict, join the menu."""
    listed = {name: name for name in POLICIES} | {run.policy: run._given}
    if policies is not None:
        listed |= named(policies)
    if max_ticks is None:
        max_ticks = max(USUAL_TICKS, run.ticks) if run.finished else run.ticks
    return RunExplorer(run, listed, setting("max_ticks", max_ticks), large_text)
