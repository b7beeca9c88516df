"""Lessons 12 to 17 quote rules that no cell can reach by a public name, and lead on in order."""

import pytest

from coastguard.worlds.capture.observation import NOISE, SIGHT
from coastguard.worlds.capture.rules import MAY_BE_LEFT, SCARED_FOR
from coastguard.worlds.herding.rules import DRONE_SPEED, HEIGHT, WIDTH
from tests.test_lessons import LESSONS, text_of


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (14, f"all but {MAY_BE_LEFT} of"),
        (14, f"for {SCARED_FOR} turns"),
        (14, f"within {SIGHT} of either member"),
        (14, f"an error of up to {NOISE}."),
        (17, f"moves up to {DRONE_SPEED} on each axis"),
        (17, f"{WIDTH} by {HEIGHT}"),
    ],
)
def test_a_lesson_quotes_the_rules_in_force(lesson, words):
    assert words in text_of(LESSONS[lesson])


@pytest.mark.parametrize("lesson", range(12, 18))
def test_a_lesson_ends_with_the_way_on(lesson):
    onward = [*(path.name for path in LESSONS), "index.ipynb"][lesson + 1]
    assert text_of(LESSONS[lesson]).endswith(f"]({onward}).")
