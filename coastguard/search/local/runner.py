"""Runs a local search under a budget, and keeps the best state that it yields."""

import functools
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, overload

from ..._numbers import number, whole
from ..._seeding import global_seed
from ..._words import plural
from ...core.local_problem import LocalProblem
from ..result import Ending, Outcome
from ..slips import replaces
from ..tracing.calling import SEED, offer, parameters_of, read_call
from ..tracing.endings import run_to_end
from .checks import as_local_problem
from .trace import LocalTrace
from .watcher import WatchedProblem, Watcher

Slide = Callable[..., Iterator[Any]]


@dataclass(frozen=True, kw_only=True, repr=False)
class LocalResult:
    """The best state that a local search reached, and the work that it took.

    state: the goal that it reached, or else the first state of the highest value. It is None if
        the search was stopped before it had one.
    value: that state's value.
    solved: whether the problem's `is_goal` accepted it.
    finished: False if a limit or an interrupt stopped the search.
    outcome: how it ended. Missing a goal is a "limit", since there may still be one.
    message: the same, in words.
    steps: the moves and restarts of a climb, the tries of annealing, or the generations.
    restarts: how many times it began again.
    generated: the states that were made.
    seconds: the time taken.
    trace: every step, if `trace=True` was passed.

    >>> from coastguard.search.local import hill_climbing
    >>> hill_climbing("5,5;50;0,0;0,2;0,1,10;").finished
    True
    """

    state: Any
    value: Any
    solved: bool
    finished: bool
    outcome: Outcome
    message: str
    steps: int
    restarts: int
    generated: int
    seconds: float = field(compare=False)
    trace: LocalTrace | None = field(compare=False)

    def __repr__(self) -> str:
        best = "" if self.state is None else f" Best: {self.state!r:.200}, with value {self.value}."
        return f"{self.message}{best} {plural(self.steps, 'step')}, generated {self.generated:,}."


LocalSearch = Callable[..., LocalResult]


@overload
def local_search(slide: Slide, *, yields: str = "state") -> LocalSearch: ...
@overload
def local_search(slide: None = None, *, yields: str) -> Callable[[Slide], LocalSearch]: ...
def local_search(slide: Slide | None = None, *, yields: str = "state") -> Any:
    """Give a local search its seed, limits and trace. Its caller then gets a LocalResult.

    slide: a function of (problem, rng, ...) that yields where it is after each step. The best
        state that it yields is the answer, and a goal ends it.
    yields: "state", "state, temperature", or "population" for a list of states.

    >>> @local_search
    ... def guess(problem, rng, tries=50):
    ...     for _ in range(tries):
    ...         yield problem.random_state(rng)
    >>> guess("6,5;45;0,1;4,4,2,0;1,3,70,3,1,12;", tries=9).generated
    9
    """
    if yields not in ("state", "state, temperature", "population"):
        raise ValueError(
            f'yields must be "state", "state, temperature" or "population", not {yields!r:.40}'
        )
    if slide is None:
        return functools.partial(local_search, yields=yields)
    own = parameters_of(slide)
    if len(own) < 2 or not inspect.isgeneratorfunction(slide):
        raise TypeError(f"{slide.__name__} must take (problem, rng), and yield after each step")
    if any(p.kind not in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) for p in own[2:]):
        raise TypeError(f"{slide.__name__} must name each argument, with no *args or **options")

    def run(*args: Any, **options: Any) -> LocalResult:
        call, budget, trace = read_call(run, as_local_problem, args, options)
        given = call.arguments
        problem, seed = given.pop("problem"), whole("seed", given.pop("seed"))
        record = LocalTrace(slide.__code__, yields == "population") if trace else None
        watcher = Watcher(problem, budget, record)
        watcher.search = slide(WatchedProblem(watcher), Random(seed), **given)
        with global_seed(seed):
            return _watch(watcher, yields)

    offer(run, slide, LocalProblem, [own[0].replace(name="problem"), *own[2:], SEED], LocalResult)
    return run


def _watch(watcher: Watcher, yields: str) -> LocalResult:
    finished = False

    def follow() -> Ending:
        nonlocal finished
        for yielded in watcher.search:
            watcher.take(*_unpacked(yielded, yields), yields == "population")
            if watcher.solved:
                break
        finished = True
        return _ending(watcher)

    ending = run_to_end(follow, watcher.budget, lambda limit: "")
    state, value = watcher.best or (None, None)
    return LocalResult(
        state=state,
        value=value,
        solved=watcher.solved,
        finished=finished,
        outcome=ending.outcome,
        message=ending.reason,
        steps=max(0, watcher.rounds - 1),
        restarts=watcher.restarts,
        generated=watcher.budget.expanded,
        seconds=watcher.budget.seconds,
        trace=watcher.trace,
    )


def _unpacked(yielded: Any, yields: str) -> tuple[list[Any], float | None]:
    """The states, and the temperature."""
    if yields == "state":
        return [yielded], None
    if yields == "population":
        if isinstance(yielded, list) and yielded:
            return yielded, None
        raise TypeError(f"the search must yield a list of states, not {yielded!r:.60}")
    if isinstance(yielded, tuple) and len(yielded) == 2:
        return [yielded[0]], number("the temperature", yielded[1], 0)
    raise TypeError(f"the search must yield a state and a temperature, not {yielded!r:.60}")


def _ending(watcher: Watcher) -> Ending:
    if watcher.solved:
        return Ending(Outcome.SOLVED, "Reached a goal.")
    if replaces(watcher.problem, LocalProblem.is_goal):
        return Ending(Outcome.LIMIT, "Finished with no goal, though there may be one.")
    return Ending(Outcome.SOLVED, "Finished. There may be a better state.")
