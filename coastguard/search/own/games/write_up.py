"""Turns a search's questions into a trace. Its values are what the leaves prove, not the code's."""

from math import inf
from operator import mul

from ...._numbers import is_number
from ....limits.places import Place
from ...games.trace import UNEXPLAINED, Call, GameStep, GameTrace
from ...games.watcher import WHOLE_WINDOW, Style
from ...result import Outcome
from .spy import Seen, Spy


class WriteUp:
    """`places` has the student's line for each step of `trace`, where it is known."""

    def __init__(self, spy: Spy) -> None:
        self._knows_max = not spy.misnumbered  # if not, players are named as if each had a score
        self.trace = GameTrace(Style(scores=not self._knows_max))
        self.places: list[Place | None] = []
        self._unfinished = () if spy.outcome is Outcome.SOLVED else (*spy.latest.above, spy.latest)
        everything = [spy.root]
        for seen in everything:  # grows as it is read
            everything += seen.children.values()
        # An estimate above the deepest ply may only be for ordering moves.
        deepest = max((len(seen.above) for seen in everything if seen.values), default=0)
        self._leaves = {
            seen: source
            for seen in everything
            for source in sorted(seen.values)
            if not seen.children and (source == "utility" or len(seen.above) == deepest)
        }
        self._entered: dict[Seen, float] = dict.fromkeys(self._unfinished, inf)
        for leaf, source in self._leaves.items():
            for seen in (*leaf.above, leaf):
                self._entered[seen] = min(self._entered.get(seen, inf), leaf.asked[source][0])
        self._write(spy.root, None)
        if self._unfinished:
            self._step(self._stopped_in, spy.place)

    def _step(self, number: int, place: Place | None) -> int:
        self.trace.steps.append(GameStep(number, place[1] if place else 0))
        self.places.append(place)
        return len(self.places) - 1

    def _write(self, seen: Seen, parent: int | None) -> tuple[float, float]:
        """Gives the least and the most that the state can be worth."""
        calls, number = self.trace.calls, len(self.trace.calls)
        began = self._step(number, next((place for _, place in seen.asked.values()), None))
        call = Call(seen.state, parent, seen.action, inf, (), began, value="?", sign=UNEXPLAINED)
        calls.append(call)
        searched = [child for child in seen.children.values() if child in self._entered]
        ranges = []
        for child in sorted(searched, key=self._entered.__getitem__):
            call.source = "children"
            call.children.append(len(calls))
            ranges.append(self._write(child, number))
        tried = {repr(child.action) for child in searched}
        if source := self._leaves.get(seen):
            call.source, call.value, call.sign = source, seen.values[source], ""
            ranges = [(call.value, call.value)] if is_number(call.value) else []
        else:
            call.pruned = [action for action in seen.actions if repr(action) not in tried]
        if call.pruned or not ranges:
            ranges.append(WHOLE_WINDOW)
        low, high = map(max if seen.maximises else min, zip(*ranges, strict=True))
        if not self._knows_max and len(set(ranges)) > 1:
            low, high = WHOLE_WINDOW
        if seen.chances and not source:
            call.chances, (low, high) = seen.chances, WHOLE_WINDOW
            if searched and not call.pruned:
                weights = [seen.chances.get(calls[child].action, 0) for child in call.children]
                low, high = (sum(map(mul, weights, ends)) for ends in zip(*ranges, strict=True))
        if not source and (low, high) != WHOLE_WINDOW:
            call.sign = "" if low == high else "≥" if high == inf else "≤"
            call.value = low if high == inf else high
        if seen not in self._unfinished:
            call.returned = self._step(number, seen.asked[source][1] if source else None)
        elif seen is self._unfinished[-1]:
            self._stopped_in = number
        return low, high
