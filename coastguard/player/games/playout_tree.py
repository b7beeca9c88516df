"""A tree of playouts, with each node's visits and mean: whole while it fits, and then one line."""

from typing import Any

from ...search.games import Game
from ...search.games.playout_trace import PlayoutTrace, Tally
from ...search.games.playout_tree import PlayoutNode
from ..drawing import lettering, theme
from ..drawing.board import plural
from ..drawing.canvas import Box, Canvas
from ..drawing.trees import DOWNWARD, Spot, draw_branch, draw_key, draw_name, in_a_row, whole_tree
from .history import odds, player_namer, written

# In heights of the smallest text.
NODE_HEIGHT, LOWEST_ROW, TALLEST_ROW, TAIL, KEY_HEIGHT = 2.6, 6, 9.5, 4.2, 2.6
MARKS = {"MAX": theme.TRIANGLE, "MIN": DOWNWARD, "Chance": theme.RING}


def rounded(value: Any, digits: int = 3) -> str:
    """The number in few digits, since a node is narrow. Only decimals are dropped."""
    if isinstance(value, tuple):
        return ", ".join(rounded(score, 2) for score in value)
    return written(round(float(value), 9), digits if abs(value) >= 1 else 2, decimals=0)


def said(value: Any) -> str:
    return f"({rounded(value)})" if isinstance(value, tuple) else rounded(value)


class Playouts:
    """A traced search, and who moves where in its tree."""

    def __init__(self, game: Game, trace: PlayoutTrace) -> None:
        self.game, self.trace, self.root = game, trace, trace.steps[0].node
        self.scores = isinstance(self.root.value, tuple)
        self._name = player_namer(game, self.root.state, self.scores)

    def player(self, node: PlayoutNode) -> str:
        if node.chances:
            return "Chance"
        if self.root.value is None:  # no playout ended, so we don't know what a value is
            return "A player"
        ask = self.game.to_move if self.scores else self.game.maximises
        return self._name(ask(node.state))


