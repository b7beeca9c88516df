"""What goes on a sheet, and in what order. Each kind of file writes the same blocks."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..question import Question, written
from .pictures import Picture, picture_of

SPARE_ROWS = 2  # at least, so that the size of the table doesn't show the answer
FEWEST_ROWS, MOST_LINES = 12, 4
NAME_LINE = f"Name: {'_' * 40}"
NARROWEST, WIDE, WIDEST, FRONTIER, PAGE = 8, 12, 20, 40, 92  # widths, in letters


class Rules(NamedTuple):
    items: Sequence[str]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    shares: Sequence[float]  # of the width, adding up to 1
    lines: float = 0  # to write on, in each row; a key has none


class Blanks(NamedTuple):
    """Each label is followed by a line to write on."""

    labels: Sequence[str]


Block = str | Rules | Table | Blanks | Picture


class Sheet(NamedTuple):
    """It starts a new page."""

    header: str  # whose it is
    title: str
    blocks: Sequence[Block]


def statement(question: Question) -> list[Block]:
    return [picture_of(question), *question.facts, Rules(question.rules)]


def to_fill_in(question: Question) -> list[Block]:
    table, task = key_table(question), question.task
    rows = [
        [
            cell if name in question.given else ""
            for name, cell in zip(table.columns, row, strict=True)
        ]
        for row in table.rows
    ]
    if "Step" in question.given:
        # In steps of six, so that all the versions of a question have the same number.
        count = max(FEWEST_ROWS, ceil((len(rows) + SPARE_ROWS) / 6) * 6)
        rows = [[str(step + 1), *[""] * (len(table.columns) - 1)] for step in range(count)]
        task += " Some rows are spare."
    # All rows have the same height, so that a height is no hint to the answer.
    longest = max((len(row[-1]) for row in table.rows), default=1)
    lines = min(ceil(longest / (table.shares[-1] * PAGE + 4)), MOST_LINES)
    return [task, table._replace(rows=rows, lines=lines), Blanks(list(question.results))]


def answers(question: Question) -> list[Block]:
    return [key_table(question), results(question)]


def results(question: Question) -> str:
    return " ".join(f"{name}: {written(value)}." for name, value in question.results.items())


def key_table(question: Question) -> Table:
    columns = list(question.key.columns)
    rows = [[written(cell) for cell in row] for row in question.key.itertuples(index=False)]
    widths: list[float] = []
    for place, name in enumerate(columns):
        longest = max(map(len, [*name.split(), *(row[place] for row in rows)]))
        width = min(max(longest + 2, NARROWEST), WIDEST)
        widths.append(FRONTIER if name.startswith("Frontier") else width)
    # Only the wide columns get narrower, since their words can go on to another line.
    narrow = sum(width for width in widths if width <= WIDE)
    if sum(widths) > PAGE:
        share = (PAGE - narrow) / (sum(widths) - narrow)
        widths = [width if width <= WIDE else width * share for width in widths]
    return Table(columns, rows, [width / sum(widths) for width in widths])
