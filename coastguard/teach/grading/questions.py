"""What an assignment asks for."""

import os
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Any

from ..._numbers import number, positive, whole
from ...limits.processes.supervisor import Limits
from ...search import Problem
from ...search.catalog import Algorithm, look_up, suitable
from ...worlds.rescue import Grid, Rescue, example
from ..answers.promises import promise_of


class Question:
    name: str  # of its column
    function: str  # that the student writes
    points: float
    time_limit: float
    memory_limit: float

    def __post_init__(self) -> None:
        if not (isinstance(self.function, str) and self.function.isidentifier()):
            raise ValueError(f"function is a name such as 'astar', not {self.function!r:.40}")
        number("points", self.points, 0)
        positive("time_limit", self.time_limit)
        positive("memory_limit", self.memory_limit)

    @property
    def limits(self) -> Limits:
        most = float(os.environ.get("COASTGUARD_MEGABYTES", inf))  # as on Gradescope
        return Limits(self.time_limit, min(self.memory_limit, most))

    @property
    def spellings(self) -> tuple[str, ...]:
        """The names that the function may have."""
        return (self.function,)

    @property
    def runs(self) -> int:
        """How many processes it needs."""
        return 1 if self.function else 0


@dataclass
class SearchQuestion(Question):
    """Asks for a search, `function(problem)`, and judges its steps and plans as `diagnose` does.

    A search that is right on all ordinary graphs loses 20% if it is wrong where there is no plan,
    and 10% each if it is wrong where the start is a goal, with an inconsistent h, or at sea. Any
    other earns half the points times the share of the 30 secret graphs on which it is right.

    function: the name that students must give it.
    algorithm: BF, DF, ID, UC, GR or AS.
    points: what it is worth.
    seed: a whole number from which the secret graphs are drawn, in place of the marks' own secret.
    reopening: False to let A* assume that the heuristic is consistent.
    allow_empty: True to let it return [] where there is no plan.
    name: its column in the marks. The default is the function's name.
    time_limit: the seconds of processor time for all the problems together.
    memory_limit: the megabytes that its process may use.

    >>> SearchQuestion("my_astar", "AS", points=5, seed=718_281_828).name
    'my_astar'
    """

    function: str
    algorithm: str
    points: float = 1
    _: KW_ONLY
    seed: int | None = None
    reopening: bool = True
    allow_empty: bool = False
    name: str = ""
    time_limit: float = 30
    memory_limit: float = 1000

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = self.name or self.function
        self.seed = None if self.seed is None else whole("seed", self.seed)
        self.declared()

    def declared(self) -> Algorithm:
        algorithm = look_up(self.algorithm, Problem())
        if algorithm is None or not algorithm.order:
            codes = ", ".join(code for code, each in suitable(Problem()).items() if each.order)
            raise ValueError(f"algorithm: {self.algorithm!r:.40} is not one of {codes}")
        return algorithm


@dataclass
class SolveQuestion(Question):
    """Calls `solve(grid, strategy, False)`, in Python or Java, and judges the answer strings.

    Each grid has an equal share of the points. A legal plan that breaks the strategy's promise
    earns half of that share.

    strategy: a code such as BF or AS1, which promises a legal, a shortest or an optimal plan.
    grids: grid strings, small enough for a student's search. None gives four secret seas.
    points: what it is worth.
    name: its column in the marks. The default is the strategy.
    time_limit: the seconds of processor time for each grid.
    memory_limit: the megabytes that its process may use.

    >>> SolveQuestion("UC", ["5,5;50;0,0;0,2;0,1,10;"], points=2).name
    'UC'
    """

    strategy: str
    grids: Sequence[str | Grid] | None = None
    points: float = 1
    _: KW_ONLY
    name: str = ""
    time_limit: float = 10
    memory_limit: float = 1000
    function = "solve"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = self.name or self.strategy
        self.promise = promise_of(self.strategy, Rescue(example()))
        if self.grids is None:
            return
        grids = [self.grids] if isinstance(self.grids, str | Grid) else self.grids
        self.grids = [str(Rescue(grid).grid) for grid in grids]
        if not self.grids:
            raise ValueError(f"{self.name} needs at least one grid")

    @property
    def runs(self) -> int:
        return len(self.grids or ())


@dataclass
class GridQuestion(Question):
    """Calls `genGrid()` 30 times, in Python or Java. The grids must differ, and keep the rules.

    If some break the course's rules, it earns half the points times the share that keep them.

    points: what it is worth.
    name: its column in the marks.
    time_limit: the seconds of processor time for all the calls.
    memory_limit: the megabytes that its process may use.

    >>> GridQuestion(points=2).name
    'genGrid'
    """

    points: float = 1
    _: KW_ONLY
    name: str = "genGrid"
    time_limit: float = 10
    memory_limit: float = 1000
    function = "genGrid"
    spellings = "genGrid", "GenGrid", "gen_grid"


@dataclass
class ManualQuestion(Question):
    """A column that you fill in yourself, in overrides.csv, after reading the work.

    name: its column in the marks.
    points: the most that it is worth.

    >>> ManualQuestion("report", points=2).name
    'report'
    """

    name: str
    points: float = 1
    function = ""

    def __post_init__(self) -> None:
        number("points", self.points, 0)


@dataclass
class CheckQuestion(Question):
    """Asks for anything that a check of your own can judge.

    The check runs outside the student's process, and is given a stand-in for their function or
    object. Your own functions and objects stay outside too, and the student's code can use what is
    public in them. Other arguments are copied, and only a list, dict or set is copied back.

    function: the name of the function, class or value that students must write.
    check: is given that, and tests it with `require`, as an exercise's check does. It may return
        praise, true or false, a finding, or the share of the points to give, from 0 to 1.
    points: what it is worth.
    name: its column in the marks. The default is the function's name.
    time_limit: the seconds of processor time for the whole check.
    memory_limit: the megabytes that its process may use.

    >>> CheckQuestion("double", lambda double: double(4) == 8, points=2).name
    'double'
    """

    function: str
    check: Callable[[Any], Any]
    points: float = 1
    _: KW_ONLY
    name: str = ""
    time_limit: float = 30
    memory_limit: float = 1000

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = self.name or self.function
        if not callable(self.check):
            raise ValueError(f"check is a function of the student's answer, not {self.check!r:.40}")
