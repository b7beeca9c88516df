import threading
from math import comb, inf, isnan
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

import coastguard as cg
from coastguard.comparing.contests.leaderboard import median_interval, ranking
from coastguard.worlds.herding import run

SMALL = {"chickens": 2, "drones": 2, "max_ticks": 2500}
CELL = """
import os, sys, time

def raises(view):
    return {}["<Up>"]

def leaps(view):
    return [(0, 0), (3, 0)]

def loops(view):
    while True: pass

def sleeps(view):
    time.sleep(1000 * (view.tick == 9))
    return [(0, 0)] * 2

def crashes(view):
    os._exit(1)

def exits(view):
    sys.exit()

class Chatty:
    def act(self, view):
        print("\\nresult {}")
        return [(0, 0)] * 2
"""


@pytest.fixture
def cell(run_cell):
    return run_cell(CELL)


def runs_of(**ticks):
    return [
        {"policy": name, "outcome": "finished", "ticks": each, "cooped": 10}
        if each
        else {"policy": name, "outcome": "unfinished", "cooped": 3}
        for name, several in ticks.items()
        for each in several
    ]


def test_each_row_is_the_run_that_run_gives(cell, tmp_path):
    report = cg.leaderboard({"=$<b>$": cell["Chatty"], "queue": "checkout"}, 3, seed=7, **SMALL)
    here = [run("checkout", seed, **SMALL) for seed in (7, 8, 9)]
    assert report.runs.seed.tolist() == [7, 8, 9] * 2
    assert report.runs.ticks.tolist()[3:] == [each.ticks for each in here]
    assert report.runs.floor.tolist() == [each.floor for each in here] * 2
    assert report.table["median"].tolist() == [median(each.ticks for each in here), inf]
    assert report.run(4).states == here[1].states and report.run(4).policy == "queue"
    dots, counts = report.figure.axes[0].lines[0], report.figure.axes[1].texts
    assert list(dots.get_xdata()) == sorted(each.ticks for each in here)
    assert [count.get_text() for count in counts] == ["0 of 3", "3 of 3"]
    assert "&lt;b&gt;" in report._repr_html_() and "∞" in repr(report)
    report.save(tmp_path / "class.csv")
    assert "'=$<b>$" in (tmp_path / "class.csv").read_text("utf-8")
    with pytest.raises(ValueError, match="0 to 5"):
        report.run(6)


def test_a_bad_policy_is_reported_and_the_rest_go_on(cell, threads):
    faults = {
        "raises": 'return {}["<Up>"]',
        "leaps": "tick 1, drone 1: the move (3, 0) is too long",
        "loops": "while True: pass",
        "sleeps": "time.sleep(1000",
        "crashes": "ended its process",
        "exits": "sys.exit()",
    }
    policies = [*map(cell.get, faults), "checkout"]
    report = cg.leaderboard(policies, [7], move_time=0.3, executor=threads, **SMALL)
    assert report.table["rank"].to_dict() == {"checkout": 1, **dict.fromkeys(faults, 2)}
    assert report.table.errors.tolist() == [0] + [1] * len(faults)
    for words, note in zip(faults.values(), report.runs.note, strict=False):
        assert words in note and note in repr(report)
    assert "coastguard" not in report.runs.note[0] and "<Up>" not in report._repr_html_()


def test_a_run_may_last_longer_than_one_tick_is_allowed(threads):
    def slow(view):
        threading.Event().wait(0.01)
        return [(0, 0)] * 5

    report = cg.leaderboard(slow, 1, max_ticks=135, move_time=0.3, executor=threads)
    assert report.runs.outcome.tolist() == ["unfinished"]
    assert report._repr_html_()


def test_giving_up_on_hard_seeds_does_not_pay():
    table = ranking(
        runs_of(
            quitter=[10, None, None], flaky=[900, 1000, None], steady=[900, 1000, 5000], idle=[None]
        )
    ).frame()
    assert table["median"].to_dict() == {"steady": 1000, "flaky": 1000, "quitter": inf, "idle": inf}
    assert table["rank"].to_dict() == {"steady": 1, "flaky": 2, "quitter": 3, "idle": 4}
    assert table.p90.tolist() == [5000, inf, inf, inf]


@given(st.lists(st.none() | st.integers(1, 99), min_size=1, max_size=12), st.integers(0, 11))
def test_failing_a_run_never_raises_a_rank(ticks, which):
    worse = [None if number == which else each for number, each in enumerate(ticks)]
    ranks = ranking(runs_of(worse=worse, whole=ticks)).frame()["rank"]
    assert ranks["whole"] == 1 and ranks["worse"] == 1 + (worse != ticks)


@given(st.integers(6, 300))
def test_the_interval_is_the_narrowest_that_covers_95_percent(count):
    def cover(low, high):
        return sum(comb(count, below) for below in range(low, high)) / 2**count

    low, high = median_interval(range(1, count + 1))
    assert cover(low, high) >= 0.95 > cover(low + 1, high - 1)
    assert all(map(isnan, median_interval(range(5))))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"policies": []}, "from 1 to 200"),
        ({"policies": "swarm, chekout"}, "no policy 'chekout'"),
        ({"policies": {"Team 3": None}}, "Team 3: a policy is"),
        ({"policies": {"x": lambda view, lock=threading.Lock(): 0}}, "policy x can't"),  # noqa: B008
        ({"seeds": 0}, "seeds is a count"),
        ({"seeds": "20"}, "seeds is a count"),
        ({"seeds": [1, 1]}, "repeated"),
        ({"seeds": [1], "seed": 5}, "either"),
        ({"seeds": 10**12}, "limit of 20,000"),
        ({"drones": 0}, "drones"),
        ({"max_ticks": 10**9}, "max_ticks"),
        ({"move_time": 0}, "move_time"),
    ],
)
def test_bad_settings_are_refused_at_once(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        cg.leaderboard(**arguments)
