import random
from collections import deque

import pytest

import coastguard as cg
from coastguard.teach.answers.promises import Truth, promise_verdict
from coastguard.worlds.rescue.shortest import Steps, shortest
from tests.support import TINY

BEST = "right,pickup,retrieve,right,drop;1;1;9"
SLOW = "down,right,up,pickup,retrieve,right,drop;3;1;9"
# Here the shortest plan lets everyone die, and the optimal one is a long way round.
APART = "5,5;50;0,0;4,4;0,1,2;"


@pytest.mark.parametrize(
    ("strategies", "of_best", "of_slow"),
    [
        (["BF", "ID", " bfs", "breadth_first", "Breadth-first search"], "shortest", "not shortest"),
        (["UC", "AS1", "as2", "A*", "OPT", "uniform cost"], "optimal", "not optimal"),
        (["DF", "GR1", "GR2", "greedy"], "legal", "legal"),
    ],
)
def test_each_strategy_is_held_to_its_own_promise(strategies, of_best, of_slow):
    truth = Truth(TINY)
    for strategy in strategies:
        assert promise_verdict(truth, strategy, BEST).verdict == of_best
        slow = promise_verdict(truth, strategy, SLOW)
        assert (slow.verdict, slow.kept) == (of_slow, of_slow == "legal")


def test_one_strategy_s_plan_does_not_pass_for_another_s():
    by_breadth, by_cost = cg.solve(APART, "BF"), cg.solve(APART, "UC")
    assert promise_verdict(Truth(APART), "BF", by_breadth).verdict == "shortest"
    assert promise_verdict(Truth(APART), "UC", by_breadth).verdict == "not optimal"
    assert promise_verdict(Truth(APART), "UC", by_cost).verdict == "optimal"
    assert promise_verdict(Truth(APART), "BF", by_cost).verdict == "not shortest"


def test_what_is_no_plan_earns_nothing():
    for answer, verdict in [("left;0;0;0", "rejected"), ("null", "unreadable")]:
        judgement = promise_verdict(Truth(TINY), "DF", answer)
        assert (judgement.verdict, judgement.kept) == (verdict, False)
    with pytest.raises(ValueError, match="'XY' is unknown"):
        promise_verdict(Truth(TINY), "XY", BEST)


def test_what_we_cannot_prove_counts_for_the_student():
    grid = cg.gen_grid(seed=3)
    judgement = promise_verdict(Truth(grid, time_limit=1e-6), "BF", cg.solve(grid, "GR1"))
    assert (judgement.verdict, judgement.kept, judgement.proven) == ("unbeaten", True, False)


def steps_to_goal(sea):
    """For every state that can be reached, by a walk back from the goals."""
    parents, queue = {sea.initial: []}, deque([sea.initial])
    while queue:
        state = queue.popleft()
        for _, after, _ in [] if sea.is_goal(state) else sea.successors(state):
            if after not in parents:
                queue.append(after)
            parents.setdefault(after, []).append(state)
    steps = {state: 0 for state in parents if sea.is_goal(state)}
    queue = deque(steps)
    while queue:
        state = queue.popleft()
        for parent in parents[state]:
            if parent not in steps:
                steps[parent] = steps[state] + 1
                queue.append(parent)
    return steps


@pytest.mark.parametrize("seed", range(12))
def test_the_shortest_plan_is_the_shortest(seed):
    rng = random.Random(seed)
    boat, station, *ships = rng.sample([f"{r},{c}" for r in range(3) for c in range(3)], 4)
    fleet = ",".join(f"{cell},{rng.choice([1, 2, 5, 9, 14, 25])}" for cell in ships)
    sea = cg.Rescue(f"3,3;{rng.choice([2, 5, 30])};{boat};{station};{fleet};")
    truth, steps = steps_to_goal(sea), Steps(sea)
    assert all(steps.h(state) <= left for state, left in truth.items())
    assert shortest(sea, 60) == (truth[sea.initial],) * 2
