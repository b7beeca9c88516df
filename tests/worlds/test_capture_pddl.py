import random
from itertools import pairwise

import pytest

from coastguard.search import Outcome, planning
from coastguard.search.planning import ff, validate
from coastguard.worlds import capture
from coastguard.worlds.capture import Observation, PddlAttacker, PddlDefender, problem_file
from coastguard.worlds.capture.observation import seen_by
from coastguard.worlds.capture.rules import Agent, opening, step
from tests.search.test_planning import downward

ATTACKER = PddlAttacker().domain_file
OPEN = """
%%%%%%%%%%%%%%%%%%%%
%3 ..       ..... 4%
%  .......  .....  %
%                  %
%                  %
%1 .        o..   2%
%%%%%%%%%%%%%%%%%%%%
"""
CORRIDOR = "%%%%%%%%%%%%\n%31 o    .2%\n%%%%%%%%%%4%\n%%%%%%%%%%%%"


def stop(view):
    return "Stop"


def view_of(text, index=0, **changes):
    """The opening, with agents moved (as a0=Agent(...)) or other fields replaced."""
    layout = capture.parse(text)
    state = opening(layout, 0)
    agents = tuple(changes.pop(f"a{n}", agent) for n, agent in enumerate(state.agents))
    state = state._replace(agents=agents, turn=index, **changes)
    return Observation(layout, seen_by(index % 2, state), (0,) * 4, random.Random(0))


@pytest.fixture(scope="module")
def game():
    return capture.match(capture.generate(2), "pddl", "astar", seed=2)


def test_the_domains_are_those_of_the_course():
    for agent, predicates, actions in [
        (
            PddlAttacker(),
            "at-agent at-food has-ghost has-capsule is-carrying connected is-capsule-eaten",
            "move move-with-capsule eat-food eat-capsule",
        ),
        (PddlDefender(), "at-agent at-opponent has-capsule connected", "move eat-opponent"),
    ]:
        domain = agent.act(view_of(OPEN)).search()[0].domain
        assert list(domain.predicates) == predicates.split()
        assert [schema.name for schema in domain.schemas] == actions.split()


def test_every_plan_of_a_game_is_valid_and_is_the_one_that_is_played(game):
    assert not game.forfeit
    ours = [move for move in game.moves if move.agent % 2 == 0]
    fresh = [m.intent for m in ours if m.intent.search.now is m.intent.search.planned]
    assert 20 < len(fresh) < len(ours) / 2
    for intent in fresh:
        task, search = intent.search()
        result = search(task)
        assert result.solved != intent.aim.startswith("no plan")
        if result.solved:
            assert validate(task, result)
            assert list(dict.fromkeys(map(task.cell_in, result.states))) == list(
                dict.fromkeys(intent.path)
            )
    for state, move in zip(game.states, game.moves, strict=False):
        if move.agent % 2 == 0 and len(path := move.intent.path) > 1:
            assert game.layout.moves[state.agents[move.agent].cell][move.action] == path[1]


def test_the_problem_file_of_any_move_can_be_read_and_solved(game):
    for number in range(game.first, 1200, 98):
        move = game.moves[number]
        domain = (PddlDefender if move.agent else PddlAttacker)().domain_file
        text, (x, y) = problem_file(move), game.states[number].agents[move.agent].cell
        assert f"(problem move-{number + 1})" in text and f"    (at-agent c{x}-{y})\n" in text
        task = planning.parse(domain, text)
        assert ff(task).solved != move.intent.aim.startswith("no plan")
    with pytest.raises(ValueError, match="not made by an agent of the pddl team"):
        problem_file(game.moves[game.first + 1])


def test_the_attacker_eats_a_capsule_then_brings_six_home_then_four_from_the_richer_block():
    game = capture.match(capture.parse(OPEN), (PddlAttacker, stop), stop, seed=1)
    moves = list(pairwise(game.states))
    eaten = [(a.food | a.capsules) - (b.food | b.capsules) for a, b in moves]
    eaten = [cell for cells in eaten for cell in cells]
    assert eaten[0] == (12, 1)
    assert [b.score - a.score for a, b in moves if b.score != a.score][:2] == [6, 4]
    assert all(y >= 3 for _, y in eaten[7:11])


def test_the_attacker_shuns_a_block_with_an_opponent_in_it():
    def target(ghost):
        view = view_of(OPEN, a0=Agent((11, 3)), a1=Agent(ghost), capsules=frozenset())
        return PddlAttacker().act(view).path[-1]

    assert target((15, 2)) == (12, 4)
    assert target((15, 4)) == (13, 1)


def test_a_ghost_spoils_the_plan_only_by_standing_on_it():
    def second(ghost):
        agent = PddlAttacker()
        first = agent.act(view_of(OPEN, a0=Agent((8, 1))))
        assert first.path == [(x, 1) for x in range(8, 13)]
        return agent.act(view_of(OPEN, a0=Agent((9, 1)), a1=Agent(ghost)))

    kept, changed = second((11, 2)), second((11, 1))
    assert kept.search()[0].view.me.cell == (8, 1) and len(kept.path) == 4
    assert changed.search()[0].view.me.cell == (9, 1) and (11, 1) not in changed.path


