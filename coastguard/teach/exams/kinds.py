"""The kinds of exam question. Each is generated again until it shows what it is meant to test."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...search.basic import uniform_cost
from ...search.catalog import CATALOG
from ...worlds.graph import GraphProblem
from ..answers.promises import USUAL_NAMES
from . import generators
from .conventions import Conventions
from .game_trees import game_question
from .heuristics import heuristic_question
from .question import Question
from .traces import trace_question
from .working import Working

MOST_DRAWS = 20_000
MOST_WAITING = 5  # so that a frontier can be written on one line


class Kind(NamedTuple):
    code: str
    conventions: Conventions
    reopening: bool = False


def kind_of(text: str, conventions: Conventions) -> Kind:
    """From a name such as "BF", "alpha-beta", "UC tree" or "AS reopening"."""
    words = re.findall(r"[^\W_]+", str(text).upper().replace("A*", "AS "))
    name = "".join(word for word in words if word not in ("TREE", "REOPENING", "SEARCH", "WITH"))
    names = {CATALOG[code].run.__name__.upper().replace("_", ""): code for code in [*SHOWS, *GAMES]}
    code = (names | USUAL_NAMES).get(name, name)
    if code not in (*SHOWS, *GAMES, "HEURISTIC"):
        known = ", ".join([*SHOWS, "AS reopening", "minimax", "alpha-beta", "heuristic"])
        raise ValueError(f"questions: {text!r:.40} is unknown; use one of {known}")
    if "TREE" in words:
        conventions = replace(conventions, graph=False)
    if "REOPENING" in words and (code != "AS" or not conventions.graph):
        raise ValueError(
            f"questions: {text!r:.40} can't be; a reopening needs A* as a graph search"
        )
    return Kind(code, conventions, "REOPENING" in words)


def question_of(kind: Kind, rng: Random) -> Question:
    verdicts = rng.choice([("yes", "yes"), ("yes", "no"), ("no", "no")])
    for _ in range(MOST_DRAWS):
        if kind.code == "HEURISTIC":
            question = _heuristic(rng, verdicts)
        else:
            question = _game(rng, kind.code) if kind.code in GAMES else _search(rng, kind)
        if question:
            return question
    raise ValueError(f"no {kind.code} question was found that suits {kind.conventions}")


def _search(rng: Random, kind: Kind) -> Question | None:
    is_tree = not kind.conventions.graph
    # A tree search repeats itself, so it gets a smaller graph, and no cycle to go round for ever.
    heights = (2, 2, 2) if is_tree else (2, 3, 3)
    graph = generators.mesh(rng, heights[1:] if kind.code == "ID" else heights, one_way=is_tree)
    estimate = generators.uneven_h if kind.reopening else generators.consistent_h
    problem = GraphProblem(graph, "S", "G", estimate(rng, graph))
    working = Working(problem, CATALOG[kind.code], kind.conventions)
    fewest, shows = SHOWS[kind.code]
    if kind.conventions.goal_test == "added" and kind.code != "BF":
        fewest -= 1  # the goal is never taken
    if kind.conventions.goal_test == "taken" and kind.code == "BF":
        fewest += 2  # it waits behind the rest of its level
    if not fewest <= len(working.taken) <= fewest + 1:
        return None
    if is_tree and len({visit.node.state for visit in working.added}) == len(working.added):
        return None
    if kind.reopening != _reopens(working) or not shows(working):
        return None
    question = trace_question(working)
    frontiers = question.key.iloc[:, -1]
    return question if max(each.count(",") for each in frontiers) < MOST_WAITING else None


def _reopens(working: Working) -> bool:
    return working.conventions.graph and any(visit.reopens is not None for visit in working.taken)


def _beside(working: Working, code: str) -> Working:
    """Another search of the same problem, under the same conventions."""
    return Working(working.problem, CATALOG[code], working.conventions)


def _is_not_cheapest(working: Working) -> bool:
    return bool(working.cost > uniform_cost(working.problem).cost)


def _turns_back(working: Working) -> bool:
    rows_for_goal = 0 if working.conventions.goal_test == "added" else 1
    return len(working.taken) > len(working.plan) + rows_for_goal


def _shows_breadth(working: Working) -> bool:
    return _is_not_cheapest(working) and working.order != _beside(working, "DF").order


def _shows_depth(working: Working) -> bool:
    return _turns_back(working) and working.plan != _beside(working, "BF").plan


def _shows_deepening(working: Working) -> bool:
    return len(working.plan) == 3 and working.plan != _beside(working, "DF").plan


def _shows_cost(working: Working) -> bool:
    """A state is reached again more cheaply, and counting actions would give another plan."""
    first_g: dict[object, int] = {}
    improves = any(v.node.g < first_g.setdefault(v.node.state, v.node.g) for v in working.added)
    return improves and working.plan != _beside(working, "BF").plan


def _shows_greed(working: Working) -> bool:
    return _is_not_cheapest(working) and working.plan != _beside(working, "AS").plan


def _shows_both(working: Working) -> bool:
    """It finds a cheaper plan than greedy search, and takes fewer nodes than uniform-cost."""
    greedy = _beside(working, "GR")
    if greedy.cost <= working.cost or greedy.order == working.order:
        return False
    return len(working.taken) < len(_beside(working, "UC").taken)


# The fewest rows in a key, which may have one more; and what the search must show.
SHOWS: dict[str, tuple[int, Callable[[Working], bool]]] = {
    "BF": (7, _shows_breadth),
    "DF": (7, _shows_depth),
    "ID": (15, _shows_deepening),
    "UC": (9, _shows_cost),
    "GR": (6, _shows_greed),
    "AS": (7, _shows_both),
}
GAMES = ("MM", "AB")


def _game(rng: Random, code: str) -> Question | None:
    """The best move is not towards the highest leaf. Alpha-beta cuts both leaves and a subtree."""
    game = generators.game_tree(rng)
    highest = [max(map(max, branch)) for branch in game.subtree(game.initial)]
    question = game_question(game, CATALOG[code])
    if question.results["Best move"] == "BCD"[highest.index(max(highest))]:
        return None
    if code == "AB":
        cuts = question.key[question.key["Pruned"] != "none"]["Node"]
        by_min = cuts.isin(list("BCD"))
        if len(cuts) < 3 or by_min.all() or not by_min.any() or len(question.key) < 9:
            return None
    return question


def _heuristic(rng: Random, verdicts: tuple[str, str]) -> Question | None:
    """With at most one inconsistent edge from a node, so that a list can offer every answer."""
    graph = generators.mesh(rng, (2, 3), one_way=False)
    question = heuristic_question(GraphProblem(graph, "S", "G", generators.nudged_h(rng, graph)))
    has_several = any("," in cell for cell in question.key["Inconsistent towards"])
    return question if tuple(question.results.values()) == verdicts and not has_several else None
