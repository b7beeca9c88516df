"""The points on which courses differ: ties, repeated states, and when the goal is tested."""

import inspect
from dataclasses import dataclass
from typing import Any

from ...search import Problem
from ...search.basic import TEST_WHEN_ADDED, TEST_WHEN_TAKEN
from ...search.catalog import Algorithm, GoalRule, RepeatRule

TIES = {
    "nearest": "Ties: take the lower h, and if that ties too, the node that was added first.",
    "shallowest": "Ties: take the shallower node, and if that ties too, the one added first.",
    "fifo": "Ties: take the node that was added first.",
    "lifo": "Ties: take the node that was added last.",
    "alphabetical": "Ties: take the state that is first in the alphabet, and if that ties too, "
    "the node that was added first.",
}
GOAL_TESTS = {"taken": TEST_WHEN_TAKEN, "added": TEST_WHEN_ADDED}
ADD_ALL = "This is a tree search: add every successor, even if its state was seen before."


@dataclass(frozen=True)
class Conventions:
    """None leaves a search with its own rule."""

    ties: str | None = None
    graph: bool = True
    goal_test: str | None = None

    def __post_init__(self) -> None:
        for name, choices in ("ties", TIES), ("graph", (True, False)), ("goal_test", GOAL_TESTS):
            given = getattr(self, name)
            if given not in list(choices) and (given is not None or name == "graph"):
                listed = ", ".join(map(repr, choices))
                raise ValueError(f"{name} must be one of {listed}, not {given!r:.40}")

    def options(self, problem: Problem, algorithm: Algorithm) -> dict[str, Any]:
        """The arguments for the search."""
        takes = inspect.signature(algorithm.run).parameters
        options: dict[str, Any] = {}
        if not self.graph:
            if "graph" not in takes:
                raise ValueError(f"graph: {algorithm.title} has no tree search to choose")
            options["graph"] = False
        if "ties" in takes:
            usual = takes["ties"].default
            if usual == "nearest" and type(problem).steps_to_go is not Problem.steps_to_go:
                usual = "fifo"  # its usual rule uses a guess that the paper can't show
            options["ties"] = self.ties or usual
        return options

    def rules(self, algorithm: Algorithm, moves_goal_test: bool) -> list[str]:
        rules = list(algorithm.rules)
        if not self.graph:
            rules = _replaced(rules, RepeatRule, ADD_ALL)
        if self.goal_test and moves_goal_test:
            rules = _replaced(rules, GoalRule, GOAL_TESTS[self.goal_test])
        return rules


def _replaced(rules: list[str], kind: type, new: str) -> list[str]:
    if any(isinstance(rule, kind) for rule in rules):
        return [new if isinstance(rule, kind) else rule for rule in rules]
    return [*rules, f"{new} This replaces any rule above that says otherwise."]
