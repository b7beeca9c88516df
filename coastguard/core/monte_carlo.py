"""Monte Carlo tree search, which judges a move by playing on from it at random."""

# ruff: noqa: SIM108 (short lines fit beside the tree)

from collections.abc import Callable
from math import inf, log, sqrt
from typing import Any, Self

from .game import Game


def mcts(game: Game, root: Any, playouts: int = 1000, c: float = 1.4) -> Any:
    """Grow a tree towards the moves whose random games end best. Take the most visited."""

    def ucb(child: Any) -> Any:
        doubt = sqrt(log(node.visits) / child.visits)
        return child.mean + c * node.spread * doubt

    for _ in range(playouts):
        node = root
        while node.is_inner:  # select
            if node.chances:
                node = node.draw()
            else:
                node = node.best(ucb)
        if node.untried:  # expand
            node = node.expand()
        state = node.state
        while not game.is_over(state):  # simulate
            action = game.random_action(state)
            state = game.result(state, action)
        value = game.utility(state)
        while node:  # back up
            node.count(value)
            node = node.parent
    return root.most_visited()


class PlayoutNode:
    """A state in the tree, and how the playouts through it have ended."""

    def __init__(self, game: Any, state: Any, parent: Any = None, action: Any = None) -> None:
        self.game, self.state, self.parent, self.action = game, state, parent, action
        self.is_over = bool(game.is_over(state))
        self.chances = {} if self.is_over else game.chances(state) or {}
        self.untried = [] if self.is_over or self.chances else list(game.actions(state))
        self.children: list[Self] = []
        self.visits = 0
        self.value: Any = None  # the mean utility: a number, or a score for each player
        self.mean = 0.0  # the same, as a gain for the player who chose to come here
        self.least, self.most = inf, -inf  # gains, for the player who chooses here

    @property
    def is_inner(self) -> bool:
        """Whether the game goes on here, with no action left untried."""
        return not self.is_over and not self.untried

    @property
    def spread(self) -> float:
        """From the worst result here to the best, so that the utility's unit doesn't matter."""
        return self.most - self.least if self.most > self.least else 1

    def best(self, score: Callable[[Self], float]) -> Self:
        return max(self.children, key=score)

    def draw(self) -> Self:
        """The child that chance picks, which joins the tree if it is new."""
        outcome = self.game.random_action(self.state)
        known = (child for child in self.children if child.action == outcome)
        return next(known, None) or self.add(outcome)

    def expand(self) -> Self:
        return self.add(self.untried.pop(0))

    def add(self, action: Any) -> Self:
        child = type(self)(self.game, self.game.result(self.state, action), self, action)
        self.children.append(child)
        return child

    def count(self, value: Any) -> None:
        """One more playout through here has ended with this utility."""
        self.visits += 1
        self.value = new_mean(self.value, value, self.visits)
        if (above := self.parent) and not above.chances:
            gain = above.gain(value)
            self.mean = new_mean(self.mean, gain, self.visits)
            above.least, above.most = min(above.least, gain), max(above.most, gain)

    def gain(self, value: Any) -> Any:
        """What a utility is worth to the player who chooses here."""
        if not isinstance(value, tuple):
            return value if self.game.maximises(self.state) else -value
        rank = self.game.preference(self.state, value)
        # The later parts of a rank only break ties, and two averages are rarely equal.
        return rank[0] if isinstance(rank, tuple | list) else rank

    def most_visited(self) -> Self | None:
        """Among equals, the child with the best mean."""
        return max(self.children, key=lambda child: (child.visits, child.mean), default=None)


def new_mean(mean: Any, value: Any, count: int) -> Any:
    if count == 1:
        return value
    if isinstance(value, tuple):
        return tuple(new_mean(*pair, count) for pair in zip(mean, value, strict=True))
    return mean + float(value - mean) / count
