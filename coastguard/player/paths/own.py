"""A student's own search as a scene. It says only what the search's questions show."""

from ...search import Outcome, Problem, Result
from ...search.own.write_up import OwnTrace
from ...search.tracing.trace import Event
from ..drawing.board import amount, plural
from .narration import first_few
from .scene import CUT_SHORT, SearchScene


class OwnScene(SearchScene):
    trace: OwnTrace

    def __init__(self, problem: Problem, result: Result, name: str) -> None:
        super().__init__(problem, result, f"Your function: {name}")
        self.tree.title = "Cheapest ways seen" if self.trace.is_cheapest else "Ways seen"

    def set_unit(self, unit: str) -> None:
        super().set_unit(unit)
        if unit == "node":  # a frame ends with the last child of each expansion
            events = [step.event for step in self.trace.steps]
            ends = (Event.PUSH, Event.EXPAND)
            self.steps = [
                step
                for step, event in enumerate(events)
                if event is Event.END or (event in ends and events[step + 1] is not Event.PUSH)
            ]

    def sentence(self, frame: int) -> str:
        step = self.steps[frame]
        event, number = self.trace.steps[step][:2]
        visit = self.trace.visits[number]
        name, g = self.narrator.name(visit), amount(visit.node.g)
        if event is Event.END:
            return self._last_words()
        if event in (Event.GOAL, Event.NOT_GOAL):
            return f"It tests “{name}”, which is {'a' if event is Event.GOAL else 'not a'} goal."
        if event is Event.PUSH and visit.parent is None:
            return f"{'It starts again' if step else 'Start'} from “{name}”."
        if self.unit == "node":
            return self._round(step)
        if event is Event.EXPAND:
            children = plural(visit.children, "child", "children")
            return f"It asks for the children of “{name}”, and is given {children}."
        if visit.replaces is None:
            way = "The cheapest way" if self.trace.is_cheapest else "A way"
            return f"“{name}” is new. {way} seen so far costs {g}."
        before = amount(self.trace.visits[visit.replaces].node.g)
        return f"It is shown a cheaper way to “{name}”, which costs {g}, not {before}."

    def _round(self, last: int) -> str:
        steps, visits, first = self.trace.steps, self.trace.visits, last
        while steps[first].event is Event.PUSH:
            first -= 1
        names = [f"“{self.narrator.name(visits[step.visit])}”" for step in steps[first : last + 1]]
        news = first_few(names[1:]) or "none"
        return f"It asks for the children of {names[0]}. New, or cheaper than before: {news}."

    def _last_words(self) -> str:
        if self.result.outcome is Outcome.SOLVED:
            return f"Your function returns its plan, which costs {amount(self.result.cost)}."
        if self.result.outcome in CUT_SHORT:
            return f"Your function had got to the marked line. {self.ending}"
        return f"Your function ends here. {self.ending}"
