"""What a traced game search knew at each step."""

from collections.abc import Iterable
from typing import Any

from ...search.games import Game
from ...search.games.trace import Call


def written(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(written, value))
    text = f"{value + 0.0:.4g}" if isinstance(value, float) else str(value)
    return text.replace("inf", "∞").replace("-", "−")


class History:
    """`calls` are by number, and may be only those that will be looked at."""

    def __init__(self, game: Game, calls: Iterable[Call], scores: bool) -> None:
        self.game, self.calls = game, dict(enumerate(calls))
        self.scores = scores  # whether a value is a score for each player

    def player(self, call: Call) -> str:
        if self.scores:
            return f"Player {self.game.to_move(call.state) + 1}"
        return "MAX" if self.game.maximises(call.state) else "MIN"

    def path(self, number: int) -> list[int]:
        """From the root down to this call."""
        path = [number]
        while (parent := self.calls[path[-1]].parent) is not None:
            path.append(parent)
        return path[::-1]

    def best_child(self, call: Call, step: int) -> int | None:
        """The first of the best children that have returned."""

        def liking(child: int) -> Any:
            value = self.calls[child].value
            if self.scores:
                return self.game.preference(call.state, value)
            return value if self.game.maximises(call.state) else -value

        returned = (child for child in call.children if self.calls[child].returned <= step)
        return max(returned, key=liking, default=None)

    def best_line(self, number: int) -> list[int]:
        """The calls below a finished one that its value came up through."""
        line, step = [number], self.calls[number].returned
        while (child := self.best_child(self.calls[line[-1]], step)) is not None:
            line.append(child)
        return line[1:]

    def window(self, call: Call, step: int) -> tuple[Any, ...]:
        if not call.window or (best := self.best_child(call, step)) is None:
            return call.window
        (alpha, beta), value = call.window, self.calls[best].value
        if self.game.maximises(call.state):
            return max(alpha, value), beta
        return alpha, min(beta, value)

    def label(self, call: Call, step: int) -> str:
        """A call's value, or its best so far."""
        if call.returned <= step:
            return call.sign + written(call.value)
        best = self.best_child(call, step)
        return "?" if best is None else f"{written(self.calls[best].value)}…"

    def keep_best_line(self) -> None:
        """Free all but the best line and the children along it."""
        kept = [0, *(child for n in [0, *self.best_line(0)] for child in self.calls[n].children)]
        self.calls = {number: self.calls[number] for number in kept}
