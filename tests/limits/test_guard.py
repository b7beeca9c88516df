import _thread
import gc
import os
import sys
import threading
import time
import weakref

import pytest

import coastguard as cg
from coastguard.limits import guard
from coastguard.limits.guard import Exited, Overran, guarded
from coastguard.limits.output import CUT
from coastguard.limits.places import OURS, is_theirs, place_at, their_places
from coastguard.worlds.graph import romania

from .endless import BUSY, WAITING, blocks, catches_everything, dozes, loops, prints


@pytest.fixture(params=["with threads", "as in a browser"])
def either_guard(request, monkeypatch):
    if request.param == "as in a browser":
        if sys.version_info < (3, 14):
            pytest.skip("a browser's Python is 3.14 or later, and reports more to sys.monitoring")
        monkeypatch.setattr(guard, "HAS_THREADS", False)


@pytest.mark.parametrize("work", BUSY + WAITING)
def test_endless_work_is_stopped_and_placed_and_leaves_nothing(work, either_guard):
    before = threading.enumerate(), sys.getrecursionlimit(), sys.stdout, sys.stderr
    with pytest.raises(Overran) as caught:
        guarded(work, 0.1, wait=0.1 if work in WAITING else 60)
    assert caught.value.waited is (work in WAITING)
    assert their_places(caught.value)[0][0] is work.__code__
    assert (threading.enumerate(), sys.getrecursionlimit(), sys.stdout, sys.stderr) == before


def test_one_long_sleep_is_left_at_once_and_then_goes_no_further(either_guard):
    before, after = set(threading.enumerate()), []

    def work():
        while True:
            time.sleep(1)
            after.append(1)

    with pytest.raises(Overran):
        guarded(work, 60, wait=0.1)
    assert not after
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
    assert set(threading.enumerate()) == before and len(after) <= 1


def test_the_code_that_is_stopped_cleans_up(either_guard):
    lock, steps = threading.Lock(), []

    def work():
        try:
            with lock:
                loops()
        finally:
            steps.append("finally")

    with pytest.raises(Overran):
        guarded(work, 0.1)
    assert (lock.locked(), steps) == (False, ["finally"])


@pytest.mark.parametrize(("outer", "inner"), [(0.1, 60), (60, 0.1)])
def test_a_guard_in_a_guard_stops_at_the_nearer_limit(outer, inner, either_guard):
    before = threading.enumerate()
    with pytest.raises(Overran, match=r"0\.1 s"):
        guarded(lambda: guarded(catches_everything, inner), outer)
    assert threading.enumerate() == before


def test_an_interrupt_ends_code_that_catches_everything():
    before = threading.enumerate()
    with pytest.raises(KeyboardInterrupt):
        guarded(catches_everything, look=_thread.interrupt_main)
    assert threading.enumerate() == before


def test_what_it_prints_is_cut_short(capsys, either_guard):
    with pytest.raises(Overran):
        guarded(lambda: (print("x" * 200_000), prints()), 0.1)
    print("next")
    assert capsys.readouterr().out == "x" * 100_000 + CUT + "next\n"


def test_a_folder_beside_ours_is_the_students():
    assert is_theirs(f"{OURS}-lessons{os.sep}mine.py", "h")
    assert not is_theirs(cg.__file__, "h") and not is_theirs(pytest.__file__, "h")


def test_every_instruction_has_a_line():
    for code in (work.__code__ for work in BUSY):
        assert all(place_at(code, at)[1] for at in range(0, len(code.co_code), 2))


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize("then", [loops, catches_everything])
def test_no_stop_is_lost_in_a_collection_and_the_collector_still_works(then, monkeypatch):
    lost = []
    monkeypatch.setattr(sys, "unraisablehook", lost.append)

    def collects_slowly():
        garbage = [Cycle() for _ in range(20)]
        for index in range(len(garbage)):
            weakref.finalize(garbage[index], time.sleep, 0.02)
        del garbage
        gc.collect()
        then()

    before = set(threading.enumerate())
    with pytest.raises(Overran):
        guarded(collects_slowly, 60, wait=0.1)
    for thread in set(threading.enumerate()) - before:
        thread.join(5)  # it may still be asleep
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


def test_answers_and_errors_come_through_but_an_exit_does_not(either_guard):
    assert guarded(lambda: 5, 1) == 5
    with pytest.raises(KeyError):
        guarded(lambda: {}[0], 1)
    with pytest.raises(Exited, match=r"sys\.exit"):
        guarded(sys.exit, 1)


@pytest.mark.parametrize("work", [loops, catches_everything, blocks, dozes])
def test_the_stepper_comes_back_from_an_endless_heuristic(work):
    player = cg.stepper(romania(), h=lambda s: work() if s == "Fagaras" else 0, time_limit=0.3)
    assert player.result.outcome == "limit"
    assert player.result.trace.expansions()[-1] == "Sibiu"
    assert "Stopped at" in player.at(-1).caption
