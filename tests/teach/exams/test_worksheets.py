import hashlib
import re

import networkx as nx
import pytest

import coastguard as cg
from coastguard.search import Problem, breadth_first, catalog, uniform_cost
from coastguard.search.parts import declare, search
from coastguard.worlds.game_tree import Chance, TreeGame
from coastguard.worlds.graph import GraphProblem, romania, six_nodes
from tests import by_hand
from tests.by_hand import rows_of
from tests.search.test_catalog import downhill, textbook_breadth_first, with_its_own_nodes
from tests.search.test_games import fail_hard, negamax
from tests.support import CASES, TINY, digraph, table

SEARCHES = ["BF", "DF", "ID", "UC", "GR", "AS"]


def digest(sheet):
    graph = sheet.problem.graph
    nodes = [
        (n, graph.nodes[n]["pos"], sheet.problem.h(n), list(graph.adj[n].items())) for n in graph
    ]
    said = [repr(sheet), nodes, list(sheet.key.columns), sheet.key.to_numpy().tolist()]
    return hashlib.sha256(repr(said).encode()).hexdigest()[:12]


@pytest.mark.parametrize("code", SEARCHES)
def test_a_seed_gives_the_sheet_that_the_first_release_gave(code):
    """The digests were made by running `digest` on that release."""
    rows = [row for row in table(CASES / "worksheets.tsv") if row[code] != "refused"]
    assert len(rows) >= 10
    for row in rows:
        sheet = cg.worksheet(algorithm=code, seed=int(row["seed"]), nodes=int(row["nodes"]))
        assert digest(sheet) == row[code], row


@pytest.mark.parametrize("code", SEARCHES)
@pytest.mark.parametrize("goal_test", [None, "added", "taken"])
@pytest.mark.parametrize("graph", [True, False])
def test_a_key_follows_its_conventions(code, graph, goal_test):
    for seed, ties in enumerate(
        [None, "alphabetical", "fifo", "lifo", "shallowest", "nearest"] * 2
    ):
        conventions = {"ties": ties, "graph": graph, "goal_test": goal_test}
        sheet = cg.worksheet(algorithm=code, seed=seed, nodes=4 + seed % 5, **conventions)
        assert rows_of(sheet.key) == by_hand.trace(sheet.problem, code, **conventions)[0]


def test_the_sheet_states_the_conventions_and_no_others():
    usual = cg.worksheet()._repr_html_()
    ours = cg.worksheet(ties="alphabetical", graph=False, goal_test="added")._repr_html_()
    for words in ("first in the alphabet", "tree search", "goal when you add it"):
        assert words in ours and words not in usual
    for words in ("take the lower h", "only if its state is new", "goal when you take it"):
        assert words in usual and words not in ours


@pytest.mark.parametrize("code", SEARCHES)
@pytest.mark.parametrize("goal_test", [None, "added", "taken"])
def test_the_sheet_says_whether_the_goal_has_a_row(code, goal_test):
    sheet = cg.worksheet(algorithm=code, goal_test=goal_test)
    has_no_row = "G" not in set(sheet.key["Node taken"])
    assert ("so it has no row" in sheet._repr_html_()) == has_no_row
    assert not has_no_row or "G" in sheet.key.iloc[-1, -1]


@pytest.mark.parametrize("code", SEARCHES)
def test_alphabetical_ties_override_a_graphs_own_order(code):
    problem = digraph("SC SB SA CG BG AG")
    key = cg.worksheet(problem, code, ties="alphabetical").key
    assert rows_of(key) == by_hand.trace(problem, code, ties="alphabetical")[0]
    assert "S → C, B, A" in cg.worksheet(problem, code)._repr_html_()


@pytest.mark.parametrize(
    ("code", "taken"), [("BF", "SAB"), ("DF", "SACG"), ("ID", "SSABSACDBG"), ("GR", "SACG")]
)
def test_a_problem_of_ones_own(code, taken):
    assert "".join(cg.worksheet(six_nodes(), code).key["Node taken"]) == taken


