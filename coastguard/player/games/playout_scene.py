"""A search by playouts as a scene: select, expand, simulate and back up, beside the source."""

from types import SimpleNamespace

from ...search import Outcome
from ...search.catalog import Algorithm, filled
from ...search.games import Decision, Game
from ...search.games.playout_trace import Ending, PlayoutTrace
from ..drawing import theme
from ..drawing.board import plural, shorten
from ..drawing.canvas import Box, Canvas
from ..paths.source import draw_source
from ..paths.traced import TracedScene
from .history import odds
from .playout_tree import Playouts, PlayoutTree, said
from .scene import panels_of, stacked_height

PHASES = "select", "expand", "simulate", "back up"
SELECT = "Select: {player} takes “{action}”, which has the highest score: {score}."


class PlayoutScene(TracedScene):
    trace: PlayoutTrace

    def __init__(self, game: Game, result: Decision, algorithm: Algorithm) -> None:
        super().__init__(game, result)
        self.algorithm, self.playouts = algorithm, Playouts(game, self.trace)
        self.panels = panels_of(self.board)

    def set_unit(self, unit: str) -> None:
        """A frame for each step, or for each playout's last; and then one for the decision."""
        steps, end = self.trace.steps, len(self.trace)
        self.unit, self.steps = "step", range(end + 1)
        if unit == "node":
            lasts = [n for n in range(end - 1) if steps[n].playout != steps[n + 1].playout]
            self.unit, self.steps = "playout", [*lasts, end]

    def sentence(self, frame: int) -> str:
        if (step := self.steps[frame]) == len(self.trace):
            return self._decision()
        kind, node, _, _, facts = self.trace.steps[step]
        name, tally = shorten(node.action, 30), self.trace.tally(node, step)
        assert tally
        if kind == "simulate":
            return _simulation(facts)
        if kind == "back up":
            where = f"“{name}”" if node.parent else "the root"
            return (
                f"Back up {said(facts)}: {where} now has "
                f"{plural(tally.visits, 'visit')}, and a mean of {said(tally.value)}."
            )
        if node.parent is None:
            return "The tree starts as the root alone. Each playout will grow it."
        if kind == "draw":
            new = " It is new to the tree." if tally.step == step else ""
            p = odds(node.parent.chances[node.action])
            return f"Select: nobody chooses here. Chance draws “{name}”, of probability {p}.{new}"
        player = self.playouts.player(node.parent)
        if kind == "expand":
            return f"Expand: {player} has not yet tried “{name}” here, so it joins the tree."
        numbers = {"mean": tally.mean, "bonus": max(facts) - tally.mean, "score": max(facts)}
        words = {key: said(number) for key, number in numbers.items()}
        sentence = self.algorithm.narration.get("select", SELECT)
        return filled(sentence, SimpleNamespace(player=player, action=name, **words))

    def _decision(self) -> str:
        result, root = self.result, self.trace.steps[0].node
        stopped = "" if result.outcome is Outcome.SOLVED else f"{result.message} "
        if result.value is None:
            return result.message
        if root.is_over or root.chances:
            return f"{stopped}There is nothing to choose. The mean is {said(result.value)}."
        visits = next(child.visits for child in root.children if child.action is result.action)
        return (
            f"{stopped}{self.playouts.player(root)} chooses “{shorten(result.action, 30)}”, with "
            f"{visits:,} of {plural(root.visits, 'visit')} and a mean of {said(result.value)}."
        )

    def panel_height(self, name: str) -> float:
        return stacked_height(self.board.problem, self.board, name)

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        step = self.steps[frame]
        kind, node, line, playout, facts = self.trace.steps[min(step, len(self.trace) - 1)]
        if step == len(self.trace) and self.result.outcome is Outcome.SOLVED:
            kind, node, line = "", self.trace.steps[0].node, 0
        board = {"board": 3.0} if "board" in self.panels else {}
        panels = self.arrange(canvas, box, (51, {**board, "code": 3}), (49, {"tree": 1}))
        if "board" in panels:
            simulated = kind == "simulate"
            title = "Where the playout ends" if simulated else "The position"
            body = canvas.titled(panels["board"], title)
            self.board.draw_state(canvas, body, facts.state if simulated else node.state)
        if "code" in panels:
            draw_source(canvas, panels["code"], self.trace.code, line, self.algorithm.title)
        if "tree" in panels:
            body = canvas.titled(panels["tree"], "Search tree", f"playout {playout:,}")
            strip, body = body.cut_top(22)
            for phase, place in zip(PHASES, strip.columns(1, 1, 1, 1, gap=4), strict=True):
                is_on = phase == ("select" if kind == "draw" else kind)
                canvas.rect(place, theme.CURRENT if is_on else theme.PANEL)
                ink = theme.PAPER if is_on else theme.MUTED
                canvas.text(place.centre, phase, 13, ink, "bold", room=place.w)
            PlayoutTree(canvas, self.playouts, step).draw(body)


def _simulation(ending: Ending) -> str:
    result = f"{ending.source} is {said(ending.value)}"
    if not ending.moves:
        return f"Simulate: no move is played from here, and the {result}."
    moves = shorten(", ".join(shorten(move, 12) for move in ending.first_moves), 60)
    more = ", …" if ending.moves > len(ending.first_moves) and not moves.endswith("…") else ""
    count = plural(ending.moves, "move")
    return f"Simulate: play on for {count} ({moves}{more}), outside the tree. The {result}."
