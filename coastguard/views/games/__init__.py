"""Pictures of a search in any game."""

from .scene import GameScene, game_scene

__all__ = ["GameScene", "game_scene"]
