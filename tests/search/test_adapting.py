"""Problems of other courses. The public ones are read from folders that settings name."""

import os
import sys
from collections import namedtuple
from importlib import import_module

import pytest

import coastguard as cg
from coastguard.search import astar, breadth_first, uniform_cost
from coastguard.search.games import alpha_beta, expectimax, minimax


class Corners:
    """Visit both ends of a corridor. As students write it, the state holds a list."""

    ends = (0, 5)

    def getStartState(self):
        return 2, []

    def isGoalState(self, state):
        return len(state[1]) == 2

    def getSuccessors(self, state):
        place, seen = state
        steps = [(place + step, name) for step, name in ((-1, "West"), (1, "East"))]
        return [
            ((to, seen + [to] * (to in self.ends and to not in seen)), name, 1)
            for to, name in steps
            if 0 <= to <= 5
        ]


def farthest(state, problem):
    assert type(problem) is Corners and type(state) is tuple
    return max([abs(end - state[0]) for end in problem.ends if end not in state[1]], default=0)


class Doubling:
    initial = 1

    def actions(self, state):
        return ["+1", "*2"] * (state < 10)

    def result(self, state, action):
        return state + 1 if action == "+1" else 2 * state

    def goal_test(self, state):
        return state == 10

    def path_cost(self, c, state, action, child):
        return c + (3 if action == "*2" else 1)

    def h(self, node):
        return int(node.state != 10)


class Heap:
    """Take one or two, and whoever takes the last wins."""

    State = namedtuple("State", "to_move left")
    initial = State("O", [1] * 4)

    def to_move(self, state):
        return state.to_move

    def actions(self, state):
        return [1, 2][: len(state.left)]

    def result(self, state, move):
        return self.State("X" if state.to_move == "O" else "O", state.left[move:])

    def terminal_test(self, state):
        return not state.left

    def utility(self, state, player):
        return -1 if state.to_move == player else 1


class HeapWithACoin(Heap):
    """Before each move, a coin may add one."""

    initial = Heap.State("O", [1])

    def actions(self, state):
        return [len(state.left)] if len(state.left) != 2 or state.to_move == "X" else [1]

    def chances(self, state):
        return [0, 1]

    def outcome(self, state, chance):
        return state._replace(left=state.left + [1] * chance)

    def probability(self, chance):
        return 0.25 if chance else 0.75


def test_a_pacman_problem_is_searched_and_its_heuristics_audited():
    problem = cg.adapt(Corners())
    assert breadth_first(problem).plan == ["West"] * 2 + ["East"] * 5
    assert astar(problem, farthest).expanded == astar(cg.adapt(Corners(), farthest)).expanded
    assert cg.audit(problem, farthest).consistent and cg.audit(cg.adapt(Corners(), farthest))
    assert not cg.audit(problem, lambda state, problem: 2 * farthest(state, problem)).admissible
    assert "is a goal" in cg.stepper(problem).at(-1).caption
    assert list(cg.compare(problem, "UC", heuristics=[farthest]).table.cost) == [7, 7]
    with pytest.raises(ValueError, match="mutated"):
        astar(problem, lambda state, problem: state[1].append(9) or 0)


def test_a_problem_that_keeps_its_state_elsewhere_is_refused():
    class Forgetful(Corners):
        def getSuccessors(self, state):
            moves, self.ends = (
                super().getSuccessors(state),
                [e for e in self.ends if e != state[0] - 1],
            )
            return moves

    with pytest.raises(ValueError, match="two different answers"):
        breadth_first(cg.adapt(Forgetful()))


def test_a_textbook_problem_keeps_its_costs_and_its_heuristic():
    problem = cg.adapt(Doubling())
    assert astar(problem).cost == 7 and (problem.h(3), problem.h(10)) == (1, 0)
    assert not cg.audit(cg.adapt(Doubling(), lambda node: abs(10 - node.state)))
    with pytest.raises(AttributeError, match=r"only node\.state"):
        astar(cg.adapt(Doubling(), lambda node: node.depth))
    widest = type("Widest", (Doubling,), {"path_cost": lambda self, c, *_: max(c, 1)})
    with pytest.raises(ValueError, match="must be added"):
        uniform_cost(cg.adapt(widest()))


def test_a_game_that_prints_a_board_has_it_drawn():
    class Printed(Heap):
        def display(self, state):
            print(*"." * (4 - len(state.left)) + "o" * len(state.left), end="\n. . . .\n")

    game = cg.adapt(Printed())
    assert game.board_rows(game.result(game.initial, 1)) == [[*".ooo"], [*"...."]]
    assert not hasattr(cg.adapt(Heap()), "board_rows")


def test_games_are_valued_for_whoever_moves_first():
    for search, options in (minimax, {}), (alpha_beta, {"table": True}):
        result = search(cg.adapt(Heap()), **options)
        assert (result.value, result.action) == (1, 1)
    assert expectimax(cg.adapt(HeapWithACoin())).value == 0.75 - 0.25


@pytest.mark.parametrize(
    "tool", [astar, minimax, cg.stepper, cg.audit, cg.race, cg.explore, cg.compare]
)
def test_a_tool_says_to_adapt(tool):
    for thing in (Corners(), Doubling(), Heap()):
        with pytest.raises(TypeError, match=r"Pass cg\.adapt"):
            tool(thing)


@pytest.fixture
def public(monkeypatch):
    def modules(setting, *names):
        if not (folder := os.environ.get(setting)):
            pytest.skip(f"{setting} names no folder")
        monkeypatch.chdir(folder)
        monkeypatch.syspath_prepend(folder)
        return map(import_module, names)

    before = set(sys.modules)
    yield modules
    for name in {"search", "util", "game", "layout"} - before:
        sys.modules.pop(name, None)


def test_aima_pythons_own_answers(public):
    search, games = public("COASTGUARD_AIMA", "aima.search", "aima.games")
    puzzle = search.EightPuzzle((2, 4, 3, 1, 5, 6, 7, 8, 0))
    for problem in puzzle, search.GraphProblem("Arad", "Bucharest", search.romania_map):
        theirs, ours = search.astar_search(problem), astar(cg.adapt(problem))
        assert (ours.cost, ours.plan) == (theirs.path_cost, theirs.solution())
    queens = search.NQueensProblem(6)
    theirs = search.breadth_first_graph_search(queens)
    assert breadth_first(cg.adapt(queens)).states[-1] == theirs.state
    assert minimax(cg.adapt(games.Fig52Game())).value == 3
    game = games.TicTacToe()
    assert alpha_beta(cg.adapt(game), table=True).value == 0
    for move in (1, 1), (1, 2), (2, 2):
        game.initial = game.result(game.initial, move)
        assert alpha_beta(cg.adapt(game)).action == games.minmax_decision(game.initial, game)


def test_a_pacman_projects_own_answers(public):
    modules = "layout", "pacman", "search", "searchAgents"
    layout, pacman, search, agents = public("COASTGUARD_PACMAN", *modules)
    (start := pacman.GameState()).initialize(layout.getLayout("tinyCorners"), 0)
    problem = cg.adapt(agents.CornersProblem(start))
    assert breadth_first(problem).cost == len(search.bfs(agents.CornersProblem(start))) == 28
    assert cg.audit(problem, agents.cornersHeuristic).exhaustive
