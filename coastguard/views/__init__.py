"""Pictures and widgets. The `coastguard` package exports the ones meant for users."""

# Importing a world's folder registers its boards, and what `show` and `explore` do for its types.
from . import capture, graph, herding, hurricane, maze, planning, rescue, terrain  # noqa: F401
from .local import choose  # noqa: F401

__all__: list[str] = []
