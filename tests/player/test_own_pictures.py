"""A problem's `draw_search` is told how the search stands."""

import pytest

import coastguard as cg
from coastguard.search import Problem

ROADS = {"S": "AB", "A": "CB", "B": "G", "C": "", "G": ""}


class Watched(Problem):
    initial = "S"

    def __init__(self):
        self.seen = []

    def actions(self, state):
        return list(ROADS[state])

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state == "G"

    def draw_search(self, ax, frontier, explored, path):
        self.seen.append(("".join(sorted(frontier)), "".join(explored), "".join(path)))


def test_the_stepper_gives_each_moment():
    problem = Watched()
    player = cg.stepper(problem, "UC", by="node")
    for frame in range(1, 4):
        player.at(frame)
    assert problem.seen == [
        ("S", "", "S"),
        ("AB", "S", "S"),
        ("BC", "SA", "SA"),
        ("CG", "SAB", "SB"),
    ]


def test_each_lane_of_a_race_ends_in_its_own_picture():
    problem = Watched()
    cg.race(problem, "UC DF").at(-1)
    assert problem.seen[-2:] == [("", "SABC", "SBG"), ("", "SACB", "SABG")]


@pytest.mark.parametrize(
    ("play", "seen"),
    [
        (lambda problem: cg.predict(problem, "UC"), ("AB", "S", "S")),
        (lambda problem: cg.show(problem, "BG").at(-1), ("", "", "SBG")),
    ],
)
def test_predict_and_show(play, seen):
    play(problem := Watched())
    assert problem.seen[-1] == seen


def test_it_draws_over_the_state():
    class Both(Watched):
        def draw(self, ax, state):
            ax.text(0, 0, state)

        def draw_search(self, ax, frontier, explored, path):
            ax.text(0, 1, "".join(path))

    (axes,) = cg.stepper(Both(), "UC").at(-1)._canvas.easel.figure.axes
    assert [text.get_text() for text in axes.texts] == ["G", "SBG"]
