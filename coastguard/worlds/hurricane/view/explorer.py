"""A town with its controls: change the game, and the drivers play it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from ...._numbers import whole
from ....limits.budget import Progress
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.scene import Scene
from ....player.explorer import Chosen, Explorer
from ....player.games.thought import NO_TREE_YET, TOO_LARGE, draw_no_tree
from ....player.verbs import explorer_for
from ....player.widget import menu, slider
from ....search.contenders import name_of
from ....search.games.runner import require_cutoff
from .. import Evacuation, Town
from ..playing import KINDS, Drivers, Playout, action_meant, checked_pair
from ..rules import GAMES, Road
from .board import TownBoard
from .match import SEARCHES, YOU, Match
from .playback import PlayoutsScene, describe_move, ending

ALL = "all three"
DRIVERS = (*KINDS, YOU)
MOVE_SECONDS = 10  # for a student's driver
MEANINGS = {
    "adversarial": "Value: driver 1 − driver 2",
    "semi-cooperative": "Value: driver 1, driver 2",
    "cooperative": "Value: driver 1 + driver 2",
}


class MatchScene(Scene):
    unit, milliseconds, height = "move", 1500, PlayoutsScene.height
    panels = "board", "tree"

    def __init__(self, match: Match, settings: Chosen) -> None:
        self.match, self.playout, self.settings = match, match.playout, settings
        self.board, self.error = TownBoard(match.playout.game), match.error

    def __len__(self) -> int:
        return len(self.playout.states)

    def caption(self, frame: int) -> str:
        if not self.match.awaits_person(frame):
            return self.saved_caption(frame)
        driver = self.playout.states[frame].turn + 1
        prompt = f"Your move, driver {driver}: click a ringed vertex, or Wait."
        return f"{self.saved_caption(frame)} {prompt}"

    def saved_caption(self, frame: int) -> str:
        said = [describe_move(self.playout, frame)]
        if frame and (thought := self.match.thoughts[frame - 1]):
            said.append(thought.sentence)
        if frame == len(self) - 1 and not self.match.awaits_person(frame):
            said.append(self.match.stopped or ending(self.playout))
        return " ".join(said)

    def panel_height(self, name: str) -> float:
        return 400

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        panels = self.arrange(canvas, box, (45, {"board": 1}), (55, {"tree": 1}))
        if "board" in panels:
            self._draw_town(canvas, panels["board"], frame)
        if "tree" in panels and not (self.error and frame == len(self) - 1):
            self._draw_tree(canvas, panels["tree"], frame)

    def _draw_town(self, canvas: Canvas, box: Box, frame: int) -> None:
        game, state = self.playout.game, self.playout.states[frame]
        actions = game.actions(state) if self.match.awaits_person(frame) else []
        offer = [action.to for action in actions if isinstance(action, Road)]
        before = self.playout.states[frame - 1] if frame else None
        body = canvas.titled(box, game.name.capitalize(), MEANINGS[game.name])
        self.board.draw_state(canvas, body, state, before, offer)

    def _draw_tree(self, canvas: Canvas, box: Box, frame: int) -> None:
        if frame and (thought := self.match.thoughts[frame - 1]):
            return thought.draw(canvas, box, frame)
        why = NO_TREE_YET
        if frame:
            searched = self.match.drivers.kind(self.playout.states[frame - 1].turn) in SEARCHES
            why = TOO_LARGE if searched else "No search chose this move."
        draw_no_tree(canvas, box, why)


class TownExplorer(Explorer):
    """A player that plays again whenever a setting changes, unless a person is in mid-game."""

    _played_by_hand: Chosen | None = None  # the settings of a game in which a person has moved

    def __init__(
        self,
        game: Evacuation,
        name: str,
        cutoff: int | None,
        drivers: Sequence[Any],
        seed: int,
        large_text: bool,
    ) -> None:
        self._world = game.town
        self._starts = [driver.vertex for driver in game.initial.drivers]
        deadline = game.town.deadline
        deadline = int(deadline) if deadline == int(deadline) else float(deadline)
        cutoffs = [(str(n), n) for n in sorted({*range(1, 15), cutoff or 1})]
        k = slider("K", float(game.k), 0, 2, 0.25)
        own = [driver for n, driver in enumerate(drivers) if driver not in (*DRIVERS, *drivers[:n])]
        offered = [*((each, each) for each in DRIVERS), *((name_of(each), each) for each in own)]
        self._choices = {
            "deadline": slider("deadline", deadline, 1, max(15, 2 * int(deadline))),
            "k": k,
            "cutoff": widgets.SelectionSlider(
                options=[*cutoffs, ("none", 0)],
                value=cutoff or 0,
                description="cutoff",
                continuous_update=False,
                style=k.style,
                layout=k.layout,
            ),
            "game": menu("game", [*GAMES, ALL], name),
            "first": menu("driver 1", offered, drivers[0]),
            "second": menu("driver 2", offered, drivers[1]),
            "seed": slider("seed", seed, 0, 20),
        }
        self._wait = self._button("Wait", lambda: self._move(None), "Stay here for one time unit")
        self._note = widgets.Label()
        super().__init__(self._first_scene(), large_text)
        if not self._scene.error:  # which opens at its last frame
            self.frame = min(self._opening_frame(), len(self) - 1)
        controls = list(self._choices.values())
        self._add_settings(*controls[:3], controls[-1])
        self._add_settings(*controls[3:-1], self._button("New game", self._new_game), self._note)
        self._add_to_transport(self._wait)
        self._on_click = lambda spot: self._move(spot[1]) if spot[0] == "vertex" else None

    @property
    def playouts(self) -> list[Playout]:
        """The game that is shown, as far as it has been played; or all three."""
        if isinstance(self._scene, PlayoutsScene):
            return list(self._scene.playouts.values())
        return [self._scene.playout] if isinstance(self._scene, MatchScene) else []

    def _opening_frame(self) -> int:
        """The first move has the largest tree; a person wants to see their own turn."""
        chosen = self._chosen()
        has_person = YOU in (chosen["first"], chosen["second"])
        return -1 if self._was_at_end or has_person or chosen["game"] == ALL else 1

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        town = replace(chosen["world"], deadline=chosen["deadline"])
        name, cutoff = chosen["game"], chosen["cutoff"] or None
        drivers = chosen["first"], chosen["second"]

        def play(game: str) -> Match:
            rules = Evacuation(town, game, self._starts, chosen["k"])
            team = Drivers(rules, drivers, cutoff, chosen["seed"], move_time=MOVE_SECONDS)
            match = Match(Playout(rules, [rules.initial], []), team)
            return match.played_on(progress, trees=name != ALL)

        if name != ALL:
            return MatchScene(play(name), chosen)
        if YOU in drivers:
            raise ValueError("You can drive in only one game at a time: choose one.")
        matches = {game.capitalize(): play(game) for game in GAMES}
        if failed := [match for match in matches.values() if match.error]:
            return MatchScene(failed[0], chosen)
        stops = [f"{game}: {m.stopped}" for game, m in matches.items() if m.stopped]
        return PlayoutsScene({game: m.playout for game, m in matches.items()}, " ".join(stops))

    def _run_again(self) -> None:
        if not self._is_in_mid_game():
            return self._new_game()
        self._update_controls()

    def _new_game(self) -> None:
        self._played_by_hand = None
        super()._run_again()

    def _is_in_mid_game(self) -> bool:
        scene = self._scene
        if not isinstance(scene, MatchScene) or scene.error or scene.match.stopped:
            return False
        is_over = scene.playout.game.is_over(scene.playout.states[-1])
        return self._played_by_hand is not None and not is_over

    def _update_controls(self) -> None:
        self._wait.disabled = not self._may_move()
        is_changed = self._played_by_hand not in (None, self._chosen())
        self._note.value = "Changes wait for New game." if is_changed else ""

    def _may_move(self) -> bool:
        scene, settings = self._scene, self._played_by_hand or self._chosen()
        if not isinstance(scene, MatchScene) or scene.settings != settings:
            return False
        return scene.match.awaits_person(self.frame)

    def _move(self, vertex: Any) -> None:
        """A move at an earlier frame takes back the moves after it."""
        if isinstance(scene := self._scene, MatchScene) and self._may_move():
            action = action_meant(scene.playout.game, scene.playout.states[self.frame], vertex)
            match = scene.match.after(self.frame, action)
            self._played_by_hand = scene.settings
            self._show(MatchScene(match, scene.settings), -1)
            self._rebuild(lambda report: MatchScene(match.played_on(report), scene.settings), -1)


@explorer_for.register(Town)
def explore_town(
    town: Town,
    game: str = "semi-cooperative",
    starts: Sequence[Any] | None = None,
    k: float = 0,
    cutoff: int | None = 10,
    *,
    drivers: Sequence[Any] = ("search", "search"),
    seed: int = 0,
    large_text: bool = False,
) -> TownExplorer:
    """Like `play`, but `game` may also be "all three", and a driver may be "you"."""
    every = str(game).strip().lower() in (ALL, "all")
    rules = Evacuation(town, GAMES[0] if every else game, starts, k)
    cutoff, drivers = require_cutoff(cutoff), checked_pair(drivers, DRIVERS)
    name = ALL if every else rules.name
    return TownExplorer(rules, name, cutoff, drivers, whole("seed", seed), large_text)
