"""Which rows of a roster a piece of work belongs to. Nothing is matched by being similar."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .archives import Work


@dataclass
class People:
    """Each dict is by row."""

    names: dict[int, str] = field(default_factory=dict)  # to show
    cells: dict[int, list[str]] = field(default_factory=dict)  # that may say who it is
    # The number that a download would give them, and the names that it might put beside it.
    numbers: dict[int, tuple[str, list[str]]] = field(default_factory=dict)
    team_columns: list[int] = field(default_factory=list)  # one may hold their team


def rows_for(works: list[Work], people: People) -> list[list[int] | str]:
    """For each piece of work its rows, or why it has none."""
    numbered = [work for work in works if people.numbers and work.number.isdecimal()]
    found = {id(work): _by_number(work, people) for work in numbered}
    if all(isinstance(rows, str) for rows in found.values()):  # it is all teams, or none
        found |= {id(work): rows for work in numbered if (rows := _team(work, people))}
    others = [work for work in works if id(work) not in found]
    found |= zip(map(id, others), _by_name(others, people), strict=True)
    return [found[id(work)] for work in works]


def _name(work: Work) -> str:
    return work.student.removesuffix(f" ({work.number})")


def _by_number(work: Work, people: People) -> list[int] | str:
    """The name must agree too, since users, participants and teams are all numbered from 1."""
    for row, (number, names) in people.numbers.items():
        if number == work.number:
            if any(_letters(_name(work)) in _orders(name) for name in names):
                return [row]
            return f"has the number of {people.names[row]} but another name"
    return "matches nobody"


def _team(work: Work, people: People) -> list[int]:
    for column in people.team_columns:
        teams = {cells[column] for cells in people.cells.values()}
        same = [team for team in teams if _as_in_a_file(team) == _as_in_a_file(_name(work))]
        if len(same) == 1:
            return [row for row, cells in people.cells.items() if cells[column] == same[0]]
    return []


def _by_name(works: list[Work], people: People) -> list[list[int] | str]:
    """Only the columns that match the most work count: another may name a partner or a tutor."""
    places: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for row, cells in people.cells.items():
        for column, cell in enumerate(cells):
            last, comma, first = cell.partition(",")
            for spelling in [cell, f"{first} {last}"] if comma else [cell]:
                places[_words(spelling)].add((row, column))
    matches = [places[_words(_name(work))] for work in works]
    counts = Counter(column for match in matches for column in {column for _, column in match})
    best = {column for column, count in counts.items() if count == max(counts.values())}
    rows = [sorted({row for row, column in match if column in best}) for match in matches]
    return [
        each if len(each) == 1 else f"matches {len(each)} rows" if each else "matches nobody"
        for each in rows
    ]


def _words(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("_", " ").split())


def _as_in_a_file(name: str) -> str:
    """Moodle drops these from a team's name."""
    return _words(re.sub(r"""[&<>"`|':\\/]""", "", name))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _orders(name: str) -> set[str]:
    """Canvas writes Ada Lovelace as lovelaceada."""
    words = name.split()
    return {_letters("".join(words[n:] + words[:n])) for n in range(len(words))}
