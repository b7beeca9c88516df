import coastguard as cg
from coastguard.player.games.play_scene import Offer
from coastguard.worlds.game_tree import TicTacToe


def test_the_class_plays_tic_tac_toe(lab):
    twin = cg.explore(TicTacToe(), state="XOX.O....")
    place = next(box for box, spot in twin._canvas.hotspots if spot == Offer(3))
    lab.run("""
from coastguard.worlds.game_tree import TicTacToe
cg.explore(TicTacToe(), state="XOX.O....")
""")
    lab.sees("move 0 / 0")
    lab.click(*place.centre)
    lab.sees("move 2 / 2")
    lab.screenshot()
    assert lab.fits()
    lab.button("Open tree").click()
    lab.sees("step 0 /")
    lab.screenshot("_tree")
    lab.button("Back to game").click()
    lab.sees("move 2 / 2")
    lab.button("Undo").click()
    lab.sees("move 0 / 0")
