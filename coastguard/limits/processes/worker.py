"""A process that does jobs. Students' code may hang it or crash it.

The worker reads jobs from a pipe, and answers in lines of text: whose turn it is, and each result.
If a turn takes too long, `faulthandler` adds the traceback and ends the process. That works even
in a long call of C code, which the guard can't stop.
"""

import faulthandler
import os
import pickle
import re
import sys
from contextlib import closing, suppress
from subprocess import DEVNULL, PIPE, STDOUT, Popen
from typing import Any

from .failures import Call, Failure, is_library
from .packing import pack, unpack

LOADING_TIME = 120  # seconds to import what a job needs
CRASHED = "ended its process, or ran out of memory"
WORKER = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]

# A worker that is stuck can't notice that its parent has gone. So a tiny second process waits for
# a line from the parent, or for its death, and kills the worker and (except on Windows) its group.
KILL = "import os, sys; sys.stdin.readline(); getattr(os, 'killpg', os.kill)(int(sys.argv[1]), 9)"
GUARD = [sys.executable, "-I", "-S", "-c", KILL]

_log: int | None = None  # in a worker, the pipe to its parent


class Worker:
    """The parent's side. `kill` may come from another thread, while `run` waits."""

    def __init__(self) -> None:
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        options: Any = {"stdin": PIPE, "start_new_session": True}  # Ctrl-C is for the parent only
        # A student's code may depend on the order of a set, and must do the same each time.
        environment = {**os.environ, "PYTHONPATH": paths, "PYTHONHASHSEED": "0"}
        self.process: Any = Popen(WORKER, stdout=PIPE, stderr=STDOUT, env=environment, **options)
        self._guard = Popen([*GUARD, str(self.process.pid)], stderr=DEVNULL, **options)
        self.alive = True

    def run(self, job: bytes, seconds: float) -> bytes:
        """The packed result of a packed job, or its Failure."""
        with suppress(OSError):  # it has ended, and its last lines will say why
            pickle.dump((job, seconds), self.process.stdin)
            self.process.stdin.flush()
        turn, last_lines = None, ""
        for line in self.process.stdout:
            kind, _, rest = line.partition(b" ")
            if kind == b"result":
                return self.process.stdout.read(int(rest))
            if kind == b"turn":
                turn, last_lines = rest.decode().split(), ""
            else:
                last_lines += line.decode(errors="replace")
        self.alive = False
        return pack(_death(turn, last_lines))

    def kill(self) -> None:
        if self._guard.returncode is None:
            self._guard.communicate(b"\n")
        self.process.kill()  # in case the guard itself was killed

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self.process:  # closes the pipes, which may hold an unread job
            pass


def run_once(job: bytes, seconds: float) -> bytes:
    with closing(Worker()) as worker:
        return worker.run(job, seconds)


def _death(turn: list[str] | None, last_lines: str) -> Failure:
    if turn is None:
        error = last_lines.strip().rpartition("\n")[2]
        return Failure(f"Its process could not start. {error}", [])
    who, seconds = turn
    # The main thread is listed last. Its oldest call is only the command that started the worker.
    *others, main = map(dumped_calls, last_lines.split("(most recent"))
    threads = [main[1:], *reversed(others)]  # an agent runs in a thread of the guard's
    calls = next((each for each in threads if not all(map(is_library, each))), main[1:])
    stuck = last_lines.startswith("Timeout")
    why = f"took over {seconds} s, and was stopped" if stuck else CRASHED
    if who == "None":
        return Failure(f"It {why}.", calls, stuck)
    return Failure(why, calls, stuck, int(who))


def dumped_calls(dump: str) -> list[Call]:
    """faulthandler writes the newest call first, and in ASCII."""
    dump = re.sub(r"\\(x[89a-f][\da-f]|u[\da-f]{4})", _unescaped, dump)
    found = re.findall(r'File "(.*)", line (\d+) in (\S+)', dump)
    return [(file, int(line), name) for file, line, name in reversed(found)]


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16))


def _leave_parent(nowhere: int, pipe: int) -> None:
    """In a fork, which must not hold the pipe open, and has no timer for `start_turn` to reset."""
    global _log
    _log = None
    os.dup2(nowhere, pipe)


def start_turn(who: int | None, seconds: float, extra_seconds: float = 0) -> None:
    """In a worker: blame `who` for a crash from now on, and end the process if this lasts."""
    if _log is not None:
        os.write(_log, f"\nturn {who} {seconds:g}\n".encode())
        faulthandler.dump_traceback_later(min(seconds + extra_seconds, 1e6), file=_log, exit=True)


def perform(job: bytes, seconds: float) -> bytes:
    """Do a job here. An error becomes a Failure, since not every error can be sent back."""
    try:
        start_turn(None, LOADING_TIME)
        function, arguments = unpack(job)
        start_turn(None, seconds)
        return pack(function(*arguments))
    except (Exception, SystemExit) as error:
        return pack(Failure.of(error))


def serve() -> None:
    """The worker's side."""
    global _log
    _log, nowhere = os.dup(1), os.open(os.devnull, os.O_RDWR)
    with open(os.dup(0), "rb") as jobs, open(_log, "wb") as results:
        for stream in (0, 1, 2):  # a student's `input` and `print` must not reach the pipes
            os.dup2(nowhere, stream)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: _leave_parent(nowhere, results.fileno()))
        faulthandler.enable(_log)
        while True:
            result = perform(*pickle.load(jobs))
            faulthandler.cancel_dump_traceback_later()
            results.write(b"result %d\n" % len(result) + result)
            results.flush()
