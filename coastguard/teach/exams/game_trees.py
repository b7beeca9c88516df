"""The question that asks for the values in a game tree."""

from math import inf
from string import ascii_uppercase

import pandas as pd

from ...search.catalog import Algorithm
from ...search.games.trace import Call, GameTrace
from ...search.tracing.runner import uninterrupted
from ...worlds.game_tree import TreeGame
from .question import Question, unbroken, written

MOST_LEAVES, MOST_LEVELS = 32, 6
FROM_THE_LEFT = "Try children from the left. Among equally good ones, choose the first."
NEGATES = (
    "A leaf shows its value for MAX. Write each node's value for the player who moves there: at "
    "a MIN node, it is minus the value for MAX."
)
SAME_WINDOW = "A child starts with its parent's α and β as they then stand."
NEGATED_WINDOW = "A child starts with α = -β and β = -α, from its parent's as they then stand."
BEST_CHILD = (
    "A node's value is the best among the children that it tried, even if that is outside α and β."
)


def node_names(game: TreeGame) -> dict[str, str]:
    """Level by level: a letter for each inner node, and for a leaf its parent's with a number."""
    letters, names, states = list(ascii_uppercase), {}, [game.initial]
    for state in states:
        if not game.is_over(state):
            names[state] = letters.pop(0) if letters else ""
            for number, child in enumerate(game.children(state), 1):
                names[child] = f"{names[state]}{number}"
                states.append(child)
        leaves = len(states) - (len(ascii_uppercase) - len(letters))
        if not names.get(state) or leaves > MOST_LEAVES or len(state) > MOST_LEVELS:
            raise ValueError(
                f"a worksheet's tree has 1 to {len(ascii_uppercase)} inner nodes, and at most "
                f"{MOST_LEAVES} leaves and {MOST_LEVELS} levels below the root"
            )
    return names


def mover(game: TreeGame, state: str) -> str:
    if game.chances(state):
        return "chance"
    leaf = state
    while not game.is_over(leaf):
        leaf = next(game.children(leaf))
    if isinstance(game.utility(leaf), tuple):
        return f"player {game.to_move(state) + 1}"
    return "MAX" if game.maximises(state) else "MIN"


def game_question(game: TreeGame, algorithm: Algorithm) -> Question:
    names = node_names(game)
    decision = uninterrupted(algorithm.run(game, trace=True))
    if not isinstance(trace := decision.trace, GameTrace):
        raise ValueError(f"{algorithm.title} plays at random, so it has no one right table")
    if not trace.calls[0].children:
        raise ValueError(f"{algorithm.title} searches no child of the root, so its table is empty")
    inner = [state for state in names if not game.is_over(state)]
    below = {state: [names[child] for child in game.children(state)] for state in inner}
    finished = sorted((call for call in trace.calls if call.children), key=lambda c: c.returned)
    rows = [
        {"Step": step, "Node": names[call.state], "Value": call.value}
        | dict(zip("αβ", call.window, strict=False))
        | {"Pruned": written([names[game.result(call.state, each)] for each in call.pruned])}
        for step, call in enumerate(finished, 1)
    ]
    columns = ["α", "β", "Value", "Pruned"] if trace.style.window else ["Value"]
    results = {"Value of A": decision.value}
    if decision.action is not None:
        results["Best move"] = names[game.result(game.initial, decision.action)]
    values = sorted({game.utility(state) for state in names if game.is_over(state)})
    tails = [written(each[start:]) for each in below.values() for start in range(1, len(each))]
    return Question(
        title=algorithm.title,
        problem=game,
        algorithm=algorithm,
        facts=[f"Children, from the left. {' '.join(_family(game, names, s) for s in inner)}"],
        rules=[*algorithm.rules, *_usual_rules(game, trace)],
        task="Fill in a row for each inner node that is searched, in the order that they finish.",
        key=pd.DataFrame(rows, columns=["Step", "Node", *columns]),
        results=results,
        choices={"Node": [names[state] for state in inner], "Best move": below[game.initial]}
        | {bound: [written(each) for each in (-inf, *values, inf)] for bound in "αβ"}
        | {"Pruned": ["none", *tails]},
    )


def _usual_rules(game: TreeGame, trace: GameTrace) -> list[str]:
    """Only those that this search followed. Its own rules must say the rest."""
    style, inner = trace.style, [call for call in trace.calls if call.children]

    def is_in_order(call: Call) -> bool:
        tried = [trace.calls[child].action for child in call.children]
        return tried == game.actions(call.state)[: len(tried)]

    def has_best_value(call: Call) -> bool:
        values = [style.passed_up(trace.calls[child].value) for child in call.children]
        pick = max if style.wants_high(game, call.state) else min
        return bool(call.value == pick(values))

    rules = [FROM_THE_LEFT] if all(map(is_in_order, inner)) else []
    if style.negates:
        rules.append(NEGATES)
    if style.window:
        window = ["The root starts with α = -∞ and β = ∞."]
        if trace.narrows:
            window.append(NEGATED_WINDOW if style.negates else SAME_WINDOW)
        rules.append(" ".join([*window, "Write down the α and β that a node starts with."]))
        if all(map(has_best_value, inner)):
            rules.append(BEST_CHILD)
        rules.append('Under Pruned, name the children that it never tried, or answer "none".')
    return rules


def _family(game: TreeGame, names: dict[str, str], state: str) -> str:
    chances, children = game.chances(state), []
    for action in game.actions(state):
        child = game.result(state, action)
        value = f" = {written(game.utility(child))}" if game.is_over(child) else ""
        chance = f" (p = {written(chances[action])})" if chances else ""
        children.append(unbroken(names[child] + value + chance))
    return unbroken(f"{names[state]} ({mover(game, state)}): ") + f"{written(children)}."
