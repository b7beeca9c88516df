"""Finds a function in a student's files, and loads it without running their demonstrations."""

import ast
import linecache
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ....limits.guard import guarded
from ....limits.processes.failures import Failure
from ....limits.processes.supervisor import NoAnswer
from .statements import DEFINITIONS, Source, Statement

STARTERS = ("searches", "solve")
SHOWING = {"cg", "coastguard", "plt"}  # a statement that calls on these is there to show something
STATEMENT_SECONDS = 2  # for one that the function doesn't seem to need
MOST_CALLS = 4  # in a traceback

Call = tuple[str, int, str]  # a file, a line's number, and its text


class Progress(IntEnum):
    """How far a file has got with the function."""

    MISSING = 0
    IMPORTED = 1
    BLANK = 2
    BROKEN = 3
    WRITTEN = 4


class PythonWork:
    """`notes` says what went wrong on the way, which may be why the function then fails."""

    def __init__(self, root: Path, spellings: list[str]) -> None:
        paths = [path for path in root.rglob("*") if path.suffix in (".py", ".ipynb")]
        sources = [Source(path) for path in sorted(paths) if path.is_file()]
        choices = [(source, name) for name in spellings for source in sources]
        self.source: Source | None
        self.source, self.function = max(choices, key=_claim, default=(None, spellings[0]))
        self.root, self.missing = root, ""  # a package that it needs, and that we lack
        self.notes: list[str] = []
        self.progress = _progress(self.source, self.function) if self.source else Progress.MISSING
        self.is_attempted = self.progress >= Progress.BROKEN
        self.file = self._name(self.source) if self.source and self.progress else ""
        self.other_files = [  # that define it too
            self._name(each)
            for each in sources
            if each is not self.source and _progress(each, self.function) >= Progress.BROKEN
        ]

    def _name(self, source: Source) -> str:
        return source.path.relative_to(self.root).as_posix()

    def load(self, asked_for: set[str]) -> Any:
        source, name = self.source, self.function
        if source is None:
            raise NoAnswer("not handed in", "There is no Python file or notebook.")
        errors = {_syntax_note(each.error): each.writes for each in source.broken}
        if (progress := self.progress) is Progress.BROKEN:
            raise NoAnswer("syntax error", next(n for n, names in errors.items() if name in names))
        self.notes += errors
        if progress is Progress.MISSING:
            raise NoAnswer("not handed in", f"No file defines {name} outside a class or function.")
        if progress is Progress.BLANK:
            raise NoAnswer("not answered", f"{name} in {source.path.name} is still blank.")
        names = vars(self._module(source.path))
        with _no_exit():
            self._run(source.statements, names, asked_for)
        if name not in names:
            raise NoAnswer("does not load", f"Importing {source.path.name} did not define {name}.")
        return names[name]

    def _module(self, path: Path) -> ModuleType:
        os.chdir(path.parent)
        sys.argv, sys.dont_write_bytecode = [path.name], True
        sys.path[:0] = [str(each) for each in path.parents if each.is_relative_to(self.root.parent)]
        for beside in path.parent.iterdir():  # their code.py must not be taken for Python's
            if beside.suffix in (".py", "") and beside.stem != "coastguard" and beside != path:
                sys.modules.pop(beside.stem, None)
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__, module.__package__ = str(path), path.parent.name
        sys.modules.setdefault(path.stem, module)
        return module

    def _run(self, statements: list[Statement], names: dict[str, Any], asked_for: set[str]) -> None:
        needed = _spread({self.function}, [(each.writes, each.reads) for each in statements])
        tried = _spread(asked_for, [(each.reads, each.writes) for each in statements]) | SHOWING
        too_early = []  # imports of a file that may import this one, and need the rest of it
        for each in statements:
            run = partial(exec, each.code, names)
            try:
                if each.writes & needed or each.is_import or isinstance(each.node, DEFINITIONS):
                    run()
                elif not each.reads & tried or _sets_a_part(each.node):
                    guarded(run, STATEMENT_SECONDS)
            except (Exception, SystemExit) as error:
                where = their_lines(calls_in(error, self.root))
                self.notes.append(f"While loading: {Failure.of(error).why:.300}{where}")
                if each.is_import and isinstance(error, ImportError | AttributeError):
                    too_early.append((run, self.notes[-1]))
                may_be_needed = each.writes & needed or (each.is_import and not each.writes)
                if may_be_needed and self.is_attempted:
                    self.missing = self.missing or missing_package(error, self.root)
        for run, note in too_early:
            with suppress(Exception, SystemExit):
                run()
                self.notes.remove(note)


def _claim(choice: tuple[Source, str]) -> tuple[int, bool, int]:
    """Of two files that have the function, the starter's name wins, and then the shorter."""
    path = choice[0].path
    return _progress(*choice), path.stem in STARTERS, -len(str(path))


def _progress(source: Source, function: str) -> Progress:
    found = [each for each in source.statements if function in each.writes]
    if any(not (each.is_blank or each.is_import) for each in found):
        return Progress.WRITTEN
    if any(function in each.writes for each in source.broken):
        return Progress.BROKEN
    if not found:
        return Progress.MISSING
    return Progress.BLANK if found[-1].is_blank else Progress.IMPORTED


@contextmanager
def _no_exit() -> Iterator[None]:
    """In this block `os._exit` ends only its own statement, as `sys.exit` does."""
    real_exit, loader = os._exit, os.getpid()

    def refuse(status: int) -> NoReturn:
        if os._exit is refuse and os.getpid() == loader:  # not later, and not in a fork
            raise RuntimeError("os._exit was called")
        real_exit(status)

    os._exit = refuse
    try:
        yield
    finally:
        os._exit = real_exit


def _spread(names: set[str], links: list[tuple[set[str], set[str]]]) -> set[str]:
    """The names, and all that they lead to."""
    while more := set().union(*(to for start, to in links if start & names)) - names:
        names = names | more
    return names


def _sets_a_part(node: ast.stmt) -> bool:
    """As `solve.calls = 0` does."""
    parts = ast.Attribute | ast.Subscript
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], parts)


def _syntax_note(error: SyntaxError) -> str:
    place = their_lines([_call(error.filename or "", error.lineno)])
    return f"{type(error).__name__}: {error.msg}{place}"


def missing_package(error: BaseException, root: Path) -> str:
    """The module that could not be found, unless it is one of the student's own, or of ours."""
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return ""
    return "" if any(path.stem == error.name for path in root.rglob("*")) else error.name


def calls_in(error: BaseException, root: Path) -> list[Call]:
    calls = [(file, line) for file, line, _ in Failure.of(error).calls]
    return [_call(*each) for each in dict.fromkeys(calls) if each[0].startswith(str(root))]


def _call(file: str, line: int | None) -> Call:
    return file, line or 0, linecache.getline(file, line or 0).strip()


def their_lines(calls: Iterable[Call]) -> str:
    return "".join(
        f"\n  {file}, line {line}" + (f": {code:.200}" if code else "")
        for file, line, code in list(calls)[-MOST_CALLS:]
    )
