"""Pictures of a graph."""

from . import explorer, road_map  # noqa: F401
