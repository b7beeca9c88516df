"""What a domain file and a problem file say, as plain data. Every name is in lower case."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from textwrap import fill
from typing import NamedTuple

Atom = tuple[str, ...]  # a predicate and its terms, such as ("on", "?x", "b")
Types = frozenset[str]  # any one of them will do; there are several only with `either`


class Literals(NamedTuple):
    """A precondition or a goal; or an effect, which adds `true` and deletes `false`."""

    true: tuple[Atom, ...] = ()
    false: tuple[Atom, ...] = ()

    def written(self) -> list[str]:
        return [*map(written, self.true), *(negated(written(atom)) for atom in self.false)]


class Schema(NamedTuple):
    """An action, before objects are put in place of its parameters."""

    name: str
    parameters: Mapping[str, Types]
    precondition: Literals
    effect: Literals


class Domain(NamedTuple):
    """`types` gives each type with all that lie above it, and `constants` each one's type."""

    name: str
    types: Mapping[str, Types]
    constants: Mapping[str, str]
    predicates: Mapping[str, tuple[Types, ...]]
    schemas: tuple[Schema, ...]
    text: str


class Instance(NamedTuple):
    """A problem file. `objects` gives the type of each, the domain's constants included."""

    name: str
    objects: Mapping[str, str]
    init: tuple[Atom, ...]
    goal: Literals
    comment: str = ""
    text: str = ""  # if it was read, and not made by a program


def written(atom: Atom) -> str:
    return f"({' '.join(atom)})"


def negated(fact: str) -> str:
    return f"(not {fact})"


def opposite(literal: str) -> str:
    return literal[5:-1] if literal.startswith("(not (") else negated(literal)


def atom_of(fact: str) -> Atom:
    return tuple(fact[1:-1].split())


def write_problem(domain: Domain, instance: Instance) -> str:
    own = [name for name in instance.objects if name not in domain.constants]
    objects = (
        [*names, f"- {kind}"] if len(domain.types) > 1 else names
        for kind, names in groupby(own, instance.objects.get)
    )
    init = (map(written, atoms) for _, atoms in groupby(instance.init, lambda atom: atom[0]))
    lines = [
        *(f"; {line}" for line in instance.comment.splitlines()),
        f"(define (problem {instance.name})",
        f"  (:domain {domain.name})",
        "  (:objects",
        *map(_paragraph, objects),
        "  )",
        "  (:init",
        *map(_paragraph, init),
        "  )",
        f"  (:goal (and {' '.join(instance.goal.written())})))",
    ]
    return "\n".join(lines) + "\n"


def _paragraph(items: Iterable[str]) -> str:
    """Lines break between facts, never inside one."""
    text = " ".join(item.replace(" ", "\xa0") for item in items)
    indents = {"initial_indent": "    ", "subsequent_indent": "    "}
    lines = fill(text, 96, break_on_hyphens=False, break_long_words=False, **indents)  # type: ignore[arg-type]
    return lines.replace("\xa0", " ")
