import re

import pytest

import coastguard as cg
from coastguard.learn.exercises.capture import BAIT, CELLAR, GATE
from tests.learn.test_exercises import assert_hint
from tests.support import ROOT
from tests.test_lessons import text_of


def any_food(view):
    return view.layout.border(view.team) if view.me.carrying else view.food


def by_distance(pick):
    def goal(view):
        if view.me.carrying:
            return view.layout.border(view.team)
        return [pick(view.food, key=lambda cell: view.layout.distance(view.layout.starts[0], cell))]

    return goal


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("enough_fear", 7, "still walks into"),
        ("enough_fear", 9, "smaller penalty"),
        ("enough_fear", 8.5, "whole number"),
        ("better_goal", any_food, "On `bait` it banks 0"),
        ("better_goal", by_distance(min), "On `bait` it banks 0"),
        ("better_goal", by_distance(max), "On `cellar` it banks 0"),
        ("better_goal", lambda view: [c for c in view.food if c[1] == 1], "carried home"),
        ("better_goal", lambda view: view.food[0], "a list of open cells"),
        ("better_goal", lambda view: view.fod, "AttributeError"),
    ],
)
def test_a_plausible_mistake_gets_its_hint(name, answer, words):
    assert_hint(name, answer, words)


@pytest.mark.parametrize("maze", [GATE, BAIT, CELLAR])
def test_the_lesson_shows_the_maze_that_a_check_uses(maze):
    rows = re.findall(r'"(%.*%)\\n"', text_of(ROOT / "notebooks" / "14_capture.ipynb"))
    assert maze.strip() in "\n".join(rows)


def test_a_forfeit_shows_only_the_students_own_lines():
    def divides(view):
        return 1 / 0

    message = cg.exercise("better_goal", divides).message
    assert message.count("File ") == 1 and "in divides" in message
