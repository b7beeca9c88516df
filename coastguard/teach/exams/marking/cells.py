"""Reads names and numbers from a cell as people type them, and writes them back."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import Any
from unicodedata import normalize

UNKNOWN = "?"  # typed for what is missing or can't be read; it is never right
NONE = {"none", "there is none", "no plan", "nothing", "-", "–", "—", "∅", "{}", "[]"}
BETWEEN = set(",;|/.->→–—[](){}'\"‘’“”、")
NUMBER = re.compile(r"[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})(e[-+]?\d\d?)?|[-+]?\d{1,9}/[1-9]\d*")
INFINITY = re.compile(r"[-+]?(∞|inf|infinity)")


class Names:
    """One name for each row, such as the node that is taken."""

    between = ", "

    def __init__(self, names: Iterable[Any]) -> None:
        self._exact = {_words(name): name for name in [*map(str, names), UNKNOWN]}
        self._in_any_case = defaultdict(list)
        for words, name in self._exact.items():
            self._in_any_case[tuple(map(str.casefold, words))].append(name)
        self._longest = max(map(len, self._exact))

    def column(self, text: str) -> list[Any]:
        return self._names_in(text)

    def one(self, text: str) -> Any:
        return _only(self.column(text))

    def _name(self, words: tuple[str, ...]) -> str | None:
        alike = self._in_any_case.get(tuple(map(str.casefold, words)), [])
        return self._exact.get(words) or (alike[0] if len(alike) == 1 else None)

    def _names_in(self, text: str) -> list[str]:
        """A name may itself hold spaces or commas, so the longest that fits is taken."""
        words, found = _words(text), []
        while words:
            sizes = range(min(self._longest, len(words)), 1, -1)
            size = next((size for size in sizes if self._name(words[:size])), 1)
            letters = [self._name((letter,)) for letter in words[0]]
            if name := self._name(words[:size]):
                found.append(name)
            elif words[0].isalpha() and all(letters):  # SABG
                found += filter(None, letters)
            elif words[0] not in BETWEEN:
                known = ", ".join(self._exact.values())
                raise ValueError(f"{words[0]!r:.40} is not one of {known:.200}")
            words = words[size:]
        return found


class YesOrNo(Names):
    def __init__(self) -> None:
        super().__init__(["yes", "y", "true", "no", "n", "false"])

    def column(self, text: str) -> list[Any]:
        short = {"y": "yes", "true": "yes", "n": "no", "false": "no"}
        return [short.get(word, word) for word in super().column(text)]


class Plan(Names):
    """Names in order. A route may be written with its `start`."""

    def __init__(self, names: Iterable[Any], start: str | None = None) -> None:
        super().__init__(names)
        self._start = start

    def one(self, text: str) -> Any:
        if text.strip().casefold() in NONE and not self._name(_words(text)):
            return ()
        names = self._names_in(text)
        return tuple(names[1:] if names[1:] and names[0] == self._start else names) or UNKNOWN


class Groups(Plan):
    """Any number of names for each row, in any order."""

    between = "; "

    def column(self, text: str) -> list[Any]:
        rows = re.split("[;|\n]" if re.search("[;|\n]", text) else ",", text.strip(" ;|,\n"))
        return [self.one(row) for row in rows]

    def one(self, text: str) -> Any:
        names = super().one(text)
        return UNKNOWN if UNKNOWN in names else tuple(sorted(set(names)))


class Numbers:
    """A number for each row, or a tuple of them if `like` is one."""

    between = ", "

    def __init__(self, like: Any = 0) -> None:
        self._size = len(like) if isinstance(like, tuple) else 0

    def column(self, text: str) -> list[Any]:
        text = re.sub(r"[-−–]\s*", "-", normalize("NFKC", text).casefold())
        numbers = [_number(word) for word in re.findall(r"[^\s,;|()\[\]'\"]+", text)]
        found = []
        while numbers:
            is_tuple = self._size and numbers[0] != UNKNOWN
            part = numbers[: self._size if is_tuple else 1]
            if is_tuple and len(part) < self._size:
                raise ValueError(f"each value has {self._size} numbers")
            found.append(UNKNOWN if UNKNOWN in part else tuple(part) if is_tuple else part[0])
            numbers = numbers[len(part) :]
        return found

    def one(self, text: str) -> Any:
        if text.casefold() in NONE:
            return ()
        if not self._size and re.fullmatch(r"[-−–]?\d+,(?!\d{3}$)\d+", text):  # a decimal comma
            text = text.replace(",", ".")
        return _only(self.column(text))


def as_on_paper(value: Any) -> Any:
    """A number with the six digits that a key shows. None is what "none" is read as."""
    if value is None or isinstance(value, tuple):
        return tuple(map(as_on_paper, value or ()))
    number = float(value)
    return int(value) if number.is_integer() else float(f"{number:.6g}")


def shown(value: Any) -> str:
    """In plain letters, since a spreadsheet may save ∞ as 8."""
    if not isinstance(value, tuple):
        return str(value)
    if all(isinstance(part, str) for part in value):
        return " ".join(value) or "none"
    return f"({', '.join(map(str, value))})"


def _words(text: str) -> tuple[str, ...]:
    text = normalize("NFKC", text).replace("->", "→").replace("<-", "←")
    return tuple(re.findall(r"\w+|\S", text))


def _number(word: str) -> Any:
    if INFINITY.fullmatch(word):
        return -inf if word[0] == "-" else inf
    if word != UNKNOWN and not NUMBER.fullmatch(word):
        raise ValueError(f"{word!r:.40} is not a number")
    return word if word == UNKNOWN else as_on_paper(Fraction(word))


def _only(values: list[Any]) -> Any:
    if len(values) != 1:
        raise ValueError(f"it has {len(values)} answers, where one is asked for")
    return values[0]
