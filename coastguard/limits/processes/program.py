"""A student's program, confined and supervised, which we talk to through its pipes."""

import os
import shutil
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil

from ..waits import WAITING_FOR_WORK
from .confinement import HOME, confined
from .supervisor import MOST_KEPT, Limits, NoAnswer, Supervisor

LONGEST_LINE = 50_000_000  # bytes


@dataclass
class Room:
    """Where a student's programs run. Each gets a fresh copy of `folder`."""

    folder: Path
    trusted: bool  # True to leave them unconfined
    deadline: float = inf  # by `time.monotonic`

    def __post_init__(self) -> None:
        self.work = self.folder / "work"
        for each in (self.work, self.folder / "built", self.folder / "tmp"):
            each.mkdir(exist_ok=True)

    def lay_out(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / name).write_bytes(content)


class Program:
    """It prints to its standard error. What it says on its standard output is never trusted."""

    def __init__(
        self,
        room: Room,
        command: list[str],
        limits: Limits,
        settings: Mapping[str, str] = {},
        in_place: bool = False,  # True for a build, whose files in ../built are kept
    ) -> None:
        self.room = room
        self.stop: NoAnswer | None = None
        self._cleanup = ExitStack()
        self._paused: list[psutil.Process] = []
        scratch = Path(self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self._home: Path | None = room.folder if in_place else None
        if room.trusted:
            self._home = self._home or shutil.copytree(room.folder, scratch / "home")
            options = _unconfined(self._home, scratch)
        else:
            command = confined(command, room.folder, limits.megabytes, in_place)
            options = {"env": {"PATH": "/usr/bin:/bin", "HOME": "/tmp", "LANG": "C.UTF-8"}}
        options["env"] |= settings
        self._output = scratch / "output"
        with self._output.open("wb") as output:
            self.process: Any = Popen(command, stdin=PIPE, stdout=PIPE, stderr=output, **options)
        self._supervisor = Supervisor(self.process, limits, self._output)
        self._supervisor.megabytes_written = self._megabytes_written
        self._is_closing, self._members = False, 1
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._is_closing = True
        self.resume()
        for pipe in (self.process.stdin, self.process.stdout):  # at which ours end by themselves
            with suppress(OSError):
                pipe.close()
        self._watcher.join()
        self._cleanup.close()

    def write(self, data: bytes) -> None:
        self._supervisor.waits_for_us = False
        with suppress(OSError):  # it has ended, and the next read says why
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def read_line(self) -> bytes:
        """Or else NoAnswer."""
        self._supervisor.waits_for_us = False
        WAITING_FOR_WORK.add(thread := threading.get_native_id())
        try:
            line = self.process.stdout.readline(LONGEST_LINE)
            if len(line) == LONGEST_LINE:
                self.stop = NoAnswer("unreadable answer", "Its answer is over 50 MB long.")
            elif not line.endswith(b"\n"):
                why = f"Its process ended with exit code {self.wait()} before it gave an answer."
                self.stop = self.stop or NoAnswer("ends its process", why)
        finally:
            WAITING_FOR_WORK.discard(thread)
        if self.stop:
            raise self.stop
        self._supervisor.waits_for_us = True
        return line

    def pause(self) -> None:
        """Until `resume`, it gets no processor time."""
        self._paused = self._supervisor.family
        for each in self._paused:
            with suppress(psutil.Error):
                each.suspend()

    def resume(self) -> None:
        for each in self._paused:
            with suppress(psutil.Error):
                each.resume()
        self._paused = []

    def wait(self) -> int:
        """Its exit code. `stop` then says if it passed a limit."""
        self._watcher.join()
        return self.process.wait()

    @property
    def has_ended(self) -> bool:
        return not self._watcher.is_alive()

    def check(self) -> None:
        """Raises NoAnswer if it was stopped, or has printed too much since the last look."""
        if self.stop:
            raise self.stop
        self._supervisor.check_output()

    def begin(self) -> None:
        """It is ready for work. Until now it ran only our code, so what it has used is free."""
        supervisor = self._supervisor
        supervisor.free_seconds, supervisor.free_megabytes, _ = supervisor.usage()
        self._members = len(supervisor.family)
        supervisor.idle.clear()

    def restart_clock(self) -> None:
        self._supervisor.free_seconds = self._supervisor.usage()[0]

    def is_as_it_began(self) -> bool:
        return len(self._supervisor.find_family()) == self._members

    def printed(self) -> str:
        """The last of it."""
        with self._output.open("rb") as file:
            file.seek(max(0, self._output.stat().st_size - MOST_KEPT))
            return file.read(MOST_KEPT).decode(errors="replace")

    def _watch(self) -> None:
        try:
            self._supervisor.watch(self._look)
        except NoAnswer as stop:
            self.stop = self.stop or stop
        except InterruptedError:
            pass
        finally:
            self._supervisor.end(asked_first=self._members - 1)

    def _look(self) -> None:
        if self._is_closing:
            raise InterruptedError
        if time.monotonic() > self.room.deadline:
            raise NoAnswer("out of time", "It used up its share of the time for all the marking.")

    def _megabytes_written(self) -> float:
        with suppress(OSError, IndexError):
            if self._home:
                return sum(path.lstat().st_size for path in self._home.rglob("*")) / 1e6
            return (
                shutil.disk_usage(f"/proc/{self._supervisor.family[1].pid}/root{HOME}").used / 1e6
            )
        return 0


def _unconfined(home: Path, scratch: Path) -> dict[str, Any]:
    """In a container, root may name a user who can't read the marks."""
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(home / "tmp"))
    options: dict[str, Any] = {"cwd": home / "work", "env": os.environ | temporary}
    if user := os.environ.get("COASTGUARD_RUN_AS"):
        import pwd  # not at the top, since Windows has none

        for path in (scratch, home, *home.rglob("*")):
            shutil.chown(path, user)
        options |= {"user": user, "group": pwd.getpwnam(user).pw_gid, "extra_groups": []}
        options["env"]["HOME"] = str(home / "tmp")
    return options
