"""Pictures of Capture the Flag."""

from . import chase_board, explorer, playback, route_board, task_board  # noqa: F401
