"""What the worlds' `show`s share: a still picture, and results side by side, each in a lane."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ..search.entrants import by_name
from .drawing.scene import Scene
from .widget import Player

MOST_LANES = 4
T = TypeVar("T")
P = TypeVar("P", bound=Player)
Panels = str | Iterable[str] | None


def played(scene: Scene, large_text: bool = False) -> Player:
    """A scene of one picture goes without the controls that would have nothing to move."""
    player = Player(scene, large_text)
    if len(scene) == 1:
        player._hide_stepping()
    return player


def with_panels(player: P, panels: Panels) -> P:
    if panels is not None:
        player.panels = panels
    return player


def listed(subject: Any, kind: type[T]) -> list[T]:
    """One result, or a list or dict of them, as a list."""
    if isinstance(subject, kind):
        return [subject]
    results = list(subject.values() if isinstance(subject, Mapping) else subject)
    for result in results:
        if not isinstance(result, kind):
            raise TypeError(f"show takes results of one kind; {result!r:.60} is no {kind.__name__}")
    return results


def in_lanes(subject: Any, results: list[T], name_of: Callable[[T], str]) -> dict[str, T]:
    """The `results` listed from `subject`, under its keys if it is a dict."""
    if len(results) > MOST_LANES:
        raise ValueError(f"up to {MOST_LANES} fit side by side, not {len(results)}")
    return by_name(subject if isinstance(subject, Mapping) else results, name_of, MOST_LANES)
