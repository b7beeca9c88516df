"""The ready assignment `coastguard`, in Python and in Java."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest

import coastguard as cg
from coastguard.cli import main
from coastguard.teach.answers.promises import Truth
from coastguard.teach.grading.answers import judged
from coastguard.teach.grading.assignments import HANDOUTS, READY, SEAS
from coastguard.teach.grading.marks import Pictures
from tests.support import TINY, lacking
from tests.teach.grading.support import Graded, write, zipped

SEA = Path(__file__).with_name("Sea.java").read_text(encoding="utf-8")
STARTERS = {path.stem: path.read_bytes() for path in (HANDOUTS / "coastguard").iterdir()}
TWO = f"""questions = [
    cg.SolveQuestion(code, {SEAS[:1]}, memory_limit=150) for code in ("BF", "UC")
]"""
JUNIT = "package tests; import org.junit.Test; public class Public { @Test public void a() {} }"
our_answer = cache(cg.solve)


def remembered(strategy_for):
    """A `solve` that knows our answers by heart."""
    known = {
        (grid, question.strategy): our_answer(grid, strategy_for(question.strategy))
        for question in READY["coastguard"]
        for grid in SEAS
    }
    return f"def solve(grid, strategy, visualize):\n    return {known}[grid, strategy]"


def test_each_strategy_is_judged_by_its_own_promise(tmp_path):
    files = {
        "always_uc.py": remembered(lambda code: "UC"),
        "always_bf/solve.py": remembered(lambda code: "BF"),
        "always_bf/CoastGuard.java": STARTERS["CoastGuard.java"],
    }
    graded = Graded(tmp_path, files, "coastguard")
    assert list(graded.table) == ["BF", "DF", "ID", "UC", "GR1", "GR2", "AS1", "AS2", "total"]
    assert graded.points("always_uc") == [0, 2, 0, 2, 2, 2, 2, 2]
    assert graded.points("always_bf") == [2, 2, 2, 0, 2, 2, 0, 0]
    assert set(graded.mistakes("always_uc")) == {"", "not shortest"}
    assert set(graded.mistakes("always_bf")) == {"", "not optimal"}


@pytest.mark.parametrize(
    ("strategy", "answer", "mistake", "step"),
    [
        ("BF", "right,pickup,retrieve,right,drop;1;1;5", "", None),
        ("DF", "right,pickup,up,right,drop;1;1;5", "impossible action", 2),
        ("DF", "right,pickup;1;0;5", "ends before the goal", 2),
        ("DF", "right,pickup,retrieve,right,drop;0;1;5", "miscounts deaths or boxes", 5),
        ("BF", "right,pickup,retrieve,left,right,right,drop;1;1;5", "not shortest", 4),
        ("UC", "right,down,up,pickup,retrieve,right,drop;3;1;5", "not optimal", 2),
        ("UC", "no idea", "unreadable answer", None),
    ],
)
def test_the_replay_is_asked_for_at_the_first_wrong_step(strategy, answer, mistake, step):
    pictures = Pictures(None, None, lambda sea, plan, step, remark: step, None)
    mark = judged(Truth(TINY, 600), strategy, answer, pictures)
    assert (mark.mistake, mark.replay or None) == (mistake, step)


def test_the_handout_states_the_real_limits(tmp_path):
    for name, questions in READY.items():
        assert main(["handout", name, str(tmp_path / name)]) == 0
        text = (tmp_path / name / "handout.md").read_text(encoding="utf-8")
        for question in questions:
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
        ("no_package", ["", ""], "mine/CoastGuard.java"),
        ("throws", ["", "raises"], r"no strategy UCS\s+CoastGuard.java, line 7\s+Sea.java, line"),
        ("fills_the_heap", ["out of memory", ""], "MB"),
        ("exits", ["ends its process", ""], "exit code 0"),
        ("mistypes", ["does not compile"] * 2, "CoastGuard.java:5: error"),
    ],
)
def test_java_projects_of_each_shape(java, student, mistakes, words):
    assert java.mistakes(student) == mistakes
    assert java.points(student) == [0 if mistake else 1 for mistake in mistakes]
    assert re.search(words, java.page(student))


def test_without_javac_a_project_is_left_unmarked_and_not_given_zero(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    work, out = write(tmp_path / "s1", project()), tmp_path / "out"
    command = ["grade", str(work), "--assignment", "coastguard", "--out", str(out), "--gradescope"]
    assert main(command) == 1
    assert "no javac on the PATH" in capsys.readouterr().out
    assert not (out / "results.json").exists()
