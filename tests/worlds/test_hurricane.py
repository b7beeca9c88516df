import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coastguard import SearchStopped
from coastguard.search.games import expectimax, minimax
from coastguard.worlds.hurricane import Evacuation, Town, example, generate, load, parse, play
from coastguard.worlds.hurricane.playing import search_for
from coastguard.worlds.hurricane.rules import GAMES
from tests.search.test_games import SWITCHES
from tests.support import CASES, table

TOWNS = CASES / "hurricane"


@pytest.mark.parametrize(
    ("game", "moves", "scores"),
    [
        ("adversarial", [(1, 1, 4, 0), (2, 1, 8, 0)], (0, 0)),
        (
            "semi-cooperative",
            [(1, 4, 1, 3), (2, 3, 2, 2), (1, 3, 3, 3), (2, 1, 4, 0), (1, 1, 5, 0)],
            (3, 2),
        ),
        (
            "cooperative",
            [(1, 4, 1, 3), (2, 5, 2, 1), (1, 3, 3, 5), (2, 1, 4, 0), (1, 1, 5, 0)],
            (5, 1),
        ),
    ],
)
def test_the_published_traces(game, moves, scores):
    playout = play(load(TOWNS / "three_games.txt"), game=game, starts=(2, 1), k=0, cutoff=10)
    assert [move[:4] for move in playout.moves] == moves
    assert [move.failed for move in playout.moves] == [move[2] == 8 for move in moves]
    assert playout.scores == scores


@pytest.mark.parametrize("row", table(TOWNS / "values.tsv"), ids=lambda row: row["file"])
def test_the_known_values(row):
    town, starts = load(TOWNS / row["file"]), (int(row["start1"]), int(row["start2"]))
    against, semi, together = (play(town, g, starts, float(row["k"]), None).scores for g in GAMES)
    assert against[0] - against[1] == int(row["adversarial_difference"])
    assert semi == (int(row["semi_score1"]), int(row["semi_score2"]))
    assert sum(together) == int(row["cooperative_sum"])


def reference(town, game, starts, k, cutoff):
    """The rules written out again, in exact fractions, with no pruning."""
    k, deadline = Fraction(str(k)), Fraction(str(town.deadline))
    edges = [(a, b, Fraction(str(weight))) for a, b, weight in town.edges]
    graph = nx.MultiGraph()
    graph.add_nodes_from(town.vertices)
    graph.add_weighted_edges_from(edges)
    far = dict(nx.all_pairs_dijkstra_path_length(graph))

    def arrive(vertex, load, saved, waiting):
        load += town.people[vertex] if vertex in waiting else 0
        driver = (vertex, 0, saved + load) if vertex in town.shelters else (vertex, load, saved)
        return driver, waiting - {vertex}

    def safe(vertex, load, clock):
        ways = (far[vertex][shelter] for shelter in town.shelters if shelter in far[vertex])
        return any(clock + way * (1 + k * load) <= deadline for way in ways)

    def guess(vertex, load, saved, clock, waiting):
        possible = load * safe(vertex, load, clock)
        for home in waiting & set(far[vertex]):
            there = clock + far[vertex][home] * (1 + k * load)
            possible += town.people[home] * safe(home, load + town.people[home], there)
        return saved + possible / 2

    def rank(own, other):
        return {"adversarial": own - other, "cooperative": own + other}.get(game, (own, other))

    @cache
    def scores(me, you, clock, waiting, depth):
        if clock >= deadline or not (waiting or me[1] or you[1]):
            return me[2], you[2]
        if depth == 0:
            return guess(*me, clock, waiting), guess(*you, clock, waiting)
        outcomes = [(me, waiting, clock + 1)]
        for a, b, weight in edges:
            if me[0] in (a, b):
                end = clock + weight * (1 + k * me[1])
                moved = arrive(b if me[0] == a else a, me[1], me[2], waiting)
                outcomes.append((*(moved if end <= deadline else (me, waiting)), end))
        depth = depth and depth - 1
        options = (scores(you, now, end, left, depth)[::-1] for now, left, end in outcomes)
        return max(options, key=lambda pair: rank(*pair))

    first, waiting = arrive(starts[0], 0, 0, frozenset(town.people))
    second, waiting = arrive(starts[1], 0, 0, waiting)
    return rank(*scores(first, second, 0, waiting, cutoff))


