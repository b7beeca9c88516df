"""OPT: `proofs` beside didppy, `crowded` seas, `margin`, or `reach SHIPS [FIRST_SEED]`.

Limits and times are in processor seconds, so that a busy machine changes them little.
"""

import sys
from itertools import islice
from math import floor
from statistics import median
from time import process_time
from unittest.mock import patch

import didppy as dp
from common import course, generated

from coastguard import gen_grid
from coastguard.limits import budget
from coastguard.worlds.rescue import Rescue, Stops, distance, optimal
from coastguard.worlds.rescue.opt import solver
from coastguard.worlds.rescue.opt.prices import tuned
from coastguard.worlds.rescue.opt.proof import Prover, Rules

PEER_LIMIT = 60


def timed(function, *args, **options):
    start = process_time()
    return function(*args, **options), process_time() - start


def didppy_deaths(problem):
    """CABS on the stop-to-stop model, with the bound "each ship's passengers less its distance"."""
    grid = problem.grid
    cells = [*(ship.cell for ship in grid.ships), grid.boat]
    model = dp.Model(maximize=True)
    at = model.add_element_var(model.add_object_type(len(cells)), target=len(cells) - 1)
    room = model.add_int_var(target=grid.capacity)
    people = [model.add_int_var(target=ship.passengers) for ship in grid.ships]
    direct = model.add_int_table([[distance(a, b) for b in cells] for a in cells])
    unloading = model.add_int_table([[problem.by_station(a, b) for b in cells] for a in cells])
    reachable = [dp.max(0, left - direct[at, ship]) for ship, left in enumerate(people)]
    for ship, left in enumerate(people):
        ways = [(direct, room, room > 0), (unloading, grid.capacity, room < grid.capacity)]
        for table, seats, allowed in ways:
            gap = table[at, ship]
            taken = dp.min(seats, left - gap)
            later = [(p, dp.max(0, p - gap - 1 - (taken if p is left else 0))) for p in people]
            effects = [(at, ship), (room, seats - taken), *later]
            cost = taken + dp.IntExpr.state_cost()
            model.add_transition(dp.Transition("leg", cost, [allowed, left > gap], effects))
    model.add_transition(
        dp.Transition("end", dp.IntExpr.state_cost(), [], [(p, 0) for p in people])
    )
    model.add_base_case([left == 0 for left in people])
    model.add_dual_bound(sum(reachable))
    solution = dp.CABS(model, time_limit=PEER_LIMIT, quiet=True).search()
    return sum(ship.passengers for ship in grid.ships) - solution.cost, solution.is_optimal


def proofs():
    for name in ("ships10", "ships15", "ships20"):
        ours, theirs, unproven = [], [], 0
        for row in generated(name):
            problem = Rescue(row["grid"])
            result, seconds = timed(optimal, problem, time_limit=60, progress=False)
            score = (result.cost.deaths, result.plan.count("retrieve"))
            assert result.proven and score == (int(row["deaths"]), int(row["boxes"]))
            (deaths, proven), peer_seconds = timed(didppy_deaths, problem)
            assert deaths == score[0] or not proven
            ours.append(seconds)
            theirs.append(peer_seconds)
            unproven += not proven
        print(
            f"{name}: total {sum(ours):.2f} s, median {median(ours):.3f}, slowest {max(ours):.2f}; "
            f"didppy {sum(theirs):.1f} s, with {unproven} stopped at {PEER_LIMIT} s",
            flush=True,
        )


def crowded():
    """Deaths after 10 s, beside those that the case lists."""
    for row in [*generated("crowded"), *(r for r in course().values() if r["proven"] == "no")]:
        problem = Rescue(row["grid"])
        ours = optimal(problem, progress=False)
        print(
            f"{len(problem.grid.ships)} ships, listed {row['deaths']}: first plan at "
            f"{ours.history[0][0]:.2f} s, {ours.cost.deaths} deaths after {ours.seconds:.1f} s. "
            f"{ours.message}",
            flush=True,
        )


def margin():
    """Could any plan have 1% fewer deaths than a crowded case lists?"""
    for row in generated("crowded")[1:]:
        sea = Stops(row["grid"])
        ships, people, target = len(sea._sinks), sum(sea._sinks), floor(0.99 * int(row["deaths"]))
        limit = budget.Budget(time_limit=40, progress=False)
        saved = people - int(row["deaths"])
        tuning = tuned(sea, solver.PROVABLE_SHIPS / ships, lambda saved=saved: saved, limit.look)
        try:
            *_, prices = islice(tuning, 4000 // ships)
            answer = Prover(sea, limit, Rules()).save(sea.initial, people - target, prices)
            verdict = "possible" if isinstance(answer, list) else "impossible"
        except budget.LimitReached:
            verdict = "undecided"
        print(f"{ships} ships, {target} deaths: {verdict} in {limit.seconds:.0f} s", flush=True)


def reach(ships, first_seed=0):
    """How many of ten grids with that many ships are proven in 60 s each."""
    seeds = range(int(first_seed), int(first_seed) + 10)
    grids = (gen_grid(seed, rows=15, columns=15, ships=int(ships), stations=3) for seed in seeds)
    results = [optimal(Rescue(grid), time_limit=60, progress=False) for grid in grids]
    times = sorted(round(result.seconds, 1) for result in results if result.proven)
    print(f"{ships} ships: {len(times)} of 10 proven, in {times} s")


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (proofs, crowded, margin, reach)}
    with patch.object(budget, "perf_counter", process_time):
        tasks[sys.argv[1]](*sys.argv[2:])