@pytest.mark.parametrize("nodes", [11, 12])
def test_iterative_deepening_fits_the_largest_graphs(nodes):
    for seed in range(20):
        sheet = cg.worksheet(algorithm="ID", seed=seed, nodes=nodes)
        assert rows_of(sheet.key) == by_hand.trace(sheet.problem, "ID")[0]


@pytest.mark.parametrize("grid", [TINY, "3,1;5;0,1;0,1;0,0,2,0,2,3;"])
def test_no_two_states_of_a_sea_share_a_name(grid):
    key = cg.worksheet(grid, "BF").key
    waited = {name for cell in key.iloc[:, -1] for name in cell.split(", ")} - {"empty"}
    visits = breadth_first(cg.Rescue(grid), trace=True).trace.visits
    assert len(waited | set(key["Node taken"])) == len({visit.node.state for visit in visits})
    assert key["Node taken"].is_unique


def test_a_sea_follows_the_rules_that_its_sheet_states():
    sheet = cg.worksheet("3,1;5;0,0;0,2;0,1,3;", "GR")
    assert "has 19 life" in sheet._repr_html_() and "the start is 0,0/0/3" in sheet._repr_html_()
    assert list(sheet.key["Node taken"])[:3] == ["0,0/0/3", "0,1/0/2", "0,1/2/b19"]


def test_states_that_print_alike_are_named_by_their_actions():
    class Long(Problem):
        initial = "x" * 80

        def actions(self, state):
            return "ab"

        def result(self, state, action):
            return state + action

        def is_goal(self, state):
            return state.endswith("ba")

    assert list(cg.worksheet(Long(), "BF").key["Node taken"]) == ["start", "a", "b"]


@pytest.mark.parametrize("graph", [True, False])
def test_g_h_and_f_are_wide_enough_to_write_in(graph):
    for problem in (None, romania()):
        page = cg.worksheet(problem, graph=graph)._repr_html_()
        widths = re.findall(r"width: ([\d.]+)%'>[ghf]<", page)
        assert len(widths) == 6 and min(map(float, widths)) >= 8  # 15 mm, on A4


@pytest.mark.parametrize("code", ["minimax", "alpha-beta"])
def test_a_game_trees_key_agrees_with_a_plain_working(code):
    trees = [[[3, 12, 8], [2, 4, 6], [14, 5, 2]], [[1, [2, 3]], 5], [[4, 4], [4, 9], [[4, 5], 4]]]
    sheets = [cg.worksheet(tree, code) for tree in [*trees, TreeGame(trees[0])]]
    for sheet in [*sheets, *(cg.worksheet(algorithm=code, seed=seed) for seed in range(5))]:
        rows, _ = by_hand.game(sheet.problem.subtree(""), prune=code == "alpha-beta")
        assert rows_of(sheet.key) == rows


def test_a_tree_of_chance_or_of_three_players_gets_its_own_search():
    chance = cg.worksheet([Chance([8, 24], [0.75, 0.25]), Chance([1, 3])])
    assert rows_of(chance.key) == [["B", 12], ["C", 2], ["A", 12]]
    assert "p = 0.75" in chance._repr_html_().replace("\xa0", " ")
    three = cg.worksheet([[(1, 2, 3), (3, 1, 1)], [(2, 2, 2), (0, 5, 1)]])
    assert list(three.key.Value) == [(1, 2, 3), (0, 5, 1), (1, 2, 3)]


@pytest.fixture
def declared(monkeypatch):
    """Gives a search a rule in its author's own words, for one test."""
    monkeypatch.setattr(catalog, "DECLARED", {})

    def with_a_rule(run, **facts):
        monkeypatch.setattr(run, "algorithm", run.algorithm)
        declare(run, rules=["Do as in the lecture."], **facts)
        return run

    return with_a_rule


