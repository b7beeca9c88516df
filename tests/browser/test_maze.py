import re

from playwright.sync_api import expect

import coastguard as cg
from coastguard.worlds.maze import example

IMPORTS = "from coastguard.worlds.maze import example, generate\n"
FUSSY = """
def fussy(maze, cell):
    return {example(): ""}[maze]
cg.explore(example(), sensors=fussy).at(-1)"""


def test_a_maze_is_stepped_through_and_edited(lab):
    hotspots = cg.explore(example())._canvas.hotspots
    place = next(box for box, spot in hotspots if spot == ("cell", (4, 2)))
    lab.run(IMPORTS + "cg.explore(example())")
    lab.page.get_by_role("button", name="End of attempt").click()
    lab.sees("attempt 1, step 20 / 20")
    lab.screenshot()
    assert lab.fits()
    lab.click(*place.centre)
    lab.sees("step 14 / 14")
    lab.page.get_by_role("button", name="Undo").click()
    lab.sees("attempt 2, step 12 / 12")
    lab.page.get_by_role("button", name="Aa").click()
    lab.press("ArrowLeft")
    lab.sees("step 11 / 12")
    lab.screenshot("_large")
    assert lab.fits()
    text = lab.page.get_by_label("maze", exact=True)
    expect(text).to_have_value(str(example()))
    text.fill("S..\n#.E")
    text.blur()
    lab.sees(re.compile(r"step \d+ / [35]$"))


def test_a_large_maze_is_explored(lab):
    lab.run(IMPORTS + "cg.explore(generate(1, 40, 40, 20), fog=True).at(-1)")
    lab.screenshot()
    assert lab.fits()
    lab.page.get_by_label("show", exact=True).select_option(label="first and last")
    expect(lab.page.get_by_text(re.compile(r"^step \d+ /"))).to_be_visible()
    lab.screenshot("_sides")


def test_a_sensor_that_raises_is_shown_beside_the_new_maze(lab):
    lab.run(IMPORTS + FUSSY)
    tracks = lab.page.locator(".coastguard-settings .noUi-base")
    expect(tracks).to_have_count(4)
    assert min(track.bounding_box()["width"] for track in tracks.all()) > 70
    lab.drag("size", 0.3)
    lab.sees("KeyError")
    expect(lab.page.get_by_text("Working")).to_have_count(0)
    expect(lab.picture).to_have_attribute("alt", "The agent could not finish.")
    lab.screenshot()
