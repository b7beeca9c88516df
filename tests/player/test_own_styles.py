"""A function marked with @search may be written in many styles. What is said of it is true."""

import re
from collections import deque

import pytest
from hypothesis import given

import coastguard as cg
from coastguard.search import Node, catalog
from coastguard.search.parts import BackwardNode, PriorityQueue, Queue, Stack, declare, search
from coastguard.search.tracing.timeline import Timeline
from coastguard.worlds import terrain
from coastguard.worlds.graph import romania
from tests.search.test_catalog import captions
from tests.support import digraph, drawn, graph_problems

THREE_WAYS = "SA1 SB1 SC1 AG1 BG5 CG9"


def styled(kind, batch=False, own_nodes=False, tested=None):
    """A tree search for the cheapest plan of at most three actions. It lists what it tests."""

    @search
    def all_plans(problem):
        is_ours, best = kind is not deque, None
        frontier = kind(problem.root()) if is_ours else deque([problem.root()])
        take, add = (
            (frontier.pop, frontier.push) if is_ours else (frontier.popleft, frontier.append)
        )
        while frontier:
            for node in [take() for _ in range(len(frontier) if batch else 1)]:
                if tested is not None:
                    tested.append(node)
                if problem.is_goal(node.state):
                    best = best if best and best.g <= node.g else node
                elif len(node.path()) <= 3 and own_nodes:
                    for action, state, cost in problem.successors(node.state):
                        add(Node(state, node, action, node.g + cost))
                elif len(node.path()) <= 3:
                    for child in problem.expand(node):
                        add(child)
        return best

    return all_plans


@search
def queue_for_each_level(problem, width=99):
    level = Queue(problem.root())
    while level:
        following = None
        for _ in range(min(width, len(level))):
            if problem.is_goal((node := level.pop()).state):
                return node
            for child in problem.expand(node):
                if following is None:
                    following = Queue(child)
                else:
                    following.push(child)
        level = following


@search
def in_turn(problem, same_root=False):
    root = problem.root()
    sides = [PriorityQueue(root), Stack(root if same_root else BackwardNode("Bucharest"))]
    for frontier in sides * 2:
        for child in problem.expand(frontier.pop()):
            frontier.push(child)


@pytest.mark.parametrize("own_nodes", [False, True])
@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("kind", [Queue, Stack, deque])
@given(problem=graph_problems())
def test_a_test_names_its_node_or_is_marked_as_a_guess(kind, batch, own_nodes, problem):
    tested = []
    trace = styled(kind, batch, own_nodes, tested)(problem, trace=True).trace
    tests = [t for t, step in enumerate(trace.steps) if step.event in ("goal", "not goal")]
    for step, node in zip(tests, tested, strict=True):
        named = trace.visits[trace.steps[step].visit].node
        assert named.state == node.state
        if step in trace.guesses:
            assert batch or kind is deque
        else:
            assert [each.state for each in named.path()] == [each.state for each in node.path()]
            assert (named.g, named.depth) == (node.g, len(node.path()) - 1)


@pytest.mark.parametrize(("kind", "costs"), [(Queue, ["2", "6", "10", "2"]), (deque, ["2"])])
def test_a_goal_is_given_a_cost_only_if_its_node_is_known(kind, costs):
    story = " ".join(captions(cg.stepper(digraph(THREE_WAYS), styled(kind, own_nodes=True))))
    assert re.findall(r"2 actions, at a cost of (\d+)", story) == costs
    assert story.count("“G” is a goal") == 3


def test_a_frontier_that_we_cannot_see_is_not_said_to_be_empty():
    problem, own = digraph(THREE_WAYS), styled(deque)
    assert "If it has one, we can't see it." in drawn(cg.stepper(problem, own).at(3))
    assert "1 expanded · 3 generated" in drawn(cg.race(problem, [own, "BF"]).at(1))
    assert own(problem).peak_frontier == 0 and "frontier" not in repr(own(problem))
    assert cg.compare(problem, [own]).table.peak_frontier.isna().all()


@pytest.mark.parametrize("by", ["line", "node"])
@pytest.mark.parametrize("algorithm", [queue_for_each_level, styled(Queue, batch=True)])
def test_work_by_levels_is_not_said_to_drop_anything(algorithm, by):
    player = cg.stepper(digraph("SA SB AC BD CG"), algorithm, by=by)
    assert not re.search(
        "will not be added|not tested|Take “[SAB]”, and add nothing", " ".join(captions(player))
    )
    assert all(drawn(player.at(frame)) for frame in (0, len(player) // 2, -1))


def test_a_race_shows_one_expansion_of_a_level_at_a_time():
    race = cg.race(digraph("SA SB AC BD CG"), [styled(Queue, batch=True), "UC"])
    assert "2 expanded · 3 generated · 1 waiting" in drawn(race.at(2))


def test_nodes_of_a_frontier_that_was_thrown_away_are_not_waiting():
    trace = queue_for_each_level(digraph("SA SB AC CG"), width=1, trace=True).trace
    timeline = Timeline(trace)
    waiting = (timeline.at(pop - 1).frontier for pop in timeline.pops)
    assert [[trace.visits[n].node.state for n in nodes] for nodes in waiting] == [
        ["S"],
        ["A", "B"],
        ["B", "C"],
        ["G"],
    ]


@pytest.mark.parametrize("same_root", [False, True])
def test_two_frontiers_are_shown_together_and_given_no_order(same_root):
    player = cg.stepper(romania(), in_turn, same_root=same_root)
    taken = [text for text in captions(player) if text.startswith("Take")]
    assert len(taken) == 4 and all(text.endswith("from its frontier.") for text in taken)
    assert {"All frontiers, oldest first", "2 waiting"} <= set(drawn(player.at(1)))
    with pytest.raises(ValueError, match="use stepper"):
        cg.predict(romania(), in_turn, same_root=same_root)


def test_predict_refuses_a_stack_whose_top_is_not_the_deepest():
    @search
    def two_at_once(problem):
        frontier = Stack(problem.root(), graph=False)
        while frontier:
            for node in [frontier.pop() for _ in range(min(2, len(frontier)))]:
                for child in problem.expand(node):
                    frontier.push(child)

    with pytest.raises(ValueError, match="use stepper"):
        cg.predict(digraph("SA SB SC CD DE AG"), two_at_once)


def test_a_backward_node_is_named_by_the_move_that_leaves_its_cell():
    story = " ".join(captions(cg.stepper(terrain.Walk(terrain.generate(1, 8, 8)), "BI")))
    assert "“←goal at 6,6”" in story and "“←down from 5,6”" in story and "←start" not in story


def test_a_worksheet_refuses_several_frontiers(monkeypatch):
    monkeypatch.setattr(catalog, "DECLARED", {})
    declare(levels := search(queue_for_each_level.__wrapped__), rules=["Go level by level."])
    with pytest.raises(ValueError, match="several frontiers"):
        cg.worksheet(digraph(THREE_WAYS), levels)
