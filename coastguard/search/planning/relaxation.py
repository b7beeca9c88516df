"""The relaxed plan: a plan for the easier problem in which nothing is ever deleted.

A fact's being false is a literal of its own, "(not fact)", given by whatever deletes the fact.
A choice, "(or ...)", is one too, and is reached together with the first of its options.
"""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from .grounding import Grounding
from .strips import negated, opposite

NOTHING = ""  # stands in for the needs of a rule that has none; it is true in every state
ALREADY, NEVER = (0, -1), (inf, -1)
Reached = dict[str, tuple[int, int]]  # each literal's layer, and the first rule to give it
# What a literal gives by itself, with the rule that does it; and the rules that need more.
Uses = tuple[list[tuple[str, int]], list[int]]


class RelaxedAction(NamedTuple):
    """An action of a relaxed plan, with the literals that the plan counts on it for."""

    action: str
    needs: Sequence[str]
    gives: Sequence[str]


class RelaxedPlan(NamedTuple):
    """`layers[0]` holds actions that apply now, `layers[1]` those that they enable, and so on.

    An action may also count on one before it in its own layer. `first` is the literals that the
    plan needs from its first layer, `length` counts its actions, and `cost` adds up their costs.
    """

    steps: tuple[tuple[RelaxedAction, ...], ...]
    first: frozenset[str]
    length: int
    cost: float

    @property
    def layers(self) -> list[list[str]]:
        """An action that is wanted for two of its effects is listed once."""
        return [list(dict.fromkeys(step.action for step in layer)) for layer in self.steps]

    @property
    def actions(self) -> list[str]:
        """Layer after layer."""
        return [action for layer in self.layers for action in layer]


