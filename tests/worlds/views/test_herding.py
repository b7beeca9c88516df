import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb

import coastguard as cg
from coastguard.player.drawing import theme
from coastguard.player.drawing.artists import SHARPNESS
from coastguard.player.drawing.canvas import Canvas
from coastguard.worlds.herding import run
from coastguard.worlds.herding.rules import Chicken, Point, State, stepped
from coastguard.worlds.herding.steering import Move
from coastguard.worlds.herding.view.field import CHICKEN, GRASS, MARGIN, Field, corners, walk
from coastguard.worlds.herding.view.scene import arrivals
from tests.support import control, drawn, move_every_control, send, settle

POINTS = st.builds(Point, st.integers(-300, 300), st.integers(-300, 300))


def idle(view):
    return [(0, 0)] * len(view.drones)


@pytest.fixture(scope="module")
def whole():
    return run("checkout")


def rgb(colour):
    return tuple(round(255 * part) for part in to_rgb(colour))


def test_everything_is_painted_where_its_coordinates_say():
    chickens = [
        Chicken(0, Point(300, 200), Point(400, 500)),
        Chicken(1, Point(600, -120), Point(600, -300)),
        Chicken(2, Point(830, 384), Point(0, 0), cooped=True),
    ]
    canvas = Canvas()
    field = Field(canvas, canvas.clear(1024 + 2 * MARGIN, 768 + 2 * MARGIN))
    field.draw(State(tuple(chickens), (Point(20, 200),)), [Move(0, 0, None, 0)], vision=50)
    image = canvas.image()

    def at(x, y):
        return image.getpixel((int((x + MARGIN) * SHARPNESS), int((y + MARGIN) * SHARPNESS)))

    assert at(305, 200) == rgb(CHICKEN) != at(835, 384)
    assert at(600, 2) == rgb(theme.RED) and "120 out" in dict(canvas.labels)
    assert at(20, 247) != rgb(GRASS) == at(20, 253)  # the vision circle,
    assert at(-4, 220) == rgb(theme.PAPER)  # which stops at the edge
    assert rgb(GRASS) not in (at(150, 200), at(350, 250), at(400, 400))  # the tie, and the walk
    assert at(350, 350) == rgb(GRASS)


@given(POINTS, POINTS)
def test_the_line_to_a_target_is_the_way_that_the_chicken_walks(position, target):
    way = [position]
    while way[-1] != target:
        way.append(stepped(way[-1], target))
    points = walk(Chicken(0, position, target))
    assert list(map(tuple, points)) == way
    start, turn, end = corners(points)
    assert len(set(abs(turn - start))) == 1 and 0 in end - turn


def test_a_run_is_told_and_drawn(whole):
    player = cg.show(whole)
    assert len(player) == whole.ticks + 1 and player.caption == "checkout: 0 cooped, 10 loose."
    jobs = {f"drone {n}: chicken {move.chicken}" for n, move in enumerate(whole.moves[0])}
    assert jobs | {"×5"} <= set(drawn(player))
    counts = [10 - len(state.loose) for state in whole.states]
    assert arrivals(whole) == [next(t for t, n in enumerate(counts) if n > k) for k in range(10)]
    assert f"finished in {whole.ticks:,} ticks" in player.at(-1).caption


@pytest.mark.parametrize("large_text", [False, True])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_crowded_runs_with_any_names_fit(count, large_text):
    crowd = run("checkout", chickens=30, drones=10, vision=300, max_ticks=400)
    player = cg.show({f"${n}$ " + "long " * 40: crowd for n in range(count)}, large_text=large_text)
    for frame in (0, 399, 400):
        assert any(f"${count - 1}$ long" in line for line in drawn(player.at(frame)))


def test_side_by_side_a_short_run_waits(whole):
    player = cg.show([whole, run(idle, max_ticks=5)]).at(9)
    assert player.caption == "checkout: 0 cooped · idle: unfinished after 5 ticks, with 0 cooped"
    seeds = cg.show([run(idle, seed, max_ticks=5) for seed in (1, 2, 2)])
    assert list(seeds.runs) == ["idle, seed 1", "idle, seed 2", "idle, seed 2'"]


def test_speed_sets_the_ticks_to_a_picture_and_keeps_the_place(whole):
    player, other = cg.show(whole).at(33), cg.show(whole)
    control(player, "speed").label = "fast"
    for each in (player, other):
        each._remote.playing = True
        send(each, type="tick")
    assert (player.frame, other.frame) == (53, 4)
    player.at(-3)
    send(player, type="tick")
    assert player.frame == whole.ticks and not player._remote.playing


def test_every_control_runs_it_again():
    player = cg.explore(run(idle, 3, drones=2, max_ticks=60))
    move_every_control(player)
    for name, value in {"chickens": 4, "vision": 50, "excitedness": 2, "seed": 9}.items():
        control(player, name).value = value
    control(player, "policy").label = "all side by side"
    runs = settle(player).runs
    assert list(runs) == ["swarm", "checkout", "champion", "idle"]
    settings = {"chickens": 4, "drones": 2, "vision": 50, "excitedness": 2, "max_ticks": 60}
    assert runs["checkout"].states == run("checkout", 9, **settings).states


def test_a_slow_policy_leaves_the_controls_free_and_a_faulty_one_is_named():
    released = threading.Event()

    def slow(view):
        released.wait(1.5)
        return idle(view)

    player = cg.explore(run("swarm", max_ticks=9), {"slow": slow, "bad": lambda view: view.hens})
    control(player, "policy").label = "slow"
    assert list(player.runs) == ["swarm"]
    released.set()
    assert list(settle(player).runs) == ["slow"]
    control(player, "policy").label = "bad"
    assert settle(player).caption.startswith("bad failed. AttributeError")


def test_what_cannot_be_shown_is_refused(whole):
    with pytest.raises(ValueError, match="up to 4"):
        cg.show([whole] * 5)
    with pytest.raises(TypeError, match="'swarm' is no Run"):
        cg.show([whole, "swarm"])
    with pytest.raises(TypeError, match=r"explore takes one of these: .*Run"):
        cg.explore([whole])
