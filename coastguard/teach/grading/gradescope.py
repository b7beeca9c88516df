"""The autograder that Gradescope runs, and the results that it reads."""

import json
from typing import Any

from .marks import Mark
from .questions import ManualQuestion, Question


def results_json(questions: list[Question], marks: list[Mark], notes: list[str]) -> bytes:
    """With no `marks` at all, the marking failed, and the `notes` say why."""
    pairs = zip(questions, marks or [Mark(None, "", "")] * len(questions), strict=True)
    tests = [_test(each, mark) for each, mark in pairs if not isinstance(each, ManualQuestion)]
    return json.dumps({"output": "\n".join(notes), "tests": tests}, indent=1).encode()


def _test(question: Question, mark: Mark) -> dict[str, Any]:
    test = {"name": question.name, "output": mark.message}
    if mark.share is None:
        return test
    return test | {"score": round(question.points * mark.share, 2), "max_score": question.points}
