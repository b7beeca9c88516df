"""Any game with its controls: play against a search, and open the tree behind its move."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..._numbers import whole
from ...limits.budget import Progress
from ...search.contenders import name_of
from ...search.games import Game
from ...search.games.runner import require_cutoff, start_of
from ..choose import declared_search, game_scene
from ..drawing.board import shorten
from ..drawing.scene import Scene
from ..explorer import Chosen, Explorer
from ..paths.traced import LIMITS
from ..verbs import explorer_for
from ..widget import menu
from .play import Play
from .play_scene import Offer, PlayScene
from .searches import survey, with_options

SIDES = "first", "second", "both", "neither"


class GameExplorer(Explorer):
    """A changed setting keeps the game, which goes on from its last position."""

    _world: Play

    def __init__(
        self, game: Game, search: Any, you: str, options: dict[str, Any], large_text: bool
    ) -> None:
        start = start_of(game, options.pop("state", None))
        self._players, has_scores, usual = survey(game, start)
        own = "a function with @game_search"
        found, given = declared_search(search or usual[0], game, options, "a game", own)
        self._seed = whole("seed", given.setdefault("seed", 0))
        require_cutoff(given.get("cutoff"))
        offered = {name_of(each): each for each in (*usual, found.run)}
        self._searches = with_options(game, offered, {"time_limit": LIMITS["time_limit"]} | given)
        name = name_of(found.run)
        self._choices = {
            "you": menu("you play", SIDES, you),
            "search": menu("against", [*offered], name),
        }
        play = Play(game, has_scores, self._searches[name], (), str(self._seed))
        self._world, self._left_at = play.at(start, "The game begins."), 0
        self._moves = menu("move", [], None)
        self._confirm = self._button("Make move", lambda: self._move(self._moves.value))
        self._undo = self._button("Undo", self._take_back, "Take back your last move")
        self._open = self._button("Open tree", self._open_or_close, "Step through the search")
        super().__init__(self._first_scene(), large_text)
        self.frame = -1
        new_game = self._button("New game", self._new_game)
        self._add_settings(*self._choices.values(), self._moves, self._confirm, new_game)
        self._add_to_transport(self._undo, self._open)
        self._on_click = lambda spot: self._move(spot.number) if isinstance(spot, Offer) else None

    @property
    def states(self) -> list[Any]:
        """The game so far, from its first state."""
        return [position.state for position in self._world.positions]

    def _opening_frame(self) -> int:
        return -1

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        players = tuple(self._players)
        yours = {"first": players[:1], "second": players[1:2], "both": None, "neither": ()}
        search = self._searches[chosen["search"]]
        play = replace(chosen["world"], search=search, yours=yours[chosen["you"]])
        return PlayScene(play.until(len(play.positions)).played_on(progress))

    def _show(self, scene: Scene, frame: int = 0) -> None:
        if isinstance(scene, PlayScene):
            self._world = scene.play
        super()._show(scene, frame)

    def _update_controls(self) -> None:
        scene, frame = self._scene, self.frame
        is_playing = isinstance(scene, PlayScene)
        may_move = is_playing and self._world.awaits_person(frame)
        actions = self._world.positions[frame].actions if may_move else ()
        self._moves.options = [(shorten(action, 24), n) for n, action in enumerate(actions)]
        self._moves.index = 0 if actions else None
        self._moves.disabled = self._confirm.disabled = not may_move
        self._undo.disabled = not (is_playing and self._own_turns())
        self._open.description = "Open tree" if is_playing else "Back to game"
        self._open.disabled = isinstance(scene, PlayScene) and not scene.last_searched(frame)

    def _own_turns(self) -> list[int]:
        return [frame for frame in range(self.frame) if self._world.awaits_person(frame)]

    def _go_on_from(self, play: Play) -> None:
        self._show(PlayScene(play), -1)
        self._run_again()

    def _move(self, number: int) -> None:
        """A move at an earlier frame takes back the moves after it."""
        if isinstance(self._scene, PlayScene) and self._world.awaits_person(self.frame):
            action = self._world.positions[self.frame].actions[number]
            self._go_on_from(self._world.until(self.frame).after(action, "You play {}."))

    def _take_back(self) -> None:
        if isinstance(self._scene, PlayScene) and (turns := self._own_turns()):
            self._go_on_from(self._world.until(turns[-1]))

    def _new_game(self) -> None:
        self._seed += 1  # so that the dice differ
        self._go_on_from(replace(self._world.until(0), seed=str(self._seed)))

    def _open_or_close(self) -> None:
        if not isinstance(scene := self._scene, PlayScene):
            self._rebuild(partial(self._build, self._chosen()), self._left_at)
        elif search := scene.positions[scene.last_searched(self.frame)].search:
            self._left_at = self.frame if self.frame < len(self) - 1 else -1

            def steps(progress: Progress) -> Scene:
                made = game_scene(scene.play.game, search, progress=progress)
                made.height = scene.height
                return made

            self._rebuild(steps)


@explorer_for.register(Game)
def explore_game(
    game: Game, search: Any = None, you: str = "first", *, large_text: bool = False, **options: Any
) -> GameExplorer:
    """`options` go to the search, and `state` is where the game begins."""
    if (side := str(you).strip().lower()) not in SIDES:
        raise ValueError(f"you must be one of {', '.join(SIDES)}; not {you!r:.40}")
    return GameExplorer(game, search, side, options, large_text)
