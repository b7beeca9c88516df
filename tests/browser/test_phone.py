"""Saved runs of every kind, on a screen 360 pixels wide."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import coastguard as cg
from coastguard.player.drawing import replay
from coastguard.search.games import mcts
from coastguard.worlds.game_tree import TreeGame
from coastguard.worlds.graph import romania
from coastguard.worlds.rescue import Tour
from coastguard.worlds.terrain import example
from tests.player import test_hall
from tests.support import MEDIUM
from tests.worlds.views import test_legible_worlds

SEARCHES = "Romania, large sea, voyage, quiz at sea, two lanes, four lanes, diagnosis, planning"
WORLDS = "sixteen quiz games you beliefs attempt attempts field"
PICTURES = {
    **{name: test_hall.PICTURES[name] for name in SEARCHES.split(", ")},
    **{name: test_legible_worlds.PICTURES[name] for name in WORLDS.split()},
    "playouts": lambda: cg.stepper(TreeGame(test_legible_worlds.CUBE), mcts, playouts=30),
    "genetic": lambda: cg.stepper(Tour(MEDIUM), "GA"),
    "chart": lambda: cg.explore(example()),
    "audit": lambda: cg.audit(romania(), lambda city: 0).player,
}
# Each text's words, the height of its letters on the screen, and its left, right, top and bottom.
TEXTS = """player => [...player.querySelectorAll("text")].map(text => {
  const size = text.getAttribute("font-size") * text.getScreenCTM().a;
  const {left, right, top, bottom} = text.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  return [text.textContent, size, left, right, middle - 0.4 * size, middle + 0.4 * size];
})"""


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 640})
    yield page
    page.close()


def test_every_kind_of_picture_can_be_read_on_a_phone(phone):
    players = []
    for make in PICTURES.values():
        player = make()
        frames = [player.frame or len(player) // 4 * 2]
        players.append(replay.player(player._scene, frames, False, ""))
        player.close()
    margins = "body { padding: 0 16px; }"  # as on a page of feedback
    phone.set_content(replay.page("", "".join(players), margins).decode())
    expect(phone.locator(".narrow")).to_have_count(len(PICTURES))
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    faults = []
    for name, player in zip(PICTURES, phone.locator(".replay").all(), strict=True):
        if folder := os.environ.get("COASTGUARD_SCREENSHOTS"):
            path = Path(folder, f"phone {name}.png")
            player.screenshot(path=path, style=".top { position: static !important; }")
        sentence, texts = player.locator(".sentence").inner_text(), player.evaluate(TEXTS)
        assert sentence and texts
        faults += re.findall("(?i)click|drag|press [^▶]", sentence)  # a replay does have a ▶
        for n, (text, size, left, right, top, bottom) in enumerate(texts):
            if size < 11 or left < 15 or right > 345:
                faults.append((name, text, size, left, right))
            for other, _, *box in texts[:n]:
                across = min(right, box[1]) - max(left, box[0])
                if min(across, min(bottom, box[3]) - max(top, box[2])) > 1.5:
                    faults.append((name, text, other))
    assert faults == []


def test_the_controls_stay_in_sight_and_turning_the_phone_keeps_the_step(phone):
    scene = cg.stepper(romania())._scene
    player = replay.player(scene, list(range(9)), False, "", 6, on_phone=range(4, 7))
    phone.set_content(replay.page("", player).decode())
    sentence, fewer = phone.locator(".sentence"), phone.get_by_text("A wider screen")
    expect(fewer).to_be_visible()
    expect(sentence).to_have_text(scene.caption(6))
    phone.mouse.wheel(0, 2000)
    expect(phone.locator("text", has_text="return")).not_to_have_count(0)
    expect(fewer).to_be_in_viewport()
    expect(sentence).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Back").click()
    expect(sentence).to_have_text(scene.caption(5))
    phone.set_viewport_size({"width": 800, "height": 360})
    expect(fewer).to_be_hidden()
    expect(phone.get_by_role("slider")).to_have_value("5")
    assert min(size for _, size, *_ in phone.locator(".replay").evaluate(TEXTS)) >= 11
