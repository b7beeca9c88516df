"""One sentence on what a step of a search did. An algorithm may declare sentences of its own."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate
from math import inf
from types import SimpleNamespace
from typing import Any

from ...search.catalog import Sentence, filled
from ...search.tracing.timeline import Timeline
from ...search.tracing.trace import NEVER, Event, Order, Visit
from ..drawing.board import Board, amount, plural

WHY_TAKEN = {
    Order.LEVELS: "it is the best that is left on the lowest level",
    Order.QUEUE: "it has waited longest",
    Order.STACK: "it was added last",
    Order.PRIORITY: "no node has a lower f than {f}",
}
MOST_NAMED = 3  # children in one sentence


def first_few(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more


class Narrator:
    def __init__(
        self,
        timeline: Timeline,
        board: Board,
        finished: bool,
        sentences: Mapping[str, Sentence],
        arguments: Mapping[str, Any],
    ) -> None:
        self.timeline, self.board, self.finished = timeline, board, finished
        self.sentences, self.arguments = sentences, arguments
        self.steps, self.visits = timeline.trace.steps, timeline.trace.visits
        estimates = (inf if visit.h is None else visit.h for visit in self.visits)
        self._best_h = list(accumulate(estimates, min, initial=inf)) if sentences else []
        steps = enumerate(self.steps if sentences else ())
        self._plans_at = [place for place, step in steps if step.event in (Event.GOAL, Event.FOUND)]

    def name(self, visit: Visit) -> str:
        name = self.board.name(visit.node)
        return f"←{name}" if visit.node.backward else name

    def line(self, step: int) -> str:
        event, number = self.steps[step][:2]
        visit, this_pass = self.visits[number], self.timeline.pass_at(step)
        if event is Event.PUSH:
            return self._say(step, *self._pushed(step, visit))
        if event is Event.POP:
            why = WHY_TAKEN[this_pass.order]
            taken = self._say(step, "take", f"Take “{{name}}” from the frontier: {why}.")
            if self._is_dropped(step):
                return f"{taken} {self._say(step, 'drop', 'It is not tested or expanded.')}"
            return taken
        if event is Event.GOAL:
            return self._say(step, "goal", "“{name}” is a goal: {actions}, at a cost of {g}.")
        if event is Event.NOT_GOAL:
            usual = "“{name}” is not a goal."
            if visit.node.depth == this_pass.limit and visit.expanded == NEVER:
                usual = "“{name}” is not a goal, and is at the depth limit, so it is cut off."
            return self._say(step, "not goal", usual)
        if event is Event.FOUND:
            return self._say(step, "found", "It has a plan of {actions}, which costs {g}.")
        if event is Event.END:
            return self._say(step, "end", "It returns its best plan: {actions}, at a cost of {g}.")
        left_out = visit.children - len(self._added(step, number))
        known = ""
        if left_out and this_pass.order is not Order.NONE and not self._is_cut_short(step):
            known = f", of which {left_out} will not be added"
        return self._say(step, "expand", f"Expand “{{name}}”: {{children}}{known}.")

    def round(self, first: int, last: int) -> str:
        """Everything from one node being taken until the next is."""
        event, number = self.steps[first][:2]
        visit, ending = self.visits[number], self.steps[last]
        is_restart = ending.event is Event.PUSH and self.visits[ending.visit].parent is None
        if event is not Event.POP or is_restart or ending.event in (Event.GOAL, Event.END):
            return self.line(last)
        if visit.expanded > last:  # it was dropped, or cut off
            return self.line(last)
        took = f"Take “{self.name(visit)}”"
        if ending.event is Event.PUSH and self.visits[ending.visit].alone:
            return f"{took}. {self.line(last)}"
        if visit.f is not None:
            took += f" with f = {amount(visit.f)}"
        added = self._added(visit.expanded, number)
        names = first_few([f"“{self.name(new)}”{self._remark(new)}" for new in added])
        plans = [self.line(t) for t in range(first, last + 1) if self.steps[t].event is Event.FOUND]
        return " ".join([f"{took}, and add {names or 'nothing new'}.", *plans[-1:]])

    def _say(self, step: int, situation: str, usual: str) -> str:
        """The algorithm's own sentence for this situation, or else the usual one."""
        number = self.steps[step].visit
        visit, this_pass = self.visits[number], self.timeline.pass_at(step)
        costs = {"g": visit.node.g, "h": visit.h, "f": visit.f, "bound": this_pass.bound}
        facts = SimpleNamespace(
            **{name: amount(cost) for name, cost in costs.items()},
            name=self.name(visit),
            limit=this_pass.limit,
            actions=plural(visit.node.depth, "action"),
            children=plural(visit.children, "child", "children"),
            best_h=amount(self._best_h[number] if self._best_h else None),
            last_cost=self._last_cost(step),
            pass_number=self.timeline.pass_number(step),
            node=visit.node,
            problem=self.board.problem,
            arguments=self.arguments,
        )
        return filled(self.sentences.get(situation, ""), facts) or filled(usual, facts)

    def _last_cost(self, step: int) -> str:
        """That of the latest plan. It is empty if there is none yet."""
        if found := bisect_right(self._plans_at, step):
            return amount(self.visits[self.steps[self._plans_at[found - 1]].visit].node.g)
        return ""

    def _pushed(self, step: int, visit: Visit) -> tuple[str, str]:
        this_pass = self.timeline.pass_at(step)
        if visit.node.backward and visit.parent is None:
            return "add", "Add “{name}”, to search backward from that goal."
        if visit.parent is None:
            usual = "The frontier starts with one node, “{name}”."
            if this_pass.limit is not None:
                usual = f"A new pass, with depth limit {{limit}}. {usual}"
            elif this_pass.bound is not None:
                usual = f"A new pass, with bound {{bound}}. {usual}"
            return "restart" if this_pass.first_step else "start", usual
        if visit.alone:
            return "commit", "The frontier is emptied, and starts again with “{name}”."
        if before := self._higher_cost(visit, visit.reopens):
            fall = f"it was expanded with g = {before}, but this way costs {{g}}"
            return "reopen", f"Reopen “{{name}}”: {fall}."
        if before := self._higher_cost(visit, visit.replaces):
            fall = f"g falls from {before} to {{g}}"
            return "replace", f"A cheaper way to “{{name}}”: {fall}, and the old node goes."
        if visit.replaces is not None:
            place = "goes on top" if this_pass.order is Order.STACK else "is added"
            change = f"Its new node {place}, and the old one goes"
            return "replace", f"“{{name}}” was already waiting. {change}."
        again = ", though its state was expanded before" if visit.reopens is not None else ""
        f = " with f = {f}" if visit.f is not None else ""
        return "add", f"Add “{{name}}” to the frontier{f}{again}."

    def _remark(self, visit: Visit) -> str:
        if self._higher_cost(visit, visit.reopens):
            return " (reopened)"
        return " (cheaper)" if self._higher_cost(visit, visit.replaces) else ""

    def _higher_cost(self, visit: Visit, other: int | None) -> str:
        """The g of `other`, if it is higher and the search goes by cost. Or else it is empty."""
        if other is None or visit.f is None:
            return ""
        before = self.visits[other].node.g
        return amount(before) if visit.node.g < before else ""

    def _is_dropped(self, step: int) -> bool:
        """Whether the node taken at this step is then neither tested nor expanded."""
        if step + 1 == len(self.steps):
            return self.finished
        following = self.steps[step + 1]
        if following.event is Event.END:
            return self.finished
        return following.visit != self.steps[step].visit

    def _is_cut_short(self, step: int) -> bool:
        return not self.finished and self.timeline.next_pop(step) == len(self.steps)

    def _added(self, step: int, parent: int) -> list[Visit]:
        following = self.steps[step + 1 : self.timeline.next_pop(step)]
        pushed = (self.visits[each.visit] for each in following if each.event is Event.PUSH)
        return [visit for visit in pushed if visit.parent == parent]
