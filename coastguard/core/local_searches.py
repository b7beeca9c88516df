"""Hill climbing, simulated annealing and a genetic algorithm. Each yields where it is."""

from collections.abc import Iterator
from math import exp
from random import Random
from typing import Any

from .local_problem import LocalProblem


def hill_climbing(problem: LocalProblem, rng: Random, restarts: int = 0) -> Iterator[Any]:
    """Move to the neighbour of highest value, until none is higher. Then start again."""
    for _ in range(1 + restarts):
        state = problem.random_state(rng)
        while True:
            yield state
            near = problem.neighbours(state)
            best = max(near or [state], key=problem.value)
            if problem.value(best) <= problem.value(state):
                break  # the top of this hill
            state = best


def simulated_annealing(
    problem: LocalProblem, rng: Random, steps: int = 2000, hot: float = 10, cold: float = 0.1
) -> Iterator[Any]:
    """Try a random neighbour. Take it if it is no worse, or else by a chance that keeps falling."""
    state = problem.random_state(rng)
    yield state, hot
    for step in range(1, steps + 1):
        t = hot * (cold / hot) ** (step / steps)
        near = problem.random_neighbour(state, rng)
        gain = problem.value(near) - problem.value(state)
        if gain >= 0 or rng.random() < exp(gain / t):
            state = near
        yield state, t


def genetic(
    problem: LocalProblem, rng: Random, size: int = 20, generations: int = 50, mutation: float = 0.5
) -> Iterator[Any]:
    """Breed each generation from the better states of the last, and always keep the best."""
    value = problem.value
    states = [problem.random_state(rng) for _ in range(size)]
    yield states
    for _ in range(generations):
        children = [max(states, key=value)]
        while len(children) < size:
            mother = max(rng.sample(states, 2), key=value)
            father = max(rng.sample(states, 2), key=value)
            child = problem.crossover(mother, father, rng)
            if rng.random() < mutation:
                child = problem.random_neighbour(child, rng)
            children.append(child)
        states = children
        yield states
