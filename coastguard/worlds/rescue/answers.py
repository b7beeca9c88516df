"""The course's answer string, and a replay of it by the rules of the course's grader."""

import re
from typing import NamedTuple

from ...search import Result
from .cost import Cost
from .problem import Rescue, State, ship_here, time_passes
from .text import split_fields

FORM = "an answer is plan;deaths;retrieved;nodes, for example right,pickup,retrieve,drop;1;1;25"


class Answer(NamedTuple):
    plan: list[str]
    deaths: int
    retrieved: int


class Voyage(NamedTuple):
    """A plan as far as it could be followed. `fault` says what stopped it."""

    actions: list[str]
    states: list[State]
    costs: list[Cost]
    fault: str | None

    @property
    def deaths(self) -> int:
        return int(self.costs[-1].deaths)

    @property
    def retrieved(self) -> int:
        return self.actions.count("retrieve")


def format_answer(result: Result) -> str:
    plan = result.plan or []
    return f"{','.join(plan)};{result.cost.deaths};{plan.count('retrieve')};{result.expanded}"


def parse_plan(text: str) -> list[str]:
    words = text.strip().removesuffix(",")
    return [word.strip().lower() for word in words.split(",")] if words else []


def parse_answer(text: str) -> Answer:
    fields = split_fields(text, "answer")
    while fields and not fields[-1]:
        fields.pop()
    if len(fields) not in (3, 4):
        raise ValueError(f"expected 4 fields in the answer but found {len(fields)}; {FORM}")
    for name, field in zip(("deaths", "retrieved"), fields[1:3], strict=True):
        if not re.fullmatch(r"-?[0-9]{1,18}", field):
            raise ValueError(f"{name}: {field!r:.40} is not a whole number; {FORM}")
    return Answer(parse_plan(fields[0]), int(fields[1]), int(fields[2]))


def follow(problem: Rescue, plan: list[str]) -> Voyage:
    states, costs = [problem.initial], [problem.zero_cost]
    for number, action in enumerate(plan, 1):
        try:
            state, cost = _grader_step(problem, states[-1], action)
        except ValueError as reason:
            fault = f"action {number} ({action:.20}) is impossible: {reason}"
            return Voyage(plan[: number - 1], states, costs, fault)
        states.append(state)
        costs.append(costs[-1] + cost)
    return Voyage(plan, states, costs, None)


def _grader_step(problem: Rescue, state: State, action: str) -> tuple[State, Cost]:
    """The grader lets an empty boat drop and a full boat pick up. Only time passes."""
    ship = ship_here(state)
    full = state.aboard == problem.grid.capacity
    if (action == "drop" and not state.aboard and state.boat in problem.grid.stations) or (
        action == "pickup" and full and ship and ship.passengers
    ):
        ships, cost = time_passes(state.ships)
        return state._replace(ships=ships), cost
    after = problem.result(state, action)
    if not problem.has_usual_rules and action not in problem.actions(state):
        raise ValueError(f"{type(problem).__name__} does not allow it here")
    return after, problem.action_cost(state, action, after)
