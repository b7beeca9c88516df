"""An exam as Moodle XML: a category for each question, with a cloze for each student's version."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...._numbers import is_number
from ..question import Question, written
from . import as_html
from .layout import Rules, answers
from .pictures import picture_of

SEPARATORS = (", ", ",", " , ", " ", "", "-", " - ", "->", " -> ", "→", " → ")  # in a typed plan


def quiz(title: str, papers: Iterable[tuple[str, Sequence[Question]]]) -> bytes:
    """`papers` has each student's name and questions."""
    categories: dict[str, list[Element]] = {}
    for student, questions in papers:
        for number, question in enumerate(questions, 1):
            # A slash separates the levels of a category, so a real one is doubled.
            path = f"$course$/top/{title.replace('/', '//')}/Question {number}: {question.title}"
            cloze = _cloze(f"Question {number}: {student}", question)
            categories.setdefault(path, []).append(cloze)
    root = Element("quiz")
    for path, clozes in categories.items():
        _with_text(SubElement(root, "question", type="category"), "category", path)
        root.extend(clozes)
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)


def _with_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _cloze(name: str, question: Question) -> Element:
    picture = picture_of(question)
    words = as_html.blocks([*question.facts, Rules(question.rules), question.task])
    results = (
        f"<p>{label}: {_gap(question, label, v)}</p>" for label, v in question.results.items()
    )
    if "Plan" in question.results:
        words += "<p>Type the plan with a comma between its nodes.</p>"
    text = as_html.image(picture, "@@PLUGINFILE@@/problem.png") + words + _table(question)
    cloze = Element("question", type="cloze")
    _with_text(cloze, "name", name)
    body = _with_text(cloze, "questiontext", text + "".join(results), format="html")
    file = SubElement(body, "file", name="problem.png", path="/", encoding="base64")
    file.text = base64.b64encode(picture.alone().png(small=True)).decode()
    _with_text(cloze, "generalfeedback", as_html.blocks(answers(question)), format="html")
    return cloze


def _table(question: Question) -> str:
    """Only the columns that can be marked fairly: a frontier can be typed in too many ways."""
    key = question.key
    columns = [
        name
        for name in key.columns
        if name in (*question.given, *question.choices) or all(map(is_number, key[name]))
    ]
    lines = ["".join(f"<th>{escape(name)}</th>" for name in columns)]
    for row in key.to_dict("records"):
        lines.append("".join(f"<td>{_gap(question, name, row[name])}</td>" for name in columns))
    return f'<table cellpadding="4">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _gap(question: Question, name: str, right: Any) -> str:
    """An exam's nodes are letters and numbers, so no answer holds a sign of the cloze syntax."""
    if name in question.given:
        return written(right)
    if name in question.choices:
        options = (
            f"={each}" if each == written(right) else each for each in question.choices[name]
        )
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    if isinstance(right, list):
        plans = [right, [question.problem.initial, *right]]
        spellings = (escape(gap.join(plan)) for plan in plans for gap in SEPARATORS)
        return f"{{1:SHORTANSWER:={'~='.join(spellings)}}}"
    return f"{{1:NUMERICAL:={written(right)}:0}}"
