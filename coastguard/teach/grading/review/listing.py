"""A student's code as HTML, with line numbers, and the faulty lines marked."""

from collections import defaultdict
from html import escape

from ..keeping.record import Student
from .texts import code_in

MOST_LINES, MOST_CHARACTERS = 20_000, 1_000_000  # on one page


def listing(student: Student) -> str:
    """The first faulty line is `#fault`."""
    faults: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for question, mark in student.marks.items():
        if mark.faulty_line:
            file, line = mark.faulty_line
            faults[file][line].append(f"{question}: {mark.mistake}")
    marked = {mark.file for mark in student.marks.values()} | {f.split(", code")[0] for f in faults}
    texts = code_in(student.work.files)
    parts, lines_left, characters_left = [], MOST_LINES, MOST_CHARACTERS
    for name in sorted(texts, key=lambda name: name.split(", code")[0] not in marked):
        lines = texts[name][:characters_left].removesuffix("\n").split("\n")[:lines_left]
        rows = [_line(n, line, faults[name].get(n, [])) for n, line in enumerate(lines, 1)]
        parts.append(f'<h2>{escape(name)}</h2><div class="code">{"".join(rows)}</div>')
        lines_left, characters_left = lines_left - len(lines), characters_left - len(texts[name])
        if min(lines_left, characters_left) <= 0:
            parts.append('<p class="words">The page is full, so any more code is left out.</p>')
            break
    return "\n".join(parts).replace('<div class="faulty"', '<div id="fault" class="faulty"', 1)


def _line(number: int, code: str, faults: list[str]) -> str:
    line = f'<code data-line="{number}">{escape(code)}</code>'
    if not faults:
        return line
    return f'<div class="faulty">{line}<p>✗ {escape("; ".join(faults))}</p></div>'
