import hashlib
from functools import cache

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import coastguard as cg
from tests import by_hand
from tests.by_hand import rows_of
from tests.support import python

SEARCHES = ["BF", "DF", "ID", "UC", "GR", "AS"]
KINDS = [*SEARCHES, "AS reopening", "minimax", "alpha-beta", "heuristic"]


@cache
def questions(kind, students=100, **conventions):
    exam = cg.exam([kind], students, 5, **conventions)
    return [(exam.problems(each)[0], exam.keys(each)[0]) for each in exam.students]


def taken(problem, code, **conventions):
    return [row[0] for row in by_hand.trace(problem, code, **conventions)[0]]


def cost(problem, code, **conventions):
    return nx.path_weight(problem.graph, by_hand.trace(problem, code, **conventions)[1], "weight")


def check_search(problem, key, code, **conventions):
    rows, path = by_hand.trace(problem, code, **conventions)
    assert rows_of(key) == rows
    assert key.attrs == {"Plan": path[1:], "Cost": cost(problem, code, **conventions)}
    if code == "AS":
        others = [taken(problem, other, **conventions) for other in ("GR", "UC")]
        assert list(key["Node taken"]) not in others
        assert key.attrs["Cost"] < cost(problem, "GR", **conventions)


def check_game(game, key, prune):
    rows, move = by_hand.game(game.subtree(""), prune)
    assert rows_of(key) == rows
    value = max(min(map(max, branch)) for branch in game.subtree(""))
    assert key.attrs == {"Value of A": value, "Best move": move}
    if prune:
        cuts = [row[-1] for row in rows if row[-1] != "none"]
        assert len(cuts) >= 3 and {cut[-1].isdigit() for cut in cuts} == {True, False}


@pytest.mark.parametrize("kind", KINDS)
def test_a_hundred_keys_are_right_and_differ_and_are_as_long_as_each_other(kind):
    keys = [key for _, key in questions(kind)]
    assert len({key.to_csv() for key in keys}) >= 95
    assert np.ptp([len(key) for key in keys]) <= 1
    for problem, key in questions(kind):
        if kind == "heuristic":
            assert rows_of(key) == by_hand.heuristic(problem)
        elif kind in ("minimax", "alpha-beta"):
            check_game(problem, key, prune=kind == "alpha-beta")
        else:
            check_search(problem, key, kind[:2])
            assert kind == "ID" or key["Node taken"].is_unique == (kind != "AS reopening")
    if kind[:2] in SEARCHES:
        assert len({tuple(key.attrs["Plan"]) for key in keys}) >= 40


@pytest.mark.parametrize("code", SEARCHES)
@pytest.mark.parametrize(
    "conventions",
    [
        {"ties": "alphabetical", "goal_test": "taken"},
        {"ties": "alphabetical", "graph": False, "goal_test": "taken"},
        {"ties": "lifo", "goal_test": "added"},
        {"ties": "fifo", "graph": False, "goal_test": "added"},
    ],
    ids=str,
)
def test_keys_follow_a_courses_conventions(code, conventions):
    for problem, key in questions(code, 4, **conventions):
        check_search(problem, key, code, **conventions)


def test_each_search_shows_what_sets_it_apart():
    for code in ("BF", "GR"):
        assert all(key.attrs["Cost"] > cost(p, "UC") for p, key in questions(code))
    for code, other in ("DF", "BF"), ("UC", "BF"), ("ID", "DF"):
        for problem, key in questions(code):
            assert key.attrs["Plan"] != by_hand.trace(problem, other)[1][1:]
    assert all(set(key["Node taken"]) > {"S", *key.attrs["Plan"]} for _, key in questions("DF"))
    assert all(set(key.Limit) == {0, 1, 2, 3} for _, key in questions("ID"))
    for kind in ("minimax", "alpha-beta"):
        for game, key in questions(kind):
            highest = np.argmax([max(map(max, branch)) for branch in game.subtree("")])
            assert key.attrs["Best move"] != "BCD"[highest]
    for kind in ("AS", "AS reopening"):
        for problem, key in questions(kind)[:20]:
            audit = cg.audit(problem)
            assert audit.admissible and audit.consistent == (kind == "AS")
            assert key.attrs["Cost"] == nx.dijkstra_path_length(problem.graph, "S", "G")


def test_the_verdicts_on_a_heuristic_vary_and_agree_with_the_audit():
    seen = set()
    for problem, key in questions("heuristic"):
        audit, verdicts = cg.audit(problem), tuple(v == "yes" for v in key.attrs.values())
        assert verdicts == (audit.admissible, audit.consistent)
        seen.add(verdicts)
    assert len(seen) == 3


def test_what_a_seed_gives_never_changes():
    code = (
        f"import coastguard as cg; exam = cg.exam({[*KINDS, 'UC tree']}, ['Ada', 7], 2718)\n"
        "print([(k.to_numpy().tolist(), k.attrs) for s in exam.students for k in exam.keys(s)])"
    )
    printed = python(code, PYTHONHASHSEED="7", PYTHONUTF8="1").strip()
    assert hashlib.sha256(printed.encode()).hexdigest()[:16] == "4d4286c4de89cf76"


