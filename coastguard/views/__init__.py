"""Pictures and widgets. The `coastguard` package exports the ones meant for users."""

from . import cells  # noqa: F401  (from now on, running a cell again frees what it showed)

__all__: list[str] = []
