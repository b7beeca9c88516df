"""The pages that marking a class writes, read from a folder."""

import re

from playwright.sync_api import expect

from coastguard.teach.grading import whole_class
from coastguard.teach.grading.marks import Mark
from tests.browser.test_phone import TEXTS
from tests.support import TINY
from tests.teach.grading.sample_class import notebook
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
    page.set_viewport_size({"width": 360, "height": 640})
    for replay, words in zip(replays.all(), wrong_steps, strict=True):
        expect(replay.locator(".sentence")).to_contain_text(words)
        expect(replay).to_have_class(re.compile("narrow"))
        assert min(size for _, size, *_ in replay.evaluate(TEXTS)) >= 11
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert errors == []
    page.close()


def test_one_click_shows_the_faulty_line(browser, tmp_path, monkeypatch):
    def found(function, jobs, executor, keep, **options):
        line, flags = ("s1.ipynb, code cell 2", 91), ["<i>Counts</i> are alike."]
        keep(0, [Mark(0, "raises", "", faulty_line=line, flags=flags), Mark(1, "", "")])

    monkeypatch.setattr(whole_class, "run_jobs", found)
    lines = [f"x{n} = '</code><script>{'long' * 30}'" for n in range(1, 200)]
    files = {"s1.ipynb": notebook("import heapq", "\n".join(lines))}
    graded = Graded(tmp_path, files, TASK, trusted=True)
    page = browser.new_page(offline=True, viewport={"width": 360, "height": 700})
    page.goto((graded.out / "summary.html").as_uri())
    expect(page.get_by_role("listitem")).to_have_text("s1: <i>Counts</i> are alike.")
    page.get_by_role("link", name="code").click()
    expect(fault := page.locator(".faulty")).to_be_in_viewport()
    expect(fault).to_have_text(f"{lines[90]}✗ uniform_cost: raises")
    expect(fault.locator("code")).to_have_attribute("data-line", "91")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.close()
