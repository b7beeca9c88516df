"""Learn AI search by watching it. Start with `solve`, `gen_grid` and `explore`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._course import solve
from .search.result import SearchStopped
from .worlds.rescue import Rescue
from .worlds.rescue.checker import check
from .worlds.rescue.generator import gen_grid

if TYPE_CHECKING:
    from .views.audits import audit
    from .views.diagnoses import diagnose
    from .views.exercises import exercise
    from .views.experiments import experiment, mark
    from .views.leaderboards import leaderboard
    from .views.plans import sail
    from .views.predict import predict
    from .views.race import race
    from .views.reports import compare
    from .views.source import source
    from .views.stepper import stepper
    from .views.tournaments import tournament
    from .views.verbs import explore, show
    from .views.worksheet import worksheet

__all__ = [
    "Rescue",
    "SearchStopped",
    "audit",
    "check",
    "compare",
    "diagnose",
    "exercise",
    "experiment",
    "explore",
    "gen_grid",
    "leaderboard",
    "mark",
    "predict",
    "race",
    "sail",
    "show",
    "solve",
    "source",
    "stepper",
    "tournament",
    "worksheet",
]

# These load on first use, so that solving a grid needs no matplotlib, pandas or ipywidgets.
_VIEWS = {
    "audit": "audits",
    "compare": "reports",
    "diagnose": "diagnoses",
    "exercise": "exercises",
    "experiment": "experiments",
    "explore": "verbs",
    "leaderboard": "leaderboards",
    "mark": "experiments",
    "predict": "predict",
    "race": "race",
    "sail": "plans",
    "show": "verbs",
    "source": "source",
    "stepper": "stepper",
    "tournament": "tournaments",
    "worksheet": "worksheet",
}


def __getattr__(name: str) -> Any:
    if name not in _VIEWS:
        raise AttributeError(f"module 'coastguard' has no attribute {name!r}")
    return getattr(import_module(f".views.{_VIEWS[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
