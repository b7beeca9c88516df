import csv
import re
from random import Random

import pandas as pd
import pytest

import coastguard as cg
from coastguard.teach.exams.marking.scheme import Answer
from coastguard.teach.exams.marking.sheet import schemes_for
from coastguard.worlds.graph import GraphProblem, romania

KINDS = ["BF", "DF", "ID", "UC", "GR", "AS reopening", "minimax", "alpha-beta", "heuristic"]
SEED = 123456789012345678901234567890


@pytest.fixture(scope="module")
def exam():
    return cg.exam(KINDS, ["Ada", "=<b>Alan"], seed=SEED)


@pytest.fixture(scope="module")
def keys(exam, tmp_path_factory):
    exam.save_keys(path := tmp_path_factory.mktemp("keys") / "keys.csv")
    return path


def scheme_of(problem, algorithm, **conventions):
    from coastguard.teach.exams.conventions import Conventions
    from coastguard.teach.exams.worksheet import _question

    return schemes_for([_question(problem, algorithm, Conventions(**conventions))])[0]


def solved(problem, f, early=False, reopens=True, lifo=False, forced=None):
    """From the papers' words. `forced` is a step at which the second best node is taken."""
    frontier, best, taken = [(0, ["S"])], {"S": 0}, []
    while frontier:
        queue = frontier[::-1] if lifo else frontier
        queue = sorted(queue, key=lambda node: f(node[0], problem.h(node[1][-1])))
        g, path = node = queue[min(len(taken) == forced, len(queue) - 1)]
        frontier.remove(node)
        taken.append((path[-1],))
        if path[-1] == "G":
            return Answer(taken, (tuple(path[1:]), g))
        for _, state, cost in problem.successors(path[-1]):
            if g + cost < best.get(state, 1e9) and (reopens or (state,) not in taken):
                best[state] = g + cost
                frontier = [each for each in frontier if each[1][-1] != state]
                frontier.append((g + cost, [*path, state]))
                if early and state == "G":
                    return Answer(taken, ((*path[1:], "G"), g + cost))


