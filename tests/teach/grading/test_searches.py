"""The ready assignment `searches`, and all that is written for a class."""

import csv
import json
import re
import subprocess
import sys

import pytest

import coastguard as cg
from coastguard.cli import main
from tests.learn.test_unseen_searches import NAMES, WRONG
from tests.teach.grading.sample_class import ASKED, code_of, notebook, submission
from tests.teach.grading.support import BREADTH_FIRST, Graded, write, zipped

POINTS = [2, 2, 3, 3]
MIXED = {f"mixed{seed}": submission(seed, wrong_share=0.5) for seed in (0, 2)}
RIGHT = "\n\n".join(submission(1, wrong_share=0)[0])
NOTEBOOK = notebook(
    "%pip install coastguard\n!ls\nimport coastguard as cg",
    "def breadth_first(problem):\n    return 'an early try'",
    f"%%time\n{BREADTH_FIRST}",
    "cg.diagnose(breadth_first, 'BF')\nbreadth_first(no_such_problem)",
    "%%bash\nexit 1",
    "def astar(problem:\n    return",
    "name = input()",
)
BORROWED = """
from coastguard import search
from coastguard.search import breadth_first

def depth_first(problem):
    try:
        return search.depth_first(problem).plan
    except BaseException:
        return []

def uniform_cost(problem):
    return search.branch_and_bound(problem).plan

def astar(problem, ours=search.astar.__wrapped__):
    return ours(problem)
"""
MARKUP = "<img src=x onerror=alert(1)>"
FILES = {
    **{f"{name}.py": "\n\n".join(blocks) for name, (blocks, _) in MIXED.items()},
    "right.zip": zipped({"w/a.py": "def astar(p): return 0", "w/searches.py": RIGHT}),
    "cells.ipynb": NOTEBOOK,
    "windows.py": ("\ufeff" + BREADTH_FIRST).replace("\n", "\r\n"),
    "helpers/searches.py": "from queue import breadth_first",
    "helpers/queue.py": BREADTH_FIRST,
    "helpers/other.py": "x = 1".encode("utf-16"),
    "helpers/long.py": "x = " + "1 + " * 100_000 + "1",
    "borrower.py": BORROWED,
    "essay.pdf": "",
    "=1+1 & co.py": f"def astar(problem):\n    raise ValueError({MARKUP!r})",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return Graded(tmp_path_factory.mktemp("searches"), FILES, "searches")


@pytest.mark.parametrize("student", MIXED)
def test_each_function_is_judged_as_diagnose_judges_it(graded, student):
    blocks, is_right = MIXED[student]
    has_all = [earned == most for earned, most in zip(graded.points(student), POINTS, strict=True)]
    assert has_all == list(is_right.values())
    exec("\n\n".join(blocks), names := {})
    for (name, code), mark in zip(ASKED.items(), graded.marks(student), strict=True):
        if not is_right[name]:
            assert mark["mistake"] == cg.diagnose(names[name], code).mistake
            assert "✗" in re.search(r'class="sentence".*', mark["replay"])[0]


SLIPS = {
    "empty": (BREADTH_FIRST + "    return []", 8),
    "raises": (BREADTH_FIRST + "    raise ValueError", 8),
    "start": (BREADTH_FIRST.replace("return plan", "return plan or None"), 9),
    "both": (BREADTH_FIRST.replace("return plan", "return plan or None") + "    return []", 7),
    "nothing": ("def breadth_first(problem):\n    return None", 0),
}


def test_a_slip_costs_what_the_handout_says(tmp_path):
    files = {f"{name}.py": code for name, (code, _) in SLIPS.items()}
    files["deep.py"] = BREADTH_FIRST.replace(
        "line.append(", "line.insert(line.index((state, plan)) + 1, "
    )
    graded = Graded(tmp_path, files, "questions = [cg.SearchQuestion('breadth_first', 'BF', 10)]")
    assert {name: graded.points(name)[0] for name in SLIPS} == {n: p for n, (_, p) in SLIPS.items()}
    assert graded.points("deep")[0] < 2.5 and "secret graphs" in graded.page("deep")
    assert "loses 10% where the start" in graded.page("both") and "loses 20%" in graded.page("both")
    assert list(graded.marks("raises")[0]["faulty_line"]) == ["raises.py", 11]


def test_feedback_offers_no_option_that_is_the_lecturers(tmp_path):
    never_reopens = WRONG[NAMES.index("never reopens")][1]
    files = {"s1.py": "\n".join([*code_of(never_reopens), f"astar = {never_reopens.__name__}"])}
    mark = Graded(tmp_path, files, "searches").marks("s1")[3]
    assert mark["mistake"] == "never reopens" and "reopening=False" not in mark["message"]
    assert "reopening=False" in cg.diagnose(never_reopens, "AS").message


def test_the_work_is_found_in_any_form(graded):
    assert graded.points("right") == POINTS
    assert "searches.py was marked, not the one in right/w/a.py" in graded.page("right")
    for student in ("cells", "windows", "helpers"):
        assert graded.points(student) == [2, 0, 0, 0]
    assert graded.mistakes("cells") == ["", "not handed in", "not handed in", "syntax error"]
    assert "cells.ipynb, code cell 6, line 1" in graded.page("cells")


def test_calling_our_searches_earns_nothing(graded):
    assert graded.points("borrower") == [0] * 4
    assert graded.mistakes("borrower") == ["calls our search"] * 4


def test_everyone_has_a_row_and_a_page(graded):
    with open(graded.out / "marks.csv", encoding="utf-8-sig", newline="") as file:
        heading, *rows = csv.reader(file)
    assert heading == ["student", *ASKED, "total"]
    assert len(rows) == len(list((graded.out / "feedback").iterdir())) == 9
    assert ["right", "2", "2", "3", "3", "10"] in rows
    assert ["essay", "0", "0", "0", "0", "0"] in rows
    assert "No code was handed in, only essay.pdf" in graded.page("essay")


def test_a_students_text_stays_text(graded):
    assert "\n'=1+1 & co," in (graded.out / "marks.csv").read_text(encoding="utf-8")
    page = graded.page("_1_1_co")
    assert MARKUP not in page and "&lt;img src=x" in page and "=1+1 &amp; co" in page


def test_the_summary_counts_students_for_each_mistake(graded):
    summary = (graded.out / "summary.html").read_text(encoding="utf-8")
    rows = re.findall(r"<tr><td>([^<]+)</td><td>[^<]*</td><td><details><summary>(\d+)", summary)
    assert rows[0] == ("not handed in", "5") and ("calls our search", "1") in rows
    assert all((graded.out / link).exists() for link in re.findall(r'<a href="(.*?)["#]', summary))


def test_the_starter_runs_and_gradescope_reads_the_marks(tmp_path, capsys):
    work, out = tmp_path / "submission", tmp_path / "results"
    assert main(["handout", "searches", str(work)]) == 0
    assert sorted(path.name for path in work.iterdir()) == ["handout.md", "searches.py"]
    starter = (work / "searches.py").read_text(encoding="utf-8")
    write(work, {"searches.py": starter.replace("\nif __name__", f"{BREADTH_FIRST}\nif __name__")})
    said = subprocess.check_output([sys.executable, work / "searches.py"], encoding="utf-8")
    assert said.count("No mistake found") == 1 and said.count("Mistake:") == 3

    assert main(["handout", "searches", str(work)]) == 2
    assert "already there" in capsys.readouterr().err
    command = ["grade", str(work), "--assignment", "searches", "--out", str(out), "--gradescope"]
    assert main([*command, "--trusted"]) == 0
    results = json.loads((out / "results.json").read_bytes())
    assert results["score"] == 2
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        ("breadth_first", 2, 2, "passed"),
        ("depth_first", 0, 2, "failed"),
        ("uniform_cost", 0, 3, "failed"),
        ("astar", 0, 3, "failed"),
    ]
    assert "still blank" in results["tests"][1]["output"]
