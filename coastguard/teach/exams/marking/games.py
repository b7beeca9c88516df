"""Marks the values, windows and cuts in a game tree."""

from bisect import bisect_left
from collections.abc import Iterator
from math import inf
from typing import Any

from ....player.choose import game_scene
from ....player.games.scene import GameScene
from ....player.paths.traced import TracedScene
from ..game_trees import node_names
from ..question import Question
from .cells import UNKNOWN, Groups, Names, Numbers, as_on_paper
from .scheme import WRONG, Answer, Row, Scheme, row_credit

Table = dict[str, dict[str, Any]]  # the cells of each node's row, by heading

SWAPPED, ALL_MAX = "swapping MAX and MIN", "taking the highest value at MIN's nodes too"
FROM_THE_RIGHT = "trying children from the right"
NO_CUTS, LATE_CUTS = "never pruning", "pruning only when α > β, and not when they are equal"
SHALLOW = "passing down only the bound that the parent itself has found"
CLAMPED = "giving α or β as the value of a node whose best child is outside them"
LAST_WINDOW = "writing the α and β that a node ends with"


class GameScheme(Scheme):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self._game, self._names = question.problem, node_names(question.problem)
        self._states = {name: state for state, name in self._names.items()}
        self._prunes = "Pruned" in question.key
        names, value, pruned = (
            Names(self._states),
            question.results["Value of A"],
            Groups(self._states),
        )
        kinds: dict[str, Names | Numbers] = {"Node": names, "α": Numbers(), "β": Numbers()}
        kinds |= {"Value": Numbers(value), "Pruned": pruned, "Value of A": Numbers(value)}
        self.columns = {name: kind for name, kind in kinds.items() if name in question.key}
        self.results = {name: kinds.get(name, names) for name in question.results}

        def read(heading: str, cell: Any) -> Any:
            return (
                kinds.get(heading, names).one(cell) if isinstance(cell, str) else as_on_paper(cell)
            )

        columns = [[read(name, cell) for cell in question.key[name]] for name in self.columns]
        results = tuple(read(*result) for result in question.results.items())
        self.key = Answer(list(zip(*columns, strict=True)), results)
        assert question.algorithm
        self._algorithm = question.algorithm
        # A search with rules of its own is marked against its key alone.
        self._is_usual = self._algorithm.is_ours and self._worked("") == self.key

    def follow(self, answer: Answer) -> tuple[list[float], Row]:
        key = self._table(self.key)
        own = self._table(answer)
        following: Table = {}
        results = self._search("", (-inf, inf), "", following, own)[1] if self._is_usual else None
        order, rows = list(following or key), list[float]()
        nodes = [row[0] for row in answer.rows]
        for place, row in enumerate(answer.rows):
            node = row[0]
            if node not in order or node in nodes[:place]:
                rows.append(WRONG)
                continue
            are_right = [
                cell in (key.get(node, {}).get(name), following.get(node, {}).get(name))
                for name, cell in zip(self.columns, row, strict=True)
            ]
            before = nodes[place - 1] if place else None
            are_right[0] = before not in order or order.index(before) < order.index(node)
            rows.append(row_credit(are_right, main=list(self.columns).index("Value")))
        if results is None or answer.rows == self.key.rows or own.get("A", {}).get("Value") is None:
            return rows, self.key.results
        return rows, (own["A"]["Value"], results)[: len(self.results)]

    def _table(self, answer: Answer) -> Table:
        return {
            row[0]: {name: c for name, c in zip(self.columns, row, strict=True) if c != UNKNOWN}
            for row in answer.rows
        }

    def _worked(self, slip: str) -> Answer:
        table: Table = {}
        value, move = self._search("", (-inf, inf), slip, table, {})
        rows = [tuple(cells[name] for name in self.columns) for cells in table.values()]
        return Answer(rows, (as_on_paper(value), move)[: len(self.results)])

    def _search(
        self, state: str, window: Row, slip: str, table: Table, own: Table
    ) -> tuple[Any, str]:
        """A node's value and best move. It adds rows to `table`, each from the cells in `own`."""
        game, name = self._game, self._names[state]
        if game.is_over(state):
            return game.utility(state), ""
        theirs, chances = own.get(name, {}), game.chances(state)
        cells = {"α": window[0], "β": window[1]} | theirs
        alpha, beta = cells["α"], cells["β"]
        is_max = not chances and (slip == ALL_MAX or game.maximises(state) != (slip == SWAPPED))
        children = list(game.children(state))[:: -1 if slip == FROM_THE_RIGHT else 1]
        values: dict[str, Any] = {}
        due_cut = None
        for place, child in enumerate(children):
            if slip != NO_CUTS and due_cut is None and self._prunes and place:
                is_closed = alpha > beta if slip == LATE_CUTS else alpha >= beta
                due_cut = children[place:] if is_closed else None
            is_cut = self._names[child] in theirs["Pruned"] if "Pruned" in theirs else due_cut
            if is_cut and place:
                continue
            passed = alpha, beta
            if slip == SHALLOW:
                seen = values.values()
                passed = (max([-inf, *seen]), inf) if is_max else (-inf, min([inf, *seen]))
            value = values[child] = self._search(child, passed, slip, table, own)[0]
            if self._prunes:
                alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if isinstance(self.key.results[0], tuple):
            best = max(values, key=lambda each: game.preference(state, values[each]))
        else:
            best = (max if is_max else min)(values, key=values.__getitem__)
        value = values[best]
        if chances:
            value = sum(p * values[game.result(state, each)] for each, p in chances.items())
        if slip == CLAMPED:
            value = min(max(value, window[0]), window[1])
        written = (alpha, beta) if slip == LAST_WINDOW else window
        table[name] = {"Node": name, "α": written[0], "β": written[1], "Value": as_on_paper(value)}
        table[name]["Pruned"] = tuple(sorted(self._names[each] for each in due_cut or ()))
        return theirs.get("Value", value), self._names[best]

    def slips(self) -> Iterator[tuple[str, Answer]]:
        if self._is_usual and not isinstance(self.key.results[0], tuple):
            of_cuts = [NO_CUTS, LATE_CUTS, SHALLOW, CLAMPED, LAST_WINDOW] if self._prunes else []
            for slip in SWAPPED, ALL_MAX, FROM_THE_RIGHT, *of_cuts:
                yield slip, self._worked(slip)

    def scene(self, row: int) -> tuple[TracedScene, int]:
        scene = game_scene(self._game, self._algorithm.run)
        assert isinstance(scene, GameScene)
        scene.set_unit("node")
        ends = sorted(call.returned for call in scene.trace.calls if call.children)
        return scene, bisect_left(scene.steps, ends[row]) if row < len(ends) else len(scene) - 1
