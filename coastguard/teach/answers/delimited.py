"""Reads a class's answers from text with commas, semicolons, tabs or bars between the cells.

Such files are often pasted together by hand. The `csv` module lets one stray quote swallow the
students below it, and can't read a row that has a space after a quote, or a very long cell.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from ...worlds.rescue.answers import parse_answer
from ...worlds.rescue.text import parse, split_fields
from .header import GRID_START, Chosen, Header, Submission, best_header, match_score, trimmed

DELIMITERS = ",;\t|"
TOP = 100_000  # characters in which to look for the header
MOST_LOOSE_CELLS = 3000
MOST_REMARK_CELLS = 5  # after an unquoted grid or answer
NODES = re.compile(r"\d*(,\d\d\d)*")
LOOSE = "the row has more cells than the header, and no clear grid and answer; put each in quotes"

Record = tuple[int, list[str]]  # its first line, and its cells


def from_text(text: str, chosen: Chosen) -> list[Submission]:
    tries = {
        each: best_header((cells for _, cells in _records(text[:TOP], each)), chosen)
        for each in DELIMITERS
    }
    delimiter = max(tries, key=lambda each: match_score(tries[each][0]))
    header, number = tries[delimiter]
    records = islice(_records(text, delimiter, header.checked()), number, None)
    padded = not next(records)[1][-1].strip()  # as a spreadsheet pads every row to the longest
    return [
        _read(header, line, trimmed(cells) if padded else cells, delimiter)
        for line, cells in records
        if trimmed(cells)
    ]


def _records(text: str, delimiter: str, header: Header | None = None) -> Iterator[Record]:
    """A cell in quotes may have line breaks, unless it would then swallow another student."""
    start, line = 0, 1
    while start < len(text):
        cells, end = _cells(text, start, delimiter)
        lines = text[start:end].split("\n")
        if header and lines[1:] and sum(_is_a_row(each, delimiter, header) for each in lines) > 1:
            cells, lines = _cells(lines[0], 0, delimiter)[0], lines[:1]
            end = start + len(lines[0])
        yield line, cells
        start, line = end + 1, line + len(lines)


def _cells(text: str, start: int, delimiter: str) -> tuple[list[str], int]:
    """One record, and where it ends. A quote that does not enclose a whole cell is only text."""
    ends = rf"{re.escape(delimiter)}\n"
    blanks = rf"[^\S{ends}]*"
    cell = re.compile(rf'{blanks}"([^"]*(?:""[^"]*)*)"{blanks}(?![^{ends}])|[^{ends}]*')
    cells = []
    while found := cell.match(text, start):
        cells.append(found[0] if found[1] is None else found[1].replace('""', '"'))
        start = found.end() + 1
        if text[start - 1 : start] != delimiter:
            break
    return cells, start - 1


def _is_a_row(line: str, delimiter: str, header: Header) -> bool:
    cells, _ = _cells(line, 0, delimiter)
    has_a_grid = GRID_START.search(delimiter.join(cells[header.places()[0] :]))
    # Any part of a plan has commas, so only tabs and bars are worth counting.
    return bool(has_a_grid) or (delimiter in "\t|" and len(cells) >= len(header.names))


def _read(header: Header, line: int, cells: list[str], delimiter: str) -> Submission:
    """Unquoted grids and answers fall apart at the delimiter. Find the one way that they fit."""
    as_it_is = header.submission(line, cells)
    if len(trimmed(cells)) <= len(header.names) or delimiter in "\t|":
        return as_it_is
    has_its_grid = _parsed(parse, as_it_is.grid)
    if has_its_grid and _parsed(parse_answer, as_it_is.answer):
        return as_it_is  # the other cells are a remark
    spare = len(cells) - len(header.names)
    fitting: list[Submission] = []
    for remarks in range(min(spare, MOST_REMARK_CELLS) + 1 if spare <= MOST_LOOSE_CELLS else 0):
        readings = _rejoined(header, line, cells, delimiter, spare - remarks)
        readable = [each for each in readings if _parsed(parse_answer, each.answer)]
        if whole := [each for each in readable if _ends_with_its_nodes(each.answer)]:
            fitting = whole
            break
        if not remarks:
            fitting = readable or ([as_it_is] if has_its_grid else readings)
    if len(fitting) == 1:
        return fitting[0]
    first, second = sorted(header.places())
    known = [*cells[:first], *[""] * (second - first + 1), *cells[second + spare + 1 :]]
    rest = delimiter.join(cells[first : second + spare + 1])
    return header.submission(line, known)._replace(answer=rest, fault=LOOSE)


def _rejoined(
    header: Header, line: int, cells: list[str], delimiter: str, spare: int
) -> list[Submission]:
    """The different ways to share `spare` cells between grid and answer, and get a real grid."""
    first, second = sorted(header.places())
    readings = {}
    for taken in range(spare + 1):
        row = list(cells)
        for column, extra in ((first, taken), (second, spare - taken)):
            pieces = row[column : column + extra + 1]
            if extra and delimiter in "".join(pieces):
                break  # that piece was in quotes, so it is a whole cell
            row[column : column + extra + 1] = [delimiter.join(pieces)]
        else:
            reading = header.submission(line, row)
            if grid := _parsed(parse, reading.grid):
                readings[grid, _parsed(parse_answer, reading.answer)] = reading
    return list(readings.values())


def _ends_with_its_nodes(answer: str) -> bool:
    """The grader reads nothing after the third field, so a remark could hide there."""
    return bool(NODES.fullmatch("".join(split_fields(answer, "answer")[3:])))


def _parsed(parse: Callable[[str], object], text: str) -> str:
    try:
        return repr(parse(text))
    except ValueError:
        return ""
