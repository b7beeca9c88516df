"""The real contest, in both directions. COASTGUARD_CONTEST is as in benchmarks/public_teams.py."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import coastguard as cg
from coastguard.cli import main
from coastguard.worlds.capture import example, match, parse

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")

ENGINE = Path(__file__).with_name("stand_in_engine")
PUBLIC = os.environ.get("COASTGUARD_CONTEST")
needs_public = pytest.mark.skipif(not PUBLIC, reason="COASTGUARD_CONTEST is not set")
SHORT = parse("%%%%%%%%%%%%\n%1   ..   2%\n%3        4%\n%%%%%%%%%%%%")  # one raid wins
TEAM = """
import os, sys
class Agent:
    def getAction(self, state):
        {}
def createTeam(first, second, is_red):
    return [Agent(), Agent()]
"""
IDLE = TEAM.format("return 'Stop'")
OWN = """
from coastguard.search import astar
from coastguard.worlds.capture import Route

def raider(view):
    goals = view.layout.border(view.team) if view.me.carrying > 1 else view.food
    plan = astar(Route(view, goals)).plan
    return plan[0] if plan else "Stop"
"""


def handed_in(folder, **codes):
    for name, code in codes.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "myTeam.py").write_text(code)
    return folder


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    return cg.contest_teams(handed_in(tmp_path_factory.mktemp("class"), ada=IDLE), ENGINE)["ada"]


def with_code(team, code):
    return replace(team, files={"myTeam.py": code.encode()})


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def createTeam(:", "SyntaxError"),
        (TEAM.format("return 1 / 0"), 'File "myTeam.py", line 5'),
        (TEAM.format("return 'Up'"), "can't take 'Up'"),
        (TEAM.format("os._exit(3)"), "exit code 3"),
        (TEAM.format("while True: print('x' * 1000)"), "took over 0.9 s"),
        (TEAM.format("os.write(4, b'7\\n'); return 'Stop'"), "wrote into the pipe"),
    ],
)
def test_a_broken_team_forfeits(idle, code, reason):
    game = match(SHORT, "reflex", with_code(idle, code), move_time=0.3)
    assert game.forfeit.team == "blue" and reason in game.forfeit.reason


def test_a_team_that_fills_the_memory_forfeits(idle, monkeypatch):
    monkeypatch.setattr("coastguard.worlds.capture.contest.playing.MEMORY_LIMIT", 30)
    greedy = with_code(idle, TEAM.format("self.kept = b'x' * 10**8; __import__('time').sleep(9)"))
    assert "30 MB" in match(SHORT, greedy, "reflex").forfeit.reason


def test_a_team_has_neither_the_class_s_files_nor_an_unseen_cell(idle, tmp_path):
    other = handed_in(tmp_path, bob=IDLE) / "bob" / "myTeam.py"
    tell = f"sys.exit(str([os.path.exists({str(other)!r}), *map(state.getAgentPosition, (0, 1))]))"
    game = match(SHORT, with_code(idle, TEAM.format(tell)), lambda view: "Stop")
    assert "[False, (1, 2), None]" in game.forfeit.reason


def test_a_team_gets_no_time_in_its_opponent_s_turn(idle):
    ticking = """
import threading, time
ticks = []
def tick():
    while True:
        ticks.append(time.sleep(0.01))
