"""Lets each world say how it is drawn, so that the player names no world."""

from collections.abc import Callable
from functools import cache, singledispatch
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class ByType(Generic[T]):
    """A function chosen by the type of its first argument. A world's `view` registers its types."""

    def __init__(self, default: Callable[..., T]) -> None:
        self._choices = singledispatch(default)
        self.register, self.registry = self._choices.register, self._choices.registry

    def dispatch(self, kind: type) -> Callable[..., T]:
        _load_views()
        return self._choices.dispatch(kind)

    def __call__(self, subject: Any, /, *args: Any, **options: Any) -> T:
        return self.dispatch(type(subject))(subject, *args, **options)


@cache
def _load_views() -> None:
    """Not done by the worlds themselves, since solving a problem must not load what draws it."""
    import_module(".games.explorer", __package__)
    import_module(".local.playback", __package__)
    import_module(".planning", __package__)
    worlds = import_module("..worlds", __package__)
    for world in iter_modules(worlds.__path__):
        import_module(f"{worlds.__name__}.{world.name}.view")
