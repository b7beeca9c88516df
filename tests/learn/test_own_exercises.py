"""A lecturer's own checks."""

import pytest

import coastguard as cg
from coastguard.learn import exercises
from coastguard.learn.exercises import tool as feedback
from coastguard.worlds.graph import romania


@pytest.fixture(autouse=True)
def no_checks_left(monkeypatch):
    monkeypatch.setattr(feedback, "OWN_CHECKS", {})


def test_a_check_gives_the_lessons_feedback(run_cell, monkeypatch):
    @cg.exercise_check
    def double(answer):
        cg.require(answer(209) == 418, "Try it on 209.")
        return "Twice is enough."

    def said(text):
        return cg.exercise("double", run_cell(f"def f(x):\n    {text}\n")["f"]).message

    assert said("return 2 * x") == "✓ Right. Twice is enough."
    assert said("return x") == "✗ Not yet. Try it on 209."
    assert said("return ...").startswith("Not answered yet")
    assert "return x / 0" in said("return x / 0") and "418" not in said("return x / 0")
    monkeypatch.setattr(exercises, "CALL_SECONDS", 0.2)
    stuck = said("while x: x += 1")
    assert "did not finish" in stuck and "while x" in stuck and "418" not in stuck


def test_a_check_may_return_nothing_a_truth_or_a_finding():
    @cg.exercise_check
    def silent(answer):
        cg.require(answer == 8, "No.")

    @cg.exercise_check
    def plain(answer):
        return answer == 8

    @cg.exercise_check
    def audited(answer):
        return cg.audit(romania(), answer)

    assert cg.exercise("silent", 8).message == cg.exercise("plain", 8).message == "✓ Right."
    assert not cg.exercise("plain", 7)
    assert cg.exercise("audited", lambda city: 0)
    too_high = cg.exercise("audited", lambda city: 999 * (city != "Bucharest"))
    assert not too_high and "Admissible: no" in too_high.message


def test_a_lecturer_s_name_comes_before_a_lesson_s():
    @cg.exercise_check
    def deepening_count(answer):
        return "Mine."

    assert cg.exercise("deepening_count", 1).message == "✓ Right. Mine."
    with pytest.raises(TypeError, match="no brackets"):
        cg.exercise_check("a name")
