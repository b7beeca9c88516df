"""Finds a method in a Java project, and the sources that it uses."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ....limits.processes.supervisor import NoAnswer

NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
SOLVE = r"\b(solve)\s*\((?:[^(),]*\bString\b[^(),]*,){2}[^(),]*\)"
BODY = r"[\w\s,.]*\{\s*(.*)"  # its group is how the body starts
IMPORT = re.compile(r"\bimport +(?:static +)?([\w.]+\*?) *;")


class JavaFile(NamedTuple):
    path: Path
    package: str
    text: str
    code: str  # without its comments and strings


class Sources:
    """Making this also saves those that are used, in a form that javac takes."""

    def __init__(self, root: Path, spellings: tuple[str, ...]) -> None:
        is_solve = spellings == ("solve",)
        heading = SOLVE if is_solve else rf"\b({'|'.join(spellings)})\s*\(\s*\)"
        files = [_cleaned(path) for path in sorted(root.rglob("*.java")) if path.is_file()]
        self.packages = {each.package for each in files}
        found = {file: method for file in files if (method := re.search(heading + BODY, file.code))}
        if not found:
            takes = "two strings and a boolean" if is_solve else "no arguments"
            raise NoAnswer("not handed in", f"No class has a {spellings[0]} that takes {takes}.")
        files = [each for each in files if "@Test" not in each.code or each in found]
        written = [file for file in found if not found[file][2].startswith("throw new Unsupported")]
        # The one in CoastGuard wins, and then the one with the shorter path.
        owner = max(
            written or found, key=lambda f: (f.path.stem == "CoastGuard", -len(str(f.path)))
        )
        inherits = rf"\bclass\s+CoastGuard\s+extends\s+{re.escape(owner.path.stem)}\b"
        self.main = next((file for file in files if re.search(inherits, file.code)), owner)
        self.method, self.used = found[owner][1], _used_by(self.main, files)
        self.others = [file for file in written if file not in self.used]  # that have it too
        for file in self.used:
            _save(file, self.packages - {each.package for each in self.used})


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
