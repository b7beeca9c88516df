from playwright.sync_api import expect

IMPORTS = "from coastguard.worlds.capture import example\n"
EVENTS = """
from coastguard.worlds.capture import match
from coastguard.worlds.capture.view.commentary import events
player, seen = cg.show(match(example("yard"), "astar", "astar")), []
event = next(frame for frame in range(len(player)) if events(player.match, frame))
player.at(event - 1)._slider.observe(lambda change: seen.append(change.new), "value")
player"""
BROKEN = """
def mine(view):
    return view.moves["Up"]

cg.tournament([mine, "astar", "reflex"], example("yard"), games=2)
"""


def test_a_match_is_played_and_a_search_opened(lab):
    lab.run(IMPORTS + "cg.explore(example(), 'astar', 'astar')")
    lab.play_until("move", 100)
    lab.page.get_by_label("show", exact=True).select_option(label="what Red sees")
    lab.screenshot()
    assert lab.fits()
    lab.page.get_by_role("button", name="Open the search").click()
    lab.sees("node 0 /")
    lab.page.keyboard.press("ArrowRight")  # with no click on the new picture
    lab.sees("node 1 /")
    lab.press("ArrowRight")
    lab.sees("node 2 /")
    expect(lab.picture.first).to_be_hidden()
    lab.screenshot("_search")
    assert lab.fits()
    lab.page.get_by_role("button", name="Back to the match").click()
    expect(lab.picture).to_have_count(1)
    lab.page.keyboard.press("Home")
    lab.sees("move 0 /")
    lab.page.keyboard.press("End")
    expect(lab.page.get_by_text("move 0 /")).to_have_count(0)
    lab.page.keyboard.press("ArrowLeft")
    lab.page.get_by_label("Blue", exact=True).select_option(label="reflex")
    lab.sees("move 0 /")
    lab.page.get_by_role("button", name="Aa").click()
    lab.press("ArrowRight")
    lab.sees("move 1 /")
    lab.screenshot("_large")


def test_a_tournament_quotes_the_cell_that_failed(lab):
    lab.run(IMPORTS + "display(cg.show(example()))" + BROKEN)
    lab.sees('return view.moves["Up"]')
    lab.scroll_to_last_output()
    lab.screenshot()


def test_playing_stops_at_each_event(lab):
    lab.run(IMPORTS + EVENTS)
    event = lab.value("event")
    lab.play_button.click()
    lab.wait_until(lambda: lab.value("player.frame") > event)
    assert lab.value("seen[0]") == event
