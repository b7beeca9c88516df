"""Runs a student's plain function as if it were one of our searches."""

import dis
import inspect
import re
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import CodeType
from typing import Any

from ...limits.budget import Budget, LimitReached, guarding
from ...limits.guard import Overran
from ...limits.places import Place, place_of, places_of
from .. import Node, Outcome, Problem, Result
from ..estimates import estimator
from ..result import INTERRUPTED, Ending
from ..tracing.runner import require_problem, result_of, running, watch
from .answers import BadPlan, goal_node
from .spy import Move, Question, Spy, StudentsProblem, call_student
from .write_up import OwnTrace, write_up

LIMITS = ("max_nodes", "time_limit", "memory_limit", "progress")


@dataclass
class Run:
    """One call of a student's search. `error` is what stopped it, if anything did."""

    problem: Problem
    spy: Spy
    code: CodeType  # of the function that was called
    goal: Node | None = None
    error: BaseException | None = None

    @cached_property
    def questions(self) -> list[Question]:
        return list(self.spy.questions)

    @cached_property
    def moves(self) -> dict[Any, list[Move]]:
        """Those of each state whose children it ever asked for."""
        return {q.state: q.moves for q in self.questions if q.moves is not None}

    @property
    def waited(self) -> bool:
        stop = self.error and self.error.__cause__
        return isinstance(stop, Overran) and stop.waited

    @property
    def crashed(self) -> bool:
        return isinstance(self.error, Exception) and not isinstance(self.error, BadPlan)

    @cached_property
    def places(self) -> list[Place]:
        """Where the student's functions were when it ended, with the newest call last."""
        if self.error and not isinstance(self.error, BadPlan):
            return [place for place in places_of(self.error) if self.spy.is_theirs(place[0])]
        return [place_of(frame) for frame in self.spy.frames.values()]

    @cached_property
    def search_code(self) -> CodeType:
        """The search is the innermost function that both tests and expands. Others help it."""
        tests = [question.site for question in self.questions if question.moves is None]
        expansions = [question.site for question in self.questions if question.moves is not None]
        shared = [_in_most(sites) for sites in (expansions, tests) if sites]
        codes = (code for code in shared[0] if code in shared[-1]) if shared else iter([])
        return next(codes, self.code)

    def where(self) -> str:
        """The line that raised or was stopped, such as " on line 7, in pop"."""
        if not self.places:
            return ""
        code, line = self.places[-1]
        name = re.split(r"[/\\:]", code.co_filename)[-1]
        is_elsewhere = code.co_filename != self.code.co_filename
        is_module = name.endswith(".py") and name[:-3].isidentifier()  # a cell's file is a number
        file = f" of {name}" if is_elsewhere and is_module else ""
        return f" on line {line}{file}" + (
            "" if code is self.search_code else f", in {code.co_name}"
        )

    def ending(self) -> Ending:
        error = self.error
        if isinstance(error, KeyboardInterrupt):
            return INTERRUPTED
        if isinstance(error, LimitReached):
            advice = "If its loop does end, raise the limit."
            if self.waited:
                advice = "Is it asleep, or taking from a queue that is empty?"
            return Ending(Outcome.LIMIT, f"Stopped{self.where()}, at {error}.", advice)
        if isinstance(error, BadPlan):
            return Ending(Outcome.ERROR, f"It returned {error}.")
        if error:
            detail = f": {str(error).rstrip('.'):.400}" if str(error) else ""
            return Ending(Outcome.ERROR, f"It raised {type(error).__name__}{self.where()}{detail}.")
        if self.goal is None:
            return Ending(Outcome.NO_SOLUTION, "It returned no plan.")
        return Ending(Outcome.SOLVED, "Solved.")

    @cached_property
    def trace(self) -> OwnTrace:
        lines, code = dict(self.places), self.search_code
        last = (code, lines[code]) if code in lines else next(reversed(lines.items()), (code, 0))
        return write_up(self.problem, self.questions, code, last, self.goal)

    def result(self) -> Result:
        return replace(result_of(self.spy, self.ending(), self.goal), trace=self.trace)


def _in_most(sites: list[Any]) -> list[CodeType]:
    """The functions that are running in at least half of these, the innermost first."""
    counts = Counter(sites)
    running = Counter[CodeType]()
    for site, count in counts.most_common():
        running.update({code: count for code, _, _ in site})
    return [code for code, count in running.items() if 2 * count >= len(sites)]


class OwnSearch:
    """`function(problem)` returns a list of actions (or of states, or a goal node), or None."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        inner = inspect.unwrap(function.func if isinstance(function, partial) else function)
        self.__name__ = getattr(inner, "__name__", type(inner).__name__)
        self.written = inner if inspect.isroutine(inner) else type(inner).__call__
        self.heuristic: inspect.Parameter | None = None
        with suppress(ValueError):  # a built-in may have no signature
            parameters = inspect.signature(function).parameters
            self.heuristic = parameters.get("heuristic") or parameters.get("h")

    def __call__(self, problem: Problem, trace: bool = False, **options: Any) -> Result:
        require_problem(problem)
        if trace:
            return self.run(problem, **options).result()
        counted = StudentsProblem(problem, _budget(options))
        options = self._with_heuristic(problem, options)
        return watch(counted, lambda: goal_node(problem, self.function(counted, **options)))

    def run(self, problem: Problem, informed: bool | None = None, **options: Any) -> Run:
        """`informed` says whether it must use the problem's h, where that is known."""
        with guarding():
            budget = _budget(options)
        code = getattr(self.written, "__code__", call_student.__code__)
        run = Run(problem, Spy(problem, budget, code), code)
        options = self._with_heuristic(problem, options, informed)
        with running(run.spy), closing(budget):
            try:
                run.goal = budget.run(
                    lambda: goal_node(problem, call_student(self.function, run.spy, options))
                )
                if run.goal is None and budget.expanded >= budget.max_nodes:
                    budget.spend_node()  # it caught the stop, and gave up
            except BaseException as error:
                run.error = error
        return run

    def _with_heuristic(
        self, problem: Problem, options: dict[str, Any], informed: bool | None = None
    ) -> dict[str, Any]:
        """Berkeley's A* is passed its heuristic, and calls it with the problem too."""
        if self.heuristic is None:
            return options
        name, default = self.heuristic.name, self.heuristic.default
        is_required = default is self.heuristic.empty
        if informed is None:
            informed = is_required or _is_zero(default) or (default is None and name != "h")
        given = options.pop(name, None) or options.pop("h", None)
        if given is None and not informed:
            return options | {name: lambda *_, **__: 0} if is_required else options
        h = estimator(problem, given)
        return options | {name: lambda state, problem=None: h(state)}


def _budget(options: dict[str, Any]) -> Budget:
    return Budget(**{name: options.pop(name) for name in LIMITS if name in options})


def _is_zero(heuristic: Any) -> bool:
    """Whether it does nothing but return 0, as Berkeley's nullHeuristic does."""
    if not inspect.isfunction(heuristic):
        return False
    steps = [
        each for each in dis.get_instructions(heuristic) if each.opname not in ("RESUME", "NOP")
    ]
    return len(steps) <= 2 and steps[0].argval == 0
