"""Stands in for the problem. It checks and counts each state, and may keep a trace."""

from operator import attrgetter
from random import Random
from typing import Any

from ...core.local_problem import LocalProblem, neighbours_of
from ...limits.budget import Budget
from .. import slips
from .checks import checked_value
from .trace import LocalTrace, Member, Round, Step

MOST_REMEMBERED = 50_000  # values, from one round to the next
by_value = attrgetter("value")


class WatchedProblem:
    """What a search is given. Anything else that it asks for comes from the real problem."""

    def __init__(self, watcher: "Watcher") -> None:
        self._watcher, self._problem = watcher, watcher.problem

    def __getattr__(self, name: str) -> Any:
        return getattr(self._problem, name)

    def value(self, state: Any) -> Any:
        return self._watcher.member(state).value

    def random_state(self, rng: Random) -> Any:
        self._watcher.note_start()
        return self._watcher.made(self._problem.random_state(rng), "random_state").state

    def neighbours(self, state: Any) -> list[Any]:
        watcher, before, members = self._watcher, slips.Snapshot(state), []
        for neighbour in neighbours_of(self._problem, state):
            before.check("neighbours", state)
            members.append(watcher.made(neighbour, "neighbours"))
        best = max(members, key=by_value, default=watcher.member(state))
        watcher.note("look", best, (state,), len(members))
        return [member.state for member in members]

    def random_neighbour(self, state: Any, rng: Random) -> Any:
        return self._child("try", "random_neighbour", (state,), rng)

    def crossover(self, mother: Any, father: Any, rng: Random) -> Any:
        return self._child("cross", "crossover", (mother, father), rng)

    def _child(self, kind: str, method: str, parents: tuple[Any, ...], rng: Random) -> Any:
        snapshots = list(map(slips.Snapshot, parents))
        child = getattr(self._problem, method)(*parents, rng)
        if kind == "try" and not slips.replaces(self._problem, LocalProblem.random_neighbour):
            method = "neighbours"  # so that an error names the student's own method
        for before in snapshots:
            before.check(method, before.state)
        self._watcher.note(kind, self._watcher.made(child, method), parents)
        return child


class Watcher:
    def __init__(self, problem: LocalProblem, budget: Budget, trace: LocalTrace | None) -> None:
        self.problem, self.budget, self.trace = problem, budget, trace
        self.search: Any = None  # the generator, which knows the line that it is at
        self.best: Member | None = None
        self.solved = False
        self.rounds = self.restarts = 0
        self._start_line = 0  # of a call of random_state in this round
        self._known: dict[Any, Member] = {}

    def made(self, state: Any, maker: str) -> Member:
        self.budget.spend_node()
        return self.member(state, maker)

    def member(self, state: Any, maker: str = "the search") -> Member:
        if state is None:
            raise TypeError(f"{maker} gave None in place of a state. Is a return missing?")
        slips.check_hashable(state)
        if state not in self._known:
            self.budget.look()
            self._known[state] = Member(state, checked_value(self.problem, state, maker))
        return self._known[state]

    def note_start(self) -> None:
        self._start_line = self.search.gi_frame.f_lineno

    def note(self, kind: str, member: Member, parents: tuple[Any, ...], count: int = 0) -> None:
        if self.trace:  # so there has been a round
            line, sources = self.search.gi_frame.f_lineno, tuple(map(self.member, parents))
            self.trace.steps.append(Step(kind, line, self.rounds - 1, member, sources, count))

    def take(self, states: list[Any], temperature: float | None, is_population: bool) -> None:
        """The search has yielded these."""
        members = sorted(map(self.member, states), key=by_value, reverse=True)
        if goal := next((each for each in members if self.problem.is_goal(each.state)), None):
            self.best, self.solved = goal, True
        elif self.best is None or members[0].value > self.best.value:
            self.best = members[0]
        is_restart = bool(self.rounds and self._start_line and not is_population)
        if self.trace is not None:
            self._record(self.trace, Round(members, self.best, temperature), is_restart)
        self.rounds += 1
        self.restarts += is_restart
        self._start_line = 0
        if len(self._known) > MOST_REMEMBERED:
            self._known = {member.state: member for member in members}
        self.budget.status = f"best value {self.best.value} after {self.rounds - 1:,} steps"
        self.budget.look()

    def _record(self, trace: LocalTrace, now: Round, is_restart: bool) -> None:
        line, member = self.search.gi_frame.f_lineno, now.members[0]
        if is_restart or not trace.rounds:
            kind, line = "restart" if is_restart else "start", self._start_line or line
        elif trace.has_population:
            kind = "generation"
        else:
            kind = "stay" if member.state == trace.rounds[-1].members[0].state else "move"
        trace.steps.append(Step(kind, line, len(trace.rounds), member))
        trace.rounds.append(now)
