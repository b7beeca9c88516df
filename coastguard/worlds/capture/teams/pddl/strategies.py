"""Which goal each agent wants. A goal is one literal, which keeps planning quick."""

from collections import Counter
from collections.abc import Iterable

from ...layout import Cell, Layout
from ...observation import Observation
from ...rules import MAY_BE_LEFT, SCARED_FOR
from ..astar import next_post
from .planner import Planner, Steps
from .problems import Goal, Seen

AFTER_CAPSULE, FROM_BLOCK = 5, 3  # the attacker turns for home with more food than this
SAFETY_MOVES = 2  # a ghost that is scared for no more moves than this counts as dangerous
CHOICES = 3  # goals of one kind that are tried

Block = tuple[bool, bool]


def block_of(layout: Layout, cell: Cell) -> Block:
    """Which quarter of the map: whether it is on the right, and whether at the top."""
    return cell[0] >= layout.width // 2, cell[1] >= layout.height // 2


def blocks_by_food(layout: Layout, food: Iterable[Cell]) -> list[Block]:
    return [block for block, _ in Counter(block_of(layout, cell) for cell in food).most_common()]


def nearest(aim: str, cells: Iterable[Cell], steps: Steps, gone: str = "") -> list[Goal]:
    in_reach = sorted((cell for cell in cells if cell in steps), key=steps.__getitem__)
    return [Goal(aim, cell, gone) for cell in in_reach[:CHOICES]]


class PddlAttacker(Planner):
    """Eats a capsule and brings more than 5 food home; with none left, more than 3 from a block.

    domain: your own PDDL domain, as a path or as text. `PddlAttacker().domain_file` is ours.

    >>> from coastguard.worlds.capture import example, match
    >>> red = PddlAttacker(), PddlDefender()
    >>> match(example("yard"), red=red)  # doctest: +SKIP
    """

    role, required = "attacker", ("at-agent", "connected", "at-food", "has-capsule")
    after_capsule = False
    capsules = carried = 0  # as they were at its last move
    scared_for = 0  # it must count for itself: a ghost out of sight doesn't show its timer
    block: Block | None = None

    def sees(self, view: Observation) -> Seen:
        timers = [ghost.scared for ghost in view.ghosts] or [self.scared_for]
        mine = {"at-food": view.food, "has-capsule": view.capsules}
        return {**super().sees(view), **mine, "is-capsule-eaten": min(timers) > SAFETY_MOVES}

    def goals(self, view: Observation, steps: Steps) -> list[Goal]:
        self._remember(view)
        food, carrying = [cell for cell in view.food if cell in steps], view.me.carrying
        border = [] if view.is_home(view.me.cell) else view.layout.border(view.team)
        has_won = carrying and len(view.food) <= MAY_BE_LEFT
        capsules = nearest("eat a capsule", view.capsules, steps, "has-capsule")
        if capsules and not self.after_capsule and not has_won:
            return capsules + nearest("retreat", border, steps)
        if has_won or not food or carrying > (AFTER_CAPSULE if self.after_capsule else FROM_BLOCK):
            return nearest("carry food home", border, steps)
        if not self.after_capsule:
            food = self._in_best_block(view, food)
        return nearest("eat food", food, steps, "at-food") + nearest("retreat", border, steps)

    def _remember(self, view: Observation) -> None:
        self.scared_for -= 1
        if len(view.capsules) < self.capsules:
            self.after_capsule, self.scared_for = True, SCARED_FOR - 1
        self.capsules = len(view.capsules)
        if view.me.carrying < self.carried:  # it has brought its food home, or died
            self.after_capsule, self.block = False, None
        elif view.me.cell == view.layout.starts[view.index]:
            self.after_capsule = False
        self.carried = view.me.carrying

    def _in_best_block(self, view: Observation, food: list[Cell]) -> list[Cell]:
        """It keeps to its block until the food there is gone, or an opponent is seen in it."""
        blocks = blocks_by_food(view.layout, food)
        guarded = {block_of(view.layout, ghost.cell) for ghost in view.ghosts}
        free = [block for block in blocks if block not in guarded] or blocks
        if self.block not in free:
            self.block = free[0]
        return [cell for cell in food if block_of(view.layout, cell) == self.block]


class PddlDefender(Planner):
    """Chases an invader; or goes to where food vanished; or patrols the block with most food.

    domain: your own PDDL domain, as a path or as text. `PddlDefender().domain_file` is ours.

    >>> from coastguard.worlds.capture import example, match
    >>> red = PddlAttacker(), PddlDefender(domain="mine.pddl")  # doctest: +SKIP
    >>> match(example("yard"), red=red)  # doctest: +SKIP
    """

    role, required = "defender", ("at-agent", "connected", "at-opponent")
    food: frozenset[Cell] = frozenset()  # as it was at its last move
    vanished: Cell | None = None
    post: Cell | None = None

    def sees(self, view: Observation) -> Seen:
        capsules = filter(view.is_home, view.state.capsules)
        return {**super().sees(view), "at-food": view.own_food, "has-capsule": capsules}

    def goals(self, view: Observation, steps: Steps) -> list[Goal]:
        food = [cell for cell in view.own_food if cell in steps]
        self.vanished = min(self.food.difference(food), default=self.vanished)
        self.food = frozenset(food)
        if view.invaders or self.vanished == view.me.cell:
            self.vanished = None
        invaders = [invader.cell for invader in view.invaders]
        return [
            *nearest("chase an invader", invaders, steps, "at-opponent"),
            *([Goal("go to where food vanished", self.vanished)] if self.vanished else []),
            *self._patrol(view, food, steps),
        ]

    def _patrol(self, view: Observation, food: list[Cell], steps: Steps) -> list[Goal]:
        """From one piece of the block's food to another, at random."""
        richest = blocks_by_food(view.layout, food)[:1]
        area = [cell for cell in food if block_of(view.layout, cell) in richest]
        area = area or [cell for cell in view.layout.border(view.team) if cell in steps]
        self.post = next_post(view, self.post, area)
        return [Goal("patrol the block with most food" if food else "patrol the border", self.post)]
