"""Audit a heuristic: a counterexample to play, or a plot of how close it comes."""

import numpy as np
from IPython.display import display

from ..lab.audit import Examination, Offence
from ..lab.contenders import as_problem
from ..search import Node, Problem, Result
from ..search.problem import Heuristic
from ..worlds.rescue import Grid
from . import theme
from .canvas import Box, Canvas
from .findings import Finding
from .narration import plural
from .plans import PlanScene
from .player import Player
from .scene import Scene


class ClosenessScene(Scene):
    height = 380

    def __init__(self, exam: Examination) -> None:
        sample = exam.sample()
        self.true, self.h = exam.space.to_go[sample, 0], exam.estimates[sample, 0]
        self.unit_name = " (deaths)" if exam.space.paired else ""
        self.exact = exam.space.exhaustive

    def caption(self, frame: int) -> str:
        states = plural(len(self.h), "state")
        return f"A dot for each of {states}. The nearer the line, the better; none may be above it."

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        axes = canvas.axes(Box(box.x + 220, box.y, box.w - 420, box.h - 44))
        top = np.max(self.true, initial=1)
        axes.plot(
            [0, top], [0, top], color=theme.MUTED, linestyle="--", label="a perfect heuristic"
        )
        axes.scatter(self.true, self.h, s=22, color=theme.BLUE, alpha=0.4, linewidths=0)
        known = "true cost to a goal" if self.exact else "cheapest plan found"
        axes.set_xlabel(known + self.unit_name, fontsize=13)
        axes.set_ylabel("h" + self.unit_name, fontsize=13)
        axes.tick_params(labelsize=12)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(fontsize=12, frameon=False)


class Audit(Finding):
    """True if the heuristic is `admissible` and `zero_at_goals`; `consistent` is a bonus.

    Unless it is `exhaustive`, True means only that no counterexample was found.
    """

    def __init__(self, exam: Examination) -> None:
        self.admissible = exam.overestimate is None
        self.consistent = exam.inconsistency is None
        self.zero_at_goals = exam.not_zero is None
        self.exhaustive = exam.exhaustive
        count = int(exam.checked.sum())
        lines = [
            f"Checked all {plural(count, 'reachable state')}."
            if self.exhaustive
            else f"Checked a sample of {count:,} states, {len(exam.sample()):,} or more of them "
            "against a real plan. A fault elsewhere is still possible."
        ]
        offences = {
            "Admissible": exam.overestimate,
            "Consistent": exam.inconsistency,
            "Zero at goals": exam.not_zero,
        }
        for name, offence in offences.items():
            verdict = "yes." if self.exhaustive else "no fault found."
            lines.append(
                f"✗ {name}: no. {offence.explanation}" if offence else f"✓ {name}: {verdict}"
            )
        sound = self.admissible and self.zero_at_goals
        if sound:
            lines += [_savings(*exam.searches()), *_dominance(exam)]
        offence = exam.overestimate or exam.not_zero or exam.inconsistency
        plot = Player(ClosenessScene(exam)) if sound else None
        if plot is not None:
            plot._transport.layout.display = "none"
        self._plot = plot if offence else None
        super().__init__(sound, "\n".join(lines), _play(exam.problem, offence) if offence else plot)

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        if self._plot is not None:
            display(self._plot)


def _play(problem: Problem, offence: Offence) -> Player:
    scene = PlanScene(problem, offence.plan, Node(offence.state, g=problem.zero_cost))
    scene.sentences[0] = offence.explanation + " Press ▶." * bool(offence.plan)
    return Player(scene)


def _savings(informed: Result, blind: Result) -> str:
    if not informed.solved:
        return f"A* with it found no plan. {informed.message}"
    work = f"A* expands {plural(informed.expanded, 'node')}"
    if not blind.solved:
        return f"{work}; uniform-cost gave up after {blind.expanded:,}."
    saved = blind.expanded - informed.expanded
    return f"{work} and uniform-cost {blind.expanded:,}: {saved:,} saved."


def _dominance(exam: Examination) -> list[str]:
    lines = []
    for name, rival in exam.rivals().items():
        higher, lower, count = exam.shares(rival)
        verdicts = [
            ["equals", "is dominated by"],
            ["dominates", "neither dominates nor is dominated by"],
        ]
        lines.append(
            f"On {plural(count, 'state')} it {verdicts[bool(higher)][bool(lower)]} {name}: "
            f"higher in {higher:,}, lower in {lower:,}."
        )
    return lines


def audit(
    problem: Problem | Grid | str,
    h: Heuristic | None = None,
    *,
    max_states: int = 250_000,
    time_limit: float = 20,
) -> Audit:
    """Hold `h(state)` or `h(state, problem)` against the true cost in every reachable state.

    If there are more than `max_states`, or time runs short, it checks a sample and says so.

    >>> everyone = lambda state: sum(ship.passengers for ship in state.ships)
    >>> audit("3,1;9;0,1;0,2;0,0,4;", everyone).admissible
    False
    """
    return Audit(Examination(as_problem(problem), h, max_states, time_limit))
