import itertools
import math
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from coastguard.search.result import SearchStopped
from coastguard.worlds.herding import COOP, behind, distance, run, towards
from coastguard.worlds.herding.policies.champion import Champion
from coastguard.worlds.herding.policies.champion.forecast import after
from coastguard.worlds.herding.policies.champion.matching import cheapest_matching
from coastguard.worlds.herding.policies.checkout import Checkout
from coastguard.worlds.herding.rules import (
    Chicken,
    Point,
    Settings,
    State,
    advance,
    shut_in,
    stepped,
    ticks_to_coop,
)
from coastguard.worlds.herding.steering import Move, Observation


def hover(view):
    return [(0, 0)] * len(view.drones)


def restless(view):
    return [towards(drone, view.rng.choice(view.loose).position) for drone in view.drones]


def field(chickens, drones):
    hens = [Chicken(n, Point(*at), Point(*to)) for n, (at, to) in enumerate(chickens)]
    return State(tuple(hens), tuple(Point(*drone) for drone in drones))


def one_tick(chickens, drones, moves=None, **settings):
    moves = moves or [(0, 0)] * len(drones)
    state = shut_in(field(chickens, drones))
    return advance(state, moves, Settings(**settings), random.Random(0)).chickens[0]


def naive(seed, moves, chickens=10, drones=5, vision=100, excitedness=3):
    """The rules in plain lists and square roots. Yields the first field, and each later one."""
    rng = random.Random(f"{seed} chickens")

    def draw():
        return [rng.randint(0, 799), rng.randint(0, 767)]

    def gap(a, b):
        return int(math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2))

    hens = [{"at": draw(), "to": draw(), "in": False} for _ in range(chickens)]
    fleet = [[0, 384] for _ in range(drones)]

    def picture():
        flock = [(n, tuple(h["at"]), tuple(h["to"]), h["in"]) for n, h in enumerate(hens)]
        return tuple(flock), tuple(map(tuple, fleet))

    yield picture()
    for tick in moves:
        for hen in hens:
            if gap(hen["at"], (884, 384)) < 70:
                hen["in"] = True
        for drone, move in zip(fleet, tick, strict=True):
            drone[0] += move.dx
            drone[1] += move.dy
        for hen in hens:
            if hen["in"]:
                continue
            for axis in (0, 1):
                if hen["at"][axis] < hen["to"][axis]:
                    hen["at"][axis] += 1
                elif hen["at"][axis] > hen["to"][axis]:
                    hen["at"][axis] -= 1
            if hen["at"] == hen["to"]:
                hen["to"] = draw()
            for drone in fleet:
                if gap(hen["at"], drone) < vision:
                    hen["to"] = [
                        hen["at"][i] + excitedness * (hen["at"][i] - drone[i]) for i in (0, 1)
                    ]
        yield picture()


@pytest.mark.parametrize("policy", ["swarm", "checkout", "champion", restless])
@pytest.mark.parametrize(
    "settings", [{}, {"chickens": 3, "drones": 2, "vision": 37, "excitedness": 7}]
)
def test_runs_agree_with_a_naive_simulator(policy, settings):
    result = run(policy, 1003, max_ticks=2500, **settings)
    assert result.states == list(naive(1003, result.moves, **settings))


@pytest.mark.parametrize(
    ("drones", "target"),
    [
        ([(201, 299)], (900, 0)),  # exactly 100 away is not near
        ([(241, 219)], (900, 0)),  # nor is 60 by 80
        ([(202, 285)], (598, 341)),  # 99.98 is truncated to 99
        ([(291, 299), (301, 349)], (301, 149)),  # the last drone wins
        ([(301, 349), (291, 299), (0, 0)], (331, 299)),
    ],
)
def test_a_chicken_steps_and_then_is_scared(drones, target):
    assert one_tick([((300, 300), (900, 0))], drones) == (0, (301, 299), target, False)


def test_drones_move_before_chickens_look():
    hen = one_tick([((300, 300), (300, 0))], [(199, 299)], [(2, 0)], excitedness=2)
    assert hen.target == (498, 299)


def test_a_chicken_that_arrives_draws_a_target_which_a_scare_overrides():
    rng = random.Random(0)
    assert one_tick([((5, 5), (6, 6))], [(500, 500)]).target == (
        rng.randrange(800),
        rng.randrange(768),
    )
    assert one_tick([((5, 5), (6, 6))], [(16, 6)]).target == (-24, 6)


def test_chickens_may_leave_the_field():
    assert one_tick([((0, 0), (-9, -9))], [(500, 500)]).position == (-1, -1)


def test_cooping_comes_first_and_is_for_good():
    assert one_tick([((815, 384), (0, 0))], [(820, 384)]) == (0, (815, 384), (0, 0), True)
    assert one_tick([((814, 384), (900, 384))], [(0, 0)]) == (0, (815, 384), (900, 384), False)


