"""A student's file or notebook as separate statements, so that a broken one spoils no other."""

import __future__

import ast
import dis
import json
import linecache
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import NamedTuple

BLOCK_START = re.compile(r"(?!(else|elif|except|finally)\b)[\w@%!]")
MOST_JOINED = 100  # lines at the margin inside one statement, as in a long string
RUN_AS_PYTHON = ("time", "capture", "prun", "writefile", "file")
# IPython writes each magic or shell command as one such line.
IPYTHON_CALL = re.compile(r"^([ \t]*)(.*= *)?get_ipython\(\)\.(\w+)\((['\"].*)\)$", re.MULTILINE)
BLANK = re.compile(r"pass$|raise NotImpl|util\.raiseNotDefined\(\)$")  # the last is Berkeley's
DEFINITIONS = ast.FunctionDef | ast.ClassDef


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType
    reads: set[str]  # the global names, also inside its functions
    writes: set[str]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_blank(self) -> bool:
        """Whether it is still as the starter code had it."""
        if isinstance(self.node, ast.Assign):
            return ast.unparse(self.node.value) == "..."
        if not isinstance(self.node, ast.FunctionDef):
            return False
        body = [each for each in self.node.body if not _is_a_remark(each)]
        return all(BLANK.match(ast.unparse(each)) for each in body)


class Broken(NamedTuple):
    error: SyntaxError
    writes: set[str]  # as far as we can see


class Source:
    def __init__(self, path: Path) -> None:
        self.path, self._flags = path, 0
        self.statements: list[Statement] = []
        self.broken: list[Broken] = []
        try:
            self._read(path.read_text(encoding="utf-8-sig", errors="replace"))
        except (ValueError, LookupError, TypeError, RuntimeError, MemoryError):
            kind = "a notebook" if path.suffix == ".ipynb" else "Python in UTF-8"
            error = SyntaxError(f"the file can't be read as {kind}", (str(path), 1, 0, ""))
            self.broken.append(Broken(error, set()))

    def _read(self, text: str) -> None:
        if "\0" in text:  # as in UTF-16
            raise ValueError
        path = self.path
        parts = dict(_cells(path, text)) if path.suffix == ".ipynb" else {str(path): text}
        for name, code in parts.items():
            lines = [f"{line}\n" for line in code.split("\n")]
            linecache.cache[name] = (len(code), None, lines, name)
            self._add(name, lines)

    def _add(self, name: str, lines: list[str]) -> None:
        with suppress(SyntaxError):
            self.statements += self._compiled(name, lines, 0, len(lines))
            return
        starts = [number for number, line in enumerate(lines) if BLOCK_START.match(line)]
        start = 0
        while ends := [end for end in [*starts, len(lines)] if end > start][:MOST_JOINED]:
            errors = []
            for end in ends:
                try:
                    self.statements += self._compiled(name, lines, start, end)
                    break
                except SyntaxError as error:
                    errors.append(error)
            else:
                while lines[start].startswith("@") and len(ends) > 1:  # its def is the broken one
                    start, errors = ends.pop(0), errors[1:]
                defined = re.match(r"(?:def |class )?\s*(\w*)", lines[start])
                self.broken.append(Broken(errors[0], {defined[1]} if defined else set()))
                end = ends[0]
            start = end

    def _compiled(self, name: str, lines: list[str], start: int, end: int) -> list[Statement]:
        statements = []
        for node in ast.parse("\n" * start + "".join(lines[start:end]), name).body:
            code = compile(ast.Module([node], []), name, "exec", self._flags)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            stored = {
                each.argval for each in dis.get_instructions(code) if each.opname == "STORE_NAME"
            }
            reads, writes = _names(code, "LOAD_NAME", "LOAD_GLOBAL"), _names(code, "STORE_GLOBAL")
            statements.append(Statement(node, code, reads, stored | writes))
        return statements


def _is_a_remark(node: ast.stmt) -> bool:
    """A string that stands alone, or `...`."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _names(code: CodeType, *operations: str) -> set[str]:
    names = {each.argval for each in dis.get_instructions(code) if each.opname in operations}
    inner = (_names(each, *operations) for each in code.co_consts if isinstance(each, CodeType))
    return names.union(*inner)


def _cells(path: Path, text: str) -> Iterator[tuple[str, str]]:
    """The name and the Python of each code cell. Magics and shell commands are left out."""
    cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    for number, cell in enumerate(cells, 1):
        code = "".join(cell["source"]).replace("\r\n", "\n")
        yield f"{path}, code cell {number}", _as_python(code, path.parent)


def _as_python(cell: str, folder: Path) -> str:
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and only for notebooks

    code = textwrap.dedent(cell).lstrip("\n")
    blank_lines = "\n" * (cell.count("\n") - code.count("\n"))
    with suppress(SyntaxError):  # a wrong indent. It is reported when the code is compiled
        code = TransformerManager().transform_cell(code)
    return blank_lines + IPYTHON_CALL.sub(lambda call: _without_magic(call, folder), code)


def _without_magic(call: re.Match[str], folder: Path) -> str:
    """The Python that a magic would run, or else `pass`."""
    indent, target, method, arguments = call.groups("")
    try:
        name, line, *body = ast.literal_eval(f"{arguments},")
    except (SyntaxError, ValueError):  # a shell command, or a call that the student wrote
        return f"{indent}pass"
    if method == "run_line_magic" and name == "time":
        return indent + target + line
    if method != "run_cell_magic" or name not in RUN_AS_PYTHON:
        return f"{indent}pass"
    code = "\n" + _as_python(body[0], folder)
    if re.fullmatch(r"\w+\.py", line := line.strip()):  # a later cell may import it
        with suppress(OSError), open(folder / line, "x", encoding="utf-8") as module:
            module.write(code)
    return code
