"""The script that runs beside one contest team, and shows it the game as the engine's GameState.

It needs only the engine. It reads a line of JSON for each turn, and answers with another.
It is never told more than the team may know.
"""

import json
import os
import random
import sys
import traceback
from importlib import import_module
from typing import Any

RULES = {
    "SIGHT_RANGE": 5,
    "SONAR_NOISE_RANGE": 13,
    "SCARED_TIME": 40,
    "MIN_FOOD": 2,
    "KILL_POINTS": 0,
    "DUMP_FOOD_ON_DEATH": True,
}


class Engine:
    def __init__(self, maze: str) -> None:
        sys.path.insert(0, os.path.abspath("../engine"))
        capture, layout, self.game = map(import_module, ("capture", "layout", "game"))
        import_module("captureAgents")
        for name, ours in RULES.items():
            if (theirs := getattr(capture, name, None)) != ours:
                sys.exit(f"its {name} is {theirs}, but our rules have {ours}")
        self.opening = capture.GameState()
        self.opening.initialize(layout.Layout(maze.splitlines()), 4)
        self.opening.data.timeleft = 0
        self.opening.deepCopy().generateSuccessor(0, "Stop")  # if this fails, no team is blamed
        # The referee has already hidden the opponents, and read the sonar.
        capture.GameState.makeObservation = lambda state, index: state

    def state(self, told: dict[str, Any]) -> Any:
        state = self.opening.deepCopy()
        data, state.agentDistances = state.data, told["noisy"]
        data.score, data.timeleft = told["score"], told["moves_left"]
        data.food = self.game.Grid(data.food.width, data.food.height, False)
        for x, y in told["food"]:
            data.food[x][y] = True
        data.capsules = [cell for cell in data.capsules if list(cell) in told["capsules"]]
        for agent, (cell, facing, *rest) in zip(data.agentStates, told["agents"], strict=True):
            agent.configuration = cell and self.game.Configuration(tuple(cell), facing)
            agent.isPacman, agent.scaredTimer, agent.numCarrying, agent.numReturned = rest
        return state


def answer(told: dict[str, Any], state: Any, agents: dict[int, Any]) -> str:
    index = told["index"]
    if not agents:
        sys.path.insert(0, os.getcwd())  # only now, so that no file of theirs replaces the engine's
        team = import_module("myTeam").createTeam(index, index + 2, index == 0)
        agents[index], agents[index + 2] = team
    agent = agents[index]
    if told["is_start"]:
        if hasattr(agent, "registerInitialState"):
            agent.registerInitialState(state)
        return ""
    if hasattr(agent, "observationFunction"):
        state = agent.observationFunction(state)
    return str(agent.getAction(state))


def main() -> None:
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)
    maze, seed = json.loads(questions.readline())
    engine, agents = Engine(maze), dict[int, Any]()
    random.seed(seed)
    os.dup2(nowhere, 2)
    print("ready", file=answers, flush=True)
    for line in questions:
        told = json.loads(line)
        try:
            said = ["action", answer(told, engine.state(told), agents)]
        except BaseException as error:
            calls = traceback.extract_tb(error.__traceback__)[2:][-8:]
            text = "".join(traceback.format_list(calls) + traceback.format_exception_only(error))
            said = ["error", text.replace(os.getcwd() + os.sep, "")]
        print(json.dumps(said), file=answers, flush=True)
    os._exit(0)  # without waiting for the team's threads


if __name__ == "__main__":
    main()