def test_ticks_to_coop_is_the_fewest_steps():
    square = itertools.product(range(814, 955), range(314, 455))
    rim = [place for place in square if int(math.dist(place, COOP)) in (68, 69)]
    rng = random.Random(0)
    for _ in range(400):
        spread = rng.choice([90, 200, 900])
        x, y = (centre + rng.randint(-spread, spread) for centre in COOP)
        fewest = min(max(abs(x - a), abs(y - b)) for a, b in rim)
        assert ticks_to_coop(x, y) == (0 if math.dist((x, y), COOP) < 70 else fewest)


def test_a_run_records_every_tick():
    result = run("checkout", 1000)
    assert (result.finished, result.cooped) == (True, 10)
    assert len(result.states) == len(result.moves) + 1 == result.ticks + 1
    assert result.states[-2].loose
    assert (
        repr(result)
        == f"checkout, seed 1000: finished in {result.ticks:,} ticks, with 10 of 10 cooped."
    )
    assert run("checkout", 1000, max_ticks=result.ticks).finished
    short = run("checkout", 1000, max_ticks=result.ticks - 1)
    assert (short.finished, short.ticks) == (False, result.ticks - 1)


def test_nothing_in_the_view_can_be_changed():
    views = []
    run(lambda view: views.append(view) or hover(view), max_ticks=2)

    def frozen(value):
        if isinstance(value, tuple):
            return not hasattr(value, "__dict__") and all(map(frozen, value))
        return isinstance(value, int)

    assert [view.tick for view in views] == [1, 2]
    assert frozen(views[0]._replace(rng=0))
    with pytest.raises(AttributeError):
        views[0].chickens[0].position = COOP


def test_a_policys_dice_leave_the_chickens_alone():
    draws = []

    def gambler(view):
        draws.append(view.rng.getstate())
        view.rng.seed(5)
        return hover(view)

    assert run(gambler, max_ticks=900).states == run(hover, max_ticks=900).states
    assert draws[0] != random.Random("0 chickens").getstate()


def test_the_seed_decides_everything():
    runs = [run(restless, seed, max_ticks=200) for seed in (1, 1.0, -1, 2)]
    assert runs[0] == runs[1]
    assert len({each.states[0] for each in runs}) == 3
    code = "from coastguard.worlds.herding import run; print(run('champion', 1001).states[-1])"
    other = subprocess.check_output(
        [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "7"}, text=True
    )
    assert other.strip() == str(run("champion", 1001).states[-1])


def test_a_policy_is_a_name_a_class_or_an_object_whose_memory_starts_afresh():
    mine = Checkout()
    runs = [run(policy, max_ticks=300) for policy in (" Checkout ", Checkout, mine, mine)]
    assert all(each.moves == runs[0].moves for each in runs)
    assert mine.taken == {}


@pytest.mark.parametrize(
    "answer",
    [
        lambda: [[2, -1]],
        lambda: [(2.0, -1.0)],
        lambda: np.array([[2, -1]]),
        lambda: (move for move in [Move(2, -1)]),
    ],
)
def test_moves_as_people_write_them(answer):
    (move,) = run(lambda view: answer(), drones=1, max_ticks=1).moves[0]
    assert repr(move) == "Move(dx=2, dy=-1, goal=None, chicken=None)"


def test_intent_is_recorded():
    result = run(lambda view: [Move(0, 1, [3.2, 4], view.loose[2])], drones=1, max_ticks=1)
    assert result.moves == [(Move(0, 1, Point(3, 4), 2),)]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ((3, 0), "too long"),
        ((0, -3), "too long"),
        ((0.5, 0), "not in whole numbers"),
        ((0, math.nan), "not in whole numbers"),
        ((math.inf, 0), "not in whole numbers"),
        (("1", 0), "not in whole numbers"),
        ((True, 0), "not in whole numbers"),
        ((-1, 0), r"from \(0, 384\) goes off the field"),
        (None, r"a move is \(dx, dy\)"),
        ((1, 1, 1), r"a move is \(dx, dy\)"),
        ({0, 1}, r"a move is \(dx, dy\)"),
        (Move(0, 0, "coop"), "a goal is a point"),
        (Move(0, 0, (math.nan, 0)), "a goal is a point"),
        (Move(0, 0, COOP, 10), "no chicken 10"),
        (Move(3, 0, COOP), "too long"),
        (Move(0, -3, COOP), "too long"),
        (Move(0.5, 0, COOP), "not in whole numbers"),
    ],
)
def test_an_impossible_move_is_refused_by_name(move, cause):
    with pytest.raises(ValueError, match=f"tick 3, drone 1: .*{cause}"):
        run(lambda view: [(0, 0), move if view.tick == 3 else (0, 0)], drones=2)


