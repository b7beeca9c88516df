"""One sentence on what a step of a game search did."""

from collections.abc import Mapping
from math import inf
from types import SimpleNamespace

from ...search.catalog import Sentence, filled
from ...search.games.trace import UNEXPLAINED, Call
from ..drawing.board import plural, shorten
from .history import History, odds, written

Narration = Mapping[str, Sentence]
SIGNS = {"≤": "at most ", "≥": "at least "}
# True of any search. A declaration's `narration` may replace each, by its name.
SENTENCES: Narration = {
    "utility": "The game is over, and {worth}.",
    "estimate": "This is the cutoff, and the estimate is {value}.",
    "table": "The table already has this position: {value}.",
    "bounds": "The game's bounds say that this {worth}, with no search.",
    "code": "With no child shown below it, this {worth}.",
    "children": "{player} has tried every action: this {worth}.",
    "chance": "Nobody chooses here, so this {worth} on average: {terms}.",
    "prune": "{player} prunes {pruned}: this {worth}.",
    "window": "α = {alpha} ≥ β = {beta}, so {player} prunes {pruned}: this {worth}.",
}


def sentence(history: History, number: int, step: int, own: Narration) -> str:
    call = history.calls[number]
    if step == call.began:
        return _beginning(history, call)
    ending, kept = _ending(history, call, {**SENTENCES, **own}), " The table keeps that."
    return f"{ending}{kept if call.is_stored else ''} {_backing_up(history, number)}".strip()


def spoken(call: Call) -> str:
    text = written(call.value)
    if isinstance(call.value, tuple):
        return f"({text}) as far as was searched" if call.sign == "*" else f"({text})"
    return SIGNS.get(call.sign, "") + text


def worth(history: History, call: Call) -> str:
    if call.sign == UNEXPLAINED:
        return f"is given the value {spoken(call)}"
    return f"is worth {_value(history, call)}"


def _value(history: History, call: Call) -> str:
    return f"{spoken(call)} to {history.player(call)}" if history.style.negates else spoken(call)


def _beginning(history: History, call: Call) -> str:
    window = ""
    if call.window and call.source == "children":
        window = " The window is α = {}, β = {}.".format(*map(written, call.window))
    if call.parent is not None:
        if chances := history.calls[call.parent].chances:
            p = odds(chances.get(call.action, 0))
            return f"Chance gives “{shorten(call.action, 30)}” with probability {p}."
        parent = history.calls[call.parent]
        is_likeliest = parent.is_ordered and history.calls[parent.children[0]] is call
        why = ", which looks best" if is_likeliest else ""
        return f"{history.player(parent)} tries “{shorten(call.action, 30)}”{why}.{window}"
    plies = "1 ply" if call.depth == 1 else f"{call.depth} plies"
    reach = "to the end of the game" if call.depth == inf else f"{plies} ahead"
    return f"{history.player(call)} is to move, and looks {reach}.{window}"


def _ending(history: History, call: Call, sentences: Narration) -> str:
    kind, window = call.source, history.window(call, call.returned)
    if kind == "children" and call.chances and not call.sign:
        kind = "chance"
    elif kind == "children" and call.pruned:
        kind = "window" if window and window[0] >= window[1] else "prune"
    elif kind in ("utility", "estimate") and not _is_usual_leaf(history, call):
        kind = "code"
    alpha, beta = map(written, window or ("", ""))
    facts = {
        "player": history.player(call) if call.children else "",
        "value": _value(history, call),
        "worth": worth(history, call),
        "pruned": plural(len(call.pruned), "action"),
        "terms": _terms(history, call) if kind == "chance" else "",
        "alpha": alpha,
        "beta": beta,
    }
    return filled(sentences[kind], SimpleNamespace(**facts))


def _terms(history: History, call: Call) -> str:
    children, chances = [history.calls[n] for n in call.children], call.chances or {}
    terms = [f"{odds(chances.get(each.action, 0))} × {written(each.value)}" for each in children]
    return " + ".join(terms if len(terms) <= 6 else [*terms[:4], "…", terms[-1]])


def _is_usual_leaf(history: History, call: Call) -> bool:
    if call.source == "utility":
        return bool(history.ask("is_over", call))
    return call.depth == 0 and not call.sign


def _backing_up(history: History, number: int) -> str:
    call = history.calls[number]
    if call.parent is None:
        return ""
    parent, step = history.calls[call.parent], call.returned
    if (best := history.best_child(parent, step)) is None:
        return ""
    mover = history.player(parent)
    if best != number:
        return f"{mover} keeps “{shorten(history.calls[best].action, 30)}”."
    before, after = history.window(parent, step - 1), history.window(parent, step)
    if after and before != after:
        change = "α rises" if before[0] != after[0] else "β falls"
        value = written(history.style.passed_up(call.value)) if history.style.negates else "it"
        return f"That is the best so far for {mover} above, whose {change} to {value}."
    if after and call.sign in SIGNS:
        return f"{mover} can do as well elsewhere."
    return f"That is the best so far for {mover} above."
