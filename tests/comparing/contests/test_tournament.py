import _thread
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coastguard as cg
from coastguard.comparing.contests.tournament import RoundRobin, standings, wilson
from coastguard.comparing.contests.tournament_report import Standings
from coastguard.worlds.capture import example, generate, match

YARD = example("yard")
CELL = """
import os, random, time
import numpy as np

def gambles(view):
    return f"{random.random():.9f} {np.random.random():.9f}"

def raises(view):
    return view.moves["<Up>"]

def loops(view):
    while True: pass

def stuck_in_c(view):
    return 9**9**9**9

def sleeps(view):
    time.sleep(1000)

def crashes(view):
    os._exit(1)

class Chatty:
    def act(self, view):
        print("\\nresult {}")
        return "Stop"
"""


@pytest.fixture
def cell(run_cell):
    return run_cell(CELL)


def test_each_game_is_the_one_that_match_plays(cell):
    teams = {"astar": "astar", "reflex": "reflex", "$mine$": cell["Chatty"]}
    report = cg.tournament(teams, YARD, games=2, seed=4)
    pairs = list(zip(report.games.red, report.games.blue, strict=True))
    assert sorted(pairs) == sorted((a, b) for a in teams for b in teams if a != b)
    played = [match(YARD, teams[red], teams[blue], seed=4) for red, blue in pairs]
    assert report.games.score.tolist() == [game.score for game in played]
    winners = [getattr(report.games, g.winner)[n] for n, g in enumerate(played) if g.winner]
    assert report.table.wins.to_dict() == {name: winners.count(name) for name in teams}
    assert report.table.win_rate.is_monotonic_decreasing
    assert report.match(1).actions == played[1].actions
    assert "0–0–2" in [text.get_text() for text in report.figure.axes[1].texts]
    assert "$mine$" in report._repr_html_()


def test_without_layouts_each_seed_has_its_own_maze(threads):
    report = cg.tournament("reflex, reflex", games=2, seed=7, executor=threads)
    assert set(report.table.index) == {"reflex", "reflex'"}
    assert report.games.score[0] == match(generate(7), "reflex", "reflex", 7).score


def test_a_bad_agent_forfeits_with_either_colour(cell, threads):
    faults = {
        "raises": 'return view.moves["<Up>"]',
        "loops": "while True: pass",
        "stuck_in_c": "return 9**9**9**9",
        "sleeps": "time.sleep(1000)",
        "crashes": "ended its process",
    }

    def against_chatty(agent):
        teams = [cell[agent], cell["Chatty"]]
        return RoundRobin(teams, YARD, 2, 0, 0.2)

    contests = list(map(against_chatty, faults))
    with ThreadPoolExecutor(len(faults)) as at_once:  # since they mostly wait
        results = at_once.map(lambda contest: contest.results(threads), contests)
    reports = map(Standings, contests, results)
    for (agent, words), report in zip(faults.items(), reports, strict=True):
        assert report.table.loc[agent, ["losses", "forfeits"]].tolist() == [2, 2]
        assert report.table.loc["Chatty", ["wins", "forfeits"]].tolist() == [2, 0]
        assert words in repr(report) and "coastguard" not in report.games.note[0]
        page = report._repr_html_()
        assert ("<pre" in page or agent == "crashes") and "<Up>" not in page


def test_a_replay_is_the_tables_game_for_an_agent_that_uses_random(cell):
    report = cg.tournament([cell["gambles"], cell["Chatty"]], YARD, games=2.0, seed=5.0)
    assert report.games.seed.tolist() == [5, 5]
    for game in (0, 1.0):
        assert report.match(game).forfeit.reason.rstrip() == report.games.note[game]


def test_a_game_that_cannot_start_counts_for_nobody(threads):
    class Unsendable:
        def __reduce__(self):
            return int, ("one",)

        def act(self, view):
            return "Stop"

    report = cg.tournament([Unsendable(), "reflex"], YARD, games=2, executor=threads)
    assert report.table.games.tolist() == [0, 0]
    assert "Left out: 2 games" in repr(report) and "ValueError" in repr(report)


def test_an_interrupt_leaves_no_game_running(tmp_path):
    def sleeps(view):
        (tmp_path / str(os.getpid())).touch()
        time.sleep(1000)

    def interrupt():
        while not any(tmp_path.iterdir()):
            time.sleep(0.05)
        _thread.interrupt_main()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        cg.tournament([sleeps, "reflex"], YARD, move_time=20)
    pids = [int(path.name) for path in tmp_path.iterdir()]
    left = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(left, 2)[1])


@given(st.integers(0, 200), st.integers(1, 200))
def test_an_interval_ends_where_the_score_test_rejects(wins, others):
    games = wins + others
    for chance in wilson(wins, games):
        variance = chance * (1 - chance) / games
        assert (wins / games - chance) ** 2 == pytest.approx(1.959964**2 * variance, abs=1e-6)
    assert wilson(wins, games)[0] < (wins + 0.01) / games < wilson(wins, games)[1]


def test_ties_count_as_games_and_errors_do_not():
    home, away = {"red": "a", "blue": "b"}, {"red": "b", "blue": "a"}
    games = [home | {"score": 3}, away | {"score": -1, "forfeit": "b"}, home | {"score": 0}, away]
    row = standings(games).frame().loc["a"]
    assert row.tolist() == [3, 2, 1, 0, 0, 0.667, 0.208, 0.939, 1.333]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"teams": ["astar"]}, "two or more"),
        ({"teams": ["astar", "a*"]}, "no team"),
        ({"games": 5}, "even"),
        ({"games": 10**9}, "limit of 20,000"),
        ({"layouts": 20}, "games=20"),
        ({"layouts": "a.lay"}, "load"),
        ({"move_time": 0}, "move_time"),
        ({"teams": {"x": lambda view, lock=threading.Lock(): 0, "y": "astar"}}, "team x can't"),  # noqa: B008
    ],
)
def test_bad_settings_are_refused_at_once(arguments, words):
    with pytest.raises(ValueError, match=words):
        cg.tournament(**{"teams": "astar reflex", **arguments})
