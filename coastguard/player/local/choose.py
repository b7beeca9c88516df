"""Runs whichever local search was asked for, and gives its scene."""

from functools import partial
from typing import Any

from ...search import Problem
from ...search.catalog import Algorithm, algorithm_of, look_up, suitable
from ...search.local import LocalProblem, LocalResult, hill_climbing
from ...search.local.checks import as_local_problem
from ..drawing.board import amount, board_for
from ..drawing.scene import Still
from ..paths.traced import run_traced
from ..showing import played
from ..verbs import player_for
from ..widget import Player
from .scene import LocalScene

# A climb makes many states for each frame, so it gets more of them than other searches.
LIMITS = {"max_nodes": 200_000, "time_limit": 10}


def _declared(algorithm: Any) -> Algorithm | None:
    found = algorithm_of(algorithm) if callable(algorithm) else look_up(algorithm, LocalProblem())
    return found if found and found.solves is LocalProblem else None


def is_local(problem: Any, algorithm: Any) -> bool:
    if isinstance(problem, LocalProblem):
        return True
    # A user's search for paths may be called hill_climbing too.
    return _declared(algorithm) is not None and look_up(algorithm, Problem()) is None


def local_scene(problem: Any, algorithm: Any, **options: Any) -> LocalScene:
    """`algorithm` is a local search, its name or code, or None for hill climbing."""
    problem = as_local_problem(problem)
    if isinstance(algorithm, partial):
        algorithm, options = algorithm.func, {**algorithm.keywords, **options}
    if (declared := _declared(hill_climbing if algorithm is None else algorithm)) is None:
        names = ", ".join(each.run.__name__ for each in suitable(problem).values())
        raise ValueError(
            f"a LocalProblem needs {names} or a function marked with @local_search, "
            f"not {getattr(algorithm, '__name__', algorithm)!r:.40}"
        )
    return LocalScene(problem, run_traced(declared.run, problem, **LIMITS | options), declared)


@player_for.register(LocalProblem)
def show_state(problem: LocalProblem, state: Any, *, large_text: bool = False) -> Player:
    """`state` may also be a result."""
    if isinstance(state, LocalResult):
        if state.state is None:
            raise ValueError(f"there is no state to show. {state.message}")
        state = state.state
    board, text = board_for(problem), f"This state's value is {amount(problem.value(state))}."
    return played(Still(text, partial(board.draw_state, state=state), 480), large_text)