threading.Thread(target=tick, daemon=True).start()
"""
    team = with_code(idle, TEAM.format("sys.exit(len(ticks))") + ticking)

    class Slow:
        def start(self, view):
            time.sleep(0.5)

        def act(self, view):
            return "Stop"

    assert int(match(SHORT, team, Slow).forfeit.reason.split()[-1]) < 50  # or about 100


def test_a_bad_engine_is_nobody_s_forfeit(idle, tmp_path):
    engine = shutil.copytree(ENGINE, tmp_path / "engine")
    with (engine / "capture.py").open("a") as file:
        file.write("SIGHT_RANGE = 9\n")
    with pytest.raises(OSError, match="its SIGHT_RANGE is 9, but our rules have 5"):
        cg.contest_teams(handed_in(tmp_path / "class", ada=IDLE), engine)
    report = cg.tournament([replace(idle, engine={}), "reflex"], SHORT, games=2)
    assert set(report.games.outcome) == {"error"} and not report.table.forfeits.any()


def test_a_machine_that_cannot_confine_is_refused_unless_trusted(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(OSError, match="trusted"):
        cg.contest_teams(handed_in(tmp_path, ada=IDLE), ENGINE)
    team = cg.contest_teams(tmp_path, ENGINE, trusted=True)["ada"]
    game = match(SHORT, "astar", team)
    assert (game.winner, game.forfeit) == ("red", None)


def test_the_game_that_is_shown_is_the_game_that_was_played(idle):
    by_chance = with_code(idle, TEAM.format("return os.urandom(8).hex()"))
    report = cg.tournament([by_chance, "astar"], SHORT, games=2)
    game = report.match(1)
    assert game.forfeit == ("blue", report.games.note[1]) and game.blue == "ada"
    cg.show(game)


def test_a_class_s_zip_plays_from_the_command_line(tmp_path, capsys):
    (handed_in(tmp_path / "class", ada=IDLE, bob=IDLE) / "bob/myTeam.py").write_text("(")
    (maze := tmp_path / "short.lay").write_text(str(SHORT))
    download = shutil.make_archive(tmp_path / "download", "zip", tmp_path / "class")
    words = [download, "--engine", ENGINE, "--mazes", maze, "--games", 2, "--layout", "plain"]
    assert main(["tournament", *map(str, words)]) == 0
    assert "bob forfeited 2 games" in capsys.readouterr().out


def test_a_written_team_plays_as_it_does_here(idle, tmp_path):
    (own := tmp_path / "agents.py").write_text(OWN)
    target = tmp_path / "myTeam.py"
    assert main(["team", "raider", "--file", str(own), "--out", str(target)]) == 0
    exec(OWN, names := {})
    here = match(example("yard"), names["raider"], "reflex")
    written = replace(with_code(idle, target.read_text()), secret="")
    there = match(example("yard"), written, "reflex")
    assert there.actions == here.actions and there.states[-1].banked != (0, 0)


def test_a_team_that_would_not_play_or_would_replace_work_is_not_written(tmp_path, capsys):
    (own := tmp_path / "myTeam.py").write_text("import my_helpers")
    assert main(["team", "astar", "--out", str(own)]) == 2
    assert main(["team", "mine", "--file", str(own), "--out", str(tmp_path / "new.py")]) == 2
    said = capsys.readouterr().err
    assert "holds other work" in said and "No module named 'my_helpers'" in said
    assert own.read_text() == "import my_helpers" and not (tmp_path / "new.py").exists()


@needs_public
def test_the_champion_beats_the_baseline_in_the_real_engine(tmp_path):
    engine = shutil.copytree(Path(PUBLIC, "engine"), tmp_path / "engine")
    assert main(["team", "champion", "--out", str(engine / "ours.py")]) == 0
    # Some copies of the engine use importlib.util, and don't import it.
    start = "import importlib.util, runpy; runpy.run_path('capture.py', run_name='__main__')"
    command = [sys.executable, "-c", start, "-r", "ours", "-b", "baselineTeam", "-q", "-c", "-f"]
    played = subprocess.run(command, cwd=engine, capture_output=True, text=True, check=True)
    assert "The Red team" in played.stdout and not played.stderr


@needs_public
def test_a_team_is_shown_what_the_real_engine_would_show(tmp_path):
    """The team plays the same moves through the engine's own rules, and compares."""
    engine = Path(PUBLIC, "engine")
    checker = """
def facts(state):
    agents = state.data.agentStates
    counts = [(a.isPacman, a.scaredTimer, a.numCarrying, a.numReturned) for a in agents]
    return counts, state.data.food, state.getCapsules(), state.getScore(), state.data.timeleft
class Agent:
    def __init__(self, index):
        self.index = index
    def registerInitialState(self, state):
        global real
        real = state
    def getAction(self, state):
        global real
        while real.data.timeleft > state.data.timeleft:
            real = real.generateSuccessor(*MOVES[1200 - real.data.timeleft])
        assert facts(real) == facts(state)
        for one, other in zip(real.data.agentStates, state.data.agentStates):
            assert other.configuration is None or other.configuration == one.configuration
        return MOVES[1200 - state.data.timeleft][1]
def createTeam(first, second, is_red):
    return [Agent(first), Agent(second)]
"""
    team = cg.contest_teams(handed_in(tmp_path, ada=IDLE), engine)["ada"]
    game = match(example("harbour"), "astar", "pddl")
    moves = [(move.agent, move.action) for move in game.moves]
    again = match(
        game.layout,
        replace(with_code(team, f"MOVES = {moves}\n{checker}"), secret=""),
        lambda view: game.actions[view.state.moves],
    )
    assert again.forfeit is None and again.states == game.states
