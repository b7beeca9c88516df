import coastguard as cg
from coastguard.worlds.hurricane import example

GAME = """
from coastguard.worlds.hurricane import example
cg.explore(example(), starts=(2, 1), drivers=("you", "search"))
"""


def test_a_person_drives(lab):
    twin = cg.explore(example(), starts=(2, 1), drivers=("you", "search"))
    place = next(box for box, spot in twin._canvas.hotspots if spot == ("vertex", 4))
    lab.run(GAME)
    lab.sees("move 0 / 0")
    lab.click(*place.centre)
    lab.sees("move 2 / 2")
    lab.screenshot()
    assert lab.fits()
    lab.page.get_by_role("button", name="Wait").click()
    lab.sees("move 4 / 4")


def test_a_game_tree_fits(lab):
    lab.run("""
from coastguard.worlds.game_tree import TreeGame
cg.stepper(TreeGame([[[10, 11, 12]] * 3] * 3), "minimax").at(-1)
""")
    lab.screenshot()
    assert lab.fits()


def test_a_drivers_error_stands_beside_the_position(lab):
    lab.run("""
from coastguard.worlds.hurricane import example
def mine(state, game):
    return {"<b>": 1}[state.turn] if state.clock > 1 else None
cg.explore(example(), starts=(2, 1), drivers=(mine, "search"))
""")
    lab.sees("KeyError: 0")
    lab.sees('return {"<b>": 1}[state.turn]')
    lab.screenshot()
    assert lab.fits()


def test_a_person_drives_against_a_random_driver(lab):
    lab.run(GAME.replace('"search"', '"random"'))
    lab.sees("move 0 / 0")
    lab.page.get_by_role("button", name="Wait").click()
    lab.sees("move 2 / 2")
    lab.screenshot()
    assert lab.fits()


def test_a_double_click_is_one_move_and_a_setting_keeps_the_game(lab):
    lab.run(GAME.replace("cg.explore", "player = cg.explore") + "player")
    lab.button("Wait").click(click_count=2, delay=100)
    lab.sees("move 2 / 2")
    lab.drag("seed", 0.5)
    lab.sees("Changes wait for New game")
    assert lab.value("len(player)") == 3
    lab.button("Wait").click()
    lab.sees("move 4 / 4")
    lab.screenshot()
    assert lab.fits()
    lab.button("New game").click()
    lab.sees("move 0 / 0")
