import random
from functools import partial

import numpy as np
import pytest

from coastguard._seeding import global_seed
from coastguard.limits.processes.jobs import run_jobs
from coastguard.worlds import capture, herding, hurricane


def draws_in_a_match(seed):
    draws = []
    capture.match(capture.example("yard"), lambda view: draws.append(draw()), seed=seed)
    return draws


def draws_in_a_run(seed):
    draws = []
    herding.run(lambda view: draws.append(draw()) or [(0, 0)], seed, drones=1, max_ticks=2)
    return draws


def test_a_driver_of_ones_own_follows_the_callers_generators():
    def draws(seed):
        random.seed(seed), np.random.seed(seed)
        made = []
        hurricane.play(hurricane.example(), drivers=(lambda state: made.append(draw()), "greedy"))
        return made

    assert draws(1) == draws(1) != draws(2)


def draw():
    return random.random(), np.random.random()


@pytest.mark.parametrize("draws", [draws_in_a_match, draws_in_a_run])
def test_the_seed_decides_the_global_generators_and_the_callers_go_on(draws):
    random.seed(1), np.random.seed(1)
    expected = [draw(), draw()]
    random.seed(1), np.random.seed(1)
    first = draws(-5)
    assert draw() == expected[0]
    assert first == draws(-5.0) and not set(first[0]) & set(draws(6)[0])
    assert draw() == expected[1]


def test_names_imported_from_a_global_generator_are_seeded_in_another_process():
    functions = random.random, partial(random.choice, range(10**9)), np.random.random

    def seeded():
        with global_seed(3):
            return [function() for function in functions]

    assert run_jobs(seeded, [()]) == [seeded()]
