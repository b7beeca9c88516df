"""Reads the sections of a domain and of a problem, in any order."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..tracing.endings import fewer_collections
from .formulas import ANYTHING, UNSUPPORTED, Scope, unsupported, variables_of
from .strips import Atom, Domain, Instance, Schema, Types, written
from .syntax import (
    Fault,
    Group,
    Item,
    PddlError,
    cleaned,
    group_of,
    guess,
    name_of,
    number_of,
    parts_of,
    require_known,
    require_new,
    shown,
    tree_of,
    typed,
    unexpected,
)

MAX_TYPES = 1000
SECTIONS = {
    "domain": [":requirements", ":types", ":constants", ":predicates", ":functions", ":action"],
    "problem": [":domain", ":requirements", ":objects", ":init", ":goal", ":metric"],
}
ACTION_PARTS = [":parameters", ":vars", ":precondition", ":effect"]
IGNORED = ("in-package", ":length")  # from 1998: a line for Lisp, and a hint of the plan's length


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        with fewer_collections():
            yield
    except Fault as fault:
        raise PddlError(f"{source}, {fault}") from None


class File:
    """The name and the sections of a file. `kind` is "domain" or "problem"."""

    def __init__(self, text: str, kind: str) -> None:
        start = f"(define ({kind} NAME)"
        if not (tree := _not_ignored(tree_of(text))):
            raise Fault(1, f"it is empty, and should begin {start}")
        self.whole = whole = group_of(tree[0], start)
        if whole.head != "define" or len(whole) < 2:
            raise unexpected(whole, start)
        title = group_of(whole[1], f"({kind} NAME)")
        if title.head != kind:
            if title.head in SECTIONS:
                raise Fault(title, f"this is a {title.head}, where a {kind} is expected")
            raise unexpected(title, f"({kind} NAME)")
        if len(tree) > 1:
            raise Fault(tree[1], f"{shown(tree[1])} comes after the ) that ends the {kind}")
        self.name = str(name_of(parts_of(title, 1, f"({kind} NAME)")[0]))
        self.sections: dict[str, list[Group]] = {word: [] for word in SECTIONS[kind]}
        for item in _not_ignored(whole[2:]):
            section = group_of(item, "a section in brackets")
            if section.head in self.sections:
                self.sections[section.head].append(section)
            elif section.head not in UNSUPPORTED:
                raise _not_among(section[0] if section.head else section, SECTIONS[kind])
            elif len(section) > 1:
                raise unsupported(section)
        # What a file requires is judged by what it uses, so this list only has to be a list.
        for item in self.items(":requirements"):
            if isinstance(item, Group) or not item.startswith(":"):
                raise unexpected(item, "a requirement, such as :strips")

    def items(self, word: str) -> list[Item]:
        return [item for section in self.sections[word] for item in section[1:]]

    def only(self, word: str, form: str) -> Item:
        if not (found := self.sections[word]):
            raise Fault(self.whole, f"it has no ({word} {form})")
        if len(found) > 1:
            raise Fault(found[1], f"there is a second {word}")
        return parts_of(found[0], 1, f"({word} {form})")[0]


def _not_ignored(items: list[Item]) -> list[Item]:
    return [item for item in items if not (isinstance(item, Group) and item.head in IGNORED)]


def _not_among(item: Item, words: list[str]) -> Fault:
    hint = "" if isinstance(item, Group) else guess(item, words)
    return Fault(item, f"expected {', '.join(words[:-1])} or {words[-1]}, not {shown(item)}{hint}")


def read_domain(text: str, source: str = "the domain") -> Domain:
    with _reading(source):
        file = File(text := cleaned(text), "domain")
        types = _hierarchy(file.items(":types"))
        constants = _objects(file.items(":constants"), types, {})
        predicates = _signatures("predicate", file.items(":predicates"), types)
        listed = [item for item in file.items(":functions") if isinstance(item, Group)]
        functions = {"total-cost": (), **_signatures("function", listed, types)}
        domain = Domain(file.name, types, constants, predicates, functions, (), text)
        schemas: dict[str, Schema] = {}
        for action in file.sections[":action"]:
            schema = _schema(action, domain)
            require_new("action", action[1], schemas)
            schemas[schema.name] = schema
        return domain._replace(schemas=tuple(schemas.values()))


def read_problem(text: str, domain: Domain, source: str = "the problem") -> Instance:
    with _reading(source):
        file = File(text := cleaned(text), "problem")
        if (wanted := name_of(file.only(":domain", "NAME"))) != domain.name:
            raise Fault(wanted, f"it is for the domain {wanted:.40}, not {domain.name:.40}")
        objects = _objects(file.items(":objects"), domain.types, domain.constants)
        scope = Scope(domain, objects)
        init, values = _start(file.items(":init"), scope)
        goal = scope.condition((file.only(":goal", "(and ...)"), True))
        for metric in file.sections[":metric"]:
            if metric[1:] not in (["minimize", ["total-cost"]], ["minimize", "total-cost"]):
                raise unsupported(metric, "metrics other than `minimize (total-cost)`")
        has_costs = bool(file.sections[":metric"])
        return Instance(file.name, objects, init, goal, values, has_costs, text=text)


def _hierarchy(items: list[Item]) -> dict[str, Types]:
    above: dict[str, Types] = {"object": ANYTHING}
    for name, (parent,) in typed(items):
        for each in (str(name), str(parent)):
            above.setdefault(each, ANYTHING | {each})
        if len(above) > MAX_TYPES:
            raise Fault(name, f"the limit is {MAX_TYPES:,} types")
        if name in above[parent] and parent != "object":
            raise Fault(name, f"the type {name:.40} would be a kind of itself")
        for each, ancestors in above.items():
            if name in ancestors:
                above[each] |= above[parent]
    return above


def _objects(
    items: list[Item], types: Mapping[str, Types], constants: Mapping[str, str]
) -> dict[str, str]:
    objects = dict(constants)
    for name, (kind,) in typed(items):
        require_known("type", kind, types)
        if objects.setdefault(str(name), str(kind)) != kind:
            raise Fault(name, f"{name:.40} is declared as both {objects[name]:.40} and {kind:.40}")
    return objects


def _signatures(
    what: str, items: list[Item] | list[Group], types: Mapping[str, Types]
) -> dict[str, tuple[Types, ...]]:
    found: dict[str, tuple[Types, ...]] = {}
    for item in items:
        if not isinstance(item, Group) or item.head in ("", "and", "or", "not"):
            raise unexpected(item, f"a {what}, such as (on ?x ?y)")
        require_new(what, name := name_of(item[0]), found)
        found[str(name)] = tuple(kinds for _, kinds in variables_of(item[1:], types))
    return found


def _schema(action: Group, domain: Domain) -> Schema:
    if len(action) < 2:
        raise unexpected(action, "(:action NAME ...)")
    name, rest = name_of(action[1]), iter(action[2:])
    parts: dict[str, Group] = {}
    for word in rest:
        if word not in ACTION_PARTS:
            raise _not_among(word, ACTION_PARTS)
        if word in parts:
            raise Fault(word, f"the action {name:.40} has a second {word}")
        parts[word] = group_of(next(rest, word), f"brackets after {word}")
    listed, more, before, after = (parts.get(word, Group()) for word in ACTION_PARTS)
    parameters = Scope(domain, {}).variables(listed)
    for variable, kinds in variables_of(more, domain.types):  # as in FF, :vars are parameters too
        require_new("parameter", variable, parameters)
        parameters[str(variable)] = kinds
    scope = Scope(domain, {**domain.constants, **dict.fromkeys(parameters)})
    precondition = scope.condition((before, True))
    costs: list[float | Atom] = []
    effects = scope.effects(after, {}, [], costs)
    return Schema(str(name), parameters, precondition, tuple(effects), tuple(costs))


def _start(items: list[Item], scope: Scope) -> tuple[tuple[Atom, ...], dict[Atom, float]]:
    """The facts that are true at the start, and the value of each function."""
    facts: dict[Atom, bool] = {}
    values: dict[Atom, float] = {}
    costs = {c[0] for schema in scope.domain.schemas for c in schema.costs if isinstance(c, tuple)}
    stack = items[::-1]
    while stack:
        group = group_of(stack.pop(), "a fact in brackets")
        if (word := group.head) == "and":
            stack += reversed(group[1:])
        elif word == "=" and len(group) == 3 and isinstance(group[1], Group):
            atom, value = scope.atom(group[1], "function"), number_of(group[2])
            if value < 0 and atom[0] in costs:
                raise Fault(group, "a cost can't be negative")
            if values.setdefault(atom, value) != value:
                raise Fault(group, f":init gives {written(atom):.80} two values")
        elif word == "at" and len(group) == 3 and isinstance(group[2], Group):
            raise unsupported(group, "timed literals")
        else:
            atom, holds = scope.literal(group)
            if facts.setdefault(atom, holds) != holds:
                raise Fault(group, f":init has {written(atom):.80} both true and false")
    return tuple(atom for atom, holds in facts.items() if holds), values
