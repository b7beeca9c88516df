"""What a traced game search knew at each step."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ...limits.budget import Budget
from ...limits.guard import guarded
from ...search.games import Game
from ...search.games.checks import players_if_not_from_zero
from ...search.games.trace import UNEXPLAINED, Call, GameTrace
from ..drawing.board import is_rounded, shorten
from ..drawing.numerals import numeral, told_apart


def written(value: Any, digits: int = 4, decimals: int = 2) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(written, value))
    text = numeral(value, digits, decimals) if is_rounded(value) else str(value)
    return text.replace("inf", "∞").replace("-", "−")


def odds(probability: float) -> str:
    """0.25 as it is, and a third as 1/3."""
    p = float(probability)
    fraction = Fraction(p).limit_denominator(100)
    return str(fraction) if round(p, 3) != p and abs(fraction - p) < 1e-9 else numeral(p, 3)


def player_namer(game: Game, root: Any, has_scores: bool) -> Callable[[Any], str]:
    """Names a player by what `to_move` gave if each has a score, and else by `maximises`."""
    if not has_scores:
        return lambda maximises: "MAX" if maximises else "MIN"
    if players_if_not_from_zero(game, root, Budget(progress=False)):
        return lambda player: f"Player {shorten(player)}"
    return lambda player: f"Player {player + 1}"


class History:
    """`calls` are by number. If `is_whole` is False, only those that will be drawn are kept."""

    is_whole = True

    def __init__(self, game: Game, trace: GameTrace) -> None:
        self.game, self.calls = game, dict(enumerate(trace.calls))
        self.style, self.narrows = trace.style, trace.narrows
        self._answers: dict[tuple[str, int], Any] = {}
        bounds = {each for call in trace.calls for each in (*call.window, *call.parent_window)}
        self.longest_bound = max(
            told_apart(lambda: sorted(map(written, bounds))), key=len, default=""
        )
        self._name = player_namer(game, trace.calls[0].state, self.style.scores)

    def ask(self, method: str, call: Call) -> Any:
        """The game's answer, or None if it fails. The search may have failed on this call too."""
        key = method, call.began
        if key not in self._answers:
            try:
                self._answers[key] = guarded(lambda: getattr(self.game, method)(call.state), 1)
            except Exception:
                self._answers[key] = None
        return self._answers[key]

    def player(self, call: Call) -> str:
        if call.chances or (not call.children and self.ask("chances", call)):
            return "Chance"
        player = self.ask("to_move" if self.style.scores else "maximises", call)
        return "A player" if player is None else self._name(player)

    def path(self, number: int) -> list[int]:
        """From the root down to this call."""
        path = [number]
        while (parent := self.calls[path[-1]].parent) is not None:
            path.append(parent)
        return path[::-1]

    def _latest_child(self, call: Call, step: int) -> Call | None:
        """The last child to return; or None, if the call's value is not from its children."""
        children = [] if call.sign == UNEXPLAINED else [self.calls[n] for n in call.children]
        return next((child for child in reversed(children) if child.returned <= step), None)

    def best_child(self, call: Call, step: int) -> int | None:
        """The first of the best children that have returned."""
        child = self._latest_child(call, step)
        return child.parent_best if child else None

    def best_line(self, number: int) -> list[int]:
        """The calls below a finished one that its value came up through."""
        line, step = [number], self.calls[number].returned
        while (child := self.best_child(self.calls[line[-1]], step)) is not None:
            line.append(child)
        return line[1:]

    def window(self, call: Call, step: int) -> tuple[Any, ...]:
        """(alpha, beta), or () where we can't know them."""
        if not call.children or self.calls[call.children[0]].returned > step:
            return call.window
        child = self._latest_child(call, step)
        return child.parent_window if child and self.narrows else ()

    def label(self, call: Call, step: int) -> str:
        """A call's value, or its best so far."""
        if call.returned <= step:
            return call.sign.replace(UNEXPLAINED, "") + written(call.value)
        if (best := self.best_child(call, step)) is None:
            return "?"
        return f"{written(self.style.passed_up(self.calls[best].value))}…"

    def keep_best_line(self) -> None:
        """Free all but the best line and the children along it."""
        kept = [0, *(child for n in [0, *self.best_line(0)] for child in self.calls[n].children)]
        self.calls = {number: self.calls[number] for number in kept}
        self.is_whole = False