def blocked(scared=0):
    agents = {
        "a0": Agent((7, 2)),
        "a1": Agent((8, 2), scared=scared),
        "a3": Agent((10, 1), 0, scared),
    }
    return view_of(CORRIDOR, capsules=frozenset(), **agents)


def test_only_a_scared_ghost_is_walked_through():
    assert PddlAttacker().act(blocked()).aim == "retreat"
    intent = PddlAttacker().act(blocked(scared=20))
    assert ff(intent.search()[0]).plan[0] == "(move-with-capsule c7-2 c8-2)"


def test_the_defender_chases_then_follows_vanished_food_then_patrols():
    agent, food = PddlDefender(), capture.parse(OPEN).food
    patrol = agent.act(view_of(OPEN, 2))
    assert patrol.aim == "patrol the block with most food" and patrol.path[-1][1] >= 4
    alarm = agent.act(view_of(OPEN, 2, food=food - {(3, 1)}))
    assert (alarm.aim, alarm.path[-1]) == ("go to where food vanished", (3, 1))
    chase = agent.act(view_of(OPEN, 2, food=food - {(3, 1)}, a1=Agent((5, 4))))
    assert chase.path[-1] == (5, 4)
    assert ff(chase.search()[0]).plan[-1] == "(eat-opponent c5-4)"


def test_an_edited_domain_changes_play(tmp_path):
    path = tmp_path / "wary (2).pddl"
    path.write_text(ATTACKER.replace("has-ghost", "near-ghost").replace("attacker)", "wary)"))
    view = view_of(OPEN, a0=Agent((9, 1)), a1=Agent((10, 2)))
    assert PddlAttacker().act(view).action == "East"
    for domain in path, str(path), path.read_text():
        intent = PddlAttacker(domain).act(view)
        assert not set(intent.path) & set(view.layout.moves[10, 2].values())
        assert intent.path[-1] == (12, 1) and "(near-ghost c10-1)" in problem_file(intent)


def test_a_domain_that_cannot_move_stands_still_and_one_that_jumps_forfeits():
    layout = capture.example("yard")
    frozen = PddlAttacker(ATTACKER.replace("(not (has-ghost ?to))", "(has-ghost ?to)"))
    game = capture.match(layout, (frozen, stop), stop)
    assert set(game.actions) == {"Stop"} and not game.forfeit
    jumping = PddlAttacker(ATTACKER.replace("(connected ?from ?to) ", ""))
    assert "is not one step" in capture.match(layout, (jumping, stop), stop).forfeit.reason


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("at-agent", "at", "must declare at-agent"),
        ("(is-carrying)\n", "(is-carrying) (is-home)\n", r"as \(is-home \?a - cell\)"),
        ("(at-food ?c))\n", "(at-fod ?c))\n", "line 26: the predicate at-fod"),
    ],
)
def test_a_bad_domain_is_refused_before_the_game(old, new, words):
    with pytest.raises(ValueError, match=words):
        PddlAttacker(ATTACKER.replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        "12\n34",
        "%%%%%%\n%1%%2%\n%3%%4%\n%%%%%%",
        "%%%%%%%%%%\n%1.%.o%.2%\n%3 %o.% 4%\n%%%%%%%%%%",
        "%%%%%%%\n%1 o 2%\n%3   4%\n%%%%%%%",
        "%%%%%%%%%%\n%1   . %2%\n%%%%%%%% %\n%3 .    4%\n%%%%%%%%%%",
    ],
)
def test_odd_layouts_are_played_to_the_end(text):
    assert not capture.match(capture.parse(text), "pddl", "pddl").forfeit


def test_in_the_largest_maze_a_far_goal_is_approached_in_stages():
    rows = ["1" + " " * 78 + "2", *["%" + " " * 78 + "%"] * 48, "3" + " " * 76 + ". 4"]
    layout, agent = capture.parse("\n".join(rows)), PddlAttacker()
    state = opening(layout, 0)
    for _ in range(layout.distance((0, 49), (77, 0))):
        intent = agent.act(Observation(layout, seen_by(0, state), (0,) * 4, random.Random(0)))
        assert len(intent.path) <= 21
        state = step(layout, state, intent.action)._replace(turn=0)
    assert state.agents[0].carrying == 1


def test_fast_downward_agrees_on_what_can_be_solved(game):
    aims = {move.intent.aim: move for move in game.moves if move.agent % 2 == 0}
    tasks = [move.intent.search()[0] for move in aims.values()]
    walled_in = view_of(CORRIDOR, a0=Agent((5, 2)), a1=Agent((8, 2)))
    tasks.append(PddlAttacker().act(walled_in).search()[0])
    assert ff(tasks[-1]).outcome is Outcome.NO_SOLUTION
    for task in tasks:
        theirs, ours = downward(task), ff(task)
        assert ours.outcome is (Outcome.NO_SOLUTION if theirs is None else Outcome.SOLVED)
        assert theirs is None or (validate(task, theirs) and validate(task, ours))