@pytest.mark.parametrize(("move", "tick"), [((2, 0), 512), ((0, 1), 384), ((0, -1), 385)])
def test_drones_reach_every_fence_and_no_further(move, tick):
    with pytest.raises(ValueError, match=f"tick {tick}, drone 0: .*off the field"):
        run(lambda view: [Move(*move, COOP)], drones=1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "returns a list"),
        ({0: (0, 0)}, "returns a list"),
        ([(0, 0)] * 4, "drone 4 has none"),
        (itertools.repeat((0, 0)), "too many"),
    ],
)
def test_each_drone_needs_one_move(answer, cause):
    with pytest.raises(ValueError, match=f"tick 1: .*{cause}"):
        run(lambda view: answer)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("chickens", 0),
        ("chickens", 10**9),
        ("drones", 11),
        ("drones", "5"),
        ("vision", 9),
        ("excitedness", 2.5),
        ("max_ticks", math.inf),
        ("move_time", 0),
        ("seed", None),
    ],
)
def test_bad_settings_are_refused(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        run(**{name: value})


def test_bad_policies_are_refused():
    with pytest.raises(ValueError, match="there are swarm, checkout, champion"):
        run("best")
    with pytest.raises(TypeError, match="a policy is"):
        run(7)
    with pytest.raises(TypeError, match="needs a method `act"):
        run(type("Mine", (), {}))


def test_a_policys_error_says_when():
    with pytest.raises(ZeroDivisionError) as caught:
        run(lambda view: 1 / (view.tick - 4) and hover(view))
    assert caught.value.__notes__ == ["The policy raised this at tick 4."]


def test_a_policy_that_hangs_is_stopped():
    def stuck(view):
        while view.tick == 2:
            pass
        return hover(view)

    with pytest.raises(SearchStopped, match=r"(?s)tick 2: .*move_time.*in stuck"):
        run(stuck, move_time=0.1)


def test_a_long_run_reports_progress_and_can_be_stopped():
    def interrupt(status):
        raise KeyboardInterrupt(status)

    with pytest.raises(KeyboardInterrupt, match=r"tick [\d,]+, \d+ loose"):
        run(hover, chickens=30, max_ticks=50_000, progress=interrupt)
    with pytest.raises(SearchStopped, match="time_limit"):
        run(hover, chickens=30, max_ticks=50_000, time_limit=0.05)


def test_behind_distance_and_towards_give_known_values():
    assert behind((584, 784), 50) == (554, 824)
    assert behind(COOP) == COOP
    assert distance((1, 1), (4, 5)) == 5
    assert towards(Point(10, 10), (11.2, 500))[:2] == (1, 2)
    assert towards(Point(1022, 767), (2000, 2000)) == Move(1, 0, Point(1023, 767))


def test_the_swarm_stays_in_one_heap():
    assert all(len(set(state.drones)) == 1 for state in run("swarm", max_ticks=1000).states)


@pytest.mark.parametrize("seed", range(1000, 1006))
def test_each_policy_beats_the_one_before(seed):
    champion, checkout = run("champion", seed), run("checkout", seed)
    assert champion.floor <= champion.ticks < checkout.ticks < 5000
    assert not run("swarm", seed, max_ticks=checkout.ticks).finished
    for moves in champion.moves + checkout.moves:
        taken = [move.chicken for move in moves if move.chicken is not None]
        assert len(taken) == len(set(taken))


@pytest.mark.parametrize("policy", ["checkout", "champion"])
@pytest.mark.parametrize(
    "settings",
    [
        {"drones": 1},
        {"chickens": 1, "drones": 10},
        {"chickens": 30},
        {"vision": 10, "excitedness": 1},
        {"vision": 150},
        {"excitedness": 10},
    ],
)
def test_policies_finish_at_other_settings(policy, settings):
    assert run(policy, 1000, move_time=60, **settings).finished  # the machine may be busy


@pytest.mark.parametrize("policy", [Checkout, Champion])
@pytest.mark.parametrize(
    "place", [(884, 767), (884, 0), (0, 384), (1023, 0), (1023, 384), (-60, 300)]
)
def test_a_chicken_at_the_fence_is_not_pinned_there(policy, place):
    drone = (max(place[0], 0), place[1])
    state, rng, settings = field([(place, place)], [drone]), random.Random(0), Settings(1, 1)
    act = policy().act
    for tick in range(1, 6000):
        if not (state := shut_in(state)).loose:
            break
        view = Observation(tick, state.drones, state.chickens, state.loose, settings, rng)
        state = advance(state, act(view), settings, rng)
    assert not state.loose


def test_the_forecast_is_the_walk():
    rng = random.Random(0)
    for _ in range(50):
        start, target = (Point(rng.randrange(60), rng.randrange(60)) for _ in range(2))
        position = start
        for ticks in range(70):
            assert after(start, target, ticks) == position
            position = stepped(position, target)


def test_the_matching_is_the_cheapest():
    rng = random.Random(0)
    for _ in range(300):
        workers, spread = rng.randint(1, 5), rng.choice([2, 100])
        jobs = rng.randint(workers, 6)
        costs = [[rng.randint(-spread, spread) for _ in range(jobs)] for _ in range(workers)]
        pairs = cheapest_matching(costs)
        assert len(pairs) == len(set(pairs.values())) == workers
        assert sum(costs[worker][job] for worker, job in pairs.items()) == min(
            sum(row[job] for row, job in zip(costs, choice, strict=True))
            for choice in itertools.permutations(range(jobs), workers)
        )
