from itertools import product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coastguard.search import Outcome
from coastguard.search.games import Game, alpha_beta, game_search, max_n, minimax
from coastguard.worlds.game_tree import TreeGame

SWITCHES = [
    dict(zip(("ordering", "table", "bounds", "deepening"), values, strict=True))
    for values in product((False, True), repeat=4)
]


@game_search(window=True, negates=True)
def negamax(game, state, depth, low, high):
    if game.is_over(state) or depth == 0:
        value = game.utility(state) if game.is_over(state) else game.estimate(state)
        return value if game.maximises(state) else -value
    best = -inf
    for child in game.children(state):
        best = max(best, -negamax(game, child, depth - 1, -high, -max(low, best)))
        if best >= high:
            break
    return best


@game_search(window=True)
def fail_hard(game, state, plies, a=-inf, b=inf):
    if game.is_over(state):
        return game.utility(state)
    if plies == 0:
        return game.estimate(state)
    for action in game.actions(state):
        value = fail_hard(game, game.result(state, action), plies - 1, b=b, a=a)
        if game.maximises(state):
            if value >= b:
                return b
            a = max(a, value)
        else:
            if value <= a:
                return a
            b = min(b, value)
    return a if game.maximises(state) else b


@game_search
def unannounced(game, state, depth, alpha=-inf, beta=inf):
    """Alpha-beta that says nothing of its window, and makes all its children first."""
    if game.is_over(state) or depth == 0:
        return game.utility(state) if game.is_over(state) else game.estimate(state)
    values = []
    for child in list(game.children(state)):
        values.append(unannounced(game, child, depth - 1, alpha, beta))
        if game.maximises(state):
            alpha = max(alpha, *values)
        else:
            beta = min(beta, *values)
        if alpha >= beta:
            break
    return max(values) if game.maximises(state) else min(values)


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


def backward_induction(game, cutoff, rank):
    """The first best action and its value, layer by layer, with no recursion."""
    states = list(product(range(len(game.edges)), range(game.players)))
    best = {state: (None, game.utility(state)) for state in states}
    for _ in range(cutoff or len(game.edges)):
        best = {
            state: max(
                ((a, best[game.result(state, a)][1]) for a in game.actions(state)),
                key=lambda option, state=state: rank(state[1], option[1]),
                default=best[state],
            )
            for state in states
        }
    return best[game.initial]


