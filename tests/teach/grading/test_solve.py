"""The ready assignment `coastguard`, in Python and in Java."""

import re
import shutil
from pathlib import Path

import pytest

import coastguard as cg
from coastguard.cli import main
from coastguard.search import breadth_first, uniform_cost
from coastguard.teach.answers.promises import Truth
from coastguard.teach.grading import replays
from coastguard.teach.grading.answers import flagged, judged
from coastguard.teach.grading.assignments import HANDOUTS, READY, load
from coastguard.teach.grading.marks import Mark
from coastguard.teach.grading.scoring import generated
from coastguard.teach.grading.setting import KINDS, set_problems
from coastguard.worlds.rescue.shortest import Steps
from tests.support import TINY, lacking
from tests.teach.grading.support import Graded, write, zipped

SEAS = ["5,6;37;2,3;3,0;0,0,9;"]  # on which no shortest plan is optimal
SEA = Path(__file__).with_name("Sea.java").read_text(encoding="utf-8")
STARTERS = {path.stem: path.read_bytes() for path in (HANDOUTS / "coastguard").iterdir()}
TWO = f"""questions = [
    cg.SolveQuestion(code, {SEAS[:1]}, memory_limit=150) for code in ("BF", "UC")
]"""
JUNIT = "package tests; import org.junit.Test; public class Public { @Test public void a() {} }"
ONE_LOOP = """
import random
import coastguard as cg
def solve(grid, strategy, visualize):
    sea = cg.Rescue(grid)
    line, seen = [(sea.initial, [], 0)], set()
    for state, plan, deaths in line:
        if sea.is_goal(state):
            return f"{','.join(plan)};{deaths};{plan.count('retrieve')};1"
        for action, child, cost in sea.successors(state):
            if child not in seen:
                seen.add(child)
                line.append((child, [*plan, action], deaths + cost[0]))
def gen_grid():
    return f"5,5;{random.randint(30, 100)};0,0;0,2;0,1,{random.randint(1, 100)};"
"""


def test_one_loop_for_every_strategy_loses_points_and_is_flagged(tmp_path):
    files = {"s1/solve.py": ONE_LOOP, "s1/CoastGuard.java": STARTERS["CoastGuard.java"]}
    graded = Graded(tmp_path, files, "coastguard", layout="one")
    row = graded.table.iloc[0].dropna().to_dict()
    right = dict.fromkeys(["BF", "DF", "ID", "GR1", "GR2", "genGrid"], 2)
    assert row == right | {"AS1": 1, "AS2": 1, "total": 14}
    assert "fewer nodes than its plan" in graded.summary and "the same counts" in graded.summary


def test_flags_name_only_the_strategies_that_gave_counts():
    def flags(*counts):
        marks = [Mark(1, "", "", counts=each) for each in counts]
        return " ".join(flagged(READY["coastguard"], marks)[0].flags)

    assert flags([(9, 5)], [(9, 6)], [], [(9, 5)]).startswith("BF, DF, GR1 give the same")
    assert "just the length" in flags([(5, 5)], [(8, 8)], [(6, 6)])
    assert not flags([(40, 5)], [(8, 8)], [(6, 6)])


def test_a_file_that_is_imported_back_works_and_a_starter_is_blank(tmp_path):
    search = """import agents, util
class Base: pass
def double(x):
    return agents.Two.value * x
def half(x):
    "Halves x."
    "Write here."
    util.raiseNotDefined()
def triple(x):
    return x
"""
    agents = "import search\nclass Two(search.Base):\n    value = 2"
    files = {"s1/search.py": search, "s1/agents.py": agents, "s1/util.py": ""}
    task = """names = "double", "half", "triple"
questions = [cg.CheckQuestion(name, lambda f: f(4) == 8) for name in names]"""
    graded = Graded(tmp_path, files, task, layout="plain")
    assert graded.mistakes("s1") == ["", "not answered", "fails the check"]
    assert "While loading" not in graded.page("s1")


