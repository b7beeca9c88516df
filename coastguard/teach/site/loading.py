"""Runs in the browser's kernel, and loads matplotlib, pandas and Pillow at their first import.

The kernel looks for imports only in the text of a cell, so it misses those that a library makes.
"""

import importlib
import io
import sys
import sysconfig
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from zipfile import ZipFile

import pyodide_js
from IPython.core.getipython import get_ipython
from js import XMLHttpRequest
from pyodide.ffi import JsException

PACKAGES = {"matplotlib": "matplotlib", "pandas": "pandas", "PIL": "pillow"}
PATIENCE = 120_000  # milliseconds for one package


class NotLoaded(ModuleNotFoundError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of our own lines."""
        return [str(self)]


class Loader:
    """Python asks it last, about a module that is not installed."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in PACKAGES:
            return None
        try:
            _install(PACKAGES[name])
        except (JsException, OSError):
            raise NotLoaded(
                f"This needs {PACKAGES[name]}, which could not be fetched from Pyodide's "
                "distribution. Check your connection, and run the cell again. Players and "
                "exercises work without it, and the lesson's page shows its charts and tables.",
                name=name,
            ) from None
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def start() -> None:
    sys.meta_path.append(Loader())
    shell: Any = get_ipython()
    shell.Completer.use_jedi = False


def _install(package: str) -> None:
    """An import can't wait for Pyodide's own loader, which is asynchronous."""
    entry = getattr(pyodide_js.lockfile.packages, package)
    if hasattr(pyodide_js.loadedPackages, entry.name):
        return
    for needed in entry.depends:
        _install(needed)
    request = XMLHttpRequest.new()
    request.open("GET", entry.file_name, False)
    request.responseType, request.timeout = "arraybuffer", PATIENCE
    request.send()
    if (
        request.status != 200
        or sha256(wheel := request.response.to_bytes()).hexdigest() != entry.sha256
    ):
        raise OSError(f"{entry.file_name} is missing or damaged")
    ZipFile(io.BytesIO(wheel)).extractall(sysconfig.get_path("purelib"))
    setattr(pyodide_js.loadedPackages, entry.name, entry.file_name)
