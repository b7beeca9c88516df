"""A player as it works in a browser's Python, in a browser that can't pause a call."""

import asyncio
import sys
import time
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import coastguard as cg
from coastguard.player import background, picture, widget
from coastguard.player.drawing.scene import Still
from tests.support import TINY, control


@pytest.fixture(autouse=True)
def in_browser(monkeypatch):
    monkeypatch.setattr(picture, "IS_IN_BROWSER", True)
    monkeypatch.setattr(widget, "HAS_THREADS", False)
    monkeypatch.setattr(background, "LONGEST_WITH_NO_PAUSE", 0.1)
    monkeypatch.setattr(background, "_one_at_a_time", asyncio.Lock())
    monkeypatch.setitem(sys.modules, "pyodide.ffi", SimpleNamespace(can_run_sync=lambda: False))


def finish(*actions):
    async def run():
        for action in actions:
            action()
        await asyncio.gather(*background._tasks)

    asyncio.run(run())


def test_the_picture_is_svg_with_the_same_text():
    player = cg.stepper(TINY).at(9)
    texts = ElementTree.fromstring(bytes(player._picture.value)).findall("{*}text")
    assert [each.text for each in texts] == [text for text, _ in player._canvas.labels]
    assert player._repr_mimebundle_()[0]["image/svg+xml"].encode() == player._picture.value


def test_only_the_last_of_several_requests_is_worked_on():
    player, built = cg.show(TINY), []

    def request(name):
        return lambda: player._rebuild(lambda report: built.append(name) or Still(name))

    finish(*map(request, "abc"))
    assert built == ["c"] and player.caption == "c"


def test_long_work_stops_and_offers_to_go_on():
    def slow(report):
        for _ in range(20):
            time.sleep(0.01)
            report("busy")
        return Still("done")

    player = cg.show(TINY)
    finish(lambda: player._rebuild(slow))
    assert "Press Go on" in player.caption
    finish(control(player, "Go on").click)
    assert player.caption == "done" and player._go_on.layout.display == "none"
