"""With its neighbours: our own stand-in for the few names of the contest's engine that we use."""

from collections import namedtuple

Configuration = namedtuple("Configuration", "pos direction")


class Grid(list):
    def __init__(self, width, height, value=False):
        super().__init__([value] * height for _ in range(width))
        self.width, self.height = width, height

    def asList(self):
        return [(x, y) for x in range(self.width) for y in range(self.height) if self[x][y]]
