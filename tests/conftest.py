import linecache
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import pytest
from hypothesis import HealthCheck, settings
from ipywidgets import Widget

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job starts with interrupts ignored, and the tests of them would then hang.
signal.signal(signal.SIGINT, signal.default_int_handler)
# With this set, every worker and kernel would compile the library again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True, scope="module")
def close_widgets():
    """ipywidgets keeps every open player, which would add up to gigabytes."""
    yield
    Widget.close_all()


@pytest.fixture
def run_cell(monkeypatch):
    """As IPython runs one: in `__main__`, with the text in linecache and in no file."""

    def run_cell(text):
        name, main = "<cell é>", ModuleType("__main__")
        monkeypatch.setitem(sys.modules, "__main__", main)
        monkeypatch.setitem(linecache.cache, name, (len(text), None, text.splitlines(True), name))
        exec(compile(text, name, "exec"), vars(main))
        return vars(main)

    return run_cell


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as executor:
        yield executor
