"""Every slider of every player, dragged to both ends faster than its work can follow."""

import threading
import time

import ipywidgets as widgets
import pytest

import coastguard as cg
from coastguard.player import widget as player_module
from coastguard.player.drawing.scene import Still
from coastguard.search import beam, planning
from coastguard.worlds import capture, herding, hurricane, maze
from coastguard.worlds.graph import romania
from tests.support import TINY, controls, settle

SHORT_GAME = "%%%%%%\n%1..2%\n%3..4%\n%%%%%%"
PLAYERS = {
    "rescue": lambda: cg.explore(),
    "range": lambda: cg.stepper(romania(), beam, width=range(1, 9)),
    "planning": lambda: cg.stepper(planning.example()),
    "race": lambda: cg.race(TINY, "BF UC"),
    "predict": lambda: cg.predict(romania()),
    "hurricane": lambda: cg.explore(hurricane.example()),
    "capture": lambda: cg.explore(capture.parse(SHORT_GAME), "reflex", "reflex"),
    "maze": lambda: cg.explore(maze.example()),
    "herding": lambda: cg.explore(herding.run(max_ticks=20)),
}


def ends(slider):
    if isinstance(slider, widgets.SelectionSlider):
        return slider.options[-1][1], slider.options[0][1]
    return slider.max, slider.min


def settings(player):
    kinds = widgets.IntSlider | widgets.FloatSlider | widgets.SelectionSlider
    return [c for c in controls(player) if isinstance(c, kinds) and c is not player._slider]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(player_module, "SECONDS_TO_WAIT", 0)


@pytest.mark.parametrize("name", PLAYERS)
def test_the_last_value_wins(name):
    before, dragged, calm = set(threading.enumerate()), PLAYERS[name](), PLAYERS[name]()
    for slider, twin in zip(settings(dragged), settings(calm), strict=True):
        usual = slider.value
        for value in (*ends(slider), usual):
            slider.value = value
        for value in (ends(twin)[1], usual):
            twin.value = value
            settle(calm)
    settle(dragged)
    assert len(dragged) == len(calm)
    for frame in (-1, 0):
        assert dragged.at(frame).caption == calm.at(frame).caption
        assert settle(dragged)._picture.value == calm._picture.value
    assert not [t for t in set(threading.enumerate()) - before if t.name.endswith("(work)")]
    dragged.close()
    calm.close()


def test_each_request_stops_the_work_before_it():
    player, workers = cg.show(TINY), []

    def endless(progress):
        while True:
            progress("still going")
            time.sleep(0.001)

    for _ in range(50):
        player._rebuild(endless)
        workers.append(player._worker)
    player._rebuild(lambda progress: Still("the last"))
    assert settle(player).caption == "the last"
    for worker in workers:
        worker.join(30)
        assert not worker.is_alive()
