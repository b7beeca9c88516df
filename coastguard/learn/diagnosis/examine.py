"""Runs a student's search on every case, and reports the first thing that is wrong."""

import os
import time
from collections.abc import Callable, Collection
from contextlib import redirect_stdout
from itertools import combinations, count
from string import ascii_uppercase
from typing import Any, NamedTuple

from ...limits.budget import LimitReached
from ...limits.machine import SLOWNESS
from ...search import Node, Problem
from ...search.catalog import Algorithm
from ...search.own.runner import OwnSearch, Run
from ...search.own.spy import Site
from .advice import ADVICE, GIVES_NONE, OPTIONS
from .cases import Case, cases_for, renamed
from .endings import Fault, Namer, used_up_its_nodes, wrong_ending, wrong_without_plan
from .referee import KEYS, Asked, WrongStep, asked_at, wrong_step
from .suspects import Sample, Suspect, best_suspect, takes_same_steps

LIMITS: dict[str, Any] = {"max_nodes": 3000, "time_limit": 2 * SLOWNESS, "progress": False}
MOST_ENDLESS = 3  # runs on graphs, since the rest would only take as long
MOST_SECONDS = 60 * SLOWNESS  # for all the runs together
MOST_SITES = 5  # of which every choice is tried
PROBES = 3

Trial = tuple[Case, Run]
Cause = tuple[str, str]  # a name that several runs support, and that support in words
_fresh_names = count()


class Failed(NamedTuple):
    """A trial that shows a fault. `step` is its first wrong step, if it took one."""

    case: Case
    run: Run
    fault: Fault
    step: WrongStep | None = None


class Verdict(NamedTuple):
    """`passed` says what was right. `run` is where the `fault`, if any, shows."""

    passed: str
    only_at_sea: bool
    fault: Fault | None = None
    run: Run | None = None
    support: str = ""  # why the mistake has that name

    def explained(self, with_options: bool = True) -> str:
        assert self.fault
        option = OPTIONS.get(self.fault.mistake, "") if with_options else ""
        lines = self.fault.evidence, self.support, ADVICE[self.fault.mistake] + option
        error = self.run.error if self.run else None
        met_none = isinstance(error, AttributeError | TypeError) and "NoneType" in str(error)
        return "\n".join(filter(None, [*lines, GIVES_NONE if met_none else ""]))


def examine(
    function: Callable[..., Any],
    algorithm: Algorithm,
    reopening: bool = True,
    allow_empty: bool = False,
    namer: Callable[[Problem], Namer] = lambda problem: lambda node: str(node.state),
) -> Verdict:
    # What it prints in a hundred runs would bury the verdict.
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        examiner = Examiner(function, algorithm, allow_empty, namer, MOST_SECONDS)
        return examiner.verdict(cases_for(algorithm, reopening))


