"""A search that gives up is not told that it is some other search."""

from heapq import heappop, heappush
from itertools import count

import pytest

import coastguard as cg


@pytest.mark.parametrize("slip", ["compares f", "unpacks the wrong way round"])
def test_an_a_star_that_drops_its_nodes_is_not_called_greedy(slip):
    def astar(problem):
        start, zero, arrivals = problem.initial, problem.zero_cost, count()
        heap, best = [(problem.h(start), zero, 0, start, [])], {start: zero}
        while heap:
            f, g, _, state, plan = heappop(heap)
            if slip != "compares f":
                f, g = g, f
            if (f if slip == "compares f" else g) > best[state]:
                continue
            if problem.is_goal(state):
                return plan
            for action, child, cost in problem.successors(state):
                if child not in best or g + cost < best[child]:
                    best[child] = new = g + cost
                    entry = new + problem.h(child), new, next(arrivals), child, [*plan, action]
                    heappush(heap, entry)
        return None

    found = cg.diagnose(astar, "AS")
    assert found.mistake == "gives up", found.message
