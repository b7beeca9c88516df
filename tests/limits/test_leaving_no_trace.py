"""What we change in the user's process, we put back."""

import gc

from coastguard.search.tracing.endings import fewer_collections
from tests.support import python

TOOLS = """
import builtins, gc, logging, os, random, signal, sys, threading, warnings
import IPython, ipywidgets, matplotlib, networkx, numpy, pandas  # what these change is theirs
import anywidget, matplotlib.figure

def snapshot():
    return {
        "streams": (sys.stdin, sys.stdout, sys.stderr, sys.stdout.errors, sys.stdout.encoding),
        "collector": (gc.get_threshold(), gc.isenabled(), gc.get_freeze_count(), gc.callbacks[:]),
        "hooks": (sys.gettrace(), sys.getprofile(), sys.excepthook, sys.unraisablehook),
        "limits": (sys.getrecursionlimit(), sys.getswitchinterval()),
        "signals": [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)],
        "places": (sys.path[:], os.getcwd(), dict(os.environ), dict(vars(builtins))),
        "random": (random.getstate(), numpy.random.get_state()[1].tolist()),
        "settings": (repr(matplotlib.rcParams), warnings.filters[:], logging.root.handlers[:]),
        "threads": threading.enumerate(),
    }

before = snapshot()
import coastguard as cg
from coastguard.worlds import graph, herding
from tests.limits.endless import catches_everything

for tool in [
    "cg",
    "cg.solve('5,5;50;0,0;0,2;0,1,10;', 'UC')",
    "cg.audit(graph.romania(), lambda state: 0)",
    "cg.stepper(graph.romania(), h=lambda state: catches_everything(), time_limit=0.1)",
    "cg.diagnose(lambda problem: None, 'BF')",
    "cg.exercise('deepening_count', 1)",
    "cg.compare(graph.romania(), 'UC')",
    "herding.run(max_ticks=3)",
]:
    try:
        eval(tool)
    except cg.SearchStopped:
        pass
    print(tool, [name for name, value in snapshot().items() if value != before[name]])
"""


def test_importing_and_each_tool_leave_the_process_as_it_was():
    lines = python(TOOLS, PYTHONIOENCODING="cp1252").splitlines()
    assert len(lines) == 8 and [line for line in lines if not line.endswith("[]")] == []


def test_the_users_own_settings_of_the_collector_stand():
    usual = gc.get_threshold()
    try:
        with fewer_collections():
            gc.set_threshold(500, 5, 5)
        with fewer_collections():
            assert gc.get_threshold()[:2] == (500, 5)
        assert gc.get_threshold()[:2] == (500, 5)
    finally:
        gc.set_threshold(*usual)