class Examiner:
    """After `seconds` of real time, it leaves the remaining cases out."""

    def __init__(
        self,
        function: Callable[..., Any],
        algorithm: Algorithm,
        allow_empty: bool,
        namer: Callable[[Problem], Namer],
        seconds: float,
    ) -> None:
        # In marking, the function stands in for one in the student's process.
        self.search = getattr(type(function), "as_own_search", OwnSearch)(function)
        self.algorithm = algorithm
        self.runs: dict[Problem, Run] = {}
        self.is_right_on: dict[Problem, bool] = {}
        self.allow_empty, self.namer = allow_empty, namer
        self.sites: Collection[Site] = ()
        self.deadline = time.monotonic() + seconds

    def verdict(self, cases: list[Case]) -> Verdict:
        trials = self._try_all([case for case in cases if case.kind not in ("sea", "no plan")])
        only_at_sea = False
        if not any(isinstance(run.error, LimitReached) for _, run in trials):
            seas = self._try_all([case for case in cases if case.kind == "sea"])
            crashed = all(run.crashed for case, run in trials if case.shortest)
            only_at_sea = crashed and bool(seas) and not seas[0][1].crashed
            # A search that only checks its own path for loops is right, but too slow for a sea.
            too_slow_is_wrong = only_at_sea and self.algorithm.order != "deepening"
            seas = [each for each in seas if too_slow_is_wrong or not used_up_its_nodes(each[1])]
            trials = seas if only_at_sea else trials + seas
        self.sites = self._main_sites(trials)
        failed = [each for case, run in trials if (each := self._judge(case, run))]
        self.is_right_on |= {case.problem: True for case, _ in trials}
        self.is_right_on |= {each.case.problem: False for each in failed}
        if failed:
            return self._named(trials, failed)._replace(only_at_sea=only_at_sea)
        if only_at_sea:
            why = "Only seas could be tried, since it raises on every graph"
            return Verdict(f"{why}. It is right on {len(trials)} seas.", True)
        passed = f"It is right on {len(trials)} problems that have a plan."
        without_plans = [case for case in cases if case.kind == "no plan"]
        for case in without_plans:
            run = self._run(case)
            if fault := wrong_without_plan(self.algorithm, run, self.allow_empty):
                return Verdict(passed, False, fault, run)
            if isinstance(run.error, LimitReached):
                return Verdict(passed, False)
        return Verdict(f"{passed[:-1]}, and on {len(without_plans)} that have none.", False)

    def _run(self, case: Case) -> Run:
        if case.problem not in self.runs:
            run = self.search.run(case.problem, "h" in self.algorithm.columns, **LIMITS)
            if isinstance(run.error, KeyboardInterrupt):
                raise run.error
            self.runs[case.problem] = run
        return self.runs[case.problem]

    def _try_all(self, cases: list[Case]) -> list[Trial]:
        trials, endless = [], 0
        for case in cases:
            trials.append((case, run := self._run(case)))
            if isinstance(run.error, LimitReached):
                endless += 1 if used_up_its_nodes(run) else MOST_ENDLESS
            if endless >= MOST_ENDLESS or time.monotonic() > self.deadline:
                break
        return trials

    def _main_sites(self, trials: list[Trial]) -> Collection[Site]:
        """The lines that really expand. A request from any other line is an extra question.

        They are the choice of lines that covers its plans, and makes the fewest steps wrong.
        """
        asks = (q for _, run in trials for q in run.questions if q.moves is not None)
        sites = list(dict.fromkeys(question.site for question in asks))
        if len(sites) < 2:
            return sites
        sizes = range(len(sites) - 1, 0, -1) if len(sites) <= MOST_SITES else [len(sites) - 1, 1]
        choices = [set(sites), *(set(each) for size in sizes for each in combinations(sites, size))]
        best, fewest = choices[0], len(trials) + 1
        for choice in choices:
            asked = [(run, asked_at(run, choice)) for _, run in trials]
            if choice is choices[0] or all(_covers(*each) for each in asked):
                wrong = sum(bool(wrong_step(self.algorithm.order, *each)) for each in asked)
                if wrong < fewest:
                    best, fewest = choice, wrong
                if not wrong:
                    break
        return best

    def _judge(self, case: Case, run: Run) -> Failed | None:
        def name(node: Node) -> str:
            return self.namer(case.problem)(node)

        asked = asked_at(run, self.sites)
        if step := wrong_step(self.algorithm.order, run, asked):
            return Failed(case, run, self._wrong_step(case, run, step, name), step)
        fault = wrong_ending(self.algorithm, case, run, asked, name)
        return Failed(case, run, fault) if fault else None

    def _wrong_step(self, case: Case, run: Run, step: WrongStep, name: Namer) -> Fault:
        number, taken, skipped = step
        order, problem = self.algorithm.order, case.problem
        if skipped is None:
            evidence = f"It jumps across the tree to “{name(taken)}”: a pass must be depth-first."
            return Fault("first in, first out", evidence, number)
        if order in KEYS:
            high, low = (f"{order} = {KEYS[order](problem, node)}" for node in (taken, skipped))
            evidence = f"It expands “{name(taken)}” with {high}, while “{name(skipped)}” waits"
            evidence += f" with {low}." if order == "h" else f" with {low}, by the best ways seen."
        else:
            evidence = (
                f"It backs up to “{name(taken)}”, while the deeper “{name(skipped)}” is untried."
            )
        return Fault(_at_sea(run, step) if case.kind == "sea" else "wrong order", evidence, number)

    def _named(self, trials: list[Trial], failed: list[Failed]) -> Verdict:
        """A wrong step says more than the wrong plan that comes of it, so steps come first."""
        errors = [run.error for _, run in trials if run.crashed]
        crashes = sum(not isinstance(error, RecursionError) for error in errors)
        if 2 * crashes > len(trials):  # too little is left to judge the steps by
            failed = [
                Failed(case, run, Fault("raises", run.ending().reason))
                for case, run, *_ in failed
                if run.crashed
            ]
        # What is wrong on a graph too has nothing to do with ships.
        failed = [each for each in failed if each.case.kind != "sea"] or failed
        # A run that stops early fits every suspect, so it is no evidence for any of them.
        # Only greedy search has a slip that explains giving up: keeping no frontier.
        gave_up = [each for each in failed if each.fault.mistake == "gives up"]
        if len(gave_up) >= 0.9 * len(failed) and self.algorithm.order != "h":
            failed = gave_up
        with_steps = [each for each in failed if each.step]
        first = (with_steps or [each for each in failed if each.case.shortest] or failed)[0]
        cause = self._cause_in_names(trials, failed) or self._cause_in_steps(trials, failed)
        mistake, support = cause or (first.fault.mistake, "")
        return Verdict("", False, first.fault._replace(mistake=mistake), first.run, support)

    def _cause_in_names(self, trials: list[Trial], failed: list[Failed]) -> Cause | None:
        """Tries the same graphs again, with other names for their states."""
        if any(_ran_long(run) for _, run in trials):
            return None  # each further run would take seconds
        graphs = [each.case for each in failed if each.case.kind != "sea" and each.case.shortest]
        if graphs and all(self._remembers(trials, graphs[0]) for _ in range(PROBES)):
            support = "It is right on this graph with new names, until it has met those names once."
            return "remembers the last call", support
        if len(graphs) >= PROBES and not failed[0].run.crashed and self._confuses(graphs):
            return "confuses two states", "It is right on these graphs if each name is one letter."
        return None

    def _cause_in_steps(self, trials: list[Trial], failed: list[Failed]) -> Cause | None:
        order, kinds = self.algorithm.order, {each.case.kind for each in failed}
        mistakes = {each.fault.mistake for each in failed}
        if "tests something that is not a state" in mistakes:
            return "tests something that is not a state", ""
        steps = [(each.run, each.step) for each in failed if each.step]
        wrong, at_sea = {id(run) for run, _ in steps}, kinds == {"sea"}
        samples = [
            Sample(case.problem, _first_visits(asked_at(run, self.sites)), id(run) in wrong)
            for case, run in trials
            if (case.kind == "sea") == at_sea and (id(run) in wrong or not run.crashed)
        ]
        if kinds == {"inconsistent"}:
            closed = Suspect("", lambda entry: entry.g + entry.h, "closed")
            if all(takes_same_steps(closed, sample) for sample in samples):
                return "never reopens", "It is right wherever h is consistent."
        if steps and all(_goes_on(run, step) for run, step in steps):
            return "goes on past the goal", ""
        if steps and (found := best_suspect(order, samples)):
            mistake, share = found[0], f"{found[1]} of {len(samples)} problems"
            is_stuck = any(each.run.goal is None for each in failed if each.case.shortest)
            if mistake == "last in, first out" and order == "h":
                mistake = "keeps no frontier" if is_stuck else "ranks only the newest children"
            return mistake, f"On {share}, its steps are those of a search with this mistake."
        lost = sum(_loses_a_state(asked_at(run, self.sites), step) for run, step in steps)
        if lost and not at_sea and lost >= 0.9 * len(steps):
            support = f"On {lost} problems it passes over a state, and does not come back to it."
            return "loses waiting states", support
        if order == "deepening" and "tree" not in kinds and "not the shortest plan" in mistakes:
            return "visited set ignores depth", ""
        return None

    def _remembers(self, trials: list[Trial], case: Case) -> bool:
        """Whether it is right with names that are new to it, and wrong once it has met them."""
        before = [each for each, _ in trials if each.kind != "sea"]
        before = [*before[: before.index(case)][-3:], case]
        fresh, used = (_with_suffix(f"·{next(_fresh_names)}") for _ in range(2))
        if self._fails(renamed(case, fresh)):
            return False
        for earlier in before:
            self._run(renamed(earlier, used))
        return self._fails(renamed(case, used))

    def _confuses(self, cases: list[Case]) -> bool:
        """Whether it is right once each name is one letter."""
        return not any(self._fails(renamed(case, _as_letter(case.problem))) for case in cases[:20])

    def _fails(self, case: Case) -> bool:
        return self._judge(case, self._run(case)) is not None