@pytest.mark.parametrize("goal_test", [None, "added", "taken"])
@pytest.mark.parametrize("graph", [True, False])
def test_conventions_do_not_depend_on_the_wording_of_rules(declared, graph, goal_test):
    @search
    def mine(problem, graph=True, ties="shallowest"):
        return uniform_cost.__wrapped__(problem, graph, ties)

    conventions = {"graph": graph, "goal_test": goal_test}
    sheet = cg.worksheet(algorithm=declared(mine, columns=["g"]), seed=3, **conventions)
    assert rows_of(sheet.key) == by_hand.trace(sheet.problem, "UC", **conventions)[0]
    assert ("tree search" in sheet._repr_html_()) == (not graph)
    assert ("when you add it" in sheet._repr_html_()) == (goal_test == "added")


def test_a_goal_that_is_tested_before_it_is_added(declared):
    sheet = cg.worksheet(six_nodes(), declared(textbook_breadth_first))
    assert "".join(sheet.key["Node taken"]) == "SAB"
    assert "A goal is never taken" in sheet._repr_html_()
    late = cg.worksheet(six_nodes(), textbook_breadth_first, goal_test="taken")
    assert "".join(late.key["Node taken"]) == "SABCDG"


@pytest.mark.parametrize("run", [downhill, with_its_own_nodes])
def test_a_search_needs_a_frontier_that_can_be_listed(declared, run):
    with pytest.raises(ValueError, match="one Queue, Stack or PriorityQueue"):
        cg.worksheet(six_nodes(), declared(run))


def test_a_game_sheet_states_only_rules_that_its_key_follows(declared):
    tree = [[3, 12, 8], [2, 4, 6]]
    negated, hard = (cg.worksheet(tree, declared(run)) for run in (negamax, fail_hard))
    assert negated.key.loc[1, ["β", "Value"]].tolist() == [-3, -2]
    page = negated._repr_html_()
    assert "α = -β and β = -α" in page and "minus the value for MAX" in page
    assert "starts with its parent" not in page
    assert hard.key.Value[1] == 3 and "outside α and β" not in hard._repr_html_()
    assert "outside α and β" in cg.worksheet(tree)._repr_html_()


def test_a_whole_seed_may_be_a_float():
    assert digest(cg.worksheet(seed=5.0)) == digest(cg.worksheet(seed=5))


def test_a_heuristics_key_agrees_with_a_plain_working():
    sheet = cg.worksheet(algorithm="heuristic", seed=3)
    assert rows_of(sheet.key) == by_hand.heuristic(sheet.problem)
    dead_end = cg.worksheet(digraph("SA1 SG2", h={"S": 3, "A": 9, "G": 0}), "heuristic")
    assert rows_of(dead_end.key)[::2] == [
        ["A", 9, float("inf"), "yes", "none"],
        ["S", 3, 2, "no", "G"],
    ]


@pytest.mark.parametrize("code", SEARCHES)
@pytest.mark.parametrize("goal_test", ["added", "taken"])
def test_a_search_with_nothing_to_do_or_no_way_through(code, goal_test):
    for problem, plan in (digraph("SA", goal="S"), "no actions"), (digraph("SA"), "there is none"):
        assert f"Plan: {plan}." in cg.worksheet(problem, code, goal_test=goal_test)._repr_html_()


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("by hand", lambda: cg.worksheet(cg.gen_grid(0), "BF")),
        ("no cycles", lambda: cg.worksheet(romania(), "DF", graph=False)),
        ("40 nodes", lambda: cg.worksheet(GraphProblem(nx.path_graph(41), 0, 1))),
        ("32 leaves", lambda: cg.worksheet([[1] * 20] * 2)),
        ("at random", lambda: cg.worksheet([1, 2], "MCTS")),
        ("one of", lambda: cg.worksheet([1, 2], "BF")),
        ("one of", lambda: cg.worksheet(romania(), "minimax")),
        ("short names", lambda: cg.worksheet(TINY, ties="alphabetical")),
        ("own rule", lambda: cg.worksheet(romania(), "BI", goal_test="added")),
    ],
)
def test_a_refusal_names_the_cause(words, call):
    with pytest.raises(ValueError, match=words):
        call()
