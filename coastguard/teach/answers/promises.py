"""Judges an answer by what its strategy promises: a legal plan, a shortest or an optimal one."""

from functools import cached_property
from typing import Any, NamedTuple

from ...search.catalog import algorithm_of, search_named, suitable
from ...search.tracing.runner import uninterrupted
from ...worlds.rescue import Grid, Rescue, optimal
from ...worlds.rescue.answers import follow, parse_answer
from ...worlds.rescue.checker import fault_of, judge
from ...worlds.rescue.opt.solver import Optimum
from ...worlds.rescue.shortest import Shortest, shortest
from ...worlds.rescue.strategies import STRATEGIES

PROMISES = {"": "legal", "shortest": "shortest", "cheapest": "optimal"}  # by `Algorithm.finds`
USUAL_NAMES = {"BFS": "BF", "DFS": "DF", "IDS": "ID", "UCS": "UC", "A*": "AS"}


class Truth:
    """What is best on one grid. Each kind is sought once, when needed, for `time_limit` seconds."""

    def __init__(self, grid: str | Grid, time_limit: float = 10) -> None:
        self.problem, self.time_limit = Rescue(grid), time_limit

    @cached_property
    def optimum(self) -> Optimum:
        best = optimal(self.problem, time_limit=self.time_limit, progress=False)
        uninterrupted(best)
        return best

    @cached_property
    def shortest(self) -> Shortest:
        return shortest(self.problem, self.time_limit)


class Judgement(NamedTuple):
    """`verdict` is the promise if it was kept, and "not shortest" or "not optimal" if it wasn't.

    It is "unbeaten" if the time ran out before that was known, and "rejected" or "unreadable"
    if the answer is no legal plan. `why` is a sentence for the student. The numbers are None
    where they play no part; the best ones are the best found, unless `proven`.
    """

    verdict: str
    why: str
    proven: bool | None = None
    deaths: int | None = None
    best_deaths: int | None = None
    boxes: int | None = None
    best_boxes: int | None = None
    actions: int | None = None
    best_actions: int | None = None

    @property
    def kept(self) -> bool:
        """Whether it earns the mark. What we could not prove counts for the student."""
        return self.verdict in (*PROMISES.values(), "unbeaten")


def promise_of(strategy: str, problem: Rescue) -> str:
    """One of "legal", "shortest" and "optimal". An unknown strategy is a ValueError."""
    # Reversed, so that a user's search with the same title doesn't replace ours.
    titles = {each.title.upper(): code for code, each in reversed(suitable(problem).items())}
    code = (USUAL_NAMES | titles).get(strategy.strip().upper(), strategy)
    algorithm = algorithm_of(search_named(code, problem, STRATEGIES))
    return PROMISES[algorithm.finds if algorithm else ""]


def promise_verdict(truth: Truth, strategy: str, answer: str) -> Judgement:
    promise = promise_of(strategy, truth.problem)
    try:
        claim = parse_answer(answer)
    except ValueError as error:
        return Judgement("unreadable", f"Unreadable: {error}.")
    voyage = follow(truth.problem, claim.plan)
    if fault := fault_of(claim, voyage):
        return Judgement("rejected", f"Rejected: {fault}.")
    if promise == "optimal":
        judgement = _by_cost(truth, answer)
    elif promise == "shortest":
        judgement = _by_length(truth.shortest, len(claim.plan))
    else:
        judgement = Judgement("legal", f"Accepted: a legal plan is all that {strategy} promises.")
    return judgement._replace(deaths=claim.deaths, boxes=claim.retrieved, actions=len(claim.plan))


def judge_all(
    grid: Grid, answers: list[tuple[str, str]], time_limit: float
) -> list[dict[str, Any]]:
    """A row for each (strategy, answer). The grid is solved at most once for each promise."""
    truth, rows = Truth(grid, time_limit), []
    for strategy, answer in answers:
        try:
            found = promise_verdict(truth, strategy, answer)
        except ValueError as error:  # an unknown strategy
            rows.append({"verdict": "unreadable", "note": str(error)})
        else:
            needs_no_note = found.kept and found.verdict != "unbeaten"
            rows.append(found._asdict() | {"note": "" if needs_no_note else found.why})
    return rows


def _by_cost(truth: Truth, answer: str) -> Judgement:
    found = judge(truth.problem, answer, lambda _: truth.optimum)
    is_best = (found.deaths, found.retrieved) == (found.best_deaths, found.best_retrieved)
    return Judgement(
        "optimal" if found.optimal else "unbeaten" if is_best else "not optimal",
        found.message,
        found.proven,
        best_deaths=found.best_deaths,
        best_boxes=found.best_retrieved,
    )


def _by_length(best: Shortest, actions: int) -> Judgement:
    # The grader's idle drop lets a boat wait, so a plan may be shorter than any of ours.
    fewest = int(min(best.length, actions))
    proven = fewest <= best.at_least
    if fewest < actions:
        verdict = "not shortest"
        why = (
            f"Accepted, but not shortest: the plan has {actions} actions, and the shortest"
            f"{'' if proven else ' found'} has {fewest}."
        )
    elif proven:
        verdict, why = "shortest", f"Accepted, and shortest: its length is {actions}."
    else:
        verdict = "unbeaten"
        why = (
            f"Accepted: {actions} actions. No shorter plan was found in the time. "
            f"The shortest is not proven, but has at least {best.at_least}."
        )
    return Judgement(verdict, why, proven, best_actions=fewest)
