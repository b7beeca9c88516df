import threading

import coastguard as cg
from tests.support import TINY, click, control, drawn, settle


def use(player, tool, cell):
    control(player, "a click").value = tool
    return click(player, ("cell", cell)).grid


def test_every_editing_tool_changes_the_grid():
    player = cg.explore(TINY)
    control(player, "passengers").value = 17
    assert use(player, "ship", (1, 1)) == "5,5;50;0,0;0,2;0,1,10,1,1,17;"
    assert "17" in drawn(player) and control(player, "ships").value == 2
    assert use(player, "passengers", (0, 1)) == "5,5;50;0,0;0,2;0,1,17,1,1,17;"
    use(player, "ship", (1, 1))
    use(player, "station", (4, 4))
    use(player, "station", (0, 2))
    use(player, "boat", (2, 3))
    control(player, "capacity").value = 31
    assert control(settle(player), "grid").value == "5,5;31;2,3;4,4;0,1,17;"
    assert player.result.states[0] == cg.Rescue(player.grid).initial


def test_refused_edits_say_why():
    player = cg.explore(TINY)
    for tool, why in {"station": "only one", "ship": "holds", "passengers": "no ship"}.items():
        assert use(player, tool, (0, 2)) == TINY and why in player._status.value
    control(player, "grid").value = "5,5;<b>;0,0;0,2;;"
    assert player.grid == TINY and "&lt;b&gt;" in player._status.value
    control(player, "grid").value = TINY
    assert player._status.layout.display == "none"


def test_sliders_follow_a_pasted_grid_and_still_work():
    player = cg.explore(TINY)
    control(player, "grid").value = ' "20,2;7;0,0;0,2;;" '
    assert control(settle(player), "grid").value == "20,2;7;0,0;0,2;;"
    names = ("rows", "columns", "capacity", "ships")
    assert [control(player, name).value for name in names] == [2, 20, 7, 0]
    control(player, "seed").value = 1
    assert settle(player).grid.startswith("15,5;7;") and player.grid.endswith(";;")
    assert [control(player, name).value for name in names] == [5, 15, 7, 0]


def test_a_sea_with_no_ships():
    player = cg.explore(TINY)
    use(player, "ship", (0, 1))
    menu = player._choices["algorithm"]
    for index in range(len(menu.options)):
        menu.index = index
        assert settle(player).result.plan == [] and "Time 0" in drawn(player.at(-1))


def test_the_sea_can_be_edited_during_a_slow_search():
    gate = threading.Event()
    gate.set()
    player = cg.explore(TINY, heuristics=[lambda state: gate.wait(30) and 0])
    gate.clear()
    before = list(player._canvas.hotspots)
    for cell in [(3, 3), (4, 4)]:
        player._on_click(("cell", cell))
        assert player.result is None and player.caption.startswith("Searching")
        assert player._canvas.hotspots == [spot for spot in before if spot[1][0] != "node"]
    assert [text for text, _ in player._canvas.labels].count("20") == 2
    gate.set()
    assert len(settle(player).result.trace.visits[0].node.state.ships) == 3


def test_the_ship_and_station_sliders_keep_the_rest_of_the_sea():
    player = cg.explore(TINY)
    use(player, "boat", (4, 4))
    edited = cg.Rescue(use(player, "ship", (1, 1))).grid
    control(player, "ships").value, control(player, "stations").value = 4, 3
    grid = cg.Rescue(settle(player).grid).grid
    assert (len(grid.ships), len(grid.stations), grid.boat) == (4, 3, (4, 4))
    assert (grid.ships[:2], grid.stations[:1]) == (edited.ships, edited.stations)
    control(player, "ships").value, control(player, "stations").value = 2, 1
    assert settle(player).grid == str(edited)


def test_a_full_sea_takes_no_more_ships():
    player = cg.explore("2,2;50;0,0;0,1;1,1,5;")
    control(player, "ships").value = 3
    assert "room for 1 more, not 2" in player._status.value and control(player, "ships").value == 1


def test_undo_takes_back_each_change_and_the_controls_follow():
    def seen():
        names = ("rows", "columns", "capacity", "ships", "stations", "seed", "h", "grid")
        return settle(player).grid, player.result.cost, [control(player, n).value for n in names]

    player, history = cg.explore(TINY), []
    for name, value in [("ships", 2), ("seed", 3), ("rows", 6), ("capacity", 31)]:
        history.append(seen())
        control(player, name).value = value
    history.append(seen())
    control(player, "h").index = 0
    while history:
        control(player, "Undo").click()
        assert seen() == history.pop()
    assert control(player, "Undo").disabled


def test_an_explorer_at_its_end_stays_at_its_end():
    player = cg.explore(TINY).at(-1)
    use(player, "ship", (1, 1))
    assert player.frame == len(player) - 1 and "is a goal" in player.caption
    use(player.at(3), "ship", (1, 1))
    assert player.frame == 0
