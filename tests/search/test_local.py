"""Local search, against brute force, the textbook's rates and the Boltzmann distribution."""

import random
from collections import Counter
from itertools import combinations, count, pairwise, permutations
from math import exp, inf, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import coastguard as cg
from coastguard.search import Outcome, catalog
from coastguard.search.local import (
    LocalProblem,
    genetic,
    hill_climbing,
    local_search,
    simulated_annealing,
)
from coastguard.search.parts import declare, search
from coastguard.worlds.graph import romania
from coastguard.worlds.rescue import Tour, optimal
from tests.support import MEDIUM, TINY, python, tiny_grids

SEARCHES = [hill_climbing, simulated_annealing, genetic]
SEA = cg.gen_grid(seed=3, rows=10, columns=10, ships=8)
each_search = pytest.mark.parametrize("run", SEARCHES)


class Queens(LocalProblem):
    def random_state(self, rng):
        return tuple(rng.randrange(8) for _ in range(8))

    def neighbours(self, state):
        moves = [(c, r) for c in range(8) for r in range(8) if r != state[c]]
        return [(*state[:c], r, *state[c + 1 :]) for c, r in moves]

    def value(self, state):
        return -sum(abs(state[a] - state[b]) in (0, b - a) for a, b in combinations(range(8), 2))

    def is_goal(self, state):
        return self.value(state) == 0

    def crossover(self, mother, father, rng):
        cut = rng.randrange(1, 8)
        return mother[:cut] + father[cut:]


def queens_with(**methods):
    return type("Mine", (Queens,), methods)()


def test_steepest_ascent_has_the_textbook_rates():
    """Russell and Norvig give 14%, with about 4 steps to a solution and 3 to getting stuck."""
    results = [hill_climbing(Queens(), seed=seed) for seed in range(400)]
    solved, stuck = ([r.steps for r in results if r.solved is fate] for fate in (True, False))
    assert 0.11 < len(solved) / len(results) < 0.17
    assert (round(np.mean(solved)), round(np.mean(stuck))) == (4, 3)
    for result in results[:50]:
        assert max(map(Queens().value, Queens().neighbours(result.state))) <= result.value
        assert result.generated == 1 + 56 * (result.steps + (not result.solved))
        assert result.outcome is (Outcome.SOLVED if result.solved else Outcome.LIMIT)


@pytest.mark.parametrize(
    ("run", "options"),
    [
        (hill_climbing, {"restarts": 100}),
        (simulated_annealing, {"hot": 0.5, "steps": 20_000}),
        (genetic, {"size": 100, "generations": 300, "mutation": 0.9}),
    ],
)
def test_each_places_eight_queens(run, options):
    rows = run(Queens(), **options).state
    for slope in (-1, 0, 1):
        assert len({row + slope * column for column, row in enumerate(rows)}) == 8


@pytest.mark.parametrize("heights", [[0, 3, 1, 2, -1], np.array([1, 4, 2, 3, 0], np.uint8)])
def test_a_steady_temperature_gives_the_boltzmann_distribution(heights):

    class Ring(LocalProblem):
        def random_state(self, rng):
            return 0

        def neighbours(self, state):
            return [(state - 1) % 5, (state + 1) % 5]

        def value(self, state):
            return heights[state]

    rounds = simulated_annealing(Ring(), 15_000, hot=2, cold=2, trace=True).trace.rounds
    visits, weights = Counter(r.members[0].state for r in rounds), [exp(h / 2) for h in heights]
    for state, weight in enumerate(weights):
        assert visits[state] / len(rounds) == pytest.approx(weight / sum(weights), abs=0.025)


def test_a_population_keeps_its_size_and_its_best_and_improves():
    rounds = genetic(SEA, size=15, generations=20, trace=True).trace.rounds
    assert [len(each.members) for each in rounds] == [15] * 21
    assert all(a.members[0].state in dict(b.members) for a, b in pairwise(rounds))
    first, last = (np.mean([m.value for m in rounds[n].members]) for n in (0, -1))
    assert last > first + 10


@pytest.mark.parametrize("seed", range(4))
def test_each_finds_the_best_order_of_six_ships(seed):
    tour = Tour(cg.gen_grid(seed=seed, ships=6))
    best = max(map(tour.value, permutations(range(6))))
    results = hill_climbing(tour, 20), simulated_annealing(tour), genetic(tour)
    assert [(r.value, tour.value(r.state)) for r in results] == [(best, best)] * 3


@settings(max_examples=60)
@given(tiny_grids(ships=4), st.integers(0, 99))
def test_any_order_is_a_legal_plan_that_saves_its_value(grid, seed):
    tour = Tour(grid)
    order = tour.random_state(random.Random(seed))
    verdict = cg.check(grid, tour.answer(order))
    assert verdict.accepted
    assert sum(ship.passengers for ship in grid.ships) - verdict.deaths == tour.value(order)


def test_an_order_by_hand():
    # Take 45 from ship 0 at time 3. By way of the station at 2,0, ship 1 has 1 left at time 11.
    # Ship 0 is 4 steps from there, so the boat is back at time 16.
    assert Tour(MEDIUM).value((0, 1)) == 45 + 1 + (70 - 45 - 16)
    assert optimal(cg.Rescue(TINY)).cost.deaths == 10 - Tour(TINY).value((0,))
    with pytest.raises(ValueError, match="each ship's number once"):
        Tour(MEDIUM).answer((1, 2))


@each_search
@pytest.mark.parametrize("grid", [TINY, "5,5;50;0,0;0,2;;"])
def test_a_sea_with_one_order(run, grid):
    assert cg.check(grid, Tour(grid).answer(run(grid).state))


