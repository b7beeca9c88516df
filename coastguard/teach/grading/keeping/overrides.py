"""overrides.csv: the marks, penalties and comments that the lecturer gives."""

from collections.abc import Collection
from pathlib import Path

from .sheets import Cells, Sheet, as_number, the_one

OVERRIDES = "overrides.csv"
STUDENT, PENALTY, TOTAL, LATE, COMMENT = "student", "penalty", "total", "late", "comment"


def is_note(heading: str) -> bool:
    """A column of the lecturer's own, which counts for nothing and which no student sees."""
    return heading.casefold().split(":")[0].strip() in ("note", "notes")


def rows_by_student(sheet: Sheet, students: Collection[str]) -> dict[str, int]:
    rows: dict[str, int] = {}
    for number, cells in sheet.rows.items():
        typed = cells.get(STUDENT, "")
        if (name := the_one(typed, students)) in rows:
            raise sheet.error(number, STUDENT, f"{name} is also in row {rows[name]}")
        if name:
            rows[name] = number
        elif any(cell for heading, cell in cells.items() if heading != STUDENT):
            advice = "spell the name as summary.html does, or move the row to another file"
            raise sheet.error(number, STUDENT, f"nobody is called {typed!r:.60}; {advice}")
    return rows


def fault_in(heading: str, cell: str) -> str:
    if heading == COMMENT or is_note(heading):
        return ""
    if heading != PENALTY:
        return f"{cell!r:.40} is not a mark such as 0, 2 or 1.5" * (as_number(cell) is None)
    number = as_number(cell.removesuffix("%").strip())
    if number is None or (cell.endswith("%") and number > 100):
        return f"{cell!r:.40} is not the points to take off, such as 2, or a share such as 10%"
    return ""


class Overrides:
    def __init__(self, out: Path, questions: list[str], students: Collection[str]) -> None:
        self.columns = [*questions, PENALTY, TOTAL, COMMENT]
        self.sheet = sheet = Sheet(out / OVERRIDES, [STUDENT, *self.columns])
        self._as_read = sheet.as_bytes()
        self.rows = rows_by_student(sheet, students)
        self.check()
        sheet.headings += [each for each in (STUDENT, *self.columns) if each not in sheet.headings]
        for name in students:
            if name in self.rows:
                sheet.rows[self.rows[name]][STUDENT] = name
            else:
                self.rows[name] = sheet.add({STUDENT: name})

    def of(self, student: str) -> Cells:
        cells = self.sheet.rows[self.rows[student]]
        return {heading: cell for heading, cell in cells.items() if cell and heading != STUDENT}

    def put(self, student: str, heading: str, cell: str) -> None:
        self.sheet.rows[self.rows[student]][heading] = cell
        if heading not in self.sheet.headings:
            self.sheet.headings.append(heading)

    def check(self) -> None:
        for student, row in self.rows.items():
            for heading, cell in (cells := self.of(student)).items():
                if heading not in self.columns and not is_note(heading):
                    advice = f"to keep it for yourself, call it 'note: {heading}'"
                    why = f"the columns are {', '.join(self.columns)}; {advice}"
                    raise self.sheet.error(row, heading, why)
                if fault := fault_in(heading, cell):
                    raise self.sheet.error(row, heading, fault)
            if TOTAL in cells and PENALTY in cells:
                why = f"{student} also has a total of yours, which is final; clear one of the two"
                raise self.sheet.error(row, PENALTY, why)

    @property
    def has_more(self) -> bool:
        """Whether we have added anything to what was in the file."""
        return self.sheet.as_bytes() != self._as_read
