"""Puts objects in place of the actions' parameters, in every way that might ever apply."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from sys import intern
from typing import NamedTuple

from ...limits.budget import Budget, LimitReached
from ..result import SearchStopped
from ..tracing.endings import fewer_collections
from .conditions import Literals, Simplifier, all_of
from .matching import Matcher
from .strips import Atom, Binding, Domain, Instance, Schema, filled, negated, opposite, written

MAX_ACTIONS = 200_000
MAX_EFFECTS = 500_000  # conditional ones


class When(NamedTuple):
    """A conditional effect, with its objects filled in."""

    condition: Literals
    adds: tuple[str, ...]
    deletes: tuple[str, ...]


class Operator(NamedTuple):
    """An action with its objects filled in. A fact is text, such as "(on a b)"."""

    name: str
    needs: tuple[str, ...]
    forbids: tuple[str, ...]
    adds: tuple[str, ...]
    deletes: tuple[str, ...]
    others: Literals  # the rest of its precondition
    whens: tuple[When, ...]
    cost: float


class Grounding:
    """The operators that can be reached from the start, if nothing is ever deleted.

    A predicate that no action changes is checked here, and then left out of operators and states.
    One grounding can serve many problems: give it every fact that any of them starts with, and
    name the predicates in which they differ as `varying`.
    """

    def __init__(
        self, domain: Domain, instance: Instance, budget: Budget, varying: Collection[str] = ()
    ) -> None:
        effects = [effect for schema in domain.schemas for effect in schema.effects]
        changed = {atom[0] for effect in effects for atom in effect.adds + effect.deletes}
        self.fixed = {"=", *domain.predicates} - changed - set(varying)
        try:
            with closing(budget), fewer_collections():
                grounder = _Grounder(domain, instance, self.fixed, budget)
                self.operators = grounder.reachable()
                self.other_goals = grounder.other_goals()
                self.choices = grounder.simplifier.choices
                self._index_rules()
        except LimitReached as limit:
            raise SearchStopped(f"Grounding stopped at {limit}. Try fewer objects.") from None
        self.named = {operator.name: operator for operator in self.operators}
        # Each operator is listed under the one of its needs that is likeliest to be false.
        self._by_need: dict[str | None, list[int]] = {}
        chance = {f: (f not in self.added_by, len(users)) for f, users in self.needed_by.items()}
        for number, operator in enumerate(self.operators):
            need = min(operator.needs, key=chance.__getitem__, default=None)
            self._by_need.setdefault(need, []).append(number)

    def _index_rules(self) -> None:
        """The relaxed plan has a rule for each operator, and then for each conditional effect."""
        self.owners = list(range(len(self.operators)))
        self.needs = [(*o.needs, *map(negated, o.forbids), *o.others) for o in self.operators]
        self.adds = [operator.adds for operator in self.operators]
        deletes = [operator.deletes for operator in self.operators]
        for number, operator in enumerate(self.operators):
            for when in operator.whens:
                self.owners.append(number)
                self.needs.append(tuple(dict.fromkeys(self.needs[number] + when.condition)))
                self.adds.append(when.adds)
                deletes.append(when.deletes)
        self.needed_by, self.added_by = _numbers_by_item(self.needs), _numbers_by_item(self.adds)
        self.deleted_by = _numbers_by_item(deletes)
        self.options_with: dict[str, list[tuple[str, Literals]]] = {}
        for choice, options in self.choices.items():
            for option in options:
                for literal in option:
                    self.options_with.setdefault(literal, []).append((choice, option))
        literals = [*self.needed_by, *self.options_with]
        self.forbidden = {opposite(each) for each in literals if each.startswith("(not (")}

    def holds(self, literal: str, state: frozenset[str]) -> bool:
        if literal in self.choices:
            return any(self.all_hold(option, state) for option in self.choices[literal])
        return opposite(literal) not in state if literal.startswith("(not (") else literal in state

    def all_hold(self, literals: Iterable[str], state: frozenset[str]) -> bool:
        return all(self.holds(literal, state) for literal in literals)

    def applicable(self, state: frozenset[str]) -> list[Operator]:
        """In the order of the domain's actions, and then of the problem's objects."""
        by_need = self._by_need
        numbers = [n for fact in (None, *state) if fact in by_need for n in by_need[fact]]
        return [o for n in sorted(numbers) if self.applies(o := self.operators[n], state)]

    def applies(self, operator: Operator, state: frozenset[str]) -> bool:
        return (
            state.issuperset(operator.needs)
            and state.isdisjoint(operator.forbids)
            and (not operator.others or self.all_hold(operator.others, state))
        )

    def changes(
        self, operator: Operator, state: frozenset[str]
    ) -> tuple[Sequence[str], Sequence[str]]:
        """What it adds in `state`, and what it deletes."""
        if not operator.whens:
            return operator.adds, operator.deletes
        adds, deletes = list(operator.adds), list(operator.deletes)
        for when in operator.whens:
            if self.all_hold(when.condition, state):
                adds += when.adds
                deletes += when.deletes
        return adds, deletes


def _numbers_by_item(rows: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for number, row in enumerate(rows):
        for item in row:
            numbers[item].append(number)
    return dict(numbers)


class _Grounder:
    """Each new fact is matched to the preconditions it fits, and the rest to the facts so far."""

    def __init__(self, domain: Domain, instance: Instance, fixed: set[str], budget: Budget) -> None:
        self.schemas, self.instance = domain.schemas, instance
        self.fixed, self.budget = fixed, budget
        self.matcher = Matcher(domain, instance.objects, budget)
        self.simplifier = Simplifier(self.matcher, fixed)
        self.queue: list[Atom] = []  # the facts that actions can change, as they are reached
        self.texts: dict[Atom, str] = {}
        self.queued: set[Atom] = set()
        self.effect_count = 0

    def reachable(self) -> list[Operator]:
        objects = self.instance.objects
        for fact in [*self.instance.init, *(("=", name, name) for name in objects)]:
            if fact[0] in self.fixed:
                self.matcher.learn(fact)
            else:
                self.reach([fact])
        places = {name: place for place, name in enumerate(objects)}
        found: dict[tuple[int, ...], Operator | None] = {}
        count = 0
        for number, schema, binding in self.matches():
            key = (number, *[places[binding[parameter]] for parameter in schema.parameters])
            if key not in found:
                found[key] = self.operator(schema, binding)
                count += found[key] is not None
                if count > MAX_ACTIONS:
                    raise LimitReached(f"the limit of {MAX_ACTIONS:,} actions")
                if not count % 1000:
                    self.budget.status = f"{count:,} actions grounded"
        return [operator for key in sorted(found) if (operator := found[key])]

    def reach(self, facts: Iterable[Atom]) -> None:
        for fact in facts:
            if fact not in self.queued:
                self.queued.add(fact)
                self.queue.append(fact)

    def matches(self) -> Iterator[tuple[int, Schema, Binding]]:
        """The actions that each fact of the growing queue makes possible."""
        matcher, waiting = self.matcher, defaultdict(list)
        self.budget.status = "grounding"
        for number, schema in enumerate(self.schemas):
            atoms = schema.precondition.true
            changing = [atom for atom in atoms if atom[0] not in self.fixed]
            for atom in changing:
                waiting[atom[0]].append((number, schema, atom, [a for a in atoms if a != atom]))
            if not changing:
                for binding in matcher.completions(schema.parameters, atoms, {}):
                    yield number, schema, binding
        for fact in self.queue:
            self.budget.look()
            matcher.learn(fact)
            for number, schema, atom, rest in waiting[fact[0]]:
                if (start := matcher.matched(schema.parameters, atom, fact, {})) is not None:
                    for binding in matcher.completions(schema.parameters, rest, start):
                        yield number, schema, binding

    def operator(self, schema: Schema, binding: Binding) -> Operator | None:
        """None if it can never apply."""
        true, false, compound = schema.precondition
        denied = filled(false, binding)
        if any(atom[0] in self.fixed and atom in self.matcher.known for atom in denied):
            return None
        others = all_of(self.simplifier.some(some, binding, True) for some in compound)
        cost = self.cost(schema, binding)
        if others is None or cost is None:
            return None
        needs, forbids = self.facts(filled(true, binding)), self.facts(denied)
        if others:
            plain = {*needs, *map(negated, forbids)}
            others = tuple(literal for literal in others if literal not in plain)
        added, deleted = (filled(atoms, binding) for atoms in schema.effects[0][2:])
        whens = []
        for effect in schema.effects[1:]:
            for inner in self.simplifier.bindings(effect.variables, effect.condition, binding):
                condition = self.simplifier.literals(effect.condition, inner, True)
                more, fewer = filled(effect.adds, inner), filled(effect.deletes, inner)
                if condition == ():
                    added += more
                    deleted += fewer
                elif condition and (more or fewer):
                    self.reach(more)
                    whens.append(When(condition, self.facts(more), self.facts(fewer)))
                self.effect_count += condition is not None
                if self.effect_count > MAX_EFFECTS:
                    raise LimitReached(f"the limit of {MAX_EFFECTS:,} conditional effects")
        self.reach(added)
        adds = self.facts(added)
        deletes = self.facts([atom for atom in deleted if atom not in added])  # adding wins
        name = written((schema.name, *map(binding.__getitem__, schema.parameters)))
        return Operator(name, needs, forbids, adds, deletes, others, tuple(whens), cost)

    def facts(self, atoms: list[Atom]) -> tuple[str, ...]:
        """The text of each that can change, once."""
        found: dict[str, None] = {}
        for atom in atoms:
            if atom[0] not in self.fixed:
                if atom not in self.texts:
                    self.texts[atom] = intern(written(atom))
                found[self.texts[atom]] = None
        return tuple(found)

    def cost(self, schema: Schema, binding: Binding) -> float | None:
        """None if the problem gives no value for it, which in PDDL rules the action out."""
        total: float = 0
        for cost in schema.costs:
            if isinstance(cost, tuple):
                if (atom := filled([cost], binding)[0]) not in self.instance.values:
                    return None
                cost = self.instance.values[atom]
            total += cost
        return total if self.instance.has_costs else 1

    def other_goals(self) -> list[str]:
        """The literals for the goal's `or`, `forall` and the like."""
        goals: list[str] = []
        for some in self.instance.goal.others:
            if (literals := self.simplifier.some(some, {}, True)) is None:
                literals = (some.text,)
                self.simplifier.choices[some.text] = ()  # a choice with no option never holds
            goals += literals
        return goals
