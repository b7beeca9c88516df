"""Takes what was typed into marks.csv over into the overrides, where it lasts."""

from collections.abc import Iterator

from .folder import OutFolder
from .overrides import (
    COMMENT,
    OVERRIDES,
    PENALTY,
    STUDENT,
    TOTAL,
    Overrides,
    fault_in,
    is_note,
    rows_by_student,
)
from .sheets import Cells, Sheet, as_number, is_same

MARKS = "marks.csv"
STALE = (
    f"this is what an earlier {MARKS} said, so the file may have been open since before the last "
    f"run. Make your changes in {OVERRIDES}, and move this file away"
)


def take_over(out: OutFolder, overrides: Overrides) -> tuple[bytes, list[str]]:
    """The file as it was read, if it has changed, and a few words on each edit."""
    if out.is_ours(MARKS):
        return b"", []
    if not out.index.table:
        out.require_ours([MARKS])
    written = {row[STUDENT]: row for row in out.index.table}
    sheet, taken = Sheet(out.path / MARKS, list(out.index.table[0])), []
    for student, row in rows_by_student(sheet, written).items():
        before = written[student]
        for heading, cell in _edits(before, sheet.rows[row], TOTAL in _given(overrides, student)):
            # A column that was added may hold anything, so students must not see it.
            counts = heading in before and heading in overrides.columns
            column = heading if counts or is_note(heading) else f"note: {heading}"
            given, old = _given(overrides, student).get(column), before.get(heading, "")
            if student not in overrides.rows:
                raise sheet.error(row, heading, f"{student} is no longer a row; delete this one")
            formerly = [each.get(heading) for each in out.index.former if each[STUDENT] == student]
            if any(each is not None and is_same(each, cell) for each in formerly):
                raise sheet.error(row, heading, STALE)
            if not cell and counts and heading != COMMENT:
                raise sheet.error(row, heading, f"it was {old}, and is now empty; type a number")
            if fault := fault_in(column, cell):
                raise sheet.error(row, heading, fault)
            if given and not (is_same(given, old) or is_same(given, cell)):
                why = f"it says {cell!r:.40}, but {OVERRIDES} says {given!r:.40}; make them agree"
                raise sheet.error(row, heading, why)
            overrides.put(student, column, cell)
            taken.append(f"{student} ({column})")
    overrides.check()
    return sheet.data, taken


def _given(overrides: Overrides, student: str) -> Cells:
    return overrides.of(student) if student in overrides.rows else {}


def _edits(before: Cells, now: Cells, has_own_total: bool) -> Iterator[tuple[str, str]]:
    changed = [h for h in now if h != STUDENT and not is_same(now[h], before.get(h, ""))]
    headings = list(before)
    parts = {
        each: as_number(now.get(each, "")) or 0 for each in headings[1 : headings.index(TOTAL)]
    }
    added_up = sum(-part if heading == PENALTY else part for heading, part in parts.items())
    # A total that was only added up again must go on following the marks.
    follows = is_same(now.get(TOTAL, ""), f"{added_up:.2f}") and any(h in parts for h in changed)
    for heading in changed:
        if heading != TOTAL or has_own_total or not follows:
            yield heading, now[heading]