def test_a_paper_depends_on_the_seed_and_the_name_and_not_on_the_class():
    def key(students, student, seed=1):
        return cg.exam(["UC"], students, seed).keys(student)[0].to_csv()

    alone = key(["Zoë Roy"], "Zoë Roy")
    assert alone == key(pd.Series(["Al", "\ufeff Zoe\u0308\u00a0 Roy\u200e\r\n"]), "Zoë Roy")
    assert alone != key(["Zoë Roy"], "Zoë Roy", seed=2)
    assert key(3, 2) == key(np.array([2.0, 9.0]), "2") != key(3, 3)


def test_the_seed_is_a_long_secret_that_makes_the_exam_again():
    first, second = cg.exam(["minimax"], ["Ada"]), cg.exam(["minimax"], ["Ada"])
    again = cg.exam(["minimax"], ["Ada"], first.seed)
    trees = [each.problems("Ada")[0].subtree("") for each in (first, again, second)]
    assert trees[0] == trees[1] != trees[2] and first.seed >= 10**29
    assert str(first.seed) not in repr(first) + first._repr_html_()


def test_versions_are_dealt_in_turn_and_a_worksheet_is_on_every_paper():
    sheet = cg.worksheet(algorithm="UC", seed=4711)
    exam = cg.exam(["minimax", sheet], 9, 1, versions=4)
    keys = [exam.keys(each)[0].to_csv() for each in exam.students]
    assert len(set(keys)) == 4 and keys[:5] == keys[4:]
    assert all(exam.keys(each)[1].equals(sheet.key) for each in exam.students)
    assert "graph 4711" not in exam._repr_html_()


def test_definitions_can_be_left_off_while_conventions_stay():
    asked = ["BF", "DF", "UC", "GR", "AS", "minimax", "alpha-beta", "heuristic"]
    full, bare = (cg.exam(asked, 1, 1, definitions=d)._repr_html_() for d in (True, False))
    for words in "oldest", "newest", "f = g", "f = h", "MAX takes", "MAX raises", "admissible if":
        assert words in full and words not in bare
    for words in "Ties: take", "Test a node", "Add a successor", "first is taken first", "h* is":
        assert bare.count(words) == full.count(words) > 0


@pytest.mark.parametrize("code", SEARCHES)
def test_a_paper_speaks_of_h_only_if_it_gives_h(code):
    page = cg.worksheet(algorithm=code, ties="nearest")._repr_html_()
    assert ("lower h" in page) == ("<p>h: " in page) == (code in ("GR", "AS"))


def test_a_question_asked_twice_is_two_questions_and_a_key_is_a_copy():
    exam = cg.exam(["UC", "UC"], 1, 0)
    first, second = exam.keys(1)
    assert not first.equals(second)
    first.attrs["Plan"].clear()
    first["g"] = -1
    assert exam.keys(1)[0].attrs["Plan"] and exam.keys(1)[0].g.min() == 0


@pytest.mark.parametrize(
    "names",
    [
        ["AS", "A*", " a* search", "astar"],
        ["BF", "bfs", "Breadth-first search", "breadth_first"],
        ["alpha-beta", "Alpha–Beta", "AB"],
        ["AS reopening", "A* with reopening"],
    ],
)
def test_a_question_may_be_named_as_people_name_it(names):
    assert len({cg.exam([name], 1, 0).keys(1)[0].to_csv() for name in names}) == 1


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("'beam' is unknown", lambda: cg.exam(["beam"], 1)),
        ("must be a list", lambda: cg.exam("BF", 1)),
        ("1 to 20 questions", lambda: cg.exam([], 1)),
        ("needs A", lambda: cg.exam(["AS reopening"], 1, graph=False)),
        ("2,?000", lambda: cg.exam(["BF"], 10**9)),
        ("10,000", lambda: cg.exam(["BF"] * 6, 2000)),
        ("must be a list", lambda: cg.exam(["BF"], pd.DataFrame({"name": ["Ada"]}))),
        ("'Ada' is there 2 times", lambda: cg.exam(["BF"], ["Ada", "Ada "])),
        ("name 2 .* nan", lambda: cg.exam(["BF"], ["Ada", float("nan")])),
        ("no student 0", lambda: cg.exam(["BF"], 3).keys(0)),
        ("seed", lambda: cg.exam(["BF"], 1, "five")),
        ("lost digits", lambda: cg.exam(["BF"], 1, 1.23457e29)),
        ("each of the 1", lambda: cg.exam(["BF"], 1, marks=[5, 5])),
        ("marks must be", lambda: cg.exam(["BF"], 1, marks=-1)),
        ("versions must be", lambda: cg.exam(["BF"], 1, versions=0)),
        ("ties must be", lambda: cg.exam(["BF"], 1, ties="random")),
        ("goal_test must be", lambda: cg.exam(["BF"], 1, goal_test="early")),
    ],
)
def test_a_refusal_names_the_cause(words, call):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
