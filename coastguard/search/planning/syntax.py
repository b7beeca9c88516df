"""PDDL text to lists within lists. Every word and every list knows its line."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from ..._files import MAX_CHARACTERS

TOKEN = re.compile(r"[()\n]|-(?!\d)|\??[^\s()?]+|\?")
NAME = re.compile(r"\w[\w-]*")
NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{0,20})?")


class PddlError(ValueError):
    """A mistake in the text of a domain or a problem."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of our calls, which would only hide the message."""
        return [f"PddlError: {self}"]


class Word(str):
    line: int


class Group(list[Any]):
    """The words and groups between a pair of brackets."""

    line: int

    @property
    def head(self) -> str:
        return self[0] if self and isinstance(self[0], Word) else ""


Item = Word | Group


class Fault(Exception):
    """What is wrong, and the line that it is on. The reader adds the file's name."""

    def __init__(self, at: Item | int, reason: str) -> None:
        super().__init__(f"line {at if isinstance(at, int) else at.line}: {reason}")


def cleaned(text: str) -> str:
    """The text, without the special characters that Windows and word processors add."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a PDDL file, not {text!r:.60}; `load` reads files")
    if len(text) > MAX_CHARACTERS:
        raise PddlError(f"the PDDL is too long: the limit is {MAX_CHARACTERS:,} characters")
    text = re.sub("[\ufeff\u200b]", "", text).replace("\xa0", " ")
    return re.sub(r"\r\n?", "\n", text)


def tree_of(text: str) -> Group:
    """Everything in the text, in lower case and without its comments."""
    code = re.sub(";.*", "", text).lower().rstrip()
    unclosed = code.count("(") - code.count(")")
    brackets = "( than )" if unclosed > 0 else ") than ("
    hint = f". The file has {abs(unclosed)} more {brackets}" if unclosed else ""
    group = Group()
    group.line = line = 1
    outer: list[Group] = []
    for token in TOKEN.findall(code):
        if token == "(":
            outer.append(group)
            group = Group()
            group.line = line
            outer[-1].append(group)
        elif token == ")":
            if not outer:
                raise Fault(line, f"this ) has nothing to close{hint}")
            group = outer.pop()
        elif token == "\n":
            line += 1
        else:
            # A word such as :effect stands two brackets deep, so it shows where a count went wrong.
            if unclosed and token[0] == ":" and len(outer) != 2:
                slip = "a ) is missing" if len(outer) > 2 else "there is a ) too many, or no (,"
                raise Fault(line, f"{slip} before {shown(token)}{hint}")
            word = Word(token)
            word.line = line
            group.append(word)
    if outer:
        raise Fault(line, f"the text ends too soon: the ( on line {group.line} is open{hint}")
    return group


def words_in(item: Item) -> Iterator[str]:
    """Its words and brackets, in order."""
    stack: list[Any] = [item]
    while stack:
        if isinstance(top := stack.pop(), Group):
            stack += [")", *reversed(top), "("]
        else:
            yield top


def text_of(item: Item) -> str:
    return " ".join(words_in(item)).replace("( ", "(").replace(" )", ")")


def shown(item: Item | str) -> str:
    text = text_of(item) if isinstance(item, Group) else item
    text = text if text.isprintable() else repr(text)[1:-1]
    return f"`{text}`" if len(text) <= 40 else f"`{text:.36} ...`"


def unexpected(item: Item, wanted: str) -> Fault:
    return Fault(item, f"expected {wanted}, not {shown(item)}")


def group_of(item: Item, wanted: str) -> Group:
    if not isinstance(item, Group):
        raise unexpected(item, wanted)
    return item


def parts_of(group: Group, count: int, form: str) -> list[Any]:
    """What follows the first word, which must be `count` things."""
    if len(group) != count + 1:
        raise unexpected(group, form)
    return group[1:]


def name_of(item: Item, prefix: str = "") -> Word:
    """With the prefix "?", the name of a variable."""
    if isinstance(item, Word) and item.startswith(prefix) and NAME.fullmatch(item, len(prefix)):
        return item
    raise unexpected(item, "a name that starts with ?" if prefix else "a name")


def number_of(item: Item) -> float:
    if not (isinstance(item, Word) and NUMBER.fullmatch(item)):
        raise unexpected(item, "a number")
    return int(number) if (number := float(item)).is_integer() else number


def typed(items: Sequence[Item], prefix: str = "") -> Iterator[tuple[Word, list[Word]]]:
    """Each name of `a b - t c`, with its type. Variables may have several, by `either`."""
    waiting, rest = list[Word](), iter(items)
    for item in rest:
        if item != "-":
            if prefix and isinstance(item, Word) and item.endswith("-"):
                raise Fault(item, f"put a space before the - in {shown(item)}")
            waiting.append(name_of(item, prefix))
            continue
        if (kind := next(rest, None)) is None:
            raise Fault(item, "a type must follow the -")
        is_either = prefix and isinstance(kind, Group) and kind.head == "either" and kind[1:]
        kinds = [name_of(each) for each in (kind[1:] if is_either else [kind])]  # type: ignore[arg-type]
        yield from ((name, kinds) for name in waiting)
        waiting = []
    yield from ((name, [Word("object")]) for name in waiting)


def require_new(what: str, name: Word, known: Collection[str]) -> None:
    if name in known:
        raise Fault(name, f"the {what} {name:.40} is declared twice")


def require_known(what: str, name: Word, known: Collection[str]) -> None:
    if name not in known:
        raise Fault(name, f"the {what} {shown(name)[1:-1]} is not declared{guess(name, known)}")


def guess(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word[:40], known, n=1, cutoff=0.75)
    return f"; did you mean {close[0]}?" if close else ""
