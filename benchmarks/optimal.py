"""OPT: `proofs` beside didppy, `crowded` seas, or `reach N...`: grids of N ships proven in 60 s."""

import sys
from statistics import median

import didppy as dp
from common import course, generated, timed

from coastguard import compare, gen_grid
from coastguard.worlds.rescue import Rescue, distance, optimal

PEER_LIMIT = 60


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
    for row in [*generated("crowded"), *(r for r in course().values() if r["proven"] == "no")]:
        problem = Rescue(row["grid"])
        ours = compare(problem, "OPT").table.iloc[0]
        first = timed(optimal, problem, time_limit=0.001)[1]
        print(
            f"{len(problem.grid.ships)} ships, listed {row['deaths']}: {ours.deaths} deaths in "
            f"{ours.seconds:.1f} s, {ours.peak_ram_mb} MB, first plan {first:.2f} s. {ours.note}",
            flush=True,
        )


def reach(*counts):
    for ships in map(int, counts):
        grids = (gen_grid(seed, rows=15, columns=15, ships=ships, stations=3) for seed in range(10))
        results = [optimal(Rescue(grid), time_limit=60, progress=False) for grid in grids]
        times = sorted(round(result.seconds, 1) for result in results if result.proven)
        print(f"{ships} ships: {len(times)} of 10 proven, in {times} s", flush=True)


if __name__ == "__main__":
    {"proofs": proofs, "crowded": crowded, "reach": reach}[sys.argv[1]](*sys.argv[2:])
