import _thread
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import psutil
import pytest

from coastguard.limits import container
from coastguard.limits.processes import worker
from coastguard.limits.processes.failures import Failure
from coastguard.limits.processes.jobs import most_workers, run_jobs

STUCK_IN_C = """
import pathlib, re, sys
from coastguard.limits.processes.jobs import run_jobs

def job(flag):
    pathlib.Path(flag).touch()
    re.match("(a+)+b", "a" * 99)  # no other thread can run during this

run_jobs(job, [(sys.argv[1],)], seconds=100)
"""


def test_bad_jobs_are_rows_and_the_rest_go_on():
    def job(kind):
        actions = {"raise": lambda: 1 / 0, "crash": lambda: os._exit(1), "exit": sys.exit}
        actions["hang"] = lambda: time.sleep(600)
        actions.get(kind, int)()
        return kind

    kinds = ["a", "hang", "raise", "crash", "b", "exit", threading.Lock(), "c"]
    rows = run_jobs(job, [(kind,) for kind in kinds], seconds=0.5)
    outcomes = [row.row()["outcome"] if isinstance(row, Failure) else row for row in rows]
    assert outcomes == ["a", "limit", "error", "error", "b", "error", "error", "c"]
    assert "ZeroDivisionError" in str(rows[2]) and "ended its process" in str(rows[3])
    assert "time.sleep(600)" in str(rows[1])


def test_a_job_can_neither_read_nor_write_the_pipes():
    rows = run_jobs(lambda act: act(), [(input,), (lambda: os.write(1, b"result 1\n"),)] * 2)
    assert "EOFError" in str(rows[2]) and rows[1] == rows[3] == 9


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_job_that_forks_and_hangs_is_still_stopped():
    (failure,) = run_jobs(lambda: (os.fork(), time.sleep(600)), [()], seconds=0.1)
    assert failure.stuck and "<string>" not in str(failure)


def test_only_a_fresh_job_has_a_new_process(monkeypatch):
    monkeypatch.setattr(container, "memory", lambda: container.Memory(free=1500, limit=2000))
    assert most_workers() == 1
    assert len(set(run_jobs(os.getpid, [()] * 3))) == 1
    assert len(set(run_jobs(os.getpid, [()] * 2, fresh=True))) == 2


def test_a_worker_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setattr(worker, "WORKER", [sys.executable, "-c", "import no_such_thing"])
    (failure,) = run_jobs(len, [(bytes(10**6),)])
    assert "could not start" in str(failure) and "no_such_thing" in str(failure)


def test_a_stuck_worker_ends_when_its_parent_is_killed(tmp_path):
    with subprocess.Popen([sys.executable, "-c", STUCK_IN_C, tmp_path / "begun"]) as parent:
        while not (tmp_path / "begun").exists():
            assert parent.poll() is None
            time.sleep(0.01)
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    deadline = time.monotonic() + 30
    for child in children:
        with suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)


def test_an_interrupt_leaves_no_process(tmp_path):
    def job():
        (tmp_path / str(os.getpid())).touch()
        time.sleep(600)

    def interrupt():
        while not list(tmp_path.iterdir()):
            time.sleep(0.05)
        _thread.interrupt_main()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        run_jobs(job, [()] * 5)
    assert not any(psutil.pid_exists(int(file.name)) for file in tmp_path.iterdir())


@pytest.mark.parametrize(
    "make", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))]
)
def test_any_executor_takes_a_lambda_and_is_left_open(make):
    with make(1) as executor:
        rows = run_jobs(lambda n: 6 // n, [(2,), (0,), (3,)], executor)
        assert rows[::2] == [3, 2] and "ZeroDivisionError" in str(rows[1])
        assert executor.submit(abs, -1).result() == 1


def test_what_is_no_executor_is_refused():
    with pytest.raises(ValueError, match="get_executor"):
        run_jobs(dict, [()], 4)