@given(walks(st.integers(-4, 4)), st.none() | st.integers(1, 5))
def test_no_option_changes_a_minimax_decision(game, cutoff):
    right = backward_induction(game, cutoff, lambda player, value: -value if player else value)
    for search, switches in product(
        (minimax, alpha_beta, negamax, fail_hard, unannounced), SWITCHES
    ):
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
    assert minimax(endless(), cutoff=1, estimate=lambda s, game=None: game.players).value == 2
    assert minimax(endless(), cutoff=1.0, estimate={(0, 1): 4, (1, 1): 7}).value == 7


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: minimax(endless(), cutoff=0), "cutoff"),
        (lambda: minimax(endless(), cutoff=1, estimate=lambda state: None), "not a number"),
        (lambda: max_n(endless(), cutoff=1), "a score for each player"),
        (lambda: alpha_beta(endless(), bounds=True, estimate=len), "own estimate"),
        (lambda: minimax(endless(), cutoff=1, estimate={}), r"no entry for the state \(0, 1\)"),
        (lambda: minimax(Game()), "needs `initial`"),
        (lambda: game_search(window=True)(lambda game, state, depth: 0), "alpha, beta"),
        (lambda: game_search(lambda game, state, depth: None)(endless()), "returned None"),
        (lambda: minimax(Walk), "expected a Game"),
    ],
)
def test_mistakes_are_named(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def test_a_search_is_callable_as_it_is_displayed():
    game = TreeGame(BOOK)
    assert alpha_beta(game, game.initial, 2, -inf, inf) == alpha_beta(game)
    assert minimax(game, state="", depth=inf) == minimax(game)
    assert alpha_beta(game, "c", inf, alpha=6, beta=inf).value == 5  # cut before it sees the 2
    assert max_n(TreeGame([(1, 2), (3, 0)]), "", 1, None).value == (3, 0)


def test_no_action_is_claimed_for_a_value_that_no_child_has():
    @game_search
    def mean(game, state, depth):
        if game.is_over(state):
            return game.utility(state)
        return sum(mean(game, child, depth - 1) for child in game.children(state)) / 2

    decision = mean(TreeGame([1, 2]))
    assert (decision.action, decision.value) == (None, 1.5)


def max_and_min(decorate):
    @game_search
    def max_value(game, state, depth):
        if game.is_over(state) or depth == 0:
            return game.utility(state)
        return max(min_value(game, child, depth - 1) for child in game.children(state))

    @decorate
    def min_value(game, state, depth):
        if game.is_over(state) or depth == 0:
            return game.utility(state)
        return min(max_value(game, child, depth - 1) for child in game.children(state))

    return max_value


@game_search
def nested(game, state, depth):
    def value(state, depth):
        if game.is_over(state) or depth == 0:
            return game.estimate(state)
        pick = max if game.maximises(state) else min
        return pick(value(child, depth - 1) for child in game.children(state))

    return value(state, depth)


@pytest.mark.parametrize("search", [max_and_min(lambda plain: plain), nested])
@pytest.mark.parametrize(
    "options", [{"cutoff": 1}, {"cutoff": 4}, {"deepening": True, "max_nodes": 50}]
)
def test_a_plain_helper_is_named(search, options):
    with pytest.raises(TypeError, match="decorate it with @game_search"):
        search(endless(), **options, trace=True)
    decision = search(endless(), **options)
    assert decision.action is None and "decorate it with @game_search" in decision.message


def test_a_plain_helper_still_gives_the_value():
    assert max_and_min(lambda plain: plain)(TreeGame([[2, 4], [3, 12]])).value == 3


@game_search
def looks_ahead(game, state, depth):
    """Minimax that orders its moves by shallow searches of children and grandchildren."""

    def promise(child):
        below = [] if game.is_over(child) else game.children(child)
        return sum(looks_ahead(game, each, 0) for each in [child, *below])

    if game.is_over(state) or depth == 0:
        return game.utility(state)
    actions = sorted(game.actions(state), key=lambda action: promise(game.result(state, action)))
    values = [looks_ahead(game, game.result(state, action), depth - 1) for action in actions]
    return max(values) if game.maximises(state) else min(values)


@given(walks(st.integers(-2, 2)), st.booleans())
def test_decorated_helpers_and_looks_ahead_give_a_best_move(game, trace):
    for search in max_and_min(game_search), looks_ahead:
        decision = search(game, trace=trace)
        after = game.result(game.initial, decision.action)
        assert decision.value == minimax(game).value == minimax(game, after).value
        calls = decision.trace.calls if trace else []
        for call in calls[1:]:
            assert call.state == game.result(calls[call.parent].state, call.action)


def named(players, tree=BOOK):
    class Named(TreeGame):
        def to_move(self, state):
            return players[len(state) % len(players)]

    return Named(tree)


@pytest.mark.parametrize("search", [minimax, alpha_beta])
@pytest.mark.parametrize(
    ("players", "value"),
    [(("MAX", "MIN"), 3), (("min", "max"), 6), ((1, 0), 6), ((1, 1), 2), ((False, True), 3)],
)
def test_players_whose_aim_is_known(search, players, value):
    assert search(named(players)).value == value


def test_player_0_of_three_may_have_no_move_left():
    assert minimax(named((0, 1, 2), [BOOK]), "a").value == 2


@pytest.mark.parametrize("players", ["XO", (1, 2), (2, 1), (1, -1)])
@pytest.mark.parametrize("state", ["", "a"])
def test_players_whose_aim_is_unknown_are_refused(players, state):
    scores = [[(1, 2, 3), (3, 2, 1)]]
    for search, tree in (minimax, BOOK), (alpha_beta, BOOK), (max_n, scores):
        with pytest.raises(ValueError, match=r"to_move gave.*Return 0"):
            search(named(players, tree), state, cutoff=1)
    game = named(players)
    game.maximises = lambda state: game.to_move(state) == players[0]
    assert alpha_beta(game, state).value == 3


def test_max_and_min_have_no_place_in_scores():
    with pytest.raises(ValueError, match="'MIN', which is no place in the scores"):
        max_n(named(("MAX", "MIN"), [[(1, 2), (2, 1)]]))


class Pile:
    def __init__(self):
        self.taken = []


def take(state, action):
    (state.taken if isinstance(state, Pile) else state[0]).append(action)
    return state if isinstance(state, Pile) else list(state)


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"result": take}, "result changed"),
        ({"result": take, "initial": Pile()}, "result changed"),
        ({"result": lambda state, action: None}, "result gave None"),
        ({"result": lambda state, action: None, "initial": "frozen"}, "result gave None"),
        ({"actions": lambda state: None}, "actions gave None"),
    ],
)
def test_slips_in_a_game_are_named(slip, words):
    game = Game()
    game.initial, game.actions = [[]], lambda state: [1, 2]
    game.to_move, game.is_over = lambda state: 0, lambda state: False
    vars(game).update(slip)
    with pytest.raises((TypeError, ValueError), match=words):
        alpha_beta(game)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({}, "Set a cutoff, with an estimate to use there."),
        ({"cutoff": 9, "max_nodes": 3}, "Lower the cutoff, or raise that limit."),
    ],
)
def test_the_advice_at_a_limit_can_be_followed(options, advice):
    assert minimax(endless(), **options).message.endswith(advice)


def test_a_bound_at_the_root_never_makes_a_worse_action_look_as_good():
    game = TreeGame([[3, 0], [3]])
    game.limits = lambda state, depth: (-inf, inf) if state else (3, 10)
    assert alpha_beta(game, bounds=True).action == "b"
