"""Searches for paths, for moves, by playouts and for good states are all called in one way."""

import pytest

from coastguard.search import catalog
from coastguard.search.games import game_search, minimax, playout_search
from coastguard.search.local import local_search
from coastguard.search.parts import declare, search
from coastguard.worlds.game_tree import TreeGame
from coastguard.worlds.graph import romania


@pytest.fixture(params=["path", "game", "playout", "local"])
def own_search(request, monkeypatch):
    """A new search, something to run it on, and the `tries` that it has been given."""
    monkeypatch.setattr(catalog, "DECLARED", {})
    seen = []

    def path(problem, tries=1):
        seen.append(tries)

    def game(game, state, depth, tries=1):
        seen.append(tries)
        return 0

    def playout(game, root, tries=1):
        seen.append(tries)
        return root.expand()

    def local(problem, rng, tries=1):
        seen.append(tries)
        yield problem.random_state(rng)

    return {
        "path": (search(path), romania(), seen),
        "game": (game_search(game), TreeGame([1, 2]), seen),
        "playout": (playout_search(playout), TreeGame([1, 2]), seen),
        "local": (local_search(local), "6,5;45;0,1;4,4,2,0;1,3,70,3,1,12;", seen),
    }[request.param]


def test_a_declared_check_runs_before_the_search(own_search):
    run, subject, seen = own_search

    def check(tries):
        if tries > 5:
            raise ValueError("too many tries")

    declare(run, check=check)
    with pytest.raises(ValueError, match="too many tries"):
        run(subject, tries=6)
    run(subject, tries=5)
    assert seen == [5]


def test_a_check_with_stars_is_given_every_argument(own_search):
    run, subject, _ = own_search
    given = {}
    declare(run, check=lambda **arguments: given.update(arguments))
    run(subject, max_nodes=7)
    assert (given["tries"], given["max_nodes"]) == (1, 7)


def test_a_count_may_be_written_as_a_float(own_search):
    run, subject, seen = own_search
    run(subject, tries=1e3)
    run(subject, tries=2.5)
    assert list(map(repr, seen)) == ["1000", "2.5"]


def test_a_misspelt_argument_is_answered_with_the_right_ones(own_search):
    run, subject, _ = own_search
    with pytest.raises(TypeError, match=f"'tires': {run.__name__} takes .*tries, .*time_limit"):
        run(subject, tires=2)


def test_a_finished_game_has_a_value_and_no_best_action():
    assert repr(minimax(TreeGame([4, 2]), "a")).startswith("Decided. The value is 4.")
