from playwright.sync_api import expect

from tests.support import TINY

CELL = f"""from coastguard.views import cells
runs = globals().get("runs", 0) + 1
print("run", runs, "found", len(cells._players), "open")
cg.stepper("{TINY}")"""


def test_running_a_cell_again_closes_its_player_unless_a_copy_shows_it(lab):
    def again(run):
        lab.command("notebook:run-cell")
        lab.sees(f"run {run} found")
        lab.page.wait_for_timeout(1000)  # for the browser to report its views

    lab.run(CELL)
    lab.page.locator(".jp-InputPrompt").first.click()
    for run in range(2, 7):
        again(run)
    expect(lab.page.get_by_text("run 6 found 1 open")).to_be_visible()
    lab.command("notebook:duplicate-below")
    expect(lab.picture).to_have_count(2)
    lab.page.locator(".jp-InputPrompt").first.click()
    for run in range(7, 10):
        again(run)
    expect(lab.page.get_by_text("run 9 found 2 open")).to_be_visible()
    expect(lab.picture).to_have_count(2)
