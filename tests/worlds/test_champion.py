import os
import random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coastguard.search import astar
from coastguard.search.games import alpha_beta
from coastguard.worlds.capture import Observation, example, generate, match, parse
from coastguard.worlds.capture.observation import seen_by, sonar
from coastguard.worlds.capture.rules import MOVE_LIMIT, Agent, is_over, opening, step
from coastguard.worlds.capture.teams.champion import team
from coastguard.worlds.capture.teams.champion.roles import Role, assign
from coastguard.worlds.capture.teams.champion.terrain import Terrain
from coastguard.worlds.capture.teams.champion.tracking import Rival, Tracker
from tests.support import python

YARD = example("yard")
PATIENT = {"move_time": 60, "progress": False}  # a busy machine must not forfeit a test's game


def wander(view):
    return view.rng.choice(list(view.moves))


def observed(layout, state, rng):
    return Observation(layout, seen_by(state.turn % 2, state), sonar(state, rng), rng)


def scattered(seed, width, height):
    """Any legal layout: it may have no outer wall, no food, or no way across."""
    rng = random.Random(seed)
    weights = [rng.uniform(0, 5), rng.choice([0, 1, 4]), rng.choice([0, 0.3]), 5]
    rows = [rng.choices("%.o ", weights, k=width) for _ in range(height)]
    for row in rows:  # a space at either end of a row would be stripped
        row[0], row[-1] = row[0].replace(" ", "%"), row[-1].replace(" ", "%")
    for marks, columns in (("13", range(width // 2)), ("24", range(width // 2, width))):
        cells = rng.sample([(x, y) for x in columns for y in range(height)], 2)
        for mark, (x, y) in zip(marks, cells, strict=True):
            rows[y][x] = mark
    return parse("\n".join(map("".join, rows)))


def played(layout, agents, state, moves):
    """Each answer, and the state after it. Agents that are not given stand still."""
    rng = random.Random(0)
    for _ in range(moves):
        if is_over(layout, state):
            return
        view = observed(layout, state, rng)
        answer = agents[state.turn](view) if state.turn in agents else "Stop"
        state = step(layout, state, getattr(answer, "action", answer))
        yield answer, state


# Tracking


def assert_tracked(game):
    """With both agents' readings, and with one's alone, as beside a stranger."""
    for readers in ({0, 2}, {1, 3}, {0}, {3}):
        tracker = Tracker()
        for state, move in zip(game.states, game.moves, strict=False):
            if move.agent in readers:
                seen = seen_by(move.agent % 2, state)
                tracker.update(Observation(game.layout, seen, move.noisy, random.Random(0)))
                for index, belief in tracker.beliefs.items():
                    assert belief.get(state.agents[index].cell, 0) > 0, (readers, state)
                    assert sum(belief.values()) == pytest.approx(1)


@settings(max_examples=4)
@given(st.integers(0, 999), st.sampled_from(["astar", "reflex", wander]))
def test_the_true_cell_is_never_ruled_out(seed, blue):
    assert_tracked(match(generate(seed, 22, 9, capsules=2), "astar", blue, seed, **PATIENT))


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_nor_where_agents_die_on_each_others_starts(seed):
    assert_tracked(match(scattered(seed, 15, 4), wander, wander, seed, **PATIENT))


def test_a_bite_out_of_sight_gives_the_invader_away():
    hall = parse(
        "\n".join(["%" * 30, "%1" + " " * 11 + "." + " " * 14 + "2%", "%3" + "%" * 26 + "4%"])
    )
    agents = {1: lambda view: "West"}
    tracker, rng, vaguest = Tracker(), random.Random(0), 0
    for _, state in played(hall, agents, opening(hall, 0), 60):
        if state.turn % 2 == 0:
            rivals = tracker.update(observed(hall, state, rng))
            if state.food:
                vaguest = max(vaguest, len(tracker.beliefs[1]))
            else:
                break
    assert vaguest > 1 and tracker.beliefs[1] == {(13, 1): 1} and rivals[0].carrying == 1


# Dead ends


@given(st.integers(0, 9999))
def test_dead_ends_are_what_lies_outside_the_two_core(seed):
    layout = scattered(seed, 12, 8)
    graph = nx.grid_2d_graph(layout.width, layout.height)
    graph.remove_nodes_from(layout.walls)
    core, entrances = set(nx.k_core(graph, 2)), Terrain(layout).entrances
    assert set(entrances) == set(graph) - core
    for cell, entrance in entrances.items():
        steps = nx.shortest_path_length(graph, cell)
        assert entrance in steps
        assert entrance == min(core & set(steps), key=steps.get, default=entrance)


# Tactics. Red's half is x < 7, and agents 2 and 3 are walled in, in sight of each other.

COURT = parse("""
%%%%%%%%%%%%%%
%1          2%
% %%% %% %%% %
%            %
%%%.%%%%%%.%%%
%%%.%%%%%%.%%%
%%%%%%3%4%%%%%
%%%%%%%%%%%%%%
""")


def position(me, rival, **changes):
    agents = (me, rival, Agent(COURT.starts[2]), Agent(COURT.starts[3]))
    food = COURT.food | {(1, 5), (12, 5), (5, 5), (8, 5), (2, 6), (11, 6)}
    return opening(COURT, 0)._replace(**{"agents": agents, "food": food, "moves": 400} | changes)


def hunter(view):
    """A ghost that knows the maze, and stays at home."""
    prey = view.state.agents[0] or view.me
    ways = [action for action, cell in view.moves.items() if view.is_home(cell)]
    return min(ways, key=lambda action: COURT.distance(view.moves[action], prey.cell))


def outcome(state, opponent, rounds):
    return [after for _, after in played(COURT, {0: team()[0].act, 1: opponent}, state, 4 * rounds)]


def test_it_keeps_out_of_a_dead_end_that_a_ghost_could_close():
    state = position(Agent((10, 4), 2), Agent((12, 4)), food=frozenset({(10, 3), (10, 2), (11, 6)}))
    states = outcome(state, hunter, 5)
    assert (10, 3) in states[-1].food and states[-1].score == 2


def test_but_empties_it_while_the_ghost_is_scared():
    agents = (
        Agent((10, 4)),
        Agent((12, 5), scared=30),
        Agent(COURT.starts[2]),
        Agent(COURT.starts[3], scared=30),
    )
    state = position(*agents[:2], agents=agents)
    assert not outcome(state, lambda view: "Stop", 3)[-1].food & {(10, 3), (10, 2)}


def test_cornered_it_takes_the_capsule():
    state = position(Agent((10, 3), 3), Agent((9, 4)), capsules=frozenset({(10, 2)}))
    state = state._replace(food=state.food - {(10, 3), (10, 2)})
    assert outcome(state, hunter, 1)[0].agents[1].scared == 40


def test_it_banks_before_the_clock_runs_out():
    state = position(Agent((10, 4), 1), Agent((12, 6), scared=40), moves=MOVE_LIMIT - 16)
    assert outcome(state, lambda view: "Stop", 4)[-1].score == 1


@pytest.mark.parametrize("invader", [wander, lambda v: "North" if "North" in v.moves else "Stop"])
def test_it_traps_an_invader_in_a_dead_end(invader):
    state = position(Agent((5, 4)), Agent((3, 2), 2))
    states = outcome(state._replace(food=state.food - {(3, 2), (3, 3)}), invader, 5)
    assert any(after.agents[1].cell == COURT.starts[1] for after in states)


def test_penned_in_it_does_not_wait_for_ever():
    states = outcome(position(Agent((10, 2), 1), Agent((10, 4))), lambda view: "Stop", 40)
    assert any(after.agents[0].cell == COURT.starts[0] for after in states)


@pytest.mark.parametrize(
    ("changes", "scared", "roles"),
    [
        ({}, 0, [Role.GUARD, Role.ATTACKER]),
        ({"banked": (9, 0)}, 0, [Role.GUARD, Role.HELPER]),
        ({"banked": (1, 0)}, 0, [Role.GUARD, Role.ATTACKER]),
        ({"banked": (1, 0), "moves": 1150}, 0, [Role.GUARD, Role.HELPER]),
        ({"banked": (0, 1), "moves": 1150}, 0, [Role.ATTACKER, Role.ATTACKER]),
        ({}, 30, [Role.ATTACKER, Role.ATTACKER]),
    ],
)
def test_roles_follow_the_score_the_clock_and_the_capsules(changes, scared, roles):
    agents = (Agent((7, 3)), None, Agent((1, 1)), None)
    state = opening(YARD, 0)._replace(agents=agents, **changes)
    rivals = [Rival(cell, [cell], cell, 0, scared) for cell in [(11, 3), (16, 5)]]
    views = [Observation(YARD, state._replace(turn=turn), (0,) * 4, None) for turn in (0, 2)]
    assert [assign(view, Terrain(YARD), rivals, 0)[0] for view in views] == roles


@pytest.mark.parametrize("quiet_rounds", [0, 99])
def test_a_capsule_is_kept_from_the_worst_cell_that_an_opponent_may_be_in(quiet_rounds):
    """The other opponent is nearer to our half, and a long stalemate would send both to attack."""
    agents = (Agent((5, 4)), None, Agent((12, 4)), None)
    state = opening(COURT, 0)._replace(agents=agents, capsules=frozenset({(2, 6)}))
    view, terrain = Observation(COURT, state, (0,) * 4, None), Terrain(COURT)
    decoy = Rival((7, 4), [(7, 4)], COURT.starts[3], 0, 0)
    unseen = Rival((12, 6), [(12, 6), (7, 6)], COURT.starts[1], 0, 0)
    role, rival = assign(view, terrain, [unseen, decoy], quiet_rounds)
    assert (role, rival.cell) == (Role.GUARD, (7, 6))


# Whole games


@pytest.mark.parametrize(("seed", "opponent"), [(0, "reflex"), (1, "astar"), (2, "pddl")])
def test_the_champion_wins_as_either_colour(seed, opponent):
    teams = (opponent, "champion") if seed % 2 else ("champion", opponent)
    game = match(generate(seed), *teams, seed, **PATIENT)
    assert game.forfeit is None and game.winner == ("blue" if seed % 2 else "red")


@pytest.fixture(scope="module")
def game():
    return match(YARD, "champion", "astar", **PATIENT)


def test_each_move_is_the_one_that_its_search_finds(game):
    searches = set()
    for state, move in zip(game.states, game.moves, strict=False):
        if move.agent % 2 == 0:
            intent = move.intent
            assert intent.aim and set(intent.beliefs) == {1, 3}
            assert intent.path[0] == state.agents[move.agent].cell
            if intent.search:
                problem, algorithm = intent.search()
                found = algorithm(problem)
                searches.add(algorithm)
                if algorithm is astar:
                    assert found.states == intent.path
                assert move.action == (
                    found.action if algorithm is alpha_beta else [*found.plan, "Stop"][0]
                )
    assert searches == {astar, alpha_beta}


def test_the_hash_seed_changes_nothing(game):
    code = """from coastguard.worlds.capture import *
print(match(example("yard"), "champion", "astar", move_time=60, progress=False).actions)"""
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    assert python(code, PYTHONHASHSEED=other).strip() == str(game.actions)


ODD = ["12\n34", "1%2\n3%4", "1.%.2\n3.%.4", "%13.o.o.24%", "1%%2\n%%%%\n3%%4", "1  2\n3  4"]


@pytest.mark.parametrize("text", ODD)
def test_the_champion_never_forfeits_on_an_odd_layout(text):
    assert match(parse(text), "champion", ("champion", wander), **PATIENT).forfeit is None


def survives(layout, moves):
    red, blue = team(), team()
    agents = {0: red[0].act, 2: red[1].act, 1: wander, 3: blue[1].act}
    answers = [answer for answer, _ in played(layout, agents, opening(layout, 0), moves)]
    assert all(answer.aim for answer in answers[::2])


@settings(max_examples=25)
@given(st.integers(0, 9999), st.integers(2, 15), st.integers(2, 8))
def test_any_layout_and_any_team_mate(seed, width, height):
    survives(scattered(seed, width, height), 200)


def test_the_largest_layout():
    survives(scattered(1, 80, 50), 24)
