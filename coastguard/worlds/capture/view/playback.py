"""The player for a match, from which any decision's search can be opened."""

from typing import Any

from ....player.drawing.scene import SETTINGS_HEIGHT, Scene
from ....player.games import GameScene
from ....player.paths.stepper import stepper
from ....player.showing import played
from ....player.verbs import player_for
from ....player.widget import Player, menu, set_visible
from .. import Layout
from ..matches import Match
from . import commentary
from .scenes import MatchScene, layout_scene

SEES = {"everything": None, "red": 0, "blue": 1}
EVENT_MILLISECONDS = 1200  # long enough to read its sentence


class MatchPlayer(Player):
    """A player for a match. At frame n, `match.moves[n]` is about to be made."""

    children: tuple[Any, ...]

    def __init__(self, match: Match, sees: str, large_text: bool) -> None:
        views = [("everything", "everything"), ("what Red sees", "red"), ("what Blue sees", "blue")]
        self._sees = menu("show", views, sees)
        self._open = self._button(
            "Open the search", self._open_search, "Step through this decision"
        )
        self._opened: Player | None = None
        super().__init__(MatchScene(match), large_text)
        skip = self._button(
            "Next event", self._next_event, "Skip to a capture, a capsule, or food brought home"
        )
        self._add_row(self._sees, skip, self._open)
        self._watch([self._sees], self._moved)

    @property
    def match(self) -> Match:
        """The match that is shown."""
        if not isinstance(self._scene, MatchScene):
            raise ValueError(f"no match is shown: {self.caption}")
        return self._scene.match

    def stepper(self, **options: Any) -> Player:
        """The search behind the move about to be made.

        options: those of `cg.stepper`, such as `by="node"`.

        >>> from coastguard.worlds.capture import example, match
        >>> show_match(match(example("yard"), "astar", "astar")).at(3).stepper().result.solved
        True
        """
        if self.frame == len(self.match.moves):
            raise ValueError("the game is over at this frame; go to a move with .at(n)")
        move = self.match.moves[self.frame]
        if move.intent.search is None:
            raise ValueError(
                f"{commentary.name(move.agent)} gave no search for this move; try the next frame, "
                "or return Intent(action, search=lambda: (problem, astar)) from your agent"
            )
        problem, algorithm = move.intent.search()
        return stepper(problem, algorithm, **{"large_text": self._large.value, **options})

    def _show(self, scene: Scene, frame: int = 0) -> None:
        forfeited = isinstance(scene, MatchScene) and scene.match.forfeit
        super()._show(scene, -1 if forfeited else frame)

    def _update_controls(self) -> None:
        moves = []
        if isinstance(scene := self._scene, MatchScene):
            scene.team = SEES[self._sees.value]
            moves = scene.match.moves[self.frame : self.frame + 1]
            is_event = commentary.events(scene.match, self.frame)
            self._remote.milliseconds = EVENT_MILLISECONDS if is_event else scene.milliseconds
        self._open.disabled = not any(move.intent.search for move in moves)

    def _frame_to_play(self) -> int:
        usual = super()._frame_to_play()
        between = range(self.frame + 1, min(usual, len(self)))
        return next((frame for frame in between if commentary.events(self.match, frame)), usual)

    def _pressed(self, key: str) -> None:
        if self._opened is None:
            super()._pressed(key)
        else:
            self._opened._pressed(key)

    def _next_event(self) -> None:
        later = range(self.frame + 1, len(self))
        self._go_to_next(frame for frame in later if commentary.events(self.match, frame))

    def _open_search(self) -> None:
        """The stepper takes the match's place, so that the two needn't share a screen."""
        if self._open.disabled or self._opened is not None:
            return
        self._remote.playing = False
        self._opened = opened = self.stepper(by="node")
        opened._add_row(self._button("Back to the match", self._close_search))
        opened._scene.height -= SETTINGS_HEIGHT
        # A maze needs the whole width. But a game's position means little without its tree.
        opened.panels = "board tree" if isinstance(opened._scene, GameScene) else "board"
        self._show_own_parts(False)
        self.children = (*self.children, opened)

    def _close_search(self) -> None:
        if (opened := self._opened) is not None:
            self.children, self._opened = self.children[:-1], None
            self._show_own_parts(True)
            opened.close()

    def _show_own_parts(self, is_visible: bool) -> None:
        set_visible(is_visible, self._settings, self._transport, self._picture, self._error_panel)


def point_of_view(sees: object) -> str:
    if (name := str(sees).strip().lower()) not in SEES:
        raise ValueError(f"sees must be 'everything', 'red' or 'blue', not {sees!r:.40}")
    return name


@player_for.register(Layout | Match)
def show_match(
    subject: Layout | Match, *, sees: str = "everything", large_text: bool = False
) -> Any:
    sees = point_of_view(sees)
    if isinstance(subject, Layout):
        return played(layout_scene(subject), large_text)
    return MatchPlayer(subject, sees, large_text)
