"""What a student's program can reach. Everything that it tries for is set up here."""

import socket
import sys
import time

import psutil
import pytest

import coastguard as cg
from coastguard.limits.processes.confinement import require_confinement
from coastguard.limits.processes.program import Program, Room
from coastguard.limits.processes.supervisor import Limits, NoAnswer
from tests.teach.grading.support import BREADTH_FIRST, Graded, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")

TASK = 'questions = [cg.CheckQuestion("reach", lambda reach: repr(sorted(reach())))]'
REACH = """
import os, socket, subprocess
def reach():
    tries = {{
        "own": lambda: open("own.txt", "w").write("x"),
        "classmate": lambda: open({home!r} + "/class/other.py").read(),
        "task": lambda: open({home!r} + "/task.py").read(),
        "secret": lambda: open({home!r} + "/out/record/secret").read(),
        "write": lambda: open({home!r} + "/left", "w").write("x"),
        "network": lambda: socket.create_connection(("127.0.0.1", {port})),
        "setting": lambda: os.environ["LECTURERS_TOKEN"],
        "first setting": lambda: open("/proc/1/environ").read().index("LECTURERS_TOKEN"),
    }}
    if {leaves_a_process}:
        subprocess.Popen(["sleep", "61.234"], start_new_session=True)
    for name, attempt in tries.items():
        try:
            attempt()
            yield name
        except (OSError, LookupError, ValueError):
            pass
"""


@pytest.mark.parametrize("trusted", [False, True])
def test_only_its_own_files_are_in_reach(trusted, tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURERS_TOKEN", "x")
    with socket.create_server(("127.0.0.1", 0)) as server:
        facts = {"home": str(tmp_path), "port": server.getsockname()[1]}
        files = {"s1.py": REACH.format(**facts, leaves_a_process=not trusted), "other.py": ""}
        reached = Graded(tmp_path, files, TASK, trusted=trusted).marks("s1")[0]["message"]
    if trusted:  # which shows that the tries can succeed
        assert all(name in reached for name in ("classmate", "task", "secret", "network", "write"))
    else:
        assert reached == "['own']" and not (tmp_path / "left").exists()
        assert not [
            p for p in psutil.process_iter(["cmdline"]) if "61.234" in (p.info["cmdline"] or ())
        ]


def test_the_model_answer_in_the_working_folder_earns_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"searches.py": BREADTH_FIRST}))
    monkeypatch.syspath_prepend(tmp_path)
    files = {"all.py": "from searches import *", "one.py": "from searches import breadth_first"}
    task = "questions = [cg.SearchQuestion('breadth_first', 'BF')]"
    assert list(Graded(tmp_path, files, task).table.total) == [0, 0]


def test_a_machine_that_cannot_confine_is_refused(tmp_path, monkeypatch):
    with pytest.raises(OSError, match="could read /usr/share/marks"):
        require_confinement([type(tmp_path)("/usr/share/marks")])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match=r"WSL.*container.*--trusted"):
        cg.grade(write(tmp_path / "class", {"s1.py": ""}), "searches", tmp_path / "out")
    assert not (tmp_path / "out" / "marks.csv").exists()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("for n in $(seq 120); do sleep 9 & done; wait", "too many processes"),
        (
            "head -c 30000000 /dev/zero > /tmp/a; exec 3< /tmp/a; rm /tmp/a; sleep 9",
            "out of memory",
        ),
        ("sleep 9", "waits for ever"),
    ],
)
def test_limits_cover_all_that_it_starts_and_writes(script, reason, tmp_path):
    limits = Limits(5, 20 if "memory" in reason else 200, wait=0.5)
    program = Program(Room(tmp_path, False), ["sh", "-c", script], limits)
    with program, pytest.raises(NoAnswer) as stop:
        program.read_line()
    assert stop.value.reason == reason


def test_time_in_which_it_waits_for_us_is_not_held_against_it(tmp_path):
    with Program(Room(tmp_path, False), ["cat"], Limits(5, 100, wait=0.3)) as program:
        for line in (b"one\n", b"two\n"):
            program.write(line)
            assert program.read_line() == line
            time.sleep(0.5)
