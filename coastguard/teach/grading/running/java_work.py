"""Builds a Java project's method, with only the sources that it uses, and calls it."""

import os
import re
import shutil
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ....limits.processes.program import Program, Room
from ....limits.processes.supervisor import Limits, NoAnswer
from ..marks import Mark
from .java_sources import JavaFile, Sources
from .python_work import their_lines

LAUNCHER = Path(__file__).with_name("CoastguardLauncher.java")
HEAP_SHARE = 0.75  # of the memory limit. The rest is for Java itself
MOST_LINES = 15  # of the compiler's errors
# With one collector thread, the processor time doesn't depend on the number of cores.
LEAN = ["-XX:+UseSerialGC", "-XX:-UsePerfData"]


class JavaWork:
    """A fault of this machine's Java is an OSError, and never a mark."""

    BUILDING = Limits(seconds=60, megabytes=1000)

    def __init__(self, room: Room, spellings: tuple[str, ...]) -> None:
        if not (javac := shutil.which("javac")):
            raise OSError("the work is in Java, and there is no javac on the PATH.")
        self.room, self.javac = room, Path(javac).resolve()
        self.classes = os.path.join("..", "built", spellings[0])
        (room.work / self.classes).mkdir(exist_ok=True)
        jars = [str(jar.relative_to(room.work)) for jar in sorted(room.work.rglob("*.jar"))]
        self.class_path = os.pathsep.join([self.classes, *jars])
        try:
            self.sources = Sources(room.work, spellings)
            self.fault = self._build()
        except NoAnswer as lack:
            self.fault = Mark(0, lack.reason, str(lack))

    def _build(self) -> Mark | None:
        files = [
            os.path.join(".", each.path.relative_to(self.room.work)) for each in self.sources.used
        ]
        if not (errors := self._errors_in(files, self.class_path)):
            return None
        if ours := self._errors_in([], self.classes):
            raise OSError(f"javac does not work here: {ours:.300}")
        for package in re.findall(r"error: package ([\w.]+) does not exist", errors):
            is_library = "." in package and not package.startswith(("java.", "System."))
            if is_library and package.lower() not in map(str.lower, self.sources.packages):
                why = f"It imports {package}, which is not in the work, nor in this Java."
                return Mark(None, "", f"{why} Add its jar to starter_files, or give a mark.")
        errors = errors.replace(f".{os.sep}", "")
        first = re.search(r"^(.+\.java):(\d+): error", errors, re.MULTILINE)
        lines = ["It does not compile.", *errors.splitlines()[:MOST_LINES]]
        line = (Path(first[1]).as_posix(), int(first[2])) if first else None
        return Mark(0, "does not compile", "\n".join(lines), faulty_line=line)

    def _errors_in(self, files: list[str], class_path: str) -> str:
        options = [f"-J{each}" for each in ("-Xmx600m", "-XX:TieredStopAtLevel=1", *LEAN)]
        options += ["-J-Duser.language=en", "-nowarn", "-proc:none", "-encoding", "UTF-8"]
        command = [str(self.javac), *options, "-cp", class_path, "-d", self.classes]
        command += [str(LAUNCHER), *files]
        with Program(self.room, command, self.BUILDING, in_place=True) as javac:
            if not javac.wait():
                return ""
            return str(javac.stop or javac.printed().strip() or "It gave no reason.")

    def mark(
        self, arguments: list[str], times: int, limits: Limits, judge: Callable[[Any], Mark]
    ) -> Mark:
        if self.fault:
            return self.fault
        main, heap = self.sources.main, int(HEAP_SHARE * limits.megabytes)
        java = shutil.which("java", path=self.javac.parent) or "java"
        options = [f"-Xmx{heap}m", "-Xss64m", *LEAN, "-Djava.awt.headless=true"]
        owner = f"{main.package}.{main.path.stem}".lstrip(".")
        words = [LAUNCHER.stem, owner, self.sources.method, str(times), *arguments]
        with Program(self.room, [java, *options, "-cp", self.class_path, *words], limits) as run:
            try:
                _next_said(run)
            except NoAnswer:  # none of their code has run yet
                raise OSError(f"java does not work here: {run.printed():.300}") from None
            mark = self._judged(run, times, heap, judge)
        if others := " or ".join(map(self._name, self.sources.others[:5])):
            note = f"The one in {self._name(main)} was marked, not the one in {others}."
            mark = mark._replace(message=f"{mark.message}\n{note}")
        return mark._replace(file=self._name(main))

    def _judged(self, run: Program, times: int, heap: int, judge: Callable[[Any], Mark]) -> Mark:
        answers = []
        try:
            for _ in range(times):
                kind, text = _next_said(run)
                if kind != "answer":
                    return self._thrown(text, heap)
                answers.append(text)
        except NoAnswer as lack:
            return Mark(0, lack.reason, str(lack))
        return judge(answers)

    def _thrown(self, text: str, heap: int) -> Mark:
        error = text.partition("\n\tat ")[0]
        names = {each.path.name: self._name(each) for each in self.sources.used}
        places = dict.fromkeys(re.findall(r"\n\tat (\S+) (\d{1,9})", text))
        calls = [(names[file], int(line), "") for file, line in places if file in names][::-1]
        mistake, words = "raises", f"It threw {error:.300}"
        if "OutOfMemoryError" in error:
            mistake, words = "out of memory", f"It used up its heap of {heap:,} MB."
        if "HeadlessException" in error:  # with a screen, its answer may be right
            why = "It opens a window, and the marking has no screen. Mark a copy that doesn't."
            return Mark(None, "", why + their_lines(calls))
        line = calls[-1][:2] if calls else None
        return Mark(0, mistake, words + their_lines(calls), faulty_line=line)

    def _name(self, file: JavaFile) -> str:
        return file.path.relative_to(self.room.work).as_posix()


def _next_said(run: Program) -> tuple[str, str]:
    """Java's own warnings may come down the same pipe."""
    while not (said := re.fullmatch(rb"coastguard ([\w+/]*)=*\s*", run.read_line())):
        pass
    kind, _, text = b64decode(said[1] + b"==").decode(errors="replace").partition(" ")
    return kind, text
