"""Running a cell again frees what it showed, and nothing that is still in use."""

import pytest

WATCH = """
import gc, weakref, ipywidgets
from coastguard.worlds import herding
from matplotlib.figure import Figure

seen = []
def noted(thing):
    seen.append(weakref.ref(thing))
    return thing
def still_open():
    return [getattr(each(), "comm", None) is not None for each in seen]
def census():
    gc.collect()
    figures = sum(type(each) is Figure for each in gc.get_objects())
    return len(ipywidgets.widgets.widget._instances), figures
"""
NEW = "noted(cg.show(TINY))"


@pytest.fixture
def cell(kernel, request):
    kernel.run(WATCH)
    return lambda name, code: kernel.run(code, f"{request.node.name} {name}")


@pytest.mark.parametrize(
    "code",
    [
        "cg.explore(TINY)",
        "kept = cg.show(herding.run(max_ticks=5)); display(kept)",
    ],
)
def test_nothing_piles_up(kernel, cell, code):
    counts = []
    for _ in range(2):
        cell("only", code)
        for _ in range(3):  # IPython keeps the last three results, as _, __ and ___
            kernel.run("0")
        counts.append(kernel.value("census()"))
    assert counts[0] == counts[1]


def test_only_the_cell_that_is_run_again_loses_its_player(kernel, cell):
    for name in "aba":
        cell(name, NEW)
    assert kernel.value("still_open()") == [False, True, True]


def test_a_player_stays_while_another_cell_shows_it(kernel, cell):
    cell("makes", f"player = {NEW}")
    cell("shows", "player")
    cell("makes", f"player = {NEW}")
    assert kernel.value("still_open()") == [True, True]
    cell("shows", "player")
    assert kernel.value("still_open()") == [False, True]


@pytest.mark.parametrize("holder", ["{}", "{{'A*': [{}]}}", "ipywidgets.HBox([{}])"])
def test_a_player_stays_while_a_variable_holds_it(kernel, cell, holder):
    cell("edited", f"mine = {holder.format(NEW)}")
    cell("edited", "pass")
    assert kernel.value("still_open()") == [True]
    cell("other", "del mine")
    assert kernel.value("still_open()") == [False]


def test_a_player_stays_while_the_browser_has_a_view_of_it(kernel, cell):
    cell("pasted", f"{NEW}.set_state({{'_view_count': 1}})")
    cell("pasted", "pass")
    assert kernel.value("still_open()") == [True]


def test_nothing_is_closed_where_cells_have_no_id(kernel, cell):
    kernel.run(NEW)
    kernel.run(NEW)
    assert kernel.value("still_open()") == [True, True]


def test_earlier_results_stay_in_out(kernel, cell):
    count = cell("grid", "cg.gen_grid(1), 1")["execution_count"]
    ours = cell("grid", "cg.exercise('deepening_count', 1)")["execution_count"]
    cell("grid", "6 * 8")
    assert kernel.value(f"{count} in Out, {ours} in Out") == (True, True)
