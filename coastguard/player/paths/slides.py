"""An algorithm's real source, with all that it needs to run when it is pasted into a cell."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Callable
from functools import cache
from importlib.util import resolve_name
from typing import Any

from IPython.display import Code

from ...search.catalog import algorithm_of

SEARCH_PACKAGES = [f"coastguard.search{end}" for end in ("", ".parts", ".games", ".local")]

# The end of a docstring, from its list of arguments to the end of its example, is only for `help`.
HELP_TEXT = re.compile(
    r'(?P<only_line>""".*[^"\n])?\n'
    r'(\n +\w+: .+(\n +[^ "\n][^"\n]*)*\n)?'
    r'\n +>>> (.|\n)*?(?P<last_indent>\n +)(?=""")'
)


def source(*functions: Callable[..., Any]) -> Code:
    """Show the code that really runs. Paste it into a cell, to change it and run it.

    functions: searches, heuristics or classes. Each comes with the helpers that it calls.

    >>> from coastguard.search import astar
    >>> "def best_first(" in source(astar).data
    True
    """
    if not functions or not all(map(callable, functions)):
        raise TypeError(f"source takes functions, as in source(astar), not {functions!r:.40}")
    imports: dict[str, set[str]] = {}
    waiting = [(_text_of(each), _module_of(each)) for each in functions]
    for each in functions:
        if decorator := _decorator_of(each)[0]:
            imports.setdefault(_public(decorator.__module__, decorator.__name__), set()).add(
                decorator.__name__
            )
    shown = {(each.__name__, _module_of(each)) for each in functions}
    names_in = cache(_names_in)
    for text, module in waiting:  # grows, as each piece is found to need others
        homes, definitions = names_in(module)
        for name in _names_used(ast.parse(text)):
            if name in definitions:
                if (name, module) not in shown:
                    shown.add((name, module))
                    waiting.append((definitions[name], module))
            elif name in homes:
                home, spelling = homes[name]
                imports.setdefault(_public(home, name), set()).add(spelling)
    pieces, first = [text for text, _ in waiting], []
    for module in dict.fromkeys(module for _, module in waiting):
        homes, definitions = names_in(module)
        first += _must_come_first(definitions, pieces)
        if homes.get("annotations") == ("__future__", "annotations"):
            imports["__future__"] = {"annotations"}
    code = "\n\n".join(dict.fromkeys([*_import_lines(imports), *first, *pieces]))
    code = HELP_TEXT.sub(lambda found: found["only_line"] or found["last_indent"], code)
    return Code(code, language="python")


def _import_lines(imports: dict[str, set[str]]) -> list[str]:
    lines = [f"import {name}" for name in sorted(imports.pop("", ()))]
    for home in sorted(imports, key=lambda home: (home.startswith("coastguard"), home)):
        line = f"from {home} import {', '.join(sorted(imports[home]))}"
        lines.insert(0 if home == "__future__" else len(lines), line)
    return ["\n".join(lines) + "\n"] if lines else []


def _must_come_first(definitions: dict[str, str], pieces: list[str]) -> list[str]:
    """The pieces in the order of their file, up to the last one that a definition may need."""
    in_order = [text for text in definitions.values() if text in pieces]
    needed: set[str | None] = set()
    for text in in_order:
        node = ast.parse(text).body[0]
        if isinstance(node, ast.FunctionDef):
            node.body = []  # it runs only when it is called
            needed.update(map(definitions.get, _names_used(node)))
        else:
            needed.add(text)
    while in_order and in_order[-1] not in needed:
        in_order.pop()
    return in_order


def _names_used(tree: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]


def _text_of(function: Callable[..., Any]) -> str:
    text, (decorator, style) = textwrap.dedent(inspect.getsource(function)), _decorator_of(function)
    if not decorator:
        return text
    options = ", ".join(f"{name}={value!r}".replace("'", '"') for name, value in style.items())
    return f"@{decorator.__name__}{options and f'({options})'}\n{text}"


def _decorator_of(function: Any) -> tuple[Any, dict[str, Any]]:
    """A search of ours is a function of the core, under a decorator that its file doesn't show."""
    return getattr(function, "marked_with", (None, {})) if algorithm_of(function) else (None, {})


def _module_of(function: Any) -> Any:
    """That of its file."""
    return sys.modules.get(inspect.unwrap(function).__module__)


def _names_in(module: Any) -> tuple[dict[str, tuple[str, str]], dict[str, str]]:
    """The names that it imports, each with its module and spelling; and those that it defines."""
    if not getattr(module, "__file__", None):  # it was made in a cell
        return {}, {}
    text = inspect.getsource(module)
    homes, tree = {"__file__": (module.__name__, "__file__")}, ast.parse(text)
    definitions: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = ""  # for a whole module
            if isinstance(node, ast.ImportFrom):
                home = resolve_name("." * node.level + (node.module or ""), module.__package__)
            for alias in node.names:
                homes[alias.asname or alias.name.split(".")[0]] = home, ast.unparse(alias)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            first = min(each.lineno for each in (node, *node.decorator_list))
            lines = text.splitlines(keepends=True)[first - 1 : node.end_lineno]
            definitions[node.name] = "".join(lines)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in ast.walk(target):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                        definitions[name.id] = f"{ast.get_source_segment(text, node)}\n"
    return homes, definitions


def _public(home: str, name: str) -> str:
    """The package that exports `name`, so that a pasted copy still runs if our files move."""
    parts = home.split(".")
    packages = [".".join(parts[:end]) for end in range(len(parts), 1, -1)]
    if home.startswith(("coastguard.core", "coastguard.search")):
        packages += SEARCH_PACKAGES
    exporters = (each for each in packages if name in getattr(sys.modules[each], "__all__", ()))
    return next(exporters, home) if parts[0] == "coastguard" else home
