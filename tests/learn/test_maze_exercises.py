import runpy

import pytest

from coastguard.learn.exercises.maze import MANY_MONSTERS
from coastguard.worlds.maze import attempt, example, step
from tests.learn.test_exercises import SOLUTIONS, assert_hint
from tests.support import ROOT
from tests.test_lessons import text_of


def beam(goes_on):
    def sensor(maze, cell):
        for way in maze.ways(cell):
            ahead = step(cell, way)
            while goes_on(maze, ahead):
                ahead = step(ahead, way)
            if maze[ahead] == "M":
                yield way

    return sensor


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("attempts_needed", 2, "Too few"),
        ("attempts_needed", 5, "Too many"),
        ("add_a_torch", lambda maze, cell: [], "dies at (0, 4)"),
        ("add_a_torch", lambda maze, cell: "NESW", "bar the only way"),
        ("add_a_torch", lambda maze, cell: True, "returns the ways"),
        ("add_a_torch", beam(lambda maze, cell: False), "misses the monster"),
        ("add_a_torch", beam(lambda maze, cell: maze[cell] in ".S"), "light stops before"),
        ("add_a_torch", beam(lambda maze, cell: maze[cell] != "M"), "did not finish"),
    ],
)
def test_a_plausible_mistake_gets_its_hint(name, answer, words):
    assert_hint(name, answer, words)


def test_the_torch_changes_the_walk():
    torch = runpy.run_path(str(SOLUTIONS / "add_a_torch.py"))["answer"]
    walk = attempt(example(), sensors=torch)
    assert (walk.escaped, walk.deaths, walk.steps) == (True, [], 16)


def test_the_lesson_shows_the_maze_that_the_check_uses():
    assert MANY_MONSTERS.replace("\n", "\\n") in text_of(ROOT / "notebooks" / "16_maze.ipynb")