class Relaxation:
    """Finds relaxed plans for one goal, from states that can be reached from `initial`."""

    def __init__(self, grounding: Grounding, initial: frozenset[str], goal: list[str]) -> None:
        self.grounding, self.goal = grounding, goal
        self.needs, self.choices = grounding.needs, grounding.choices
        denied = {opposite(g) for g in goal if g.startswith("(not (") and g not in self.choices}
        watched = grounding.forbidden | denied
        self.gives = grounding.adds.copy()
        for fact in sorted(watched & grounding.deleted_by.keys()):
            for number in grounding.deleted_by[fact]:
                self.gives[number] += (negated(fact),)
        # What holds now and can never be undone is counted once, and not again at every state.
        always = initial.difference(grounding.deleted_by)
        never = watched.difference(initial, grounding.added_by)
        self.lasting = dict.fromkeys([*always, *map(negated, never)], ALREADY)
        self.negations = [(fact, negated(fact)) for fact in watched - never]
        self.unmet = list(map(len, self.needs))
        for literal in self.lasting:
            for number in grounding.needed_by.get(literal, ()):
                self.unmet[number] -= 1
        self.uses: dict[str, Uses] = {}

    def plan(self, state: frozenset[str]) -> RelaxedPlan | None:
        """None if even the relaxed problem has no plan, which proves that the real one has none."""
        reached = self.forward(state)
        return self.backward(reached) if all(map(reached.__contains__, self.goal)) else None

    def forward(self, state: frozenset[str]) -> Reached:
        """Layer by layer, until the whole goal is in, or nothing new comes."""
        false = [literal for fact, literal in self.negations if fact not in state]
        layer = [NOTHING, *sorted([*state.difference(self.lasting), *false])]
        uses, gives, unmet = self.uses, self.gives, self.unmet.copy()
        reached = self.lasting | dict.fromkeys(layer, ALREADY)
        missing, depth = self.goal.copy(), 0
        while layer:
            if self.choices:
                layer += self.choices_met(layer if depth else sorted(reached), reached, depth)
            while missing and missing[-1] in reached:
                missing.pop()
            if not missing:
                break
            previous, layer, depth = layer, [], depth + 1
            for literal in previous:
                alone, with_others = uses.get(literal) or self.uses_of(literal)
                for new, number in alone:
                    if new not in reached:
                        reached[new] = depth, number
                        layer.append(new)
                for number in with_others:
                    unmet[number] -= 1
                    if not unmet[number]:
                        for new in gives[number]:
                            if new not in reached:
                                reached[new] = depth, number
                                layer.append(new)
        return reached

    def uses_of(self, literal: str) -> Uses:
        """Rules with one need are kept apart, since nothing has to be counted for them."""
        if literal == NOTHING:
            numbers = [number for number, count in enumerate(self.unmet) if not count]
        else:
            numbers = self.grounding.needed_by.get(literal, [])
        self.uses[literal] = [], []
        alone, with_others = self.uses[literal]
        for number in numbers:
            if self.unmet[number] > 1:
                with_others.append(number)
            else:
                for new in self.gives[number]:
                    alone.append((new, number))
        return alone, with_others

    def choices_met(self, layer: list[str], reached: Reached, depth: int) -> list[str]:
        """The choices that this layer completes an option of. They join `reached`."""
        queue = layer.copy()
        for literal in queue:
            for choice, option in self.grounding.options_with.get(literal, ()):
                if choice not in reached and all(each in reached for each in option):
                    reached[choice] = depth, -1
                    queue.append(choice)
        return queue[len(layer) :]

    def backward(self, reached: Reached) -> RelaxedPlan:
        """From the last layer to the first: pick a rule for each need, and add its needs."""
        goal = self.chosen(self.goal, reached)
        depth = max([reached[literal][0] for literal in goal], default=0)
        wanted: list[list[str]] = [[] for _ in range(depth + 1)]
        for literal in goal:
            wanted[reached[literal][0]].append(literal)
        layers, spare, costs = [], set[str](), {}
        for level in range(depth, 0, -1):
            steps: list[RelaxedAction] = []
            asked: list[str] = []  # what this layer needs from those before it
            given: set[str] = set()
            for literal in wanted[level]:
                if literal in given or literal in spare:
                    continue
                step = self.easiest(literal, reached)
                lacking = [need for need in step.needs if reached[need][0]]
                if given.isdisjoint(lacking) and not set(asked).isdisjoint(step.gives):
                    steps.insert(0, step)  # it goes first, so that the others can count on it
                    asked = [need for need in asked if need not in step.gives]
                    asked += lacking
                else:
                    steps.append(step)
                    asked += [need for need in lacking if need not in given]
                given.update(step.gives)
                costs[level, step.action] = self.grounding.named[step.action].cost
            for need in asked:
                wanted[reached[need][0]].append(need)
            spare = given.difference(asked)
            layers.append(tuple(steps))
        first = frozenset(wanted[1] if layers else ())
        return RelaxedPlan(tuple(layers[::-1]), first, len(costs), sum(costs.values()))

    def easiest(self, literal: str, reached: Reached) -> RelaxedAction:
        """Of the rules that give it soonest, the one whose needs' layers have the least sum."""
        grounding, (level, best) = self.grounding, reached[literal]
        least: float = sum([reached[need][0] for need in self.needs[best]])
        if least >= level:  # or none could be easier: each has a need in the layer before
            rivals = grounding.added_by.get(literal) or grounding.deleted_by[opposite(literal)]
            for number in rivals:
                levels = [reached.get(need, NEVER)[0] for need in self.needs[number]]
                if sum(levels) < least and max(levels) < level:
                    best, least = number, sum(levels)
        owner = grounding.owners[best]
        gives = self.gives[best] if owner == best else self.gives[best] + self.gives[owner]
        return RelaxedAction(
            grounding.operators[owner].name, self.chosen(self.needs[best], reached), gives
        )

    def chosen(self, literals: Sequence[str], reached: Reached) -> Sequence[str]:
        """The literals, with the easiest option in place of each choice."""
        if not self.choices:
            return literals

        def difficulty(option: Iterable[str]) -> tuple[float, float]:
            levels = [reached.get(literal, NEVER)[0] for literal in option]
            return max(levels), sum(levels)

        plain: list[str] = []
        for literal in literals:
            if literal in self.choices:
                plain += self.chosen(min(self.choices[literal], key=difficulty), reached)
            else:
                plain.append(literal)
        return plain
