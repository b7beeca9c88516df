"""A planning task, as an ordinary search problem."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf

from ...core.problem import Problem
from ..inheriting import RULES, inherits
from ..tracing.watcher import current_watcher
from .grounding import Grounding
from .relaxation import Relaxation, RelaxedPlan
from .strips import Domain, Instance, listed, negated, opposite, write_problem, written

PLANS_KEPT = 2000


class Facts(frozenset[str]):
    """A state: the facts that are true, such as "(on a b)". All others are false."""

    __slots__ = ()

    def __repr__(self) -> str:
        return " ".join(sorted(self)) or "(nothing is true)"


class Task(Problem[Facts, str]):
    """Made by `load` or `parse`. States are sets of facts, and actions are text, as in PDDL.

    Facts that no action can change are left out of the states. `goal` lists the literals wanted.

    >>> from coastguard.search.planning import blocks
    >>> task = blocks("a b", "ab")
    >>> task.initial
    (clear a) (clear b) (hand-empty) (on-table a) (on-table b)
    >>> task.actions(task.initial), task.helpful(task.initial)
    (['(pick-up a)', '(pick-up b)'], ['(pick-up a)'])
    >>> task.relaxed_plan(task.initial).actions
    ['(pick-up a)', '(stack a b)']
    """

    def __init__(self, domain: Domain, instance: Instance, grounding: Grounding) -> None:
        self.domain, self.instance, self.grounding = domain, instance, grounding
        true, false, _ = instance.goal
        self.goal = list(dict.fromkeys(instance.goal.literals() + grounding.other_goals))
        self._wanted, self._unwanted = frozenset(map(written, true)), frozenset(map(written, false))
        in_goal = {*true, *false}
        equal = [atom for atom in in_goal if atom[0] == "=" and atom[1] == atom[2]]
        start = [a for a in instance.init if a[0] not in grounding.fixed or a in in_goal]
        self.initial = Facts(map(written, start + equal))
        self._plans: dict[frozenset[str], RelaxedPlan | None] = {}

    def __repr__(self) -> str:
        actions = len(self.grounding.operators)
        return f"<Task {self.instance.name} of domain {self.domain.name}: {actions:,} actions>"

    @property
    def domain_file(self) -> str:
        """The domain, as PDDL."""
        return self.domain.text

    @property
    def problem_file(self) -> str:
        """The problem, as PDDL."""
        return self.instance.text or write_problem(self.domain, self.instance)

    def actions(self, state: Facts) -> list[str]:
        return [operator.name for operator in self.grounding.applicable(state)]

    def result(self, state: Facts, action: str) -> Facts:
        adds, deletes = self.grounding.changes(self.grounding.named[action], state)
        return Facts(state.difference(deletes).union(adds))

    def action_cost(self, state: Facts, action: str, result: Facts) -> float:
        return self.grounding.named[action].cost

    def is_goal(self, state: Facts) -> bool:
        return (
            self._wanted <= state
            and self._unwanted.isdisjoint(state)
            and self.grounding.all_hold(self.grounding.other_goals, state)
        )

    def h(self, state: Facts) -> float:
        """FF's heuristic: the relaxed plan's cost, or inf at a dead end. Not admissible."""
        if not self._keeps_h:
            return self.zero_cost
        plan = self.relaxed_plan(state)
        return inf if plan is None else plan.cost

    @cached_property
    def _keeps_h(self) -> bool:
        """With other rules, what it takes for a dead end may be none."""
        return inherits(self, Task, "h", (*RULES, "actions"))

    def steps_to_go(self, state: Facts) -> int:
        """The relaxed plan's length, where that is not the same as `h`."""
        plan = self.relaxed_plan(state) if self.instance.has_costs else None
        return plan.length if plan else 0

    def helpful(self, state: Facts) -> list[str]:
        """The actions in `state` that give something that the relaxed plan needs first."""
        if (plan := self.relaxed_plan(state)) is None:
            return []
        helpful, wanted = [], plan.first.union(self._safeguards(plan, state))
        for operator in self.grounding.applicable(state):
            adds, deletes = self.grounding.changes(operator, state)
            if not wanted.isdisjoint((*adds, *map(negated, deletes))):
                helpful.append(operator.name)
        return helpful

    def _safeguards(self, plan: RelaxedPlan, state: Facts) -> Iterator[str]:
        """Literals that would stop a conditional effect of the first layer from undoing a goal.

        The relaxed plan sees no need to unload a parcel before its van drives on.
        """
        for step in plan.steps[0] if plan.steps else ():
            for when in self.grounding.named[step.action].whens:
                undoes = not self._wanted.isdisjoint(state.intersection(when.deletes))
                if undoes and self.grounding.all_hold(when.condition, state):
                    yield from map(opposite, when.condition)

    def relaxed_plan(self, state: Facts) -> RelaxedPlan | None:
        """A plan from `state` that would work if nothing were deleted; None if there is none."""
        if state not in self._plans:
            if state != self.initial and (watcher := current_watcher.get(None)):
                watcher.budget.look()  # one node may have thousands of children to estimate
            if len(self._plans) >= PLANS_KEPT:
                self._plans = {}
            self._plans[state] = self._relaxation.plan(state)
        return self._plans[state]

    def _why_no_plan_from(self, state: Facts) -> str:
        reached = self._relaxation.forward(state) if self._keeps_h else self.goal
        if not (missing := [literal for literal in self.goal if literal not in reached]):
            return ""
        goals = "goal" if len(missing) == 1 else "goals"
        return f"Even with nothing ever deleted, the {goals} {listed(missing)} can't be reached."

    @cached_property
    def _relaxation(self) -> Relaxation:
        return Relaxation(self.grounding, self.initial, self.goal)

    def is_plan(self, actions: Iterable[str]) -> bool:
        """Whether `actions` lead from the start to a goal. `validate` says why not."""
        state = self.initial
        for action in actions:
            step = self.grounding.named.get(action)
            if not (step and self.grounding.applies(step, state)):
                return False
            state = self.result(state, action)
        return self.is_goal(state)


def require_task(task: object) -> None:
    if not isinstance(task := getattr(task, "__wrapped__", task), Task):
        raise TypeError(
            f"expected a planning task, as from load(domain, problem), not {task!r:.60}"
        )
