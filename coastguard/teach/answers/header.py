"""Which columns of a class's sheet hold the grid, the answer and the strategy."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from ...search.entrants import unused

HEADER_WITHIN = 20  # rows; a title may stand above it
WORDS = {
    "grid": ("grid",),
    "answer": ("answer", "solution", "output"),
    "strategy": ("strategy", "algorithm"),
}
# These count only where no heading has one of the words above.
OTHER_HEADINGS = {"answer": r"(.* )?plans?", "strategy": r"search( (type|method|used))?"}
GRID_START = re.compile(r"\d\s*,\s*\d+\s*;\s*\d+\s*;\s*\d")

Chosen = Mapping[str, str | None]  # the heading that the user gave for a role; "" for no column


class Submission(NamedTuple):
    """`place` is a line of the file or a label of the DataFrame. `fault` says why it is unread."""

    place: Any
    others: dict[str, Any]
    grid: str = ""
    answer: str = ""
    strategy: str | None = None  # None if there is no such column
    fault: str = ""


class Header:
    """A heading that is just "grid" comes before one that has the word, such as "Your grid"."""

    def __init__(self, names: Sequence[Any], chosen: Chosen) -> None:
        self.names, self.chosen = [" ".join(text_of(name).split()) for name in names], chosen
        exact = {role: self._exact(role) for role in WORDS}
        self.is_exact = bool(exact["grid"] and exact["answer"])
        self.columns = {role: exact[role] or self._with_the_word(role) for role in WORDS}
        # "Answer for your grid" is the answer if nothing else can be, and so it is not the grid.
        surest_first = sorted(WORDS, key=lambda role: (not exact[role], role == "strategy"))
        for role in surest_first * 2:  # twice, since settling one role may settle an earlier one
            if len(sure := self.columns[role]) == 1:
                for other in WORDS.keys() - {role}:
                    self.columns[other] = [n for n in self.columns[other] if n not in sure]
        self.missing = [
            role
            for role in WORDS
            if not self.columns[role] and (role != "strategy" or chosen.get(role))
        ]

    def _exact(self, role: str) -> list[int]:
        if (given := self.chosen.get(role)) is not None:
            wanted = " ".join(str(given).lower().split())
            return [n for n, name in enumerate(self.names) if name and name.lower() == wanted]
        plain = [re.sub(r"[\W_]|string", "", name.lower()) for name in self.names]
        found = ([n for n, name in enumerate(plain) if name == word] for word in WORDS[role])
        return next(filter(None, found), [])

    def _with_the_word(self, role: str) -> list[int]:
        if self.chosen.get(role) is not None:
            return []
        word = re.compile(rf"(?<![a-z])({'|'.join(WORDS[role])})s?(?![a-z])")
        names = list(enumerate(map(str.lower, self.names)))
        return [n for n, name in names if word.search(name)] or [
            n for n, name in names if name and re.fullmatch(OTHER_HEADINGS.get(role, ""), name)
        ]

    def checked(self) -> "Header":
        """Itself, if it has one column for each role."""
        if self.missing:
            role = self.missing[0]
            wanted = f"{given!r:.40}" if (given := self.chosen.get(role)) else f"the {role}"
            found = _listed(self.names)
            raise ValueError(f"no header has a column for {wanted}; found {found}. {_hint(role)}")
        for role, columns in self.columns.items():
            if len(columns) > 1:
                names = [self.names[n] for n in columns]
                if len({name.lower() for name in names}) == 1:
                    raise ValueError(f"the header has {names[0]!r:.40} twice; rename one")
                raise ValueError(f"the {role} could be any of {_listed(names)}. {_hint(role)}")
        return self

    def places(self) -> tuple[int, int]:
        return self.columns["grid"][0], self.columns["answer"][0]

    def submission(self, place: Any, cells: Sequence[Any]) -> Submission:
        """Cells past the last heading are kept together, as one more column."""
        width = len(self.names)
        remark = ", ".join(filter(None, map(text_of, cells[width:])))
        cells = [*cells[:width], *[""] * (width - len(cells)), remark]
        others: dict[str, Any] = {}
        for column, (name, cell) in enumerate(zip([*self.names, ""], cells, strict=True)):
            if column not in self.places() and (name or text_of(cell)):
                name = unused(name or f"column {column + 1}", others)
                others[name] = cell.strip() if isinstance(cell, str) else cell
        grid, answer = (_without_stray_quote(text_of(cells[n])) for n in self.places())
        strategy = next((text_of(cells[n]) for n in self.columns["strategy"]), None)
        return Submission(place, others, grid, answer, strategy)


def best_header(rows: Iterable[Sequence[Any]], chosen: Chosen) -> tuple[Header, int]:
    """The row that is most like a header, and its number from 0. It may still lack a column."""
    found = [(Header([], chosen), 0)]
    for number, row in zip(range(HEADER_WITHIN), rows, strict=False):
        header = Header(trimmed(row), chosen)
        is_data = any(GRID_START.search(between.join(header.names)) for between in ",;")
        if is_data and any(not each.missing for each, _ in found):
            break
        if not (is_data and header.missing):  # a refusal lists headings, not a student's cells
            found.append((header, number))
    return max(found, key=lambda each: match_score(each[0]))


def match_score(header: Header) -> tuple[Any, ...]:
    """A title may have the same words as the header, but it has fewer cells, or longer ones."""
    names = list(filter(None, header.names))
    return -len(header.missing), header.is_exact, len(names), -len("".join(names))


def text_of(cell: Any) -> str:
    return "" if pd.isna(cell) is True else str(cell).strip()


def trimmed(cells: Sequence[Any]) -> list[Any]:
    """Without the empty cells at the end."""
    end = len(cells)
    while end and not text_of(cells[end - 1]):
        end -= 1
    return list(cells[:end])


def _without_stray_quote(text: str) -> str:
    return text.strip('"') if text.count('"') % 2 else text


def _listed(names: list[str]) -> str:
    shown = [repr(name[:60]) for name in names if name]
    if len(shown) > 30:
        shown[30:] = ["..."]
    return ", ".join(shown) or "no headings"


def _hint(role: str) -> str:
    return f"Head it {role!r}, or name it with {role}_column= (--{role}-column)"
