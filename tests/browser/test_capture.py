import re

from playwright.sync_api import expect

from tests.browser.test_lecturing import fits

IMPORTS = "from coastguard.worlds.capture import example\n"
BROKEN = """
def mine(view):
    return view.moves["Up"]

cg.tournament([mine, "astar", "reflex"], example("yard"), games=2)
"""


def test_a_match_is_played_and_a_search_opened(lab):
    lab.run(IMPORTS + "cg.explore(example(), 'astar', 'astar')")
    lab.page.locator(".widget-play button").first.click()
    expect(lab.page.get_by_text(re.compile(r"move 1\d\d /"))).to_be_visible()
    lab.page.locator(".widget-play button").first.click()
    lab.page.get_by_label("show", exact=True).select_option(label="what Red sees")
    lab.screenshot()
    assert fits(lab)
    lab.page.get_by_role("button", name="Open the search").click()
    lab.sees("node 0 /")
    lab.picture.last.hover()
    for _ in range(2):
        lab.page.keyboard.press("ArrowRight")
    lab.sees("node 2 /")
    expect(lab.picture.first).to_be_hidden()
    lab.screenshot("_search")
    assert fits(lab)
    lab.page.get_by_role("button", name="Back to the match").click()
    expect(lab.picture).to_have_count(1)
    lab.page.get_by_label("Blue", exact=True).select_option(label="reflex")
    lab.sees("move 0 /")
    lab.page.get_by_role("button", name="Aa").click()
    lab.picture.hover()
    lab.page.keyboard.press("ArrowRight")
    lab.sees("move 1 /")
    lab.screenshot("_large")


def test_a_tournament_quotes_the_cell_that_failed(lab):
    lab.run(IMPORTS + "display(cg.show(example()))" + BROKEN)
    lab.sees('return view.moves["Up"]')
    lab.page.locator(".jp-OutputArea-output").last.evaluate("e => e.scrollIntoView()")
    lab.screenshot()
