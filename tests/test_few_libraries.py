"""What a browser's Python must do with no matplotlib, Pillow, pandas, psutil or processes."""

import sys
from importlib import import_module
from types import SimpleNamespace
from xml.etree import ElementTree

from tests.support import TINY, python

LACKING = "matplotlib", "PIL", "pandas", "kiwisolver", "scipy", "psutil"


def test_every_scene_and_report_in_a_process_that_is_like_a_browser():
    before = f"import sys; sys.modules.update(dict.fromkeys({LACKING}))\n"
    assert python(f"{before}import {__name__} as here; here.all_of_it()").endswith("all done\n")


def test_a_browser_is_sent_all_that_is_printed_in_few_writes(monkeypatch):
    from coastguard.limits import machine, output

    writes = []
    monkeypatch.setattr(machine, "IN_BROWSER", True)
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=writes.append))
    with output.capped_output():
        for number in range(1000):
            print(number)
    assert "".join(writes).split() == [*map(str, range(1000))] and len(writes) < 50


def all_of_it():
    pretend_to_be_a_browser()
    for player in players():
        for frame in (0, len(player) // 2, -1):
            picture = ElementTree.fromstring(bytes(player.at(frame)._picture.value))
            assert picture.findall("{*}text") and picture.findall("{*}path"), player
    check_a_painter_is_left_out()
    check_reports()
    print("all done")


def pretend_to_be_a_browser():
    from coastguard.limits import guard, machine
    from coastguard.limits.processes import worker
    from coastguard.player import picture

    machine.IN_BROWSER = picture.IS_IN_BROWSER = True
    guard.HAS_THREADS = not hasattr(sys, "monitoring")  # Python 3.11's guard needs its thread
    worker.Popen = None
    machine.megabytes_in_use = lambda: 100


def players():
    import networkx as nx

    import coastguard as cg
    from coastguard.search import games, local, planning
    from coastguard.worlds import capture, game_tree, graph, herding, hurricane, maze, terrain

    for module in ("learn.diagnosis.tool", "learn.exercises.tool", "player.paths.summary"):
        import_module(f"coastguard.{module}")
    import_module("coastguard.learn.exercises").all_exercises()
    tree = game_tree.TreeGame([[3, 12], [2, 4]])
    yield from (cg.stepper(TINY), cg.race(TINY, ["BF", "UC"]), cg.predict(TINY, "UC"))
    yield cg.audit(graph.romania()).player
    yield cg.stepper(graph.GraphProblem(nx.cycle_graph(9), 0, 4), "BF")  # it has no places
    yield cg.stepper(terrain.Walk(terrain.generate(1)), "AS")
    yield cg.stepper(TINY, local.simulated_annealing)
    yield cg.stepper(planning.blocks("a b", "ab"), "BF")
    yield from (cg.stepper(tree, games.alpha_beta), cg.stepper(tree, games.mcts))
    noughts, late = game_tree.TicTacToe(), "XOXOX.O.."
    yield from (cg.explore(noughts, you="second", state=late), cg.race(noughts, state=late))
    yield cg.show(hurricane.play(hurricane.example()))
    yield cg.show(capture.match(capture.example("yard"), "reflex", "reflex"))
    yield cg.show(maze.attempt(maze.example()))
    yield cg.show(herding.run("checkout", max_ticks=20))


def check_a_painter_is_left_out():
    import coastguard as cg
    from coastguard.worlds.graph import romania

    problem = romania()
    problem.draw_search = lambda ax, frontier, explored, path: 1 / 0
    assert b"needs matplotlib" in bytes(cg.stepper(problem, "BF")._picture.value)


def check_reports():
    import coastguard as cg
    from coastguard.worlds.capture import example

    report = cg.compare(TINY, "UC", heuristics=[lambda state: 1 / 0])
    good, bad = report.rows.values()
    assert (good["deaths"], good["peak_ram_mb"], good["cpu_percent"]) == (1, None, None)
    assert bad["outcome"] == "error" and "a browser can't measure" in repr(report)
    report._ipython_display_()

    seen = []
    counts = cg.experiment([TINY] * 2, [], heuristics=[lambda state: seen.append(state) or 0])
    assert [row["outcome"] for row in counts.rows.values()] == ["solved"] * 2 and not seen

    def loops(view):
        while True:
            pass

    teams = {"loops": loops, "idle": lambda view: "Stop"}
    report = cg.tournament(teams, example("yard"), games=2, move_time=0.05)
    assert report.rows["loops"]["forfeits"] == report.rows["idle"]["wins"] == 2
    assert cg.leaderboard("swarm", 2, max_ticks=5).rows["swarm"]["unfinished"] == 2
