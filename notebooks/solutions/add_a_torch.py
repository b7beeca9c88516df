"""The light goes on while the corridor offers no choice. A side opening might be the way out."""

from coastguard.worlds.maze import step


def answer(maze, cell):
    warnings = []
    for way in maze.ways(cell):
        straight = "NS" if way in "NS" else "EW"
        ahead = step(cell, way)
        while maze[ahead] in ".S" and maze.ways(ahead) == straight:
            ahead = step(ahead, way)
        if maze[ahead] == "M":
            warnings.append(way)
    return warnings
