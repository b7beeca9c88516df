"""The pages that marking a class writes, read from a folder."""

from playwright.sync_api import expect

from tests.support import TINY
from tests.teach.grading.support import BREADTH_FIRST, Graded

TASK = f"""questions = [
    cg.SearchQuestion("uniform_cost", "UC"), cg.SolveQuestion("UC", [{TINY!r}])
]"""
WORK = f"""{BREADTH_FIRST}
uniform_cost = breadth_first

def solve(grid, strategy, visualize):
    return "right,down,up,pickup,retrieve,right,drop;3;1;5"
"""


def test_each_replay_opens_at_the_first_wrong_step(browser, tmp_path):
    graded = Graded(tmp_path, {"s1.py": WORK}, TASK)
    page, errors = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((graded.out / "summary.html").as_uri())
    page.get_by_role("link", name="s1").last.click()
    replays = page.get_by_role("group", name="Player")
    expect(replays).to_have_count(2)
    wrong_steps = ["✗ It expands", "✗ After action 2 (down), no optimal plan is left."]
    for replay, words in zip(replays.all(), wrong_steps, strict=True):
        sentence = replay.locator(".sentence")
        expect(sentence).to_contain_text(words)
        replay.get_by_role("button", name="Back").click()
        expect(sentence).not_to_contain_text("✗")
        replay.get_by_role("button", name="Forward").click()
        expect(sentence).to_contain_text(words)
    assert errors == []
    page.close()
