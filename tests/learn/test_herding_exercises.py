import pytest

from coastguard.learn.exercises.herding import SEEDS, SHARE
from coastguard.worlds.herding import distance
from coastguard.worlds.herding.policies import POLICIES
from tests.learn.test_exercises import assert_hint
from tests.support import ROOT
from tests.test_lessons import text_of


def nearest_first(drones, chickens):
    return [chickens.pop(chickens.index(nearest(drone, chickens))) for drone in drones]


def nearest(drone, chickens):
    return min(chickens, key=lambda chicken: distance(drone, chicken))


class Copied(POLICIES["checkout"]):
    pass


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("share_out", nearest_first, "fly 500.0 in all, and 300.0 is possible"),
        ("share_out", lambda drones, chickens: [nearest(d, chickens) for d in drones], "once"),
        ("share_out", lambda drones, chickens: [0, 1], "each chicken's point"),
        ("share_out", lambda drones, chickens: chickens, "best for the team"),
        ("beat_checkout", "champion", "of your own"),
        ("beat_checkout", POLICIES["champion"], "of your own"),
        ("beat_checkout", Copied, "You need"),
        ("beat_checkout", lambda view: [(0, 0)] * 5, "unfinished"),
        ("beat_checkout", lambda view: [(3, 0)] * 5, "drone 0"),
    ],
)
def test_a_plausible_mistake_gets_its_hint(name, answer, words):
    assert_hint(name, answer, words)


def test_the_right_chickens_pushed_from_close_by_are_not_enough():
    source = (ROOT / "notebooks/solutions/beat_checkout.py").read_text(encoding="utf-8")
    exec(source.replace("hen.position, 97", "hen.position, 40"), names := {})
    assert_hint("beat_checkout", names["answer"], "You need")


def test_the_lesson_states_the_bar_that_the_check_uses():
    text = text_of(ROOT / "notebooks" / "17_herding.ipynb")
    assert f"seeds {SEEDS[0]} to {SEEDS[-1]}" in text and f"{SHARE:.0%}" in text