@st.composite
def settings_of_a_game(draw, latest):
    seed, size = draw(st.integers(0, 999)), draw(st.integers(3, 6))
    town = generate(seed, size, draw(st.integers(4, 2 * latest)) / 2)
    weight = st.sampled_from([0.7, 1, 1, 1, 2])
    edges = [(a, b, draw(weight)) for a, b, _ in town.edges[draw(st.integers(0, 1)) :]]
    starts = draw(st.tuples(*[st.sampled_from(town.vertices)] * 2))
    k = draw(st.sampled_from([0, 0, 0.1, 1]))
    return replace(town, edges=tuple(edges)), draw(st.sampled_from(GAMES)), starts, k


@settings(max_examples=120)
@given(settings_of_a_game(latest=10), st.none() | st.integers(1, 7))
def test_pruning_and_the_table_never_change_a_value(setting, cutoff):
    game = Evacuation(*setting)
    searches = [(search_for(game), s) for s in SWITCHES if s["table"] or cutoff in (1, 2, 3, 4)]
    if game.name != "semi-cooperative":
        searches.append((minimax, {"table": True}))
    decisions = [search(game, cutoff=cutoff, **switches) for search, switches in searches]
    assert {decision.value for decision in decisions} == {reference(*setting, cutoff)}
    assert len({decision.action for decision in decisions}) == 1


@given(settings_of_a_game(latest=11))
def test_a_game_searched_to_the_end_is_played_out_to_its_value(setting):
    playout = play(*setting, cutoff=None)
    assert playout.game.combine(*playout.scores) == reference(*setting, None)


def test_arriving_exactly_at_a_fractional_deadline_counts():
    town = parse("V 2\nE 1 2 W3\nV 1 P 1\nV 2 S\nD 3.3")  # in floats, 3 * 1.1 > 3.3
    assert play(town, starts=(1, 2), k=0.1).scores == (1, 0)


def test_a_driver_may_be_greedy_or_a_function():
    idle = play(example(), starts=(2, 1), drivers=("greedy", lambda state: None))
    assert [move.vertex for move in idle.moves[::2]] == [4, 3, 1]
    assert idle.scores == (5, 0)
    with pytest.raises(ValueError, match=r"driver 1 can't take 5 at vertex 2.*\[1, 4\]"):
        play(example(), starts=(2, 1), drivers=(lambda state, game: 5, "search"))


def test_a_long_game_stops_at_its_limit():
    with pytest.raises(SearchStopped, match="max_nodes"):
        play(generate(0, 20), cutoff=None, max_nodes=100)


@pytest.mark.parametrize(
    "name", ["windows", "count_as_T", "count_as_N_numbered_edges", "lower_case_tabs"]
)
def test_typed_files_give_the_same_town(name):
    assert load(TOWNS / "typed" / f"{name}.txt") == load(TOWNS / "three_games.txt") == example()


def test_vertices_may_count_from_zero():
    town = load(TOWNS / "typed/from_zero.txt")
    assert town.vertices == (0, 1, 2, 3, 4)
    assert play(town, starts=(1, 0)).scores == (3, 2)


def test_the_caller_may_give_the_deadline():
    assert load(TOWNS / "typed/no_deadline.txt", deadline=5) == example()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("no_deadline", "deadline is missing"),
        ("vertex_deadlines", "line 7.*per-vertex deadlines"),
        ("unknown_vertex", "line 6.*vertex 9"),
    ],
)
def test_bad_files_name_the_line_and_the_cause(name, words):
    with pytest.raises(ValueError, match=words):
        load(TOWNS / "typed" / f"{name}.txt")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("#V2 B", "brittle"),
        ("#V2 P1 B", "brittle"),
        ("#E 1 2 W1 F", "flooded"),
        ("#V 2 K", "kits"),
        ("E 1 2 W0", "above 0"),
        ("V 2 P 1.5", "whole"),
        ("V 2 P -1", "whole"),
        ("D 6", "already given"),
        ("V 99999999", "1 to 500"),
        ("E 1 2 W1,5", "none of"),
        ("E 1 2 W1" + " " * 600 + "F", "flooded"),
    ],
)
def test_nothing_on_a_line_is_ignored(line, words):
    with pytest.raises(ValueError, match=f"line 3.*{words}"):
        parse(f"V 3\nD 5\n{line}")