def _ran_long(run: Run) -> bool:
    """Whether it was stopped by a limit other than the one on nodes."""
    return isinstance(run.error, LimitReached) and not used_up_its_nodes(run)


def _as_letter(problem: Any) -> Callable[[Any], Any]:
    return dict(zip(problem.graph, ascii_uppercase, strict=False)).get


def _with_suffix(suffix: str) -> Callable[[Any], Any]:
    return lambda state: (*state, suffix) if isinstance(state, tuple) else state + suffix


def _covers(run: Run, asked: Asked) -> bool:
    """Whether these requests alone could have led to its plan."""
    expanded = {question.state for _, question in asked}
    return run.goal is None or all(node.state in expanded for node in run.goal.path()[:-1])


def _first_visits(asked: Asked) -> list[Any]:
    return list(dict.fromkeys(question.state for _, question in asked))


def _goes_on(run: Run, step: WrongStep) -> bool:
    """Whether its first wrong step comes after it took a goal, and learned that it was one."""
    if step.skipped is None or not run.problem.is_goal(step.skipped.state):
        return False
    goal = step.skipped.state
    return any(question.state == goal for question in run.questions[: step.number])


def _loses_a_state(asked: Asked, step: WrongStep) -> bool:
    """Whether it never expands the state that it passed over, by the way that it then had."""
    if step.skipped is None:
        return False
    later = [question for number, question in asked if number >= step.number]
    for question in later:
        if question.state == step.skipped.state:
            return False
        if any(child == step.skipped.state for _, child, _ in question.moves or ()):
            break  # it is offered again, so a later visit proves nothing
    return True


def _at_sea(run: Run, step: WrongStep) -> str:
    """Two mistakes that only Coast Guard invites."""
    assert step.skipped
    skipped = step.skipped.state
    if any(question.state == skipped for question in run.questions[step.number :]):
        return "wrong order"
    moves = (move for question in run.questions[: step.number] for move in question.moves or ())
    seen = {run.problem.initial, *(state for _, state, _ in moves)}
    if any(state != skipped and state.boat == skipped.boat for state in seen):
        return "visited set ignores the ships"
    is_after_pickup = any(node.action == "pickup" for node in step.taken.path())
    return "commits to a pickup" if is_after_pickup else "wrong order"
