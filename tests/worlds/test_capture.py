import random
import re
import time

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coastguard.worlds.capture import (
    Attacker,
    Defender,
    Intent,
    Observation,
    example,
    generate,
    load,
    match,
    parse,
    replay,
)
from coastguard.worlds.capture.rules import Agent, is_over, opening, step
from tests.support import CASES, table

GAMES = CASES / "capture"
YARD = example("yard")


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.tsv")), ids=lambda path: path.stem)
def test_the_contest_engine_is_matched_at_every_move(path):
    layout, rows = load(GAMES / f"{path.stem.split('-')[0]}.lay"), table(path)
    states = replay(layout, [row["action"] for row in rows], first=int(rows[0]["agent"]))
    before = opening(layout, int(rows[0]["agent"]))
    for row, state in zip(rows, states, strict=True):
        numbers = [n for agent in state.agents for n in (*agent.cell, agent.carrying, agent.scared)]
        toggled = {(int(x), int(y)) for x, y in re.findall(r"(\d+):(\d+)", row["food_toggled"])}
        assert [*numbers, state.score] == [int(value) for value in list(row.values())[2:-1]]
        assert (before.turn, before.food ^ state.food) == (int(row["agent"]), toggled)
        before = state
    assert [is_over(layout, state) for state in states[-2:]] == [False, True]


def test_a_replay_names_the_impossible_move():
    with pytest.raises(ValueError, match=r"move 3: agent 2 can't take 'West' at \(1, 1\)"):
        replay(YARD, ["north", " Stop", "West"])
    with pytest.raises(ValueError, match="move 1201: the game is already over"):
        replay(YARD, ["Stop"] * 1201)


def test_food_with_nowhere_to_spill_is_lost():
    layout = parse("%%%%%%\n%13 2%\n%%%%4%\n%%%%%%")
    state = opening(layout, 0)
    state = state._replace(agents=(Agent((3, 2), carrying=9), *state.agents[1:]))
    assert step(layout, state, "East").food == {(3, 2)}


@pytest.mark.parametrize("ending", ["", "\n", "\n\n  \n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(tmp_path, ending, newline):
    (tmp_path / "a.lay").write_text(str(YARD) + ending, encoding="utf-8-sig", newline=newline)
    assert load(tmp_path / "a.lay") == YARD


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("%%%%%%\n%1 2%\n%3  4%\n%%%%%%", "row 2 is 5 wide"),
        ("%%%%%\n%1  2%\n%3  4%\n%%%%%%", "row 1 is 5 wide"),
        ("%%%%%%\n%1  2%\n%   4%\n%%%%%%", "start 3 is missing"),
        ("%%%%%%\n%11 2%\n%3  4%\n%%%%%%", "row 2, column 3: start 1 is given twice"),
        ("%%%%%%\n%2  1%\n%3  4%\n%%%%%%", "row 2, column 2.*left"),
        ("%%%%%%\n%1P 2%\n%3  4%\n%%%%%%", "row 2, column 3: 'P'"),
        ("%" * 81, "at most 80"),
        (" \n", "empty"),
    ],
)
def test_a_bad_layout_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        parse(text)


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(6, 16), st.integers(7, 16))
def test_generated_mazes_are_fair_and_connected(seed, half, height):
    layout = generate(seed, 2 * half, height)
    text = str(layout)
    assert text[::-1].translate(str.maketrans("1234", "2143")) == text
    graph = nx.grid_2d_graph(layout.width, height)
    graph.remove_nodes_from(layout.walls)
    assert nx.is_connected(graph) and parse(text) == layout
    assert layout.distances_to([(1, 1)]) == nx.shortest_path_length(graph, (1, 1))