@given(st.lists(st.text("VEDPSWN#;0123 .-\t", max_size=12), max_size=6))
def test_any_text_gives_a_town_or_a_clear_error(lines):
    try:
        assert parse("\n".join(["V 3", "D 5", *lines])).deadline == 5
    except ValueError as error:
        assert re.match(r"line \d", str(error))


@given(st.integers(0, 999), st.integers(3, 30))
def test_generated_towns_are_connected_and_survive_networkx(seed, size):
    town = generate(seed, size)
    assert nx.is_connected(town.graph()) and town.people and town.shelters
    assert Town.from_graph(town.graph()) == town


def test_a_round_trip_keeps_the_order_of_roads_and_parallel_ones():
    town = replace(example(), edges=(*example().edges, (2, 1, 9)))
    before, after = Evacuation(town), Evacuation(Town.from_graph(town.graph()))
    assert before._roads == after._roads


def test_no_distance_is_found_before_the_limits_apply(monkeypatch):
    searches, find = [], nx.multi_source_dijkstra_path_length
    monkeypatch.setattr(
        nx, "multi_source_dijkstra_path_length", lambda *a, **k: searches.append(a) or find(*a, **k)
    )
    star = tuple((0, n, 1) for n in range(1, 500))
    town = Town(tuple(range(500)), star, dict.fromkeys(range(1, 500), 1), frozenset({0}), 99)
    with pytest.raises(SearchStopped, match="time_limit"):
        play(town, time_limit=1e-6)
    assert len(searches) == 2  # to the shelters, with and without the other driver's turns


@pytest.mark.parametrize("count", ["#N 5", "t5"])
@pytest.mark.parametrize(("bare", "first"), [("#V5", 1), ("#V2\nv 3 ;empty", 1), ("#V0", 0)])
def test_once_the_count_is_given_a_bare_vertex_is_empty(count, bare, first):
    for lines in (count, bare), (bare, count):
        town = parse("\n".join([*lines, "#E1 1 2 W1", "#V1 S", "#V4 P2", "#D 4"]))
        assert (town.vertices, town.people) == (tuple(range(first, first + 5)), {4: 2})


def test_a_bare_vertex_must_be_in_the_town():
    with pytest.raises(ValueError, match=r"line 2 \(#V9\): there is no vertex 9"):
        parse("#N 5\n#V9\n#D 4")
    assert parse("#N 5\n#V 5\n#V0 S\n#D 4").vertices == (0, 1, 2, 3, 4)


def test_the_random_driver_is_seeded_and_takes_each_action_equally_often():
    def first_move(seed):
        return play(example(), starts=(1, 1), drivers=("random", "random"), seed=seed).moves[0]

    moves = [first_move(seed) for seed in range(400)]
    assert moves[:20] == [first_move(seed) for seed in range(20)]
    counts = Counter(move.vertex for move in moves)
    assert set(counts) == {1, 2, 3, 5} and all(70 < n < 130 for n in counts.values())


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("planner", [0, 1])
def test_expectimax_gets_on_average_what_it_expects_of_a_random_driver(name, planner):
    drivers = ["random", "random"]
    drivers[planner] = "expectimax"
    game = Evacuation(example(), name, (2, 1), random_driver=2 - planner)
    scores = [play(example(), name, (2, 1), drivers=drivers, seed=n).scores for n in range(150)]
    worth = {"adversarial": lambda s: s[0] - s[1], "cooperative": sum}
    mean = sum(map(worth.get(name, lambda s: s[planner]), scores)) / len(scores)
    assert mean == pytest.approx(expectimax(game).value, abs=0.4)
    assert expectimax(game, table=True).value == pytest.approx(expectimax(game).value)


def test_twin_roads_are_twice_as_likely():
    town = parse("V 2\nE 1 2 W1\nE 1 2 W1\nV 1 S\nV 2 P 3\nD 3")
    game = Evacuation(town, "cooperative", (1, 1), random_driver=1)
    assert list(game.chances(game.initial).values()) == [2 / 3, 1 / 3]


@pytest.mark.parametrize(("name", "scores"), [("adversarial", (0, 0)), ("cooperative", (5, 1))])
def test_mcts_drives_to_the_published_scores(name, scores):
    assert play(example(), name, (2, 1), drivers=("mcts", "mcts"), playouts=1000).scores == scores


def test_two_searching_drivers_share_a_table():
    assert play(load(TOWNS / "town12.txt"), "cooperative", (8, 10), cutoff=None).expanded == 237
