import pytest

import coastguard as cg
from coastguard.search import astar
from coastguard.worlds.maze import Escape, Memory, attempt, example, generate, learn, parse
from tests.support import click, control, drawn, move_every_control, settle


def test_the_fog_lifts_and_the_automaton_grows():
    """Two of the sevens are the numbers of the last row and column."""
    player = cg.show(attempt(example()))
    assert {"1 state", "open: S", "quiet"} <= set(drawn(player)) and drawn(player).count("7") == 2
    assert {"4 states", "a monster!"} <= set(drawn(player.at(6))) and "life" in player.caption
    assert {"deadly", "open: N E S W"} <= set(drawn(player.at(10)))
    labels = drawn(player.at(-1))
    assert labels.count("7") - 2 == labels.count("10") == 2 and "8" not in labels
    assert "S S E N E" in player.caption
    assert "8" in drawn(cg.show(attempt(example()), fog=False))


def test_thick_fog_gives_nothing_away():
    one, other = (cg.show(attempt(parse(text))) for text in ("S.M#\n#..E", "S..E\n#M#."))
    assert one._picture.value == other._picture.value


def test_the_first_attempt_stands_beside_the_last():
    player = cg.show(learn(parse("#M#M#\nS...E"))).at(-1)
    assert {"Attempt 1", "lost, 0 lives", "Attempt 3", "escaped, 2 lives"} <= set(drawn(player))


@pytest.mark.parametrize("large_text", [False, True])
@pytest.mark.parametrize(
    "maze", [parse("S#E"), parse("S\nM\nE"), generate(0, 40, 40, 20), generate(0, 3, 100)]
)
def test_every_shape_of_maze_fits(maze, large_text):
    attempts = learn(maze)
    for subject in (maze, attempts[0], attempts, dict.fromkeys(["$a", "<b>", 3, 4], attempts[0])):
        assert drawn(cg.show(subject, large_text=large_text).at(-1))


def test_an_offline_search_is_drawn_on_the_map():
    problem = Escape(example())
    assert "g = 12" in drawn(cg.show(example(), astar(problem)).at(-1))
    assert "The map" in drawn(cg.stepper(problem, astar).at(-1))


def test_clicks_edit_the_maze_and_the_agent_learns_it_again():
    maze = example()
    explorer = cg.explore(maze)
    assert click(explorer, ("cell", (4, 2))).maze[4, 2] == "#"
    assert "no safe way" in explorer.caption and not explorer.attempts[-1].escaped
    assert click(explorer, ("cell", (4, 2))).maze == maze and explorer.attempts[-1].escaped
    assert click(explorer, ("cell", maze.entrance)).maze == maze
    assert "move it first" in explorer._status.value
    control(explorer, "a click sets").value = "E"
    assert click(explorer, ("cell", (1, 2))).attempts[0].steps == 1
    control(explorer, "Undo").click()
    assert settle(explorer).maze == maze and maze.memory.table().empty


def test_the_sliders_generate():
    explorer = cg.explore(generate())
    for name, value in (("seed", 7), ("size", 12), ("monsters", 5), ("openness", 0.5)):
        control(explorer, name).value = value
    assert settle(explorer).maze == generate(7, 12, 12, 5, 0.5)
    assert explorer.attempts == learn(generate(7, 12, 12, 5, 0.5))
    explorer.frame = 0
    control(explorer, "End of attempt").click()
    assert explorer.frame == explorer.attempts[0].steps


def test_undo_puts_the_sliders_and_the_text_back():
    explorer = cg.explore(generate())

    def shown():
        names = "seed", "size", "monsters", "openness", "maze"
        return [control(settle(explorer), name).value for name in names]

    seen = [shown()]
    for name, value in (("seed", 7), ("size", 12), ("openness", 0.5), ("maze", "s.m \n#.E")):
        control(explorer, name).value = value
        seen.append(shown())
    assert seen[-1] == [7, 3, 1, 0.5, "S.M\n#.E"]
    click(explorer, ("cell", (0, 2)))
    assert shown() == [7, 3, 0, 0.5, "S.#\n#.E"]
    for before in reversed(seen):
        control(explorer, "Undo").click()
        assert shown() == before and explorer.maze == parse(before[-1])
    assert control(explorer, "Undo").disabled


def test_a_mistyped_maze_stays_in_the_box():
    explorer = cg.explore(example())
    control(explorer, "maze").value = "S.X\n#.E"
    assert "Not changed" in explorer._status.value and explorer.maze == example()
    assert control(explorer, "maze").value == "S.X\n#.E" and control(explorer, "Undo").disabled


def test_an_explorer_reads_and_fills_a_memory(tmp_path):
    path = tmp_path / "maze.sqlite"
    explorer = cg.explore(example(), memory=path)
    assert [each.steps for each in explorer.attempts] == [20, 12]
    edited = click(explorer, ("cell", (7, 2))).maze
    assert attempt(edited, path).steps == 12
    assert [each.steps for each in cg.explore(example(), memory=Memory(path)).attempts] == [12]


def test_every_control_works():
    explorer = cg.explore(example(), sensors=lambda maze, cell: "W")
    move_every_control(explorer)
    assert "Its automaton" in drawn(explorer)


def test_the_wrong_thing_is_refused():
    walk = attempt(example())
    with pytest.raises(TypeError, match="show takes"):
        cg.show([walk, example()])
    with pytest.raises(ValueError, match="up to 4"):
        cg.show(dict.fromkeys(range(5), walk))


def test_the_panel_buttons_are_off_in_a_view_that_has_no_panels():
    player = cg.explore(example(), panels="maze automaton")
    control(player, "show").value = "first and last"
    assert control(settle(player), "sensors").disabled
    control(player, "show").value = "every attempt"
    assert not control(settle(player), "sensors").disabled
    assert player.panels == ["maze", "automaton"]
