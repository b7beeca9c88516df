"""A lecturer's own file, the limits on each question, and going on after a stop."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import coastguard as cg
from coastguard import _status, search
from coastguard.limits.guard import guarded
from coastguard.limits.processes.jobs import run_jobs
from coastguard.limits.processes.limited import limited
from coastguard.limits.processes.supervisor import Limits, NoAnswer
from coastguard.teach.grading import assignments, whole_class
from coastguard.teach.grading.borrowing import Borrowed, no_borrowing
from coastguard.teach.grading.trials import cases_of
from coastguard.worlds.graph import romania
from tests.support import ROOT, TINY
from tests.teach.grading.support import BREADTH_FIRST, Graded, write
from tests.test_docs import examples

TASK = """
from coastguard.search import uniform_cost
from coastguard.worlds.graph import romania

def cheapest(answer):
    cg.require(answer() == uniform_cost(romania()).cost, "Add up the roads.")
    return "Well added."

questions = [
    cg.CheckQuestion("first", cheapest, points=2, time_limit=1, memory_limit=100),
    cg.CheckQuestion("second", lambda answer: answer() / 4, points=4),
]
"""
FIRSTS = {
    "right": ("return 418", "", "Well added."),
    "wrong": ("return 450", "fails the check", "Add up the roads."),
    "hangs": ("while True: pass", "out of time", "hangs.py, line 3"),
    "hangs_in_c": ("return 9**9**9**9", "out of time", "1 s of processor time"),
    "raises": ("return 1 / 0", "raises", "ZeroDivisionError"),
    "exits": ("sys.exit(0)", "raises", "SystemExit"),
    "vanishes": ("os._exit(0)", "ends its process", "exit code 0"),
    "crashes": ("os.abort()", "ends its process", "before it gave an answer"),
    "floods": ("while True: print('x' * 10**6)", "prints too much", "over 50 MB"),
    "hoards": ("kept = b'x' * 150_000_000; time.sleep(9)", "out of memory", "over 100 MB"),
    "deletes": ("os.remove(__file__)", "fails the check", "Add up the roads."),
    "asks": ("return input()", "raises", "EOFError"),
    "mistypes": ("return (418", "syntax error", "mistypes.py, line 3"),
    "borrows": (f"import coastguard; coastguard.solve({TINY!r})", "calls our search", "optimal"),
}


def work(first, second=3):
    return f"import os, sys, time\ndef first():\n    {first}\ndef second():\n    return {second}\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {f"{student}.py": work(body) for student, (body, *_) in FIRSTS.items()}
    return Graded(tmp_path_factory.mktemp("own"), files, TASK)


@pytest.mark.parametrize("student", FIRSTS)
def test_a_failure_costs_one_question_and_says_why(graded, student):
    _, mistake, words = FIRSTS[student]
    assert graded.points(student) == [0 if mistake else 2, 3]
    assert graded.mistakes(student)[0] == mistake and words in graded.page(student)


def test_an_exit_while_loading_costs_nothing(tmp_path):
    right = work("return 418")
    files = {
        "plain.py": f"{right}os._exit(0)",
        "by_name.py": f"from os import _exit\n_exit(0)\n{work('_exit(5)')}",
        "forks.py": f"{right}if os.fork() == 0: os._exit(0)\nelse: os.wait()",
    }
    graded = Graded(tmp_path, files, TASK)
    assert graded.points("plain") == graded.points("forks") == [2, 3]
    assert graded.points("by_name") == [0, 3] and "exit code 5" in graded.page("by_name")


def test_time_that_is_not_the_processors_is_not_counted():
    def nap(seconds):
        try:
            return limited(Limits(0.3, 100, wait=2), time.sleep, seconds)
        except NoAnswer as stop:
            return stop.reason

    assert run_jobs(nap, [(0.6,), (600,)]) == [None, "waits for ever"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who is waiting for a core")
def test_work_that_a_busy_machine_holds_up_is_not_called_waiting():
    def starved():
        def work():
            while time.process_time() < 0.05:
                pass
            return "done"

        def humbly():
            os.nice(17)
            return guarded(work, 5, wait=0.3)

        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        rival = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
        try:
            return limited(Limits(5, 100, wait=0.3), humbly)
        finally:
            rival.kill()

    assert run_jobs(starved, [()]) == ["done"]


def test_every_public_search_is_noticed():
    names = [name for name in search.__all__ if name.islower()]
    for name in names:
        with pytest.raises(Borrowed), no_borrowing():
            getattr(search, name)(romania(), *[2] * (name in ("beam", "depth_limited")))
    assert len(names) >= 11 and search.astar(romania()).cost == 418


def test_a_secret_seed_adds_problems_of_its_own():
    def graphs(seed):
        cases = cases_of(cg.SearchQuestion("f", "BF", seed=seed))
        return {str(case.problem.graph.edges(data=True)) for case in cases if case.kind == "graph"}

    assert graphs(None) < graphs(1) and len(graphs(1) - graphs(2)) > 20


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("questions = []", "must set `questions`"),
        ("questions = [", "SyntaxError"),
        ("questions = [cg.SearchQuestion('f', 'XY')]", "line 2.*'XY' is not one of"),
        ("questions = [cg.SearchQuestion('f', 'BF', -1)]", "line 2.*points"),
        ("questions = [cg.SolveQuestion('BF', ['5,5'])]", "line 2"),
        ("questions = [cg.CheckQuestion('total', bool)]", "two columns would be called 'total'"),
    ],
)
def test_a_slip_in_the_assignment_is_named(text, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        Graded(tmp_path, {"s1.py": ""}, text)


def test_the_manuals_assignment_marks_each_kind_of_question(tmp_path):
    (task,) = examples((ROOT / "docs" / "grading.md").read_text(encoding="utf-8"))
    files = {
        "s1.py": "def my_heuristic(state):\n    return 0",
        "s2.py": f"{BREADTH_FIRST}\ngreedy = breadth_first\nmy_heuristic = lambda state: 999",
    }
    graded = Graded(tmp_path, files, task)
    assert graded.points("s1") == [0, 0, 1] and "It never overestimates" in graded.page("s1")
    assert graded.points("s2") == [0, 0, 0] and graded.mistakes("s2")[2] == "fails the check"


def test_an_unknown_assignment_is_refused():
    with pytest.raises(ValueError, match="searches, coastguard or a file"):
        assignments.load("search")


def test_a_run_goes_on_where_it_stopped_and_marks_again_what_changed(tmp_path, monkeypatch):
    task = "questions = [cg.CheckQuestion('second', lambda answer: answer() / 4, points=4)]"
    files = {f"s{n}.py": work("pass", n) for n in range(4)}
    counts, bars = [], []

    def here(function, jobs, executor, keep, **options):
        """With no workers to start. The first run is interrupted after two students."""
        counts.append(len(jobs))
        for number, (their_files, *_) in enumerate(jobs):
            if len(counts) == 1 and number == 2:
                raise KeyboardInterrupt
            keep(number, [whole_class.Mark(int(b"".join(their_files.values())[-2:]) / 4, "", "")])

    monkeypatch.setattr(whole_class, "run_jobs", here)
    with pytest.raises(KeyboardInterrupt):
        Graded(tmp_path, files, task)
    assert list(Graded(tmp_path, files, task).table.total) == [0, 1, 2, 3]
    assert list(Graded(tmp_path, {"s0.py": work("pass", 4)}, task).table.total) == [4, 1, 2, 3]
    record = json.loads((path := tmp_path / "out/record/s1.json").read_bytes())
    path.write_text(json.dumps(record | {"version": 0}))
    path.with_stem("s2").write_text('{"version": 1, "finger')
    Graded(tmp_path, {}, task)
    Graded(tmp_path, {}, task.replace("/ 4", "/ 5"))
    assert counts == [4, 2, 1, 2, 4]

    monkeypatch.undo()
    monkeypatch.setattr(_status.StatusLine, "show", lambda line, text: bars.append(text))
    Graded(tmp_path, {}, task)
    assert bars[2] == "[##########----------] 2 of 4 students"
    bars.clear()
    assert list(Graded(tmp_path, {}, task).table.total) == [4, 1, 2, 3] and not bars


def test_any_executor_can_take_the_work(tmp_path, threads):
    files = {"s1.py": work("os._exit(1)")}
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        for name, executor in {"threads": threads, "processes": processes}.items():
            assert Graded(tmp_path / name, files, TASK, executor=executor).points("s1") == [0, 3]


def test_a_student_whom_we_fail_to_mark_has_empty_cells_and_no_record(tmp_path, threads):
    threads.shutdown()
    graded = Graded(tmp_path, {"s1_101_7_a.py": ""}, TASK, executor=threads)
    assert "s1: Not marked" in repr(graded.report) and not any((graded.out / "record").iterdir())
    assert (graded.out / "marks.csv").read_text(encoding="utf-8").split()[1] == "s1,,,"
    assert (graded.out / "marks_by_id.csv").read_text(encoding="utf-8").split()[1] == "101,s1,,,"


def test_the_marks_may_not_go_in_with_the_work(tmp_path):
    with pytest.raises(ValueError, match="out must not be"):
        cg.grade(write(tmp_path, {"s1.py": ""}), "searches", tmp_path)
