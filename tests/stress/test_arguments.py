"""Ordinary slips, and input past a limit, get a short error that names the cause."""

from pathlib import Path

import numpy as np
import pytest

import coastguard as cg
from coastguard import search
from coastguard.search import planning
from coastguard.worlds import capture, herding, hurricane, maze, rescue
from coastguard.worlds.game_tree import TreeGame
from coastguard.worlds.graph import GraphProblem, romania
from tests.stress.test_parsers import own_error
from tests.support import TINY

NAN = float("nan")
YARD = capture.example("yard")
WORLDS = [rescue, hurricane, capture, maze]
LOADERS = [*(world.load for world in WORLDS), lambda path: planning.load(path, path), cg.mark]


def assert_refused(call, words):
    with pytest.raises((ValueError, TypeError), match=words) as caught:
        call()
    assert own_error(caught.value) and len(str(caught.value)) < 400


@pytest.mark.parametrize("load", LOADERS)
def test_a_loader_explains_what_is_not_its_file(load, tmp_path):
    assert_refused(lambda: load("one line\nand another\n" * 50), "not its text")
    assert_refused(lambda: load(hurricane.example()), "path")
    with pytest.raises(FileNotFoundError, match="missing"):
        load(tmp_path / "missing")
    for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
        (path := tmp_path / encoding).write_text("grid,answer\n", encoding=encoding)
        assert_refused(lambda: load(path), "line 1: .*not UTF-8")


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("given", [Path("world.txt"), None, 5, "x" * 1_000_001], ids=type)
def test_parse_takes_only_text_within_the_limit(world, given):
    assert_refused(lambda: world.parse(given), "text|string|characters")


@pytest.mark.parametrize("world", [hurricane, capture, maze, planning])
def test_a_seed_is_a_whole_number_of_any_kind(world):
    def text(made):
        return getattr(made, "problem_file", str(made))

    assert text(world.generate(np.int64(3))) == text(world.generate(3))
    for seed in ("3", 2.5, NAN, None):
        assert_refused(lambda: world.generate(seed), "seed")  # noqa: B023


SLIPS = {
    "weight": lambda bad: search.astar(romania(), weight=bad),
    "limit": lambda bad: search.depth_limited(romania(), bad),
    "bound": lambda bad: search.branch_and_bound(romania(), bound=bad),
    "time_limit": lambda bad: cg.solve(TINY, time_limit=bad),
    "networkx": lambda bad: GraphProblem(bad, 0, 1),
    "h must": lambda bad: GraphProblem(romania().graph, "Arad", "Iasi", h=bad),
    "networkx graph": hurricane.Town.from_graph,
    "drivers": lambda bad: hurricane.play(hurricane.example(), drivers=bad),
    "names": lambda bad: maze.parse("S.E", names=bad),
    "rows": maze.Maze,
    "way": lambda bad: maze.step((0, 0), bad),
    "corridor": lambda bad: maze.from_junctions(bad, 0, 1),
    "seed": lambda bad: capture.match(YARD, seed=bad),
    "actions|can't take": lambda bad: capture.replay(YARD, bad),
    "heuristics": lambda bad: cg.experiment(TINY, heuristics=bad),
    "strategy": lambda bad: cg.compare(TINY, bad),
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_wrong_argument_is_named(words):
    for bad in ("five", NAN, maze.example()):
        assert_refused(lambda: SLIPS[words](bad), words)  # noqa: B023


def test_a_frame_is_a_whole_number():
    player = cg.show(TINY, "right,left,right")
    for bad in ("1", 1.5, NAN, 4):
        assert_refused(lambda: player.at(bad), "frame must be")  # noqa: B023


def many(count, pattern):
    return " ".join(pattern.format(n, n + 1) for n in range(count))


def fleet(count):
    return ",".join(f"{n // 50 + 1},{n % 50},1" for n in range(count))


PAST_THE_LIMIT = {
    "grid side": ("50", lambda: rescue.parse("51,5;50;0,0;0,2;0,1,10;")),
    "ships": ("500", lambda: rescue.parse(f"50,50;50;0,0;0,2;{fleet(501)};")),
    "passengers": ("1,?000", lambda: rescue.parse("5,5;50;0,0;0,2;0,1,1001;")),
    "grid text": ("200,000", lambda: rescue.parse(TINY.ljust(200_001, ","))),
    "answer text": ("200,000", lambda: cg.check(TINY, "up," * 70_000 + ";0;0;0")),
    "gen_grid": ("15", lambda: cg.gen_grid(0, rows=16)),
    "vertices": ("500", lambda: hurricane.parse("V 501")),
    "roads": ("5,?000", lambda: hurricane.parse("V 2\n" + "E 1 2 W1\n" * 5001)),
    "generated town": ("100", lambda: hurricane.generate(vertices=101)),
    "tree depth": ("50", lambda: TreeGame(eval("[" * 52 + "1" + "]" * 52))),
    "layout width": ("80", lambda: capture.parse("%" * 81)),
    "layout height": ("50", lambda: capture.parse("%\n" * 51)),
    "generated layout": ("48", lambda: capture.generate(width=50)),
    "maze side": ("100", lambda: maze.parse("S" + "." * 99 + "E")),
    "corridors": ("40", lambda: maze.from_junctions(many(41, "{} S {};"), 0, 41)),
    "chickens": ("30", lambda: herding.run(chickens=31)),
    "drones": ("10", lambda: herding.run(drones=11)),
    "ticks": ("50,?000", lambda: herding.run(max_ticks=50_001)),
    "PDDL text": ("1,000,000", lambda: planning.parse(" " * 1_000_001, "")),
    "types": (
        "1,?000",
        lambda: planning.parse(f"(define (domain d) (:types {many(1001, 't{}')}))", ""),
    ),
    "blocks": ("26", lambda: planning.generate(size=27)),
    "problems": ("10,000", lambda: cg.experiment(10_001)),
    "games": ("20,000", lambda: cg.tournament(["reflex", "astar"], games=20_002)),
    "runs": ("20,000", lambda: cg.leaderboard(["swarm"], seeds=20_001)),
    "policies": ("200", lambda: cg.leaderboard(dict.fromkeys(map(str, range(201)), "swarm"))),
    "side by side": ("4|four", lambda: cg.show([herding.run(max_ticks=1)] * 5)),
    "worksheet": ("12", lambda: cg.worksheet(nodes=13)),
}


@pytest.mark.parametrize("name", PAST_THE_LIMIT)
def test_input_past_a_limit_is_refused_with_the_limit(name):
    limit, call = PAST_THE_LIMIT[name]
    assert_refused(call, limit)


@pytest.mark.parametrize(
    "words, call",
    [
        ("plan", lambda: cg.show(TINY, 5)),
        ("plan", lambda: cg.sail(TINY, 5)),
        ("heuristics", lambda: cg.race(TINY, heuristics=5)),
        ("heuristics", lambda: cg.explore(TINY, heuristics=5)),
        ("drivers", lambda: cg.explore(hurricane.example(), drivers=5)),
        ("seed", lambda: cg.worksheet(seed="five")),
        ("function", lambda: cg.source("astar")),
        ("chicken", lambda: herding.towards((0, 0), (5, 5), 3)),
    ],
)
def test_a_view_names_its_wrong_argument(words, call):
    assert_refused(call, words)
