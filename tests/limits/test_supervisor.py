import sys

import psutil
import pytest

from coastguard.limits.processes.supervisor import Limits, NoAnswer, run_command

LIMITS = Limits(seconds=0.5, megabytes=100, printed=0.1, wait=0.5)
CHILD = "import subprocess, sys; subprocess.run([sys.executable, '-S', '-c', {!r}])"
PAST_A_LIMIT = {
    "out of time": "while True: pass",
    "out of memory": "import time; held = b'x' * 200_000_000; time.sleep(60)",
    "prints too much": "print('x' * 200_000)",
    "waits for ever": "import time; time.sleep(60)",
}


def run(code, folder, limits=LIMITS, **options):
    return run_command([sys.executable, "-S", "-c", code], folder, limits, **options)


def test_a_command_gives_its_exit_code_and_output(tmp_path):
    (tmp_path / "here").write_text("hello")
    assert run("print(open('here').read(), end=''); raise SystemExit(3)", tmp_path) == (3, "hello")


@pytest.mark.parametrize("reason", PAST_A_LIMIT)
def test_each_limit_covers_a_child_and_ends_it(reason, tmp_path):
    seen = set()
    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(NoAnswer) as caught:
        run(
            CHILD.format(PAST_A_LIMIT[reason]),
            tmp_path,
            LIMITS._replace(seconds=5) if reason == "out of memory" else LIMITS,
            look=lambda: seen.update(psutil.Process().children(recursive=True)),
        )
    assert caught.value.reason == reason
    _, left = psutil.wait_procs(seen - before, timeout=0.5)
    assert all(each.status() == "zombie" for each in left)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_memory_that_forks_share_counts_once(tmp_path):
    code = "import os, time; held = b'x' * 60_000_000; os.fork(); os.fork(); time.sleep(0.4)"
    assert run(code, tmp_path, Limits(5, 100)).code == 0