def test_the_keys_earn_full_marks_and_keep_the_seed(exam, keys):
    rows = list(csv.DictReader(keys.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["Student"] for row in rows] == ["Ada", "'=<b>Alan"]
    assert rows[0]["Seed"] == f"seed {SEED}"
    assert rows[0]["Q1 Node taken"] == ", ".join(exam.keys("Ada")[0]["Node taken"])
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert exam.mark(keys)["Total"].tolist() == [90, 90]


def test_answers_as_people_type_them(exam, keys, tmp_path):
    table = pd.read_csv(keys).replace({"Student": {"Ada": " ada", "'=<b>Alan": "'=<b>alan"}})[:1]
    table["Q1 Node taken"] = table["Q1 Node taken"].str.replace(", ", "").str.lower()
    table["Q2 Plan"] = "S -> " + table["Q2 Plan"].str.replace(" ", " → ")
    table["Q8 alpha"] = table["Q8 alpha"].str.replace("-inf", "− ∞")
    table["Q9 h <= h*?"] = table["Q9 h <= h*?"].str.replace("yes", "Y")
    table.to_excel(tmp_path / "typed.xlsx", startrow=2, index=False)
    table.to_csv(tmp_path / "typed.csv", sep=";", index=False)
    for answers in table, tmp_path / "typed.xlsx", tmp_path / "typed.csv":
        assert exam.mark(answers)["Total"].fillna(-1).tolist() == [90, -1]


@pytest.mark.parametrize(
    ("column", "cell", "error"),
    [
        ("Student", "Bob", "row 2, column 'Student': the exam has no student 'Bob'"),
        ("Student", "=<b>Alan", "row 2, column 'Check'"),
        ("Q1 Node taken", "S, A, Zed", "row 2 (Ada), column 'Q1 Node taken': 'Zed' is not"),
        ("Q4 Cost", "ten", "column 'Q4 Cost': 'ten' is not a number"),
        ("Q7 Value", "1, 2", "column 'Q7 Value': it has 2 rows, and the table has"),
        ("Q1 Frontier", "A", "marks no 'Q1 Frontier'"),
    ],
)
def test_an_error_names_the_place(exam, keys, tmp_path, column, cell, error):
    table = pd.read_csv(keys, dtype=str)
    table.loc[0, column] = cell
    table.to_csv(tmp_path / "typed.csv", index=False)
    with pytest.raises(ValueError, match=re.escape(error)):
        exam.mark(tmp_path / "typed.csv")


def test_slips_and_wrong_turns_agree_with_another_solver():
    exam, seen = cg.exam(["AS reopening"], 8, seed=5, ties="fifo"), set()
    for (question,) in exam._set.values():
        problem, (scheme,) = question.problem, schemes_for([question])
        assert scheme.key == solved(problem, lambda g, h: g + h)
        slips = {
            "too early": solved(problem, lambda g, h: g + h, early=True),
            "never reopening": solved(problem, lambda g, h: g + h, reopens=False),
            "added last": solved(problem, lambda g, h: g + h, lifo=True),
            "g alone": solved(problem, lambda g, h: g),
            "h alone": solved(problem, lambda g, h: h),
        }
        for answer in slips.values():
            remark = scheme.mark(answer).remark
            named = {slip for slip in slips if slip in remark}
            assert named == {slip for slip in slips if slips[slip] == answer != scheme.key}
            seen |= named
        for step in 1, 2, 3:
            answer = solved(problem, lambda g, h: g + h, forced=step)
            marked, size = scheme.mark(answer), len(answer.rows)
            if answer != scheme.key:
                assert marked.step == step
                assert marked.share == pytest.approx(
                    max(0, size - 2.5) / (max(size, len(scheme.key.rows)) - 1)
                )
    assert len(seen) >= 4


@pytest.mark.parametrize(
    "conventions",
    [
        {},
        {"ties": "alphabetical", "goal_test": "added"},
        {"ties": "lifo", "goal_test": "taken"},
        {"graph": False, "ties": "shallowest"},
    ],
)
@pytest.mark.parametrize("code", ["BF", "DF", "ID", "UC", "GR", "AS"])
def test_every_search_is_carried_on_and_replayed(code, conventions):
    (scheme,) = schemes_for(cg.exam([code], 1, seed=3, **conventions)._set["1"])
    assert any(answer != scheme.key for _, answer in scheme.slips())
    scene, frame = scheme.scene(2)
    assert scheme.key.rows[2][0] in scene.caption(frame)
    assert len(scene.timeline.pops) == len(scheme.key.rows)


def test_only_the_key_earns_full_marks_and_guesses_earn_little(exam):
    rng = Random(0)
    own = [
        scheme_of(romania(), "IDA"),
        scheme_of(romania(), "BI"),
        scheme_of([[(1, 2, 3), (4, 1, 2)], [(6, 1, 2), (7, 4, 1)]], "MAXN"),
    ]
    for scheme in [*schemes_for(exam._set["Ada"]), *own]:
        key, guesses = scheme.key, []
        columns = list(zip(*key.rows, strict=True))
        assert scheme.mark(key).share == 1
        for _ in range(40):
            rows = list(key.rows)
            a, b, column = rng.randrange(len(rows)), rng.randrange(len(rows)), rng.randrange(5)
            how = 0 if scheme.row_names else rng.randrange(4)
            if how == 0:
                rows[a] = tuple(
                    rows[b if n == column % len(columns) else a][n] for n in range(len(columns))
                )
            elif how == 1:
                rows[a], rows[b] = rows[b], rows[a]
            elif how == 2:
                rows.insert(a, rows[b])
            else:
                del rows[a]
            assert (scheme.mark(key._replace(rows=rows)).share == 1) == (rows == key.rows)
            guess = [tuple(map(rng.choice, columns)) for _ in key.rows]
            guesses.append(scheme.mark(key._replace(rows=guess)).share)
        assert scheme in own or sum(guesses) / len(guesses) < 0.15


def test_a_row_that_is_left_out_is_charged_once():
    graph = {"S": {"A": 1, "B": 1, "C": 1}, "B": {"D": 1}, "D": {"E": 1}, "E": {"G": 1}}
    scheme = scheme_of(GraphProblem(graph, "S", "G"), "BF")
    marked = scheme.mark(scheme.key._replace(rows=[(name,) for name in "SBCDE"]))
    assert marked.rows == [1, -0.5, 1, 1, 1]
    assert marked.remark == "Step 2: “Node taken” should be A, not B."


def test_after_a_swap_the_keys_rows_are_right():
    (scheme,) = schemes_for(cg.exam(["AS"], 1, seed=7)._set["1"])
    rows = list(scheme.key.rows)
    rows[2], rows[3] = rows[3], rows[2]
    assert set(scheme.mark(scheme.key._replace(rows=rows)).rows[4:]) == {1}


def test_a_wrong_value_in_a_tree_is_carried_up():
    inf, scheme = float("inf"), scheme_of([[3, 12, 8], [2, 4, 6], [14, 5, 2]], "AB")
    rows = [("B", -inf, inf, 8, ()), ("C", 8, inf, 2, ("C2", "C3")), ("D", 8, inf, 5, ("D3",))]
    marked = scheme.mark(Answer([*rows, ("A", -inf, inf, 8, ())], (8, "B")))
    assert (marked.rows, marked.share) == ([-0.5, 1, 1, 1], 2.5 / 4)
    rows = [("B", -inf, inf, 3, ()), ("C", 3, inf, 2, ()), ("D", 3, inf, 2, ())]
    marked = scheme.mark(Answer([*rows, ("A", -inf, inf, 3, ())], (3, "B")))
    assert (marked.step, marked.slips) == (1, ["never pruning"])


def test_a_wrong_true_cost_is_carried_back():
    problem = GraphProblem({"S": {"A": 2}, "A": {"G": 3}}, "S", "G", {"S": 5, "A": 3})
    scheme = scheme_of(problem, "heuristic")
    marked = scheme.mark(Answer([(2, "no", ()), (0, "yes", ()), (4, "no", ())], ("no", "yes")))
    assert (marked.rows, marked.share) == ([-0.5, 1, 1], 0.5)


def test_pages_are_private_and_nothing_is_overwritten(tmp_path):
    exam, sheet, out = (
        cg.exam(["GR"], ["<i>Ada", "Alan"], seed=SEED),
        tmp_path / "a.csv",
        tmp_path / "out",
    )
    exam.mark(sheet, empty=True)
    table = pd.read_csv(sheet, dtype=str)
    assert str(SEED) not in sheet.read_text(encoding="utf-8")
    table["Q1 Node taken"] = "S G"
    table.to_csv(sheet, index=False)
    with pytest.raises(FileExistsError):
        exam.mark(sheet, empty=True)
    exam.mark(sheet, out)
    page = out / "pages" / "1__i_Ada.html"
    text = page.read_text(encoding="utf-8")
    assert "✗ Step 2" in text
    assert not any(secret in text for secret in ("Alan", "<i>Ada", str(SEED)))
    with pytest.raises(ValueError, match="something else"):
        cg.exam(["GR"], ["<i>Ada", "Alan"], seed=1).mark(
            table.drop(columns="Check").assign(**{"Q1 Node taken": "S"}), out
        )
    page.write_text("mine")
    with pytest.raises(FileExistsError, match="not as we wrote it"):
        exam.mark(sheet, out)
    assert page.read_text() == "mine"
