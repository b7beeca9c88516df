"""What a problem for local search is."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import Any

from . import errors

MOST_TO_CHOOSE_FROM = 100_000


class LocalProblem:
    """Subclass it, and write `random_state`, `neighbours` and `value`.

    Only the state matters, and not the way to it. A state must be hashable, as a tuple is.
    `genetic` also needs `crossover`. The stepper shows your `draw(self, ax, state)`, if any.

    >>> from coastguard.search.local import hill_climbing
    >>> class NearSeven(LocalProblem):
    ...     def random_state(self, rng): return rng.randrange(20)
    ...     def neighbours(self, state): return [state - 1, state + 1]
    ...     def value(self, state): return -abs(state - 7)
    >>> hill_climbing(NearSeven()).state
    7
    """

    value_name = "value"  # for the pictures

    def random_state(self, rng: Random) -> Any:
        """A state to start from. Make every random choice with `rng`, a `random.Random`."""
        raise errors.missing(self, "random_state(self, rng)")

    def neighbours(self, state: Any) -> Iterable[Any]:
        """The states that are one small change away from `state`."""
        hint = ". It has neighbors: add a u" if hasattr(self, "neighbors") else ""
        raise errors.missing(self, f"neighbours(self, state){hint}")

    def value(self, state: Any) -> Any:
        """How good `state` is. Higher is better, so to make a cost low, return minus the cost."""
        raise errors.missing(self, "value(self, state). Higher is better: return minus any cost")

    def is_goal(self, state: Any) -> bool:
        """Whether the search can stop at `state`. Without this method it runs to its end."""
        return False

    def random_neighbour(self, state: Any, rng: Random) -> Any:
        """One neighbour of `state`, chosen with `rng`. Write your own if there are very many."""
        options = list(islice(neighbours_of(self, state), MOST_TO_CHOOSE_FROM + 1))
        if len(options) > MOST_TO_CHOOSE_FROM:
            raise ValueError(
                f"{state!r:.80} has over {MOST_TO_CHOOSE_FROM:,} neighbours. Write "
                "random_neighbour(self, state, rng), which makes only one"
            )
        return rng.choice(options) if options else state

    def crossover(self, mother: Any, father: Any, rng: Random) -> Any:
        """One new state, for `genetic`.

        mother: the state that one part comes from.
        father: the state that the rest comes from.
        rng: makes the random choices, such as where to cut.
        """
        raise errors.missing(self, "crossover(self, mother, father, rng), which returns one child")


def neighbours_of(problem: LocalProblem, state: Any) -> Iterable[Any]:
    found = problem.neighbours(state)
    if not isinstance(found, Iterable):
        raise TypeError(
            f"neighbours gave {found!r:.40} for {state!r:.80}. It must return a list of states"
        )
    # The order of a set can change from one run of Python to the next.
    return sorted(found, key=repr) if isinstance(found, set | frozenset) else found