class PlayoutTree:
    """The tree at one step. A step past the last shows the most visited line."""

    def __init__(self, canvas: Canvas, playouts: Playouts, step: int) -> None:
        trace = playouts.trace
        self.canvas, self.playouts, self.trace, self.step = canvas, playouts, trace, step
        self.small, self.root = canvas.least_size, playouts.root
        self.now = trace.steps[step] if step < len(trace) else None
        self.ending = None
        if self.now:
            played = step
            while trace.steps[played].kind == "back up":
                played -= 1
            if trace.steps[played].kind == "simulate":
                self.ending = trace.steps[played].facts
            self.line = [trace.steps[played].node]
            while above := self.line[0].parent:
                self.line.insert(0, above)
        else:
            self.line = [self.root]
            while self._children(self.line[-1]) and (below := self.line[-1].most_visited()):
                self.line.append(below)

    def _tally(self, node: PlayoutNode) -> Tally:
        return self.trace.tally(node, self.step) or Tally(0, 0, None, 0)

    def _children(self, node: PlayoutNode) -> list[PlayoutNode]:
        children = [child for child in node.children if self.trace.tally(child, self.step)]
        if node.chances:  # in the game's order, and not as they were drawn
            order = {outcome: n for n, outcome in enumerate(node.chances)}
            children.sort(key=lambda child: order[child.action])
        return children

    def _texts(self, node: PlayoutNode) -> tuple[str, str]:
        _, visits, value, _ = self._tally(node)
        return rounded(value) if visits else "?", f"n={visits}"

    def _width(self, nodes: list[PlayoutNode]) -> float:
        texts = [text for node in nodes for text in self._texts(node)]
        return max(lettering.width(text, self.small, "bold") for text in texts) + 0.7 * self.small

    def draw(self, box: Box) -> None:
        area, key = box.cut_top(-KEY_HEIGHT * self.small)
        height = area.h - (TAIL * self.small if self.now else 0)
        most_rows = max(2, int(height / (LOWEST_ROW * self.small)))
        spots, note = whole_tree(self.root, self._children, area), ""
        if not spots or any(s.row >= most_rows or s.room < self._width([s.node]) for s in spots):
            spots, note = self._one_line(area, most_rows)
        rows = spots[-1].row + 1
        gap = min(TALLEST_ROW * self.small, (height - 5.5 * self.small) / max(1, rows - 1))
        at = {node: (x, area.y + 2.8 * self.small + row * gap) for node, x, row, _ in spots}
        half = NODE_HEIGHT * self.small / 2
        for node, (x, y) in at.items():
            if node.parent in at:
                top = at[node.parent][0], at[node.parent][1] + half + 6
                draw_branch(self.canvas, top, (x, y - half), node in self.line)
        if self.ending and self.line[-1] in at:
            self._draw_playout(at[self.line[-1]], area)
        players = {self._draw_node(node, at[node], room) for node, _, _, room in spots}
        entries = [(shape, theme.INK, name) for name, shape in MARKS.items() if name in players]
        entries.append((theme.SQUARE, theme.EXPLORED, "mean, visits"))
        if self.now and self.now.kind == "select":
            entries.append((theme.SQUARE, theme.RED, "score"))
        draw_key(self.canvas, key, note, entries)

    def _one_line(self, area: Box, most_rows: int) -> tuple[list[Spot], str]:
        """The choices along the line. A row with no room for all keeps the most visited."""
        rows = [[self.root], *filter(None, map(self._children, self.line))]
        level = self.line.index(self.now.node) if self.now and self.now.node in self.line else 0
        first = max(0, level + 1 - most_rows)
        spots, left_out = [], 0
        for row, nodes in enumerate(rows[first : first + most_rows]):
            ranked = sorted(nodes, key=lambda n: (n not in self.line, -self._tally(n).visits))
            kept = ranked[: max(1, int(area.w / self._width(ranked[:20])))]
            left_out += len(nodes) - len(kept)
            spots += in_a_row([node for node in nodes if node in kept], row, area, 9 * self.small)
        rest = f"with {left_out:,} left out" if left_out else "and its choices"
        return spots, f"plies {first} to {first + row} of one line, {rest}"

    def _draw_node(self, node: PlayoutNode, at: tuple[float, float], room: float) -> str:
        """Returns who moves there, if that is marked."""
        canvas, small, (x, y), now = self.canvas, self.small, at, self.now
        width = min(room - 2, max(self._width([node]) + 4, 3.6 * small))
        box = Box(x, y, 0, 0).inset(-width / 2, -NODE_HEIGHT * small / 2)
        pen = (theme.CURRENT, 3) if now and node is now.node else (theme.MUTED, 0.8)
        mean, visits = self._texts(node)
        canvas.rect(box, theme.EXPLORED if self._tally(node).visits else theme.PAPER, *pen)
        canvas.text((x, y - 0.55 * small), mean, 13, font="bold", room=width - 2)
        canvas.text((x, y + 0.6 * small), visits, 11, room=width - 2)
        if above := node.parent:
            p = odds(above.chances[node.action]) if above.chances else ""
            draw_name(canvas, (x, box.y - 0.75 * small), node.action, p, room - 3)
        if now and now.kind == "select" and above and above is now.node.parent:
            score = rounded(now.facts[above.children.index(node)])
            place = x, box.bottom + 0.75 * small
            canvas.text(place, score, 12, theme.RED, "bold", room=room, behind=theme.PAPER)
            return ""
        if not self._children(node):
            return ""
        player, place = self.playouts.player(node), (x, box.bottom + 0.6 * small)
        if player in MARKS:
            canvas.shape(theme.CIRCLE, place, 10, theme.PAPER)
            canvas.shape(MARKS[player], place, 10, theme.INK)
        else:
            name = player.replace("Player ", "P")
            canvas.text(place, name, 11, room=room, behind=theme.PAPER)
        return player

    def _draw_playout(self, start: tuple[float, float], area: Box) -> None:
        """A wavy line from the tree's edge to the result, as textbooks draw it."""
        assert self.ending
        x, top, foot = start[0], start[1] + NODE_HEIGHT * self.small / 2, area.bottom - self.small
        turns = max(1, int((foot - top) / 8))
        wave_width = 5 if self.ending.moves else 0
        wave = [
            (x + wave_width * (-1) ** n, top + n * (foot - top) / turns) for n in range(1, turns)
        ]
        self.canvas.line([(x, top), *wave, (x, foot)], theme.ORANGE, 2)
        text = f"{said(self.ending.value)}, after {plural(self.ending.moves, 'move')}"
        half = lettering.width(text, max(13, self.small), "bold") / 2 + 4
        x = min(max(x, area.x + half), area.right - half)
        self.canvas.text((x, foot), text, 13, font="bold", behind=theme.YELLOW, room=area.w)
