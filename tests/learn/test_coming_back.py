"""Whatever a student's function does, a check or an explorer comes back with its line."""

import itertools
import re
import sys
import threading
import time
from collections.abc import Callable

import pytest

import coastguard as cg
from coastguard.learn import exercises
from coastguard.limits import budget
from coastguard.search.result import SearchStopped
from coastguard.worlds import capture, herding, hurricane, maze
from coastguard.worlds.graph import romania
from coastguard.worlds.hurricane.view import explorer as town_explorer
from coastguard.worlds.maze.view import explorer as maze_explorer
from tests.learn.student_searches import bfs_early_test

POND = "4,4;10;0,0;1,1;0,3,14,3,1,9;"
FUNCTIONS = ["own_minimax", "own_heuristic", "beat_greedy", "better_goal", "share_out"]
FUNCTIONS += ["beat_checkout", "add_a_torch"]


def loops(*_):
    while True:
        pass


def blocks(*_):
    threading.Event().wait()


def catches_all(*_):
    while True:
        try:
            loops()
        except BaseException:
            continue


def recurses(*_):
    return recurses()


def exits(*_):
    sys.exit()


def raises(*_):
    return {}["<b>"]


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    monkeypatch.setattr(exercises, "CALL_SECONDS", 0.2)
    monkeypatch.setattr(town_explorer, "MOVE_SECONDS", 0.2)


def assert_names_line(text, function):
    assert re.search(rf"line \d+(, in| of) {function.__name__}\b", text), text


@pytest.mark.parametrize("function", [loops, blocks, catches_all, recurses, exits, raises])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_an_exercise_comes_back(name, function):
    finding = cg.exercise(name, function)
    assert not finding
    assert_names_line(finding.message, function)


def test_a_class_comes_back():
    class Policy:
        act = loops

    assert_names_line(cg.exercise("beat_checkout", Policy).message, loops)


def test_an_answer_that_fills_memory_is_stopped(monkeypatch):
    def hoards(*_):
        kept = []
        while True:
            kept.append("x" * 1_000_000)
            time.sleep(0.002)

    monkeypatch.setattr(exercises, "CALL_SECONDS", 3)
    monkeypatch.setattr(exercises, "MEGABYTES", 20)
    assert "20 MB" in cg.exercise("own_minimax", hoards).message


def test_a_long_pause_to_collect_garbage_is_not_held_against_a_search(monkeypatch):
    clock, pauses = time.process_time, []
    for module in (time, budget):
        monkeypatch.setattr(module, "process_time", lambda: clock() + sum(pauses))

    def search(problem):
        if not pauses:
            pauses.append(30)
            time.sleep(0.3)  # so that the guard sees it
        return bfs_early_test(problem)

    assert cg.diagnose(search, "BF")


def test_an_endless_iterator_is_refused():
    assert "100,000 items" in cg.exercise("best_rescue", itertools.repeat("up")).message
    assert "100,000 items" in cg.exercise("add_a_torch", lambda *_: itertools.cycle("N")).message


def test_dots_in_a_type_or_an_index_are_no_blank():
    def typed(state) -> tuple[int, ...]:
        def inner(f: Callable[..., int], sizes: tuple[int, ...]):
            return {...: 0}[...]

        kind = tuple[int, ...]
        return inner(len, kind())

    def skeleton(state):
        gaps = ...
        return sum(gaps)

    assert "It is admissible" in cg.exercise("own_heuristic", typed).message
    assert "Not answered yet" in cg.exercise("own_heuristic", skeleton).message


@pytest.mark.parametrize("function", [loops, blocks, exits])
def test_an_audit_comes_back(function):
    with pytest.raises(SearchStopped) as stop:
        cg.audit(romania(), function, time_limit=1)
    assert_names_line(str(stop.value), function)


@pytest.mark.parametrize("problem", [POND, romania()], ids=["sea", "graph"])
def test_a_heuristic_of_zero_saves_nothing(problem):
    assert ": 0 saved." in cg.audit(problem, lambda state: 0).message


@pytest.mark.parametrize("function", [blocks, catches_all, exits, raises])
def test_an_agent_forfeits(function):
    game = capture.match(capture.example("yard"), function, move_time=0.1)
    assert game.forfeit.team == "red"
    assert_names_line(game.forfeit.reason, function)


@pytest.mark.parametrize("game", ["cooperative", "all three"])
@pytest.mark.parametrize("function", [loops, exits, raises])
def test_a_town_opens_where_the_driver_failed(function, game):
    player = cg.explore(hurricane.example(), game, drivers=("greedy", function))
    assert player.frame == 1 and "Driver 2 gave no move here" in player.caption
    assert_names_line(player._scene.error, function)
    assert "<b>" not in player._error_panel.value and "line" in player._error_panel.value
    assert not player.at(0)._error_panel.value


def test_a_maze_comes_back(monkeypatch):
    monkeypatch.setattr(maze_explorer, "LONGEST_WAIT", 0.2)
    assert_names_line(cg.explore(maze.example(), sensors=blocks)._scene.error, blocks)


@pytest.mark.parametrize("function", [loops, blocks, catches_all])
@pytest.mark.parametrize(
    "call",
    [
        lambda f, **limit: hurricane.play(hurricane.example(), drivers=("greedy", f), **limit),
        lambda f, **limit: hurricane.play(hurricane.example(), cutoff=1, estimate=f, **limit),
        lambda f, **limit: maze.attempt(maze.example(), sensors=f, **limit),
        lambda f, **limit: maze.learn(maze.example(), sensors=f, **limit),
    ],
    ids=["driver", "estimate", "attempt", "learn"],
)
def test_a_direct_call_stops_at_its_time_limit(call, function):
    with pytest.raises(SearchStopped, match=r"0.3 s \(time_limit\)") as stop:
        call(function, time_limit=0.3)
    assert_names_line(str(stop.value), function)


def test_a_limit_outside_a_students_function_names_no_line():
    with pytest.raises(SearchStopped, match=r"or raise that limit\.$"):
        hurricane.play(hurricane.example(), estimate=lambda state: (0, 0), max_nodes=2)


def test_a_run_is_stopped():
    with pytest.raises(SearchStopped, match="tick 1: the policy took over"):
        herding.run(blocks, move_time=0.1)
