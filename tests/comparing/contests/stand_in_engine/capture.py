from copy import deepcopy
from types import SimpleNamespace

from game import Grid

SIGHT_RANGE, SONAR_NOISE_RANGE, SCARED_TIME, MIN_FOOD, KILL_POINTS = 5, 13, 40, 2, 0
DUMP_FOOD_ON_DEATH = True


class GameState:
    def initialize(self, layout, count):
        self.walls = Grid(layout.width, layout.height)
        for x, y in layout.cells("%"):
            self.walls[x][y] = True
        self.data = SimpleNamespace(
            food=Grid(layout.width, layout.height),
            capsules=layout.cells("o"),
            agentStates=[SimpleNamespace() for _ in range(count)],
        )

    def deepCopy(self):
        state = GameState()
        state.walls, state.data = self.walls, deepcopy(self.data)
        return state

    def generateSuccessor(self, index, action):
        return self

    def getWalls(self):
        return self.walls

    def getCapsules(self):
        return self.data.capsules

    def getAgentDistances(self):
        return self.agentDistances

    def getAgentState(self, index):
        return self.data.agentStates[index]

    def getAgentPosition(self, index):
        place = self.getAgentState(index).configuration
        return place and place.pos
