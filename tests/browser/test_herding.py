import re

from playwright.sync_api import expect

from tests.browser.test_lecturing import fits

IMPORTS = "from coastguard.worlds.herding import run\n"
BROKEN = """
def mine(view):
    return view.drones["first"]

cg.leaderboard([mine, "checkout"], 2)
"""


def test_a_run_is_played_and_run_again(lab):
    lab.run(IMPORTS + "cg.explore(run('checkout'))")
    first = lab.picture.get_attribute("src")
    lab.page.locator(".widget-play button").first.click()
    expect(lab.page.get_by_text(re.compile(r"tick [4-9]\d\d /"))).to_be_visible()
    lab.page.locator(".widget-play button").first.click()
    assert lab.picture.get_attribute("src") != first
    lab.screenshot()
    assert fits(lab)
    lab.page.get_by_label("policy", exact=True).select_option(label="all side by side")
    lab.sees("tick 0 / 5,000")
    lab.page.get_by_label("speed", exact=True).select_option(label="fast")
    lab.page.locator(".widget-play button").first.click()
    expect(lab.page.get_by_text(re.compile(r"tick ([7-9]|\d,\d)\d\d /"))).to_be_visible()
    lab.page.locator(".widget-play button").first.click()
    lab.page.get_by_role("button", name="Aa").click()
    lab.screenshot("_large")
    expect(lab.picture).to_have_count(1)
    assert fits(lab)


def test_a_leaderboard_quotes_the_cell_that_failed(lab):
    lab.run(IMPORTS + "display(cg.show(run(max_ticks=1)))" + BROKEN)
    lab.sees('return view.drones["first"]')
    lab.page.locator(".jp-OutputArea-output").last.evaluate("e => e.scrollIntoView()")
    lab.screenshot()