@each_search
def test_the_seed_decides_everything(run):
    careless = queens_with(random_state=lambda _, rng: tuple(random.choices(range(8), k=8)))
    for problem in (SEA, careless):
        results = [
            run(problem, seed=seed, max_nodes=400, trace=trace)
            for seed, trace in [(0, False), (0, True), (1, False)]
        ]
        assert results[0] == results[1] != results[2]


def test_neighbours_in_a_set_do_not_depend_on_the_hash_seed():
    code = """if True:
        from coastguard.search.local import *
        class Word(LocalProblem):
            def random_state(self, rng): return "aaaa"
            def neighbours(self, s): return {s[1:] + c for c in "abcdefg"}
            def value(self, s): return len(set(s))
        print(hill_climbing(Word()), simulated_annealing(Word(), 50))"""
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")


@each_search
def test_a_limit_or_an_interrupt_leaves_the_best_so_far(run):
    result = run(SEA, max_nodes=25)
    assert (result.outcome, result.finished, result.generated) == (Outcome.LIMIT, False, 25)
    assert result.value == Tour(SEA).value(result.state)

    def interrupt(status):
        assert "best value" in status
        raise KeyboardInterrupt

    long = {hill_climbing: "restarts", simulated_annealing: "steps", genetic: "generations"}[run]
    result = run(SEA, progress=interrupt, **{long: 1e9})
    assert result.outcome is Outcome.INTERRUPTED and result.state


def test_endless_neighbours_are_stopped():
    endless = queens_with(neighbours=lambda _, state: (state for _ in count()))
    assert "max_nodes" in hill_climbing(endless, max_nodes=1000).message
    with pytest.raises(ValueError, match="Write random_neighbour"):
        simulated_annealing(endless)


class Box:
    def __init__(self):
        self.size = 0


def grow(self, box):
    box.size += 1
    return [box]


@each_search
@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (romania(), "GraphProblem is a Problem, whose answer is a path"),
        (Queens, r"Queens\(\)"),
        (7, "subclass of LocalProblem"),
        (LocalProblem(), "needs a method random_state"),
        (queens_with(value=LocalProblem.value), "minus any cost"),
        (queens_with(neighbours=LocalProblem.neighbours, neighbors=grow), "add a u"),
        (queens_with(random_state=lambda self: ()), r"random_state\(self, rng\)"),
        (queens_with(is_goal=LocalProblem.is_goal, goal_test=grow), "Name it is_goal"),
        (queens_with(random_neighbor=grow), "Name it random_neighbour"),
        (queens_with(value=lambda self, state: -inf), "subtract a penalty"),
        (queens_with(value=3), r"value\(self, state\)"),
        (queens_with(random_state=lambda self, rng: None), "random_state gave None"),
        (queens_with(random_state=lambda self, rng: [0] * 8), "Use a tuple"),
        (queens_with(neighbours=lambda self, state: None), "neighbours gave None"),
        (queens_with(neighbours=lambda self, state: [list(state)]), "Use a tuple"),
        (queens_with(neighbours=lambda self, state: state), "came from neighbours"),
        (queens_with(value=lambda self, state: None), "value gave None"),
        (queens_with(value=lambda self, state: nan), "finite number"),
        (queens_with(value=lambda self, state: (1, 2)), "finite number"),
        (
            queens_with(
                random_state=lambda self, rng: Box(),
                value=lambda self, box: box.size - 9,
                crossover=lambda self, mother, father, rng: Box(),
                neighbours=grow,
            ),
            r"neighbours changed \(mutated\)",
        ),
    ],
)
def test_a_slip_gives_a_plain_error(run, problem, words):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=words):
        run(problem)


@pytest.mark.parametrize(
    ("run", "problem", "options", "words"),
    [
        (genetic, queens_with(crossover=LocalProblem.crossover), {}, "needs a method crossover"),
        (genetic, queens_with(crossover=lambda _, a, b, rng: (a, b)), {}, "came from crossover"),
        (genetic, SEA, {"size": 1}, "size must be"),
        (genetic, SEA, {"mutation": 5}, "mutation must be"),
        (hill_climbing, SEA, {"restarts": -1}, "restarts must be"),
        (hill_climbing, SEA, {"seed": "a"}, "seed must be"),
        (hill_climbing, SEA, {"steps": 5}, "takes problem, restarts"),
        (simulated_annealing, SEA, {"cold": 0}, "cold must be"),
        (simulated_annealing, SEA, {"hot": 0.01}, "Lower cold"),
    ],
)
def test_a_bad_setting_is_named(run, problem, options, words):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=words):
        run(problem, **options)


@each_search
def test_the_source_runs_when_pasted(run):
    cell = {}
    exec(cg.source(run).data, cell)
    assert cell[run.__name__](SEA, seed=4) == run(SEA, seed=4)
    assert cg.stepper(SEA, cell[run.__name__], max_nodes=50).result == run(SEA, max_nodes=50)


def test_a_search_must_yield():
    with pytest.raises(TypeError, match="yield after each step"):
        local_search(lambda problem, rng: problem.random_state(rng))


def test_the_catalogue_describes_them(monkeypatch):
    monkeypatch.setattr(catalog, "CATALOG", dict(catalog.CATALOG))
    declared = catalog.suitable(Queens())
    assert [each.run for each in declared.values() if each.title and each.rules] == SEARCHES

    @search
    def hill_climbing(problem):
        return problem.root()

    declare(hill_climbing, code="MINE")
    assert cg.stepper(romania(), "MINE").result.plan == []
    assert cg.stepper(romania(), "hill_climbing").result.plan == []
