import networkx as nx
import pytest
from hypothesis import given

from coastguard.search import Outcome, beam, branch_and_bound
from coastguard.worlds.graph import romania
from tests.support import digraph, graph_problems


@given(graph_problems())
def test_branch_and_bound_and_a_wide_beam_are_optimal(problem):
    costs = nx.shortest_path_length(problem.graph, 0, weight="weight")
    assert branch_and_bound(problem).cost == costs.get(problem.goal)
    assert beam(problem, width=50).cost == costs.get(problem.goal)


def test_branch_and_bound_is_anytime():
    result = branch_and_bound(digraph("SA1 AG9 SB2 BC1 CG1"), max_nodes=2)
    assert (result.outcome, result.cost) == (Outcome.LIMIT, 10)
    assert branch_and_bound(romania(), bound=418).outcome is Outcome.NO_SOLUTION


def test_a_narrow_beam_may_miss_and_does_not_claim_that_there_is_no_solution():
    problem = digraph("SA1 SB2 BG1")
    assert beam(problem, width=1).outcome is Outcome.LIMIT
    assert beam(problem, width=2).cost == 3
    with pytest.raises(ValueError, match="width"):
        beam(problem, width=0)
