import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import coastguard as cg
from coastguard import core
from coastguard.player.paths import source
from coastguard.search import planning
from coastguard.search.catalog import DECLARED
from coastguard.search.games import Game
from coastguard.search.local import LocalProblem
from coastguard.worlds import hurricane
from coastguard.worlds.graph import romania
from tests.support import MEDIUM

FOLDER = Path(core.__file__).parent
OURS = [each for each in DECLARED.values() if each.is_ours]
ALONE = """
import random
from math import inf
from textbook import *
from textbook import game_searches

class Ten(Problem):
    initial, goals = 1, [10]
    def actions(self, state): return [state + 1, state * 2] if state < 10 else []
    def result(self, state, action): return action
    def is_goal(self, state): return state == 10
    def predecessors(self, s): return [(s, n, 1) for n in range(1, 10) if s in self.actions(n)]

for search in breadth_first, iterative_deepening, uniform_cost, astar, ida_star, beam, ff:
    assert [node.state for node in search(Ten()).path()] == [1, 2, 4, 5, 10], search
for search in bidirectional, branch_and_bound:
    assert min(node.g for node in search(Ten())) == 4
assert depth_first(Ten()).state == greedy(Ten()).state == 10

class Nim(Game):  # whoever faces a multiple of three loses
    def to_move(self, state): return state[1]
    def actions(self, state): return [n for n in (1, 2) if n <= state[0]]
    def result(self, state, action): return state[0] - action, 1 - state[1]
    def is_over(self, state): return state[0] == 0
    def utility(self, state): return 1 if state[1] == 1 else -1
    def limits(self, state, depth): return -1, 1

assert minimax(Nim(), (6, 0), inf) == -expectimax(Nim(), (7, 0), inf) == -1
assert mcts(Nim(), PlayoutNode(Nim(), (2, 0))).action == 2
game_searches.minimax = with_table(minimax, {})  # with no table, these would never end
game_searches.alpha_beta = with_bounds(with_ranges(alpha_beta, {}))
assert minimax(Nim(), (60, 0), inf) == -alpha_beta(Nim(), (61, 0), inf, -inf, inf) == -1

class Seven(LocalProblem):
    def random_state(self, rng): return rng.randrange(20)
    def neighbours(self, state): return [state - 1, state + 1]
    def value(self, state): return -abs(state - 7)

assert list(hill_climbing(Seven(), random.Random(0)))[-1] == 7
"""


def test_it_runs_when_it_is_copied_out_alone(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "textbook")
    subprocess.run([sys.executable, "-S", "-E", "-c", ALONE], cwd=tmp_path, check=True, timeout=60)


def test_it_can_be_read_in_an_evening():
    lines = sum(len(file.read_bytes().splitlines()) for file in FOLDER.glob("*.py"))
    assert lines <= 1500


@pytest.mark.parametrize("algorithm", OURS, ids=lambda each: each.run.__name__)
def test_the_library_runs_the_cores_own_code(algorithm):
    plain = getattr(core, algorithm.run.__name__)
    assert inspect.unwrap(algorithm.run).__code__ is plain.__code__
    assert plain.__globals__[plain.__name__] is plain


def stepper_of(algorithm):
    run = algorithm.run
    if algorithm.solves is LocalProblem:
        return cg.stepper(MEDIUM, run, max_nodes=300)
    if algorithm.solves is Game:
        kind = "semi-cooperative" if algorithm.code == "MAXN" else "adversarial"
        game = hurricane.Evacuation(hurricane.example(), kind, (2, 1))
        if algorithm.code == "MCTS":
            return cg.stepper(game, run, playouts=5)
        return cg.stepper(game, run, **dict.fromkeys(["table", "bounds", "ordering"], True))
    options = {"limit": 3} if run.__name__ == "depth_limited" else {}
    stuck = {"patience": 1} if run is planning.ff else {}
    return cg.stepper(romania("Lugoj"), run, **options, **stuck)


@pytest.mark.parametrize("algorithm", OURS, ids=lambda each: each.run.__name__)
def test_no_line_folds_in_the_stepper(algorithm, monkeypatch):
    shown, fold = {}, source._folded
    monkeypatch.setattr(
        source, "_folded", lambda line, most: shown.setdefault(line, fold(line, most))
    )
    player = stepper_of(algorithm)
    steps = player.result.trace.steps
    for frame in {getattr(step, "code", None): n for n, step in enumerate(steps)}.values():
        player.at(frame)
    assert shown and [line for line, rows in shown.items() if len(rows) > 1] == []
