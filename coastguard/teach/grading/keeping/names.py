"""Which of the students whom we know each new piece of work belongs to. We never guess."""

import re
import unicodedata

from ..archives import Work
from .folder import OutFolder, write_whole
from .record import Student, hash_of, plain_stem
from .sheets import Sheet, the_one

NAMES = "names.csv"
GIVEN, ANSWER, HINT = HEADINGS = ["handed in as", "student", "may be"]
NEW = "new"


def owners(works: list[Work], known: list[Student], out: OutFolder) -> list[Student | None]:
    """None stands for someone new. Where it is unclear, the lecturer is asked in names.csv."""
    found = [next((each for each in known if _is_surely(each, work)), None) for work in works]
    here = {each.name for each in found if each}
    elsewhere = [each for each in known if each.name not in here]
    sheet, by_name = Sheet(out.path / NAMES, HEADINGS), {each.name: each for each in known}
    rows = {cells.get(GIVEN, ""): number for number, cells in sheet.rows.items()}
    unclear = {}
    for place, work in enumerate(works):
        if found[place]:
            continue
        row = rows.get(the_one(full_name(work), rows) or "")
        if row and (answer := sheet.rows[row].get(ANSWER)):
            if not (name := the_one(answer, {*by_name, NEW})):
                raise sheet.error(row, ANSWER, f"write {NEW}, or a name as it is in marks.csv")
            found[place] = by_name.get(name)
        elif alike := " or ".join(each.name for each in elsewhere if _may_be(each.work, work)):
            unclear[full_name(work)] = alike
            if not row:
                sheet.add({GIVEN: full_name(work), HINT: alike})
    if unclear:
        sheet.headings += [each for each in HEADINGS if each not in sheet.headings]
        write_whole(sheet.path, sheet.as_bytes())
        given, alike = next(iter(unclear.items()))
        raise ValueError(
            f"the work of {given!r} may be from {alike}, whom we know, or from someone else. In "
            f"{sheet.path}, fill each empty {ANSWER} cell with a name from marks.csv or with "
            f"{NEW}, and run this again"
        )
    names = [each.name for each in found if each]
    if twice := [name for name in names if names.count(name) > 1]:
        both = [full_name(w) for w, s in zip(works, found, strict=True) if s is by_name[twice[0]]]
        raise ValueError(f"{' and '.join(both)} are both {twice[0]}'s; leave one of them out")
    return found


def full_name(work: Work) -> str:
    return f"{_name(work)} ({work.number})" if work.number else work.student


def _name(work: Work) -> str:
    """A download adds the number only when it holds two students of one name."""
    return work.student.removesuffix(f" ({work.number})")


def _is_surely(student: Student, work: Work) -> bool:
    old = student.work
    if full_name(old) == full_name(work):
        return True
    if not (student.hand_in or old.number):  # a record of version 1 went by its stem alone
        return student.name == student.stem == plain_stem(work.student)
    # Moodle keeps the numbers when it reveals the names.
    return bool(work.number) and old.number == work.number and student.hand_in == hash_of(work)


def _may_be(old: Work, new: Work) -> bool:
    if old.number and new.number:
        return old.number == new.number
    one, other = _words(_name(old)), _words(_name(new))
    if old.number in other or new.number in one or {*one} <= {*other} or {*other} <= {*one}:
        return True
    return bool(_run_together(one) & _run_together(other))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _run_together(words: list[str]) -> set[str]:
    """Canvas calls Ada Lovelace lovelaceada."""
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
