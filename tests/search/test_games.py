from itertools import product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coastguard.search import Outcome
from coastguard.search.games import Game, alpha_beta, max_n, minimax

SWITCHES = [
    dict(zip(("ordering", "table", "bounds", "deepening"), values, strict=True))
    for values in product((False, True), repeat=4)
]


class Walk(Game):
    """Players take turns along the edges of a graph, so positions recur at different depths."""

    initial = (0, 0)

    def __init__(self, edges, values, players=2):
        self.edges, self.values, self.players = edges, values, players

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return self.edges[state[0]]

    def result(self, state, action):
        return action, (state[1] + 1) % self.players

    def is_over(self, state):
        return not self.edges[state[0]]

    def utility(self, state):
        return self.values[state[0]]

    estimate = utility


@st.composite
def walks(draw, values, players=2):
    size = draw(st.integers(2, 10))
    onward = [st.lists(st.integers(n + 1, size), max_size=3, unique=True) for n in range(size)]
    edges = [[1, 2], *(draw(each) for each in onward[1:]), []]
    return Walk(edges, [draw(values) for _ in edges], players)


def backward_induction(game, cutoff, liking):
    """The first best action and its value, layer by layer, with no recursion."""
    states = list(product(range(len(game.edges)), range(game.players)))
    best = {state: (None, game.utility(state)) for state in states}
    for _ in range(cutoff or len(game.edges)):
        best = {
            state: max(
                ((a, best[game.result(state, a)][1]) for a in game.actions(state)),
                key=lambda option, state=state: liking(state[1], option[1]),
                default=best[state],
            )
            for state in states
        }
    return best[game.initial]


@given(walks(st.integers(-4, 4)), st.none() | st.integers(1, 5))
def test_no_option_changes_a_minimax_decision(game, cutoff):
    right = backward_induction(game, cutoff, lambda player, value: -value if player else value)
    for search, switches in product((minimax, alpha_beta), SWITCHES):
        decision = search(game, cutoff=cutoff, **switches)
        assert (decision.action, decision.value) == right
    assert alpha_beta(game, cutoff=cutoff).generated <= minimax(game, cutoff=cutoff).generated


@given(walks(st.tuples(*[st.integers(0, 3)] * 3), players=3), st.none() | st.integers(1, 5))
def test_no_option_changes_a_decision_among_three_players(game, cutoff):
    right = backward_induction(game, cutoff, lambda player, scores: scores[player])
    for switches in SWITCHES:
        decision = max_n(game, cutoff=cutoff, **switches)
        assert (decision.action, decision.value) == right


def test_the_textbook_tree_loses_two_leaves():
    edges = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12], *[[]] * 9]
    game = Walk(edges, [0, 0, 0, 0, 3, 12, 8, 2, 4, 6, 14, 5, 2])
    decision = alpha_beta(game, trace=True)
    assert (decision.action, decision.value, decision.generated) == (1, 3, 10)
    assert [call.pruned for call in decision.trace.calls if call.pruned] == [[8, 9]]
    assert decision.trace.calls[5].window == (3, inf)


def endless():
    return Walk([[0, 1], [1, 0]], [1, 2])


def test_deepening_keeps_its_last_whole_pass():
    decision = minimax(endless(), deepening=True, max_nodes=20)  # passes of 1, 3, 7 and 15 nodes
    assert (decision.outcome, decision.cutoff, decision.value) == (Outcome.LIMIT, 3, 2)
    assert minimax(endless(), deepening=True, time_limit=0.1).action is not None


@pytest.mark.parametrize("trace", [False, True])
def test_an_endless_game_stops_at_a_limit(trace):
    decision = alpha_beta(endless(), table=True, trace=trace)
    assert (decision.outcome, decision.action) == (Outcome.LIMIT, None)
    assert "plies" in decision.message


def test_an_interrupt_is_an_outcome():
    def interrupt(status):
        raise KeyboardInterrupt

    assert minimax(endless(), cutoff=40, progress=interrupt).outcome is Outcome.INTERRUPTED


def test_an_own_estimate_is_used():
    assert minimax(endless(), cutoff=1, estimate=lambda state: -state[0]).action == 0
    assert minimax(endless(), cutoff=1, estimate=lambda state, game: game.players).value == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: minimax(endless(), cutoff=0), "cutoff"),
        (lambda: minimax(endless(), cutoff=1, estimate=lambda state: None), "not a number"),
        (lambda: max_n(endless(), cutoff=1), "a score for each player"),
        (lambda: alpha_beta(endless(), bounds=True, estimate=len), "own estimate"),
        (lambda: minimax(Walk), "expected a Game"),
    ],
)
def test_mistakes_are_named(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
