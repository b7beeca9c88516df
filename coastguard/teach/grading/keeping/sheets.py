"""A CSV file of ours, after a person or a spreadsheet has saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ...._files import read_text
from ....comparing.report import _not_a_formula

Cells = dict[str, str]  # by heading


class Sheet:
    """Its header is the first row with the first of `headings`. Those may be in any case."""

    def __init__(self, path: Path, headings: list[str]) -> None:
        self.path, self.delimiter = path, ","
        self.above: list[list[str]] = []  # a title, say
        self.headings: list[str] = []
        self.rows: dict[int, Cells] = {}  # by the number that a spreadsheet shows
        self.data = path.read_bytes() if path.exists() else b""
        if self.data and (text := read_text(path)).strip():
            self._read(text, headings)

    def _read(self, text: str, known: list[str]) -> None:
        top = self._find_header(text, known[0])
        rows = list(self._split(text))
        self.above, header, body = rows[:top], rows[top], rows[top + 1 :]
        self.headings = [
            the_one(cell, known) or cell or f"column {number}"
            for number, cell in enumerate(header, 1)
        ]
        if twice := [each for each in self.headings if self.headings.count(each) > 1]:
            raise self.error(top + 1, twice[0], "two columns have this heading")
        for number, cells in enumerate(body, top + 2):
            if any(cells) and len(cells) > len(header):
                advice = "put quotes round any cell that has a comma, and give each column a name"
                raise self.error(number, "", f"it has more cells than the header; {advice}")
            if any(cells) and cells != header:
                self.rows[number] = dict(zip(self.headings, cells, strict=False))

    def _find_header(self, text: str, heading: str) -> int:
        for number, line in enumerate(text.split("\n")[:20]):
            for self.delimiter in ",;\t":
                with suppress(ValueError):
                    if any(the_one(heading, cells) for cells in self._split(line)):
                        return number
        raise ValueError(f"{self.path} needs a header with a column called {heading}")

    def _split(self, text: str) -> Iterator[list[str]]:
        lines, done = io.StringIO(text), 0
        try:
            for row in csv.reader(
                lines, delimiter=self.delimiter, skipinitialspace=True, strict=True
            ):
                done += 1
                yield [re.sub(r"^'(?=[-=+@])", "", cell.strip()) for cell in row]
        except csv.Error as error:
            raise self.error(done + 1, "", f"check its quotes ({error})") from None

    def error(self, row: int, column: str, why: str) -> ValueError:
        return ValueError(f"{self.path}, row {row}{column and f', column {column!r}'}: {why}")

    def add(self, cells: Cells) -> int:
        number = max(self.rows, default=len(self.above) + 1) + 1
        self.rows[number] = cells
        return number

    def as_bytes(self) -> bytes:
        rows = [[cells.get(each, "") for each in self.headings] for cells in self.rows.values()]
        return as_csv([*self.above, self.headings, *rows], self.delimiter)


def as_csv(rows: list[list[str]], delimiter: str = ",") -> bytes:
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerows(map(_not_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def the_one(typed: str, names: Collection[str]) -> str | None:
    """The name that was meant, though its case or spaces differ, or 007 has become 7."""
    if typed in names:
        return typed
    found = [name for name in names if _loosely(name) == _loosely(typed)]
    return found[0] if len(found) == 1 else None


def _loosely(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return str(int(name)) if re.fullmatch(r"\d{1,20}", name) else name


def as_number(cell: str) -> float | None:
    """With a decimal point or a decimal comma. 1,000 could be either of two, so it is neither."""
    is_number = re.fullmatch(r"\+?(\d{1,9}(\.\d*)?|\.\d+|\d{0,9},(?!\d{3}$)\d+)", cell)
    return float(cell.replace(",", ".")) if is_number else None


def is_same(one: str, other: str) -> bool:
    if None in (numbers := (as_number(one), as_number(other))):
        return one.split() == other.split()
    return numbers[0] == numbers[1]
