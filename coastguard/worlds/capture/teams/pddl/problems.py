"""Writes what an agent sees as a STRIPS problem."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from .....limits.budget import Budget
from .....search.planning import Task
from .....search.planning.grounding import Grounding
from .....search.planning.reader import read_domain
from .....search.planning.strips import Atom, Condition, Domain, Instance
from .....search.planning.syntax import PddlError
from ...layout import Cell, Layout
from ...observation import Observation

# All that a problem can state, with the number of cells that each predicate takes.
# A domain is told only of those that it declares.
VOCABULARY = {
    **dict.fromkeys(["is-carrying", "is-capsule-eaten", "is-scared"], 0),
    **dict.fromkeys(["at-agent", "at-food", "at-opponent", "has-capsule"], 1),
    **dict.fromkeys(["has-ghost", "near-ghost", "is-home"], 1),
    "connected": 2,
}
AT_AGENT = "(at-agent "
Seen = Mapping[str, bool | Iterable[Cell]]  # for each predicate: whether it holds, or where


def name_of(cell: Cell) -> str:
    return f"c{cell[0]}-{cell[1]}"


def checked_domain(text: str, source: str, required: Collection[str]) -> Domain:
    domain = read_domain(text, source)
    if missing := [name for name in required if name not in domain.predicates]:
        raise PddlError(f"{source} must declare {missing[0]}: the team's problems depend on it")
    for name, count in VOCABULARY.items():
        kinds = domain.predicates.get(name)
        is_cell = domain.types.get("cell", {"object"})
        if kinds is not None and (len(kinds) != count or not all(k & is_cell for k in kinds)):
            form = " ".join([name, *["?a", "?b"][:count], *["- cell"][:count]])
            raise PddlError(f"{source} must declare {name} as ({form})")
    for schema in domain.schemas:
        if not all(isinstance(cost, int | float) for cost in schema.costs):
            reason = "the team's problems give no function a value"
            raise PddlError(f"{source} must give {schema.name} a number as its cost: {reason}")
    return domain


class GroundedMaze:
    """A layout, grounded once for every problem that can come up in it."""

    def __init__(self, domain: Domain, layout: Layout) -> None:
        self.domain = domain
        self.cells = {name_of(cell): cell for cell in layout.moves}
        kind = "cell" if "cell" in domain.types else "object"
        self.objects = {**dict.fromkeys(self.cells, kind), **domain.constants}
        self.connections = tuple(
            ("connected", name, name_of(other))
            for name, cell in self.cells.items()
            for other in layout.moves[cell].values()
            if other != cell
        )
        varying = {p: n for p, n in VOCABULARY.items() if p in domain.predicates and n < 2}
        possible = self.atoms({p: layout.moves if n else True for p, n in varying.items()})
        self.has_costs = any(schema.costs for schema in domain.schemas)
        everything = self.instance("maze", possible, Condition())
        self.grounding = Grounding(domain, everything, Budget(progress=False), varying)

    def instance(self, name: str, facts: tuple[Atom, ...], goal: Condition) -> Instance:
        return Instance(name, self.objects, facts + self.connections, goal, {}, self.has_costs)

    def atoms(self, seen: Seen) -> tuple[Atom, ...]:
        atoms: list[Atom] = []
        for predicate, where in seen.items():
            if predicate not in self.domain.predicates or where is False:
                continue
            if where is True:
                atoms.append((predicate,))
            else:
                atoms += [(predicate, name_of(cell)) for cell in sorted(set(where))]
        return tuple(atoms)


@lru_cache(maxsize=4)
def maze_for(domain_text: str, layout: Layout) -> GroundedMaze:
    return GroundedMaze(read_domain(domain_text), layout)


class Goal(NamedTuple):
    """To be at `cell`; or, with `gone`, for that predicate to hold there no longer."""

    aim: str
    cell: Cell
    gone: str = ""

    def literals(self) -> Condition:
        atoms = ((self.gone or "at-agent", name_of(self.cell)),)
        return Condition(false=atoms) if self.gone else Condition(true=atoms)


class Question(NamedTuple):
    """Enough to make a task again. A game keeps these, because tasks are large."""

    maze: GroundedMaze
    view: Observation
    facts: tuple[Atom, ...]
    goal: Goal


class MazeTask(Task):
    """One agent's problem at one move. `view` is what the agent saw."""

    def __init__(self, question: Question) -> None:
        maze, self.view, facts, goal = question
        self.cells, move = maze.cells, self.view.state.moves + 1
        comment = f"Agent {self.view.index} wants to {goal.aim}. The cell (3, 5) is called c3-5."
        instance = maze.instance(f"move-{move}", facts, goal.literals())._replace(comment=comment)
        super().__init__(maze.domain, instance, maze.grounding)

    def cell_in(self, facts: Iterable[str]) -> Cell | None:
        """Where a state has the agent, or where an operator's `adds` put it."""
        names = [fact[len(AT_AGENT) : -1] for fact in facts if fact.startswith(AT_AGENT)]
        return self.cells.get(min(names)) if names else None

    def destination(self, action: str) -> Cell | None:
        """None for an action that is no move, such as eating."""
        return self.cell_in(self.grounding.named[action].adds)