def test_each_draw_has_other_problems_that_are_as_hard():
    draws = [set_problems(load("coastguard"), *each, False) for each in ((5, 0), (5, 1), (6, 0))]
    seas = [each.questions[0].grids for each in draws]
    assert len({sea for each in seas for sea in each}) == 12
    assert seas[0] == draws[0].questions[6].grids and READY["coastguard"][0].grids is None
    for kind, sea in zip(KINDS, seas[1], strict=True):
        widest, best = breadth_first(cg.Rescue(sea)), uniform_cost(cg.Rescue(sea))
        assert 0.6 * kind.states.start < widest.expanded < kind.states.stop
        assert len(best.plan) > uniform_cost(Steps(cg.Rescue(sea))).cost
    seeds = [set_problems(load("searches"), 5, draw, False).questions[0].seed for draw in (0, 1, 0)]
    assert seeds[0] == seeds[2] != seeds[1]


@pytest.mark.parametrize(
    ("odd_one", "words"),
    [
        ("4,5;50;0,0;0,2;0,1,10;", "columns must be from 5 to 15, not 4"),
        ("5,5;29;0,0;0,2;0,1,10;", "capacity"),
        ("5,5;50;0,0;0,2;0,1,101;", "passengers"),
        ("5,5;50;0,2;0,2;0,1,10;", "shares the cell"),
        ("5,5;50;0,0;0,2;0,2,10;", "not a valid grid"),
        ("5,5;50;0,0;0,2;0,1,0;", "has 0 passengers.\n"),
        ("5" * 400, "555…"),
        (None, "not a string"),
    ],
)
def test_a_generated_grid_must_keep_the_rules(odd_one, words):
    grids = [cg.gen_grid(seed) for seed in range(9)]
    assert generated(grids).share == 1 and generated(grids[:1] * 9).share == 0
    mark = generated([*grids, odd_one])
    assert mark.share == 0.45 and words in mark.message


@pytest.mark.parametrize(
    ("strategy", "answer", "mistake", "step"),
    [
        ("BF", "right,pickup,retrieve,right,drop;1;1;5", "", None),
        ("DF", "right,pickup,up,right,drop;1;1;5", "impossible action", 2),
        ("DF", "right,pickup;1;0;5", "ends before the goal", 2),
        ("DF", "right,pickup,retrieve,right,drop;0;1;5", "miscounts deaths or boxes", 5),
        ("BF", "right,pickup,retrieve,left,right,right,drop;1;1;5", "not shortest", 4),
        ("UC", "right,down,up,pickup,retrieve,right,drop;3;1;5", "not optimal", 2),
        ("BF", "right,pickup,retrieve,right,drop,left;1;1;5", "goes on after the goal", 6),
        ("UC", "no idea", "unreadable answer", None),
    ],
)
def test_the_replay_is_asked_for_at_the_first_wrong_step(
    strategy, answer, mistake, step, monkeypatch
):
    monkeypatch.setattr(replays, "of_voyage", lambda sea, plan, step, remark: step)
    mark = judged(Truth(TINY, 600), strategy, True, [answer])
    assert (mark.mistake, mark.replay or None) == (mistake, step)


def test_the_handout_states_the_real_limits(tmp_path):
    for name, questions in READY.items():
        assert main(["handout", name, str(tmp_path / name)]) == 0
        text = (tmp_path / name / "handout.md").read_text(encoding="utf-8")
        for question in [each for each in questions if each.function]:
            seconds, megabytes, printed, _ = question.limits
            for words in (
                f"`{question.name}`",
                f"{seconds} s",
                f"{megabytes:,} MB",
                f"{printed} MB",
            ):
                assert words in text
    assert main(["handout", "other", str(tmp_path)]) == 2


