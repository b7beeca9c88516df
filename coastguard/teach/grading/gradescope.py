"""One student's marks, as Gradescope reads them."""

import json
from typing import Any

from .marks import Mark
from .questions import ManualQuestion, Question

RECEIVED = "Your work has been marked. You will see the feedback when the marks are published."
NOT_MARKED = (
    "The marking did not finish. That says nothing about your work, and any score shown here is "
    "not your mark. Please tell your lecturer."
)


def results_json(questions: list[Question], marks: list[Mark], notes: list[str]) -> bytes:
    """With no `marks` at all, the marking failed, and the `notes` say why.

    Feedback shows the secret problems, so it is hidden until the marks are published.
    """
    pairs = zip(questions, marks or [Mark(None, "", "")] * len(questions), strict=True)
    asked = [(each, mark) for each, mark in pairs if not isinstance(each, ManualQuestion)]
    tests = [_test(question, mark) for question, mark in asked]
    results: dict[str, Any] = {"output": NOT_MARKED}
    for_lecturer = [flag for _, mark in asked for flag in mark.flags]
    if all("score" in test for test in tests):
        score = round(sum(test["score"] for test in tests), 2)
        results = {"score": score, "output": "\n".join([RECEIVED, *notes])}
    else:  # the reason may quote the lecturer's code
        for_lecturer += [*notes, *(mark.message for _, mark in asked if mark.share is None)]
    if output := "\n".join(filter(None, for_lecturer)):
        tests.append({"name": "For the lecturer", "output": output, "visibility": "hidden"})
    results |= {
        "output_format": "text",  # a student's words must not be taken for HTML
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(results, indent=1).encode()


def _test(question: Question, mark: Mark) -> dict[str, Any]:
    if mark.share is None:
        return {"name": f"{question.name} (not marked)", "output": NOT_MARKED}
    return {
        "name": question.name,
        "score": round(float(question.points * mark.share), 2),
        "max_score": float(question.points),
        "status": "failed" if mark.mistake else "passed",
        "output": f"Mistake: {mark.mistake}.\n{mark.message}" if mark.mistake else mark.message,
        "visibility": "after_published",
    }
