"""The two ready assignments, and a lecturer's own."""

import hashlib
import linecache
import os
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import invalidate_caches
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any, NamedTuple

from ..._files import as_path, read_text
from ...limits.places import OURS
from .questions import GridQuestion, ManualQuestion, Question, SearchQuestion, SolveQuestion

HANDOUTS = Path(__file__).with_name("handouts")
READY: dict[str, list[Question]] = {
    "searches": [
        SearchQuestion("breadth_first", "BF", 2),
        SearchQuestion("depth_first", "DF", 2),
        SearchQuestion("uniform_cost", "UC", 3),
        SearchQuestion("astar", "AS", 3),
    ],
    "coastguard": [
        *(SolveQuestion(code, None, 2) for code in ("BF", "DF", "ID", "GR1", "GR2", "AS1", "AS2")),
        GridQuestion(2),
        ManualQuestion("generic_search", 1),
        ManualQuestion("heuristics", 2),
        ManualQuestion("comparison", 1),
    ],
}


class Assignment(NamedTuple):
    title: str
    questions: list[Question]
    fingerprint: str  # which changes with anything that could change a mark
    starter: Mapping[str, bytes]  # the files that every student was given
    handout: Mapping[str, bytes]  # other files for them to read
    own_files: Mapping[str, Path]  # a lecturer's file, and all that it needs, by relative path
    folder: str = ""  # where that is


def load(assignment: str | Path) -> Assignment:
    if isinstance(assignment, str) and assignment in READY:
        files = {each.stem: each.read_bytes() for each in (HANDOUTS / assignment).glob("*.txt")}
        handout = {"handout.md": files.pop("handout.md")}
        loaded = Assignment(assignment, READY[assignment], "", files, handout, {})
    elif (path := as_path(assignment)).is_file():
        loaded = _own(Path(os.path.abspath(path)))
    else:
        raise ValueError(f"assignment: {str(assignment)!r} is not {', '.join(READY)} or a file")
    # The file may draw its seeds or read its grids from elsewhere, so their values count too.
    facts = [{k: v for k, v in vars(q).items() if not callable(v)} for q in loaded.questions]
    fingerprint = hashlib.sha256(repr(facts).encode())
    needed = [path for name, path in loaded.own_files.items() if name not in loaded.handout]
    for source in [*needed, *sorted(OURS.rglob("*.py")), *OURS.rglob("*.java")]:
        fingerprint.update(source.read_bytes())
    return loaded._replace(fingerprint=fingerprint.hexdigest())


def _own(path: Path) -> Assignment:
    names: dict[str, Any] = {"__name__": "<assignment>", "__file__": str(path)}
    text, modules = read_text(path), _modules_beside(path)
    linecache.checkcache()
    try:
        with _importing(path.parent, modules):
            exec(compile(text, path, "exec"), names)
    except Exception as error:
        places = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in places if frame.f_globals is names]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error
    starter, handout, data = (_listed(path, names, key) for key in ("starter", "handout", "data"))
    files = [path, *modules.values(), *starter, *handout, *data]
    own_files = {file.relative_to(path.parent).as_posix(): file for file in files}
    given, to_read = (
        {name: file.read_bytes() for name, file in own_files.items() if file in listed}
        for listed in (starter, handout)
    )
    questions = _questions(path, names.get("questions"))
    return Assignment(path.stem, questions, "", given, to_read, own_files, str(path.parent))


def _modules_beside(path: Path) -> dict[str, Path]:
    """The lecturer's own modules that the file imports, even from inside a function."""
    finder = ModuleFinder([str(path.parent)])
    with suppress(SyntaxError, AttributeError):  # running the file gives a better message
        finder.run_script(str(path))
    found = {name: vars(module).get("__file__") for name, module in sorted(finder.modules.items())}
    names = [name for name in found if name.partition(".")[0] not in ("__main__", OURS.name)]
    return {name: Path(file) for name in names if (file := found[name])}


@contextmanager
def _importing(folder: Path, modules: Mapping[str, Path]) -> Iterator[None]:
    """They are read afresh, and then forgotten, so that the workers are sent their code."""
    earlier = {name: sys.modules.pop(name) for name in modules if name in sys.modules}
    kept_no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.insert(0, str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = kept_no_bytecode
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(earlier)


def _listed(path: Path, names: dict[str, Any], key: str) -> list[Path]:
    listed = names.get(f"{key}_files", [])
    listed = [listed] if isinstance(listed, str) else listed
    files = [Path(os.path.normpath(path.parent / name)) for name in listed]
    for file in files:
        if not (file.is_file() and file.is_relative_to(path.parent)):
            raise ValueError(f"{path}: {key}_files lists {file}, which is not a file in its folder")
    return files


def _questions(path: Path, questions: Any) -> list[Question]:
    is_list = isinstance(questions, list | tuple)
    if not (is_list and questions and all(isinstance(each, Question) for each in questions)):
        raise ValueError(f"{path} must set `questions` to a list, such as of SearchQuestion")
    columns = Counter(["id", "student", "total", *(each.name for each in questions)])
    name, count = columns.most_common(1)[0]
    if count > 1:
        raise ValueError(f"{path}: two columns would be called {name!r}; give one a name=")
    return list(questions)
