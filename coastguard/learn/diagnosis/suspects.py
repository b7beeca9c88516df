"""Puts a name to a wrong order, by finding a mistaken search that takes the same steps."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from math import inf
from typing import Any, NamedTuple

from ...search import Problem

WEIGHTS = (1.2, 1.5, 2, 3, 5, 10)
RULES = ("cheaper", "closed", "new")  # which children the usual searches add


@dataclass(slots=True)
class Entry:
    state: Any
    h: Any
    g: Any = 0
    parent: Any = None
    cost: Any = 0  # of the last step
    depth: int = 0
    arrival: int = 0
    f: Any = 0
    earlier_costs: Any = 0  # of the steps to the children that were made before it


Rank = Callable[[Entry], Any]


class Suspect(NamedTuple):
    mistake: str
    rank: Rank
    rule: str
    g: Rank = lambda entry: entry.parent.g + entry.cost
    heap: tuple[Any, Any, Rank] | None = None  # how it adds, how it takes, and what breaks ties


class Sample(NamedTuple):
    """The states of one run, in the order that it first expanded them."""

    problem: Problem
    states: list[Any]
    is_wrong: bool


def best_suspect(order: str, samples: list[Sample]) -> tuple[str, int] | None:
    """The mistake that explains most runs, and how many; or None, if none explains nearly all."""
    samples = sorted(samples, key=lambda sample: not sample.is_wrong)
    wrong = sum(sample.is_wrong for sample in samples)
    if not wrong:  # then a match would show only that the suspect is right here too
        return None
    best, allowed = None, len(samples) // 5
    for suspect in _suspects(order):
        misses = 0
        for number, sample in enumerate(samples):
            misses += not takes_same_steps(suspect, sample)
            if misses > allowed or (number < wrong and misses > wrong // 3):
                break
        else:
            best, allowed = (suspect.mistake, len(samples) - misses), misses - 1
            if not misses:
                break
    return best


def _suspects(order: str) -> Iterator[Suspect]:
    """The likelier first, since the first of equals is chosen."""

    def with_h(g: Any, h: Any) -> Any:
        return {"g + h": g + h, "h": h}.get(order, g)

    def right(entry: Entry) -> Any:
        return with_h(entry.g, entry.h)

    by_cost = order in ("g", "g + h")
    ranks: list[tuple[str, Rank]] = [
        ("first in, first out", lambda e: e.arrival if by_cost else e.depth),
        ("last in, first out", lambda e: -e.depth),
        ("last in, first out", lambda e: -e.arrival),
    ]
    others: dict[str, Rank] = {
        "g": lambda e: e.g,
        "h": lambda e: e.h,
        "g + h": lambda e: e.g + e.h,
    }
    names = {"g": "orders by g alone", "h": "orders by h alone", "g + h": "orders by g + h"}
    ranks += [(names[other], rank) for other, rank in others.items() if other != order]
    ranks += [("orders by the state's name", lambda e: e.state)]
    if order in others:
        # The highest g is always deep too, so this goes before "last in, first out".
        ranks.insert(0, ("takes the highest first", lambda e: -1 * right(e)))
    if by_cost:
        yield Suspect("never reopens", right, "closed")
        yield Suspect("never updates a cheaper path", right, "new")
        yield Suspect("keeps the dearer way", right, "dearer")
        yield Suspect("keeps the dearer way", right, "replace if dearer")
        yield Suspect("overwrites a cheaper way", right, "replace")
        yield Suspect("updates g but not the priority", right, "in place")
        wrong_g: list[tuple[str, Rank]] = [
            ("uses the last step's cost", lambda e: e.cost),
            ("counts steps, not costs", lambda e: e.depth),
            ("uses f as g", lambda e: e.parent.f + e.cost),
            ("adds up the siblings' costs", lambda e: e.parent.g + e.cost + e.earlier_costs),
            ("adds the last step twice", lambda e: e.parent.g + 2 * e.cost),
        ]
        for (name, g), rule in product(wrong_g, RULES):
            yield Suspect(name, right, rule, g)
        ranks += [
            ("uses the last step's cost", lambda e: with_h(e.cost, e.h)),
            ("uses the last step's cost", lambda e: with_h(e.parent.cost + e.cost, e.h)),
            ("counts steps, not costs", lambda e: with_h(e.depth, e.h)),
            ("uses the parent's g", lambda e: with_h(e.parent.g, e.h)),
            ("adds the last step twice", lambda e: with_h(e.g + e.cost, e.h)),
            ("adds deaths and boxes", lambda e: _total(right(e))),
        ]
    if "h" in order.split():
        ranks += [
            ("uses the parent's h", lambda e: with_h(e.g, e.parent.h)),
            ("adds the last step to h", lambda e: e.cost + e.h),
            ("adds up h along the way", lambda e: e.parent.f + e.h),
        ]
    if order == "g + h":
        yield Suspect("compares f with g", right, "f against g")
        ranks += [("overestimates", partial(_weighted, weight)) for weight in WEIGHTS]
        ranks += [
            ("scales h down", partial(_weighted, 0.5)),
            ("subtracts h", partial(_weighted, -1)),
        ]
    for (name, rank), rule in product(ranks, RULES):
        yield Suspect(name, rank, rule)
    if order in others:
        heaps = [
            ("appends to a heap", list.append, heapq.heappop),
            ("pops a heap like a list", heapq.heappush, lambda heap: heap.pop(0)),
            ("pops a heap like a list", heapq.heappush, list.pop),
        ]
        ties: list[Rank] = [lambda e: e.arrival, lambda e: (e.state, e.arrival)]
        for (name, add, take), rule, tie in product(heaps, (*RULES, "all"), ties):
            yield Suspect(name, right, rule, heap=(add, take, tie))
        in_place = heapq.heappush, heapq.heappop, ties[0]
        yield Suspect("updates g but not the priority", right, "in place", heap=in_place)


def _weighted(weight: float, entry: Entry) -> Any:
    return entry.g + weight * entry.h


def _total(cost: Any) -> Any:
    return sum(cost) if isinstance(cost, tuple) else cost


def takes_same_steps(suspect: Suspect, sample: Sample) -> bool:
    """Runs the suspect, and lets each tie fall as it did in the sample."""
    problem, rule, arrivals = sample.problem, suspect.rule, count(1)
    root = Entry(problem.initial, problem.h(problem.initial), problem.root().g)
    root.f = root.g + root.h
    frontier: list[list[Any]] = [[root.f, 0, root]]
    best, expanded = {root.state: root}, set[Any]()
    add, take, tie = suspect.heap or (list.append, None, lambda entry: 0)
    wanted = sample.states[::-1]
    for _ in range(20 * len(wanted)):
        if not wanted or not frontier:
            break
        if take:
            entry = take(frontier)[-1]
        else:
            lowest = min(item[0] for item in frontier)
            tied = [n for n, item in enumerate(frontier) if item[0] == lowest]
            fitting = (n for n in tied if frontier[n][-1].state in (wanted[-1], *expanded))
            entry = frontier.pop(next(fitting, tied[0]))[-1]
        if entry.state in expanded:
            if rule != "cheaper" or entry is not best[entry.state]:
                continue
        elif entry.state != wanted.pop():
            return False
        expanded.add(entry.state)
        earlier_costs = 0
        for _, state, cost in problem.successors(entry.state):
            child = Entry(state, problem.h(state), 0, entry, cost, entry.depth + 1, next(arrivals))
            child.earlier_costs, earlier_costs = earlier_costs, earlier_costs + cost
            child.g = suspect.g(child)
            child.f, known = suspect.rank(child), best.get(state)
            if rule == "in place" and known and child.g < known.g and state not in expanded:
                known.g = child.g
                for item in frontier if take else ():  # and it doesn't mend the heap
                    item[0] = child.f if item[-1] is known else item[0]
            elif _is_added(rule, child, known, state in expanded):
                if rule.startswith("replace"):
                    frontier = [item for item in frontier if item[-1] is not known]
                best[state] = child
                add(frontier, [child.f, tie(child), child])
    return not wanted


def _is_added(rule: str, child: Entry, known: Entry | None, is_expanded: bool) -> bool:
    g = known.g if known else inf
    return {
        "all": True,
        "closed": not is_expanded,
        "cheaper": child.g < g,
        "dearer": child.g > g,
        "replace": not is_expanded,
        "replace if dearer": not is_expanded and child.g > g,
        "f against g": child.g + child.h < g,
    }.get(rule, False) or known is None
