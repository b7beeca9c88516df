"""A strategy picks a goal, and A* finds the way."""

from collections.abc import Collection, Iterable

from ....search import Problem, astar
from ....search.tracing.runner import uninterrupted
from ..layout import Cell, manhattan
from ..observation import Intent, Observation
from ..rules import MAY_BE_LEFT

DANGER, DANGER_RADIUS = 9999, 2
LOAD_AFTER_CAPSULE, USUAL_LOAD = 5, 3


class Route(Problem[Cell, str]):
    """A search problem: the way from an agent's cell to a goal. A state is a cell.

    view: the agent's Observation.
    goals: the cells to go to. Any one of them will do.
    avoid: cells, such as those of ghosts, that the heuristic keeps away from.
    stay_home: True to stay in the agent's own half.

    >>> from coastguard.search import astar
    >>> def to_food(view):
    ...     plan = astar(Route(view, view.food)).plan
    ...     return plan[0] if plan else "Stop"
    """

    def __init__(
        self,
        view: Observation,
        goals: Collection[Cell],
        avoid: Iterable[Cell] = (),
        stay_home: bool = False,
    ) -> None:
        self.view, self.initial = view, view.me.cell
        self.goals, self.avoid, self.stay_home = goals, tuple(avoid), stay_home

    def actions(self, state: Cell) -> list[str]:
        return [
            action
            for action, cell in self.view.layout.moves[state].items()
            if action != "Stop" and (not self.stay_home or self.view.is_home(cell))
        ]

    def result(self, state: Cell, action: str) -> Cell:
        return self.view.layout.moves[state][action]

    def is_goal(self, state: Cell) -> bool:
        return state in self.goals

    def h(self, state: Cell) -> int:
        """Inadmissible on purpose: A* tries every other way before one that passes a ghost."""
        if any(manhattan(state, ghost) <= DANGER_RADIUS for ghost in self.avoid):
            return DANGER
        return min((manhattan(state, goal) for goal in self.goals), default=0)


def follow(aim: str, *routes: Route) -> Intent:
    """The first step of the first route that has a plan."""
    for route in routes:
        result = uninterrupted(astar(route, progress=False))
        if result.states:
            break
    action = result.plan[0] if result.plan else "Stop"
    return Intent(action, aim, result.states or (), search=lambda: (route, astar))


def nearest(view: Observation, cells: Iterable[Cell], count: int = 1) -> list[Cell]:
    return sorted(cells, key=lambda cell: view.layout.distance(view.me.cell, cell))[:count]


def next_post(view: Observation, post: Cell | None, area: list[Cell]) -> Cell:
    """A patrol keeps its `post` until it gets there. Then it picks another cell of `area`."""
    if post in area and post != view.me.cell:
        return post
    return view.rng.choice([cell for cell in area if cell != view.me.cell] or [view.me.cell])


class Attacker:
    """Eats a capsule, then food, and brings it home. Override `goal` for another strategy.

    >>> class OnlyFood(Attacker):
    ...     def goal(self, view):
    ...         if view.me.carrying or not view.food:
    ...             return "go home", view.layout.border(view.team)
    ...         return "eat food", view.food
    """

    after_capsule = False

    def goal(self, view: Observation) -> tuple[str, list[Cell]]:
        """The aim in words, and the cells to go to, for the Observation `view`."""
        load = LOAD_AFTER_CAPSULE if self.after_capsule else USUAL_LOAD
        has_won = view.me.carrying and len(view.food) <= MAY_BE_LEFT
        if view.capsules and not self.after_capsule and not has_won:
            return "eat a capsule", nearest(view, view.capsules)
        if has_won or view.me.carrying >= load or not view.food:
            return "carry food home", view.layout.border(view.team)
        return "eat food", nearest(view, view.food, load - view.me.carrying)

    def act(self, view: Observation) -> Intent:
        """The first step of A*'s way to the goal, for the Observation `view`."""
        if view.is_home(view.me.cell):  # it has brought its food home, or died
            self.after_capsule = False
        aim, goals = self.goal(view)
        dangerous = [ghost.cell for ghost in view.ghosts if ghost.scared <= DANGER_RADIUS]
        intent = follow(aim, Route(view, goals, dangerous))
        self.after_capsule |= view.moves[intent.action] in view.capsules
        return intent


class Defender:
    """Chases invaders, and patrols when it sees none. Override `goal` for another strategy.

    >>> class AtTheBorder(Defender):
    ...     def goal(self, view):
    ...         return "wait at the border", view.layout.border(view.team)
    """

    post: Cell | None = None

    def goal(self, view: Observation) -> tuple[str, list[Cell]]:
        """The aim in words, and the cells to go to, for the Observation `view`."""
        if view.invaders:
            return "chase an invader", [invader.cell for invader in view.invaders]
        at_first = sum(map(view.is_home, view.layout.food))
        if 2 * len(view.own_food) > at_first or not view.own_food:
            aim, area = "patrol the border", view.layout.border(view.team)
        else:
            aim, area = "patrol the food", view.own_food
        self.post = next_post(view, self.post, area)
        return aim, [self.post]

    def act(self, view: Observation) -> Intent:
        """The first step of A*'s way to the goal, for the Observation `view`."""
        aim, goals = self.goal(view)
        return follow(aim, Route(view, goals, stay_home=True), Route(view, goals))


def team() -> tuple[Attacker, Defender]:
    return Attacker(), Defender()
