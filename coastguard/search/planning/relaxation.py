"""The relaxed plan: a plan for the easier problem in which nothing is ever deleted.

A fact's being false is a literal of its own, "(not fact)", given by whatever deletes the fact.
"""

from typing import NamedTuple

from .grounding import Grounding
from .strips import negated, opposite


class RelaxedPlan(NamedTuple):
    """`layers[0]` holds actions that apply now, `layers[1]` those that they enable, and so on.

    `first` is the literals that the plan needs from its first layer.
    """

    layers: list[list[str]]
    first: frozenset[str]

    @property
    def actions(self) -> list[str]:
        """Layer after layer. Their number is FF's heuristic."""
        return [action for layer in self.layers for action in layer]


class Relaxation:
    """Finds relaxed plans for one goal, from states that can be reached from `initial`."""

    def __init__(self, grounding: Grounding, initial: frozenset[str], goal: list[str]) -> None:
        self.operators, self.needed_by, self.goal = grounding.operators, grounding.needed_by, goal
        watched = grounding.forbidden | {opposite(g) for g in goal if g.startswith("(not (")}
        self.gives = [operator.adds for operator in self.operators]
        for fact in sorted(watched & grounding.deleted_by.keys()):
            for number in grounding.deleted_by[fact]:
                self.gives[number] += (negated(fact),)
        # What holds now and can never be undone is counted off once, and not at every state.
        self.lasting = initial.difference(grounding.deleted_by).union(
            map(negated, watched - initial - grounding.added)
        )
        self.negations = [(f, negated(f)) for f in watched if negated(f) not in self.lasting]
        self.unmet = [len(operator.needs) + len(operator.forbids) for operator in self.operators]
        for literal in self.lasting:
            for number in self.needed_by.get(literal, ()):
                self.unmet[number] -= 1
        # The operators that need nothing else wait for "", which is true in every state.
        ready = [number for number, count in enumerate(self.unmet) if not count]
        for number in ready:
            self.unmet[number] = 1
        self.needed_by = {**self.needed_by, "": ready}

    def plan(self, state: frozenset[str]) -> RelaxedPlan | None:
        """None if even the relaxed problem has no plan, which proves that the real one has none."""
        false = [literal for fact, literal in self.negations if fact not in state]
        reached = self.forward(["", *sorted([*(state - self.lasting), *false])])
        return None if reached is None else self.backward(reached)

    def forward(self, layer: list[str]) -> dict[str, tuple[int, int]] | None:
        """Layer by layer, until the goal is in: each literal's layer, and its first giver."""
        needed_by, gives, unmet = self.needed_by.get, self.gives, self.unmet.copy()
        reached = dict.fromkeys(layer, (0, -1))
        missing, depth = [goal for goal in self.goal if goal not in self.lasting], 0
        while layer:
            while missing and missing[-1] in reached:
                missing.pop()
            if not missing:
                return reached
            previous, layer, depth = layer, [], depth + 1
            for literal in previous:
                for number in needed_by(literal, ()):
                    unmet[number] -= 1
                    if not unmet[number]:
                        for new in gives[number]:
                            if new not in reached:
                                reached[new] = depth, number
                                layer.append(new)
        return None

    def backward(self, reached: dict[str, tuple[int, int]]) -> RelaxedPlan:
        """From the last layer to the first: take a giver for each need, and need what it needs."""
        goals = [goal for goal in self.goal if goal in reached]
        needs: list[list[str]] = [
            [] for _ in range(max((reached[g][0] for g in goals), default=0) + 1)
        ]
        for goal in goals:
            needs[reached[goal][0]].append(goal)
        layers = []
        for wanted in needs[:0:-1]:
            given: tuple[str, ...] = ()
            layer = []
            for literal in wanted:
                if literal not in given:
                    number = reached[literal][1]
                    name, true, false, _, _ = self.operators[number]
                    layer.append(name)
                    given += self.gives[number]
                    for need in (*true, *map(negated, false)) if false else true:
                        if need in reached:  # or else it is lasting
                            needs[reached[need][0]].append(need)
            layers.append(layer)
        return RelaxedPlan(layers[::-1], frozenset(needs[1] if layers else ()))
