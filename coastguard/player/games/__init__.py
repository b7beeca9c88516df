"""Pictures of a search in any game."""

from .scene import GameScene as GameScene
