"""Finds the objects that make a condition true, among the facts that are known so far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...limits.budget import Budget
from .strips import Atom, Binding, Domain, Types, filled

Variables = Mapping[str, Types]


class Matcher:
    def __init__(self, domain: Domain, objects: Mapping[str, str], budget: Budget) -> None:
        self.types, self.objects, self.budget = domain.types, objects, budget
        self.known: set[Atom] = set()
        self._index: dict[tuple[str, int, str], list[Atom]] = defaultdict(list)
        self._of_type: dict[Types, dict[str, None]] = {}

    def learn(self, fact: Atom) -> None:
        self.known.add(fact)
        for position, word in enumerate(fact):
            self._index[fact[0], position, word].append(fact)

    def of_type(self, kinds: Types) -> dict[str, None]:
        if kinds not in self._of_type:
            names = [name for name, kind in self.objects.items() if kinds & self.types[kind]]
            self._of_type[kinds] = dict.fromkeys(names)
        return self._of_type[kinds]

    def matched(
        self, variables: Variables, atom: Atom, fact: Atom, binding: Binding
    ) -> Binding | None:
        """`binding`, with what it takes to turn `atom` into `fact`; None if nothing can."""
        binding = binding.copy()
        for term, name in zip(atom, fact, strict=True):
            if term == name:
                continue
            if term not in variables or binding.setdefault(term, name) != name:
                return None
            if name not in self.of_type(variables[term]):
                return None
        return binding

    def completions(
        self, variables: Variables, atoms: Iterable[Atom], start: Binding
    ) -> Iterator[Binding]:
        """Every way to bind the variables so that all the atoms are known."""
        stack = [(start, atoms)]
        while stack:
            self.budget.look()
            binding, atoms = stack.pop()
            if unmet := [atom for atom in filled(atoms, binding) if atom not in self.known]:
                options = list(map(self._candidates, unmet))
                facts = min(options, key=len)  # the atom with fewest matches goes first
                atom = unmet.pop(options.index(facts))
                for fact in facts:
                    if (more := self.matched(variables, atom, fact, binding)) is not None:
                        stack.append((more, unmet))
            elif variables.keys() <= binding.keys():
                yield binding
            else:  # no atom narrows this one down
                free = next(name for name in variables if name not in binding)
                names = reversed(self.of_type(variables[free]))
                stack += [({**binding, free: name}, ()) for name in names]

    def _candidates(self, atom: Atom) -> Sequence[Atom]:
        bound = [(atom[0], place, word) for place, word in enumerate(atom) if word[0] != "?"]
        if len(bound) == len(atom):  # it has no variable, and the caller found that it is not known
            return ()
        return min([self._index.get(key, ()) for key in bound], key=len)
