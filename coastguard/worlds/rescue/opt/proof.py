"""Decides whether a number of people can still be saved: branch and bound that remembers.

Unlike the core's branch and bound it keeps a bound for every stop that it has finished with, so
the many questions that the search for boxes asks cost little more than the first.
"""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from ....limits.budget import Budget
from ..stops import Leg, Stop, Stops
from .prices import ROUNDING, Prices


class Rules(NamedTuple):
    """The pruning rules. Tests turn each one off, to show that it changes no result."""

    prices: bool = True
    dominance: bool = True
    reach: bool = True  # a box counts as lost as soon as it can't be reached in time
    waiting: bool = True  # wait before a pickup only if that changes when the ship empties


class OutOfEffort(Exception):
    """This attempt has had its share of nodes. What it learned is kept for the next."""


class Prover:
    def __init__(self, sea: Stops, budget: Budget, rules: Rules) -> None:
        self.sea, self.budget, self.rules = sea, budget, rules
        self.give_up_at = inf
        self._bounds: dict[tuple[int, ...], list[tuple[Stop, int]]] = defaultdict(list)

    def save(self, stop: Stop, need: int, prices: Prices) -> list[Leg] | int:
        """Legs that save at least `need` from `stop`, or else a bound that is below `need`.

        Each stop takes two steps or more, so the recursion is at most 500 deep.
        """
        if need <= 0:
            return []
        if self.rules.dominance and (most := self._known(stop, need)) < need:
            return most
        if self.budget.expanded >= self.give_up_at:
            raise OutOfEffort
        self.budget.spend_node()
        sea, sinks, bound = self.sea, self.sea._sinking(stop), 0
        for hope, ship, unload in sorted(prices.legs(stop, sinks, need), reverse=True):
            if hope < need and self.rules.prices:
                bound = max(bound, int(hope))
                break
            taken, after = sea._sail(stop, sinks, ship, unload)
            self.budget.generated += 1
            most = int(prices.bound(after) + ROUNDING) if self.rules.prices else need
            if taken + most >= need:
                found = self.save(after, need - taken, prices)
                if isinstance(found, list):
                    return [sea._legs[ship][unload], *found]
                most = found
            bound = max(bound, taken + most)
        self._bounds[stop_key(stop)].append((stop, bound))
        return bound

    def forget(self) -> None:
        self._bounds.clear()

    def _known(self, stop: Stop, need: int) -> int:
        """A bound from a finished stop at the same ship, no later, where the same ships changed.

        From there the boat could copy any voyage from `stop`, and save as many, less the
        seats and the people that it lacks.
        """
        _, time, room, changed = stop
        for (_, earlier, seats, before), most in self._bounds.get(stop_key(stop), ()):
            if earlier <= time and most < need:
                if room > seats:
                    most += room - seats
                if changed != before:
                    for (_, sinks), (_, sank) in zip(changed, before, strict=True):
                        if sinks > sank:
                            most += sinks - max(sank, time)
                if most < need:
                    return most
        return need


def stop_key(stop: Stop) -> tuple[int, ...]:
    """Stops can be compared if they are at the same ship, and have changed the same ships."""
    return (stop.at, *[ship for ship, _ in stop.changed])
