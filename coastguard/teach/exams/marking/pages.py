"""A student's page: their answers beside the key, and a replay of each of their questions."""

from collections.abc import Iterable
from html import escape
from itertools import zip_longest

from ....player.drawing import replay
from .cells import shown
from .estimates import HeuristicScheme
from .games import GameScheme
from .scheme import Answer, Marked, Row, Scheme

STYLE = """
main { max-width: 1100px; margin: auto; padding: 0 16px 32px; overflow-wrap: anywhere; }
section { border-top: 1px solid #c5ccd4; }
.table { overflow-x: auto; margin: 12px 0; overflow-wrap: normal; }
table { border-collapse: collapse; }
th, td { border: 1px solid #c5ccd4; padding: 2px 10px; text-align: left; }
.first { background: #fde9da; }
"""
NOTICES: dict[type, str] = {
    HeuristicScheme: "This is uniform-cost search from one node. Its cost is that node's h*.",
    GameScheme: "Here a node's children are called a, b, c and so on, from the left.",
}


def page(title: str, student: str, total: str, sections: Iterable[str]) -> bytes:
    top = f"<h1>{escape(title)}</h1><p><bdi>{escape(student)}</bdi>: <b>{total}</b></p>"
    return replay.page(f"{title} · {student}", f"<main>{top}{''.join(sections)}</main>", STYLE)


def section(number: int, marks: str, scheme: Scheme, answer: Answer, marked: Marked) -> str:
    question = scheme.question
    words = "".join(f"<p>{escape(each)}</p>" for each in [*question.facts, *question.rules])
    return (
        f"<section><h2>Question {number}: {escape(question.title)} ({marks})</h2>"
        f"<p>{escape(marked.remark or 'All of it is right.')}</p>"
        f"<details><summary>The question</summary>{words}</details>"
        f"{_replay(scheme, marked)}{_table(scheme, answer, marked)}</section>"
    )


def _replay(scheme: Scheme, marked: Marked) -> str:
    try:
        scene, frame = scheme.scene(len(scheme.key.rows) if marked.step is None else marked.step)
    except ValueError as why:  # some searches have no code for the paper's goal test
        return f"<p>There is no replay. {escape(str(why))}</p>"
    scene.hidden = frozenset({"code"})  # a paper has rules, and no code
    if marked.step is not None and not isinstance(scheme, HeuristicScheme):
        scene.remarks[scene.steps[frame]] = f"✗ {marked.fault} {scene.caption(frame)}"
    notice = NOTICES.get(type(scheme), "")
    return replay.player(scene, list(range(len(scene))), False, notice, frame)


def _table(scheme: Scheme, answer: Answer, marked: Marked) -> str:
    def line(cells: Iterable[object], tag: str = "td", style: str = "") -> str:
        inside = "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells)
        return f'<tr class="{style}">{inside}</tr>'

    def text(row: Row | None) -> str:
        return " · ".join(
            shown(cell).replace("inf", "∞") if isinstance(cell, float) else shown(cell)
            for cell in row or ()
            if cell is not None
        )

    first = "Node" if scheme.row_names else "Step"
    lines = [line([first, f"Yours: {' · '.join(scheme.columns)}", "The key", "Credit"], "th")]
    for step, (row, key, earned) in enumerate(
        zip_longest(answer.rows, scheme.key.rows, marked.rows)
    ):
        name = scheme.row_names[step] if scheme.row_names else step + 1
        style = "first" if step == marked.step else ""
        lines.append(line([name, text(row), text(key), _credit(row, key, earned)], style=style))
    results = zip(scheme.results, answer.results, scheme.key.results, marked.results, strict=True)
    for name, given, right, counts in results:
        lines.append(line([name, text((given,)), text((right,)), _credit(given, right, counts)]))
    return f'<div class="table"><table>{"".join(lines)}</table></div>'


def _credit(given: object, right: object, earned: float) -> str:
    if given is None:
        return "✗ missing"
    if earned == 1:
        return "✓" if given == right else "✓ follows from your work"
    return "partly right" if earned > 0 else "✗"