def project(body="return new Sea(grid).search(strategy);", *, name="CoastGuard", **shape):
    """The files of a project whose `solve` has this body."""
    package, folder = shape.get("package", "code"), shape.get("folder", "src/code")
    top = f"package {package};\n" if package else ""
    solve = f"String solve(String grid, String strategy, boolean visualize) {{\n{body}\n}}"
    main = f"{shape.get('imports', '')}\npublic class {name} {{\npublic static {solve}\n"
    main += "static java.util.LinkedList<long[]> kept = new java.util.LinkedList<>();\n}"
    return {f"{folder}/{name}.java": top + main, f"{folder}/Sea.java": top + SEA}


UNUSED = "import org.junit.Test; import javafx.util.Pair; import tests.*; // café\n"
PROJECTS = {
    "usual": {
        **project(folder="Team 1/CoastGuard/src/main/java/code", imports=UNUSED),
        "Team 1/CoastGuard/src/test/java/tests/Public.java": JUNIT,
        "Team 1/CoastGuard/src/main/java/code/Draft.java": "package code; class Draft { oops",
    },
    "in_problem": {
        **project(name="Problem"),
        "src/code/CoastGuard.java": "package code; public class CoastGuard extends Thread {}",
    },
    "no_package": {**STARTERS, **project(package="", folder="mine")},
    "throws": project(
        'if (strategy.equals("UC"))\nstrategy = "UCS";\nreturn new Sea(grid).search(strategy);'
    ),
    "fills_the_heap": project(
        'while (strategy.equals("BF")) kept.add(new long[99]);\nreturn new Sea(grid).search("UC");'
    ),
    "exits": project(
        'if (strategy.equals("BF")) System.exit(0);\nreturn new Sea(grid).search(strategy);'
    ),
    "as_in_junit": project('return new Sea(grid).search(strategy == "BF" ? "BF" : "UC");'),
    "library": project("return new Pair<>(1, 2).toString();", imports="import javafx.util.Pair;"),
    "window": project("new java.awt.Frame(); return null;"),
    "mistypes": project("return 1"),
}


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    if not shutil.which("javac"):
        lacking("no javac on the PATH")
    files = {f"{name}.zip": zipped(each) for name, each in PROJECTS.items() if name != "usual"}
    files |= {f"usual/{name}": text.encode("cp1252") for name, text in PROJECTS["usual"].items()}
    return Graded(tmp_path_factory.mktemp("java"), files, TWO)


@pytest.mark.parametrize(
    ("student", "mistakes", "words"),
    [
        ("usual", ["", ""], "main/java/code/CoastGuard.java"),
        ("in_problem", ["", ""], "Problem.java"),
        ("as_in_junit", ["", ""], "Accepted"),
        ("no_package", ["", ""], "mine/CoastGuard.java"),
        (
            "throws",
            ["", "raises"],
            r"no strategy UCS\s+\S+CoastGuard.java, line 7\s+\S+Sea.java, line",
        ),
        ("fills_the_heap", ["out of memory", ""], "MB"),
        ("exits", ["ends its process", ""], "exit code 0"),
        ("mistypes", ["does not compile"] * 2, "CoastGuard.java:5: error"),
    ],
)
def test_java_projects_of_each_shape(java, student, mistakes, words):
    assert java.mistakes(student) == mistakes
    assert java.points(student) == [0 if mistake else 1 for mistake in mistakes]
    assert re.search(words, java.page(student))


@pytest.mark.parametrize(
    ("stub", "words"),
    [(None, "no javac on the PATH"), ("echo No runtime >&2; exit 1", "No runtime")],
)
def test_without_javac_a_project_is_left_unmarked(stub, words, tmp_path, monkeypatch):
    if stub:  # as macOS has
        (write(tmp_path, {"bin/javac": f"#!/bin/sh\n{stub}"}) / "bin/javac").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    graded = Graded(tmp_path, {"s1.zip": zipped(project())}, TWO, trusted=True)
    assert graded.table.total.isna().all() and words in graded.summary


def test_a_library_that_we_lack_is_not_the_students_fault(java):
    assert java.table.total.isna()["library"] and "imports javafx.util" in java.summary


def test_work_that_needs_a_screen_is_left_unmarked(java):
    assert java.table.total.isna()["window"] and "opens a window" in java.summary