def test_an_agent_sees_only_what_its_team_sees():
    views = []

    def spy(view):
        views.append(view)
        return view.rng.choice(list(view.moves))

    game = match(YARD, spy, "reflex", seed=1)
    errors = set()
    for view in views:
        agents = game.states[view.state.moves].agents
        for other in (1, 3):
            gaps = [
                sum(abs(a - b) for a, b in zip(e.cell, agents[other].cell, strict=True))
                for e in agents[::2]
            ]
            assert view.state.agents[other] == (agents[other] if min(gaps) <= 5 else None)
            errors.add(view.noisy[other] - gaps[view.index // 2])
    assert errors == set(range(-6, 7))


def test_a_seed_fixes_the_game_and_it_replays():
    game = match(YARD, seed=4)
    assert game.actions == match(YARD, seed=4).actions != match(YARD, seed=5).actions
    assert replay(YARD, game.actions, game.first) == game.states[1:]


def broken(view):
    return view.moves["Up"]


def endless(view):
    while True:
        pass


def slow(view):
    time.sleep(0.11)
    return "Stop"


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        (broken, 'return view.moves["Up"]'),
        (lambda view: "Up", "can't take 'Up'"),
        (lambda view: None, "can't take None"),
        (endless, "took over 0.3 s"),
        (slow, "took over"),
    ],
)
def test_a_faulty_agent_forfeits_and_is_told_why(agent, words):
    game = match(YARD, lambda view: "Stop", agent, move_time=0.1)
    assert (game.forfeit.team, game.winner, game.score) == ("blue", "red", 1)
    assert words in repr(game)


def test_a_class_gets_an_instance_for_each_agent():
    class Counter:
        def start(self, view):
            self.index = view.index

        def act(self, view):
            return "Stop" if view.index == self.index else "shared"

    assert match(YARD, Counter, Counter()).forfeit is None


def seen(layout, *agents, **changes):
    state = opening(layout, 0)._replace(agents=agents, **changes)
    return Observation(layout, state, (0, 0, 0, 0), random.Random(0))


def test_the_attacker_takes_a_capsule_then_five_food_and_later_three():
    game = match(generate(1), (Attacker, lambda view: "Stop"), lambda view: "Stop")
    loads = [
        state.agents[0].carrying
        for state, before, move in zip(game.states[4:], game.moves, game.moves[4:], strict=False)
        if move.intent.aim == "carry food home" != before.intent.aim
    ]
    assert next(move for move in game.moves if move.agent == 0).intent.aim == "eat a capsule"
    assert loads[0] >= 5 and loads[1:3] == [3, 3]


def test_the_attacker_goes_round_a_ghost_unless_it_is_scared():
    rows = ["1              . 2", *[" " * 18] * 3, "3                4"]
    ring = parse("\n".join(["%" * 20, *(f"%{row}%" for row in rows), "%" * 20]))
    paths = [
        Attacker()
        .act(seen(ring, Agent((8, 5)), Agent((12, 5), scared=scared), Agent((1, 1)), None))
        .path
        for scared in (0, 30)
    ]
    assert all(abs(x - 12) + abs(y - 5) > 2 for x, y in paths[0])
    assert (12, 5) in paths[1]


def test_the_defender_changes_its_goal():
    me, mate = Agent((1, 2)), Agent((1, 1))
    assert Defender().goal(seen(YARD, me, Agent((3, 3)), mate, None))[1] == [(3, 3)]
    assert Defender().goal(seen(YARD, me, None, mate, None))[1][0] in YARD.border(0)
    assert Defender().goal(seen(YARD, me, None, mate, None, food={(1, 5)}))[1] == [(1, 5)]


def test_the_reflex_attacker_heads_home_only_when_two_remain():
    game = match(YARD, "reflex", lambda view: "Stop")
    turning = next(n for n, move in enumerate(game.moves) if move.intent.aim == "go home")
    assert sum(map(YARD.owner, game.states[turning].food)) == 2
    assert game.winner == "red"


def test_team_mates_share_what_they_were_given_to_share_but_only_for_one_game():
    class Counter:
        def __init__(self, moves):
            self.moves = moves

        def act(self, view):
            self.moves.append(view.index)
            return Intent("Stop", aim=str(len(self.moves)))

    moves = []
    game = match(example("yard"), (Counter(moves), Counter(moves)), "reflex")
    assert [move.intent.aim for move in game.moves if move.agent % 2 == 0][:3] == ["1", "2", "3"]
    assert moves == []
