import random
from itertools import pairwise

import pytest
from hypothesis import given, settings

import coastguard as cg
from coastguard.cli import main
from coastguard.limits.budget import Budget
from coastguard.search import Outcome, astar, beam, branch_and_bound, uniform_cost
from coastguard.worlds.rescue import Rescue, Stops, optimal
from coastguard.worlds.rescue.answers import follow
from coastguard.worlds.rescue.opt.prices import Prices
from coastguard.worlds.rescue.opt.proof import Rules
from coastguard.worlds.rescue.opt.solver import solve_under
from tests.support import MEDIUM, course_rows, drawn, generated, tiny_grids

CROWDED = generated("crowded")


def assert_playable(problem, result):
    """By the real rules, with none of the grader's leniency and nothing after the goal."""
    voyage = follow(problem, result.plan)
    assert all(a in problem.actions(s) for s, a in zip(voyage.states, result.plan, strict=False))
    assert [problem.is_goal(s) for s in voyage.states] == [False] * len(result.plan) + [True]
    assert voyage.costs[-1] == result.cost


def assert_matches(row):
    result = optimal(problem := Rescue(row["grid"]), time_limit=120)
    assert result.proven and result.lower_bound == int(row["deaths"])
    assert (result.cost.deaths, result.plan.count("retrieve")) == (
        int(row["deaths"]),
        int(row["boxes"]),
    )
    assert_playable(problem, result)


@pytest.mark.parametrize("name", ["small", "ships5", "ships8", "ships10", "ships15", "ships20"])
def test_proven_rows_are_matched(name):
    for row in generated(name):
        assert_matches(row)


def test_the_course_grids_are_matched():
    for row in course_rows().values():
        if row["proven"] == "yes":
            assert_matches(row)


@settings(max_examples=250)
@given(tiny_grids(side=5, ships=4, passengers=12, capacity=4) | tiny_grids(5, 3, 45, 12))
def test_it_equals_uniform_cost_search_with_each_rule_on_or_off(grid):
    problem = Rescue(grid)
    best = uniform_cost(problem).cost
    assert astar(Stops(grid)).cost == best.deaths
    assert_playable(problem, result := optimal(problem))
    assert (result.cost, result.proven) == (best, True)
    for rules in [Rules(**{name: False}) for name in Rules._fields]:
        result = solve_under(problem, Budget(), rules)
        assert (result.cost, result.proven) == (best, True), rules


@pytest.mark.parametrize("seed", range(12))
def test_no_rule_changes_the_result_on_larger_seas(seed):
    problem = Rescue(cg.gen_grid(seed, rows=12, columns=12, ships=5))
    off = [Rules(**{name: False}) for name in Rules._fields]
    assert {solve_under(problem, Budget(), rules).cost for rules in off} == {optimal(problem).cost}


@given(tiny_grids(side=5, ships=4, passengers=20, capacity=9))
def test_any_prices_give_a_true_bound_at_every_stop(grid):
    sea, rng = Stops(grid), random.Random(0)
    prices = Prices(sea, [rng.uniform(0, ship.passengers) for ship in grid.ships], lambda: None)

    def most(stop):
        sinks, best = sea._sinking(stop), 0
        for hope, ship, unload in prices.legs(stop, sinks):
            taken, after = sea._sail(stop, sinks, ship, unload)
            later = most(after)
            assert later <= prices.bound(after) + 1e-6 and taken + later <= hope
            best = max(best, taken + later)
        return best

    assert most(sea.initial) == sum(sea._sinks) - uniform_cost(sea).cost


@pytest.mark.parametrize("seed", range(10))
def test_treating_a_small_sea_as_crowded_changes_no_result(seed, monkeypatch):
    problem = Rescue(cg.gen_grid(seed, rows=12, columns=12, ships=10))
    best = optimal(problem, time_limit=120).cost
    monkeypatch.setattr("coastguard.worlds.rescue.opt.solver.PROVABLE_SHIPS", 4)
    assert_playable(problem, result := optimal(problem, time_limit=120))
    assert (result.cost, result.proven) == (best, True)


def test_a_crowded_sea_gets_a_playable_plan_near_the_listed_one():
    row = CROWDED[1]
    result = optimal(problem := Rescue(row["grid"]), max_nodes=3000, time_limit=120)
    assert_playable(problem, result)
    assert result.lower_bound <= int(row["deaths"]) and result.cost.deaths < 1.01 * int(
        row["deaths"]
    )


@pytest.mark.parametrize("nodes", [1, 30, 300, 1500])
def test_stopped_early_it_has_a_plan_and_a_true_bound(nodes):
    row = generated("ships20")[4]
    result = optimal(problem := Rescue(row["grid"]), max_nodes=nodes)
    assert_playable(problem, result)
    assert (result.outcome, result.proven) == (Outcome.LIMIT, False)
    assert result.lower_bound <= int(row["deaths"]) <= result.cost.deaths
    assert all(a[1] <= b[1] and a[2] >= b[2] for a, b in pairwise(result.history))


def test_an_interrupt_gives_the_best_so_far_and_progress_shows_both_bounds():
    seen = []

    def interrupt(status):
        seen.append(status)
        raise KeyboardInterrupt

    result = optimal(problem := Rescue(CROWDED[0]["grid"]), progress=interrupt)
    assert (result.outcome, result.proven) == (Outcome.INTERRUPTED, False)
    assert "the fewest deaths are between" in seen[0]
    assert_playable(problem, result)


def test_an_unproven_answer_says_so(capsys):
    grid = CROWDED[-1]["grid"]
    with pytest.warns(UserWarning, match="Not proven optimal"):
        answer = cg.solve(grid, time_limit=0.001)
    verdict = cg.check(grid, answer, time_limit=0.001)
    assert verdict.accepted and not verdict.proven and not verdict.optimal
    assert main(["solve", grid, "--time-limit", "0.01"]) == 0
    assert "Not proven optimal" in capsys.readouterr().err


def test_the_longest_voyage_allowed():
    result = optimal(Rescue("3,1;1;0,0;0,1;0,0,1000;"))
    assert (result.cost, result.proven) == ((800, 0), True)  # one saved and four dead, 200 times


def test_the_stepper_shows_the_parts_and_refuses_the_whole():
    for search, options in ((beam, {"width": 1}), (branch_and_bound, {})):
        player = cg.stepper(Stops(MEDIUM), search, by="node", **options)
        assert any("dropped" in player._scene.caption(frame) for frame in range(len(player)))
        assert "Frontier, next first" in drawn(player.at(-1))
    with pytest.raises(ValueError, match="Stops"):
        cg.stepper(MEDIUM, "OPT")
