"""An exam as Moodle XML: a category for each question, with a cloze for each version of it."""

import base64
import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import permutations, zip_longest
from math import inf
from string import ascii_uppercase
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...._numbers import is_number, is_whole
from ..question import Question, written
from . import as_html
from .fonts import Printed
from .layout import Blanks, Block, Table, statement, to_fill_in
from .pictures import Picture

# Moodle makes a box as wide as its longest answer, up to 60. These wrong answers set the width.
WIDE_NUMBER, WIDE_PLAN = "%0%" + "9" * 10, "%0%" + "9" * 60
SPARE = written(None)
PLAIN = re.compile(r"[\w .,'()+∞–-]+")  # other signs may be part of the cloze syntax


def quiz(title: str, papers: Iterable[tuple[str, Sequence[Question]]]) -> bytes:
    """`papers` has each paper's name and questions."""
    categories: dict[str, dict[int, Element]] = {}
    for paper, questions in papers:
        for number, question in enumerate(questions, 1):
            # A slash separates the levels of a category, so a real one is doubled.
            path = f"$course$/top/{title.replace('/', '//')}/Question {number}: {question.title}"
            clozes = categories.setdefault(path, {})
            if id(question.key) not in clozes:  # a worksheet is the same on every paper
                clozes[id(question.key)] = _cloze(f"Question {number}: {paper}", question)
    root = Element("quiz")
    for path, clozes in categories.items():
        _with_text(SubElement(root, "question", type="category"), "category", path)
        root.extend(clozes.values())
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)


def _with_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _cloze(name: str, question: Question) -> Element:
    """It has no feedback, since Moodle would show that while the quiz is still open."""
    blocks = [*statement(question), *to_fill_in(question)]
    cloze = Element("question", type="cloze")
    _with_text(cloze, "name", name)
    text = f"<h4>{escape(question.title)}</h4>" + "".join(_block(question, b) for b in blocks)
    body = _with_text(cloze, "questiontext", text, format="html")
    picture = next(block for block in blocks if isinstance(block, Picture))
    file = SubElement(body, "file", name="problem.png", path="/", encoding="base64")
    file.text = base64.b64encode(picture.alone(Printed).png(small=True)).decode()
    return cloze


def _block(question: Question, block: Block) -> str:
    match block:
        case Picture():
            return as_html.image(block, "@@PLUGINFILE@@/problem.png")
        case Table():
            return _table(question, block)
        case Blanks():
            results = dict(question.results)
            if "Step" in question.given:  # spare rows are worth nothing, so this marks the stop
                results = {"Rows used": len(question.key)} | results
            return "".join(f"<p>{k}: {_gap(question, k, v)}</p>" for k, v in results.items())
    return as_html.blocks([block]).replace("{", "&#123;")


def _table(question: Question, blank: Table) -> str:
    """Without the frontier and the path, which can be typed in too many ways."""
    shown = [name for name in blank.columns if not name.startswith(("Frontier", "Path"))]
    lines = ["".join(f"<th>{escape(name)}</th>" for name in shown)]
    for row, key in zip_longest(blank.rows, question.key.to_dict("records")):
        given = dict(zip(blank.columns, row, strict=True))
        cells = (
            escape(given[name])
            or (_gap(question, name, key[name]) if key else _spare(question, name))
            for name in shown
        )
        lines.append("".join(f"<td>{cell}</td>" for cell in cells))
    return f'<table cellpadding="4">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _spare(question: Question, name: str) -> str:
    """It looks like any other gap, and is worth nothing."""
    if name in question.choices:
        return f"{{0:MULTICHOICE:{_options(question, name, SPARE)}}}"
    return f"{{0:SHORTANSWER:={SPARE}~{WIDE_NUMBER}}}"


def _gap(question: Question, name: str, right: Any) -> str:
    if name in question.choices:
        return f"{{1:MULTICHOICE:{_options(question, name, written(right))}}}"
    if name == "Plan" and isinstance(right, list) and "Node taken" in question.choices:
        return f"{{1:SHORTANSWER:{'~'.join(_plans(question, right))}~{WIDE_PLAN}}}"
    if is_number(right) and right == inf:
        return f"{{1:SHORTANSWER:=∞~=inf~=infinity~{WIDE_NUMBER}}}"
    _require(is_number(right) and right > -inf, question, f"{name} is {written(right)}")
    error = 0 if is_whole(right) else abs(right) / 200  # three figures are enough
    return f"{{1:NUMERICAL:={written(right)}:{error:g}~{WIDE_NUMBER}:0}}"


def _options(question: Question, name: str, right: str) -> str:
    options = list(question.choices[name])
    if name in question.key.columns and "Step" in question.given:
        options.append(SPARE)
    _require(right in options, question, f"{name} is {right}")
    for each in options:
        _require(bool(PLAIN.fullmatch(each)), question, f"{name} may be {each}")
    return "~".join(f"={each}" if each == right else each for each in options)


def _plans(question: Question, right: list[Any]) -> list[str]:
    """Accepts any signs between the nodes, and the start before them.

    Moodle takes the first pattern that fits, in which * is any text. So those for a stranger, a
    node too many and a late start come before the one for the right nodes in the right order.
    """
    plan, start = list(map(str, right)), str(question.problem.initial)
    nodes, path = question.choices["Node taken"], [start, *plan]
    for one, other in permutations(nodes, 2):
        _require(one.lower() not in other.lower(), question, f"{one} is a part of {other}")
    letters = [each for each in ascii_uppercase if each not in "".join(path).upper()]
    wrong = [[each] * (path.count(each) + 1) for each in dict.fromkeys([*nodes, *letters])]
    wrong.append([plan[0], *[start] * path.count(start)])
    patterns = [f"%0%*{'*'.join(each)}*" for each in wrong]
    return [f"={', '.join(plan)}", *patterns, f"=*{'*'.join(plan)}*"]


def _require(is_so: bool, question: Question, cause: str) -> None:
    if not is_so:
        raise ValueError(
            f"Moodle can't mark the worksheet on {question.title}, where {cause:.60}; "
            "leave it out of the quiz"
        )
