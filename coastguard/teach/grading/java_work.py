"""Builds a Java project's `solve`, with only the sources that it uses, and calls it."""

import os
import re
import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ...limits.processes.supervisor import Limits, NoAnswer, run_command
from .python_work import MOST_CALLS

LAUNCHER = Path(__file__).with_name("CoastguardLauncher.java")
BUILDING = Limits(seconds=60, megabytes=1000)
HEAP_SHARE = 0.75  # of the memory limit. The rest is for Java itself
MOST_LINES = 15  # of the compiler's errors
NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
SOLVE = re.compile(  # its group is how the body starts
    r"\bsolve\s*\((?:[^(),]*\bString\b[^(),]*,){2}[^(),]*\)[\w\s,.]*\{\s*(.*)"
)
IMPORT = re.compile(r"\bimport +(?:static +)?([\w.]+\*?) *;")


class JavaFile(NamedTuple):
    path: Path
    package: str
    text: str
    code: str  # without its comments and strings


class JavaWork:
    def __init__(self, root: Path) -> None:
        if not (javac := shutil.which("javac")):
            raise OSError("the work is in Java, and there is no javac on the PATH")
        self._java = shutil.which("java", path=Path(javac).resolve().parent) or "java"
        files = [_cleaned(path) for path in sorted(root.rglob("*.java")) if path.is_file()]
        packages = {each.package for each in files}
        files = [each for each in files if "@Test" not in each.code or SOLVE.search(each.code)]
        self.main = _main_of(files)
        self._files = _used_by(self.main, files)
        for file in self._files:
            _save(file, packages - {each.package for each in self._files})
        self._classes = root.parent / "classes"
        self._classes.mkdir(exist_ok=True)
        self._path = os.pathsep.join(map(str, [self._classes, *sorted(root.rglob("*.jar"))]))
        self._root = root
        self._compile(javac)

    def _compile(self, javac: str) -> None:
        options = ["-J-Xmx600m", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-nowarn"]
        options += ["-proc:none", "-encoding", "UTF-8", "-cp", self._path, "-d", str(self._classes)]
        sources = [str(LAUNCHER), *(str(each.path) for each in self._files)]
        try:
            built = run_command([javac, *options, *sources], self._root, BUILDING)
        except NoAnswer as stop:
            raise NoAnswer("does not compile", f"The build was stopped. {stop}") from None
        if built.code:
            errors = built.output.splitlines()[:MOST_LINES]
            raise NoAnswer("does not compile", "\n".join(["It does not compile.", *errors]))

    def solve(self, grid: str, strategy: str, limits: Limits) -> str:
        (outcome := self._classes / "outcome").unlink(missing_ok=True)
        heap = int(HEAP_SHARE * limits.megabytes)
        # With one collector thread, the processor time doesn't depend on the number of cores.
        options = [f"-Xmx{heap}m", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
        options += ["-Djava.awt.headless=true", "-cp", self._path, LAUNCHER.stem]
        name = f"{self.main.package}.{self.main.path.stem}".lstrip(".")
        command = [self._java, *options, name, grid, strategy, str(outcome)]
        code = run_command(command, self._root, limits).code
        if not outcome.exists():
            why = f"Its process ended with exit code {code} before it gave an answer."
            raise NoAnswer("ends its process", why)
        kind, _, text = outcome.read_text(encoding="utf-8").partition(" ")
        if kind == "answer":
            return text
        error, *calls = text.split("\n\tat ")
        names = {each.path.name for each in self._files}
        places = [call.rpartition(" ")[::2] for call in dict.fromkeys(calls)]
        theirs = [f"\n  {file}, line {line}" for file, line in places if file in names]
        where = "".join(reversed(theirs[:MOST_CALLS]))
        if "OutOfMemoryError" in error:
            raise NoAnswer("out of memory", f"It used up its heap of {heap:,} MB.{where}")
        raise NoAnswer("raises", f"It threw {error:.300}{where}")


def _cleaned(path: Path) -> JavaFile:
    """Editors leave imports that nothing uses, of JUnit and of libraries that we don't have."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    words = Counter(re.findall(r"\w+", NOT_CODE.sub(" ", text)))

    def if_needed(line: re.Match[str]) -> str:
        parts = line[1].split(".")
        return "" if "junit" in parts or words[parts[-1]] == 1 else line[0]

    code = NOT_CODE.sub(" ", text := IMPORT.sub(if_needed, text))
    package = re.search(r"\bpackage\s+([\w.]+)", code)
    return JavaFile(path, package[1] if package else "", text, code)


def _save(file: JavaFile, left_out: set[str]) -> None:
    """As plain UTF-8, which javac needs, and with no import of a package that we leave out."""
    unwanted = {f"{package}.*" for package in left_out}
    text = IMPORT.sub(lambda line: "" if line[1] in unwanted else line[0], file.text)
    file.path.write_text(text, encoding="utf-8")


def _main_of(files: list[JavaFile]) -> JavaFile:
    """A solve that has been written, in CoastGuard if there are several."""
    bodies = {file: found[1] for file in files if (found := SOLVE.search(file.code))}
    if not bodies:
        raise NoAnswer("not handed in", "No class has solve(String, String, boolean).")

    def claim(file: JavaFile) -> tuple[bool, bool, int]:
        is_blank = bodies[file].startswith("throw new Unsupported")
        return not is_blank, file.path.stem == "CoastGuard", -len(str(file.path))

    owner = max(bodies, key=claim)
    inherits = rf"\bclass\s+CoastGuard\s+extends\s+{re.escape(owner.path.stem)}\b"
    return next((file for file in files if re.search(inherits, file.code)), owner)


def _used_by(main: JavaFile, files: list[JavaFile]) -> list[JavaFile]:
    """The files that `main` names, and so on. Tests and drafts may not compile, and are left."""

    def nearness(file: JavaFile) -> tuple[int, int]:
        return len(os.path.commonpath([file.path, main.path])), -len(file.path.parts)

    files = sorted(files, key=nearness)  # of two copies of a class, the last stands
    classes = {
        (file.package, name): file
        for file in files
        for name in re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", file.code)
    }
    classes |= {(file.package, file.path.stem): file for file in [*files, main]}
    used = [main]
    for file in used:
        words = set(re.findall(r"\w+", file.code))
        for (package, name), other in classes.items():
            is_in_sight = package == file.package or (package and f"{package}." in file.code)
            if name in words and is_in_sight and other not in used:
                used.append(other)
    return used
