import gc
import queue
import sys
import time
import weakref

import pytest

import coastguard as cg
from coastguard.limits.guard import Exited, Overran, guarded, places_of
from coastguard.worlds.graph import romania


def loops():
    while True:
        pass


def catches_everything():
    while True:
        try:  # noqa: SIM105
            loops()
        except BaseException:
            pass


def blocks():
    queue.PriorityQueue().get()


def dozes():
    while True:
        time.sleep(0.01)


ENDLESS = [loops, catches_everything, blocks, dozes]


@pytest.mark.parametrize("work", ENDLESS)
def test_endless_work_is_stopped_and_placed_and_then_uses_no_processor(work):
    with pytest.raises(Overran) as caught:
        guarded(work, 0.2, wait=0.2 if work in (blocks, dozes) else 60)
    assert caught.value.waited is (work in (blocks, dozes))
    assert work.__code__ in [code for code, _ in places_of(caught.value)]
    time.sleep(0.2)
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.1


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize("then", [loops, catches_everything])
def test_no_stop_lands_in_a_collection_and_the_collector_still_works(then, monkeypatch):
    lost = []
    monkeypatch.setattr(sys, "unraisablehook", lost.append)

    def collects_slowly():
        garbage = [Cycle() for _ in range(20)]
        for index in range(len(garbage)):
            weakref.finalize(garbage[index], time.sleep, 0.05)
        del garbage
        gc.collect()
        then()

    with pytest.raises(Overran):
        guarded(collects_slowly, 60, wait=0.1)
    cycle = weakref.ref(Cycle())
    gc.collect()
    assert (lost, cycle()) == ([], None)


def test_a_finalizer_that_never_ends_is_stopped_too(monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", lambda lost: None)

    def work():
        weakref.finalize(Cycle(), loops)
        gc.collect()
        loops()

    with pytest.raises(Overran):
        guarded(work, 0.1)
    cycle = weakref.ref(Cycle())
    gc.collect()
    assert cycle() is None


def test_answers_and_errors_come_through_but_an_exit_does_not():
    assert guarded(lambda: 5, 1) == 5
    with pytest.raises(KeyError):
        guarded(lambda: {}[0], 1)
    with pytest.raises(Exited, match=r"sys\.exit"):
        guarded(sys.exit, 1)


@pytest.mark.parametrize("work", ENDLESS)
def test_the_stepper_comes_back_from_an_endless_heuristic(work):
    player = cg.stepper(romania(), h=lambda s: work() if s == "Fagaras" else 0, time_limit=0.3)
    assert player.result.outcome == "limit"
    assert player.result.trace.expansions()[-1] == "Sibiu"
    assert "Stopped at" in player.at(-1).caption
