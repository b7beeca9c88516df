"""Good routes, quickly and with no proof: a greedy one, and better ones by beam search."""

from collections.abc import Callable
from heapq import nlargest

from ....search import Node, Problem, beam
from ....search.budget import Budget
from ....search.runner import goals_of
from ..stops import Leg, Stop, Stops
from .boxes import Call
from .prices import Prices

BRANCHES = 8  # of up to twice as many legs as there are ships, the beam tries the likeliest


def complete(sea: Stops, legs: list[Leg], hurry: Callable[[], bool]) -> tuple[int, list[Call]]:
    """Follow `legs`, then go on by whichever leg saves most per step. Gives saved and calls."""
    stop, saved, calls = sea.initial, 0, list[Call]()
    while True:
        sinks = sea._sinking(stop)
        choices = legs[len(calls) :][:1] or ([] if hurry() else sea._open_legs(stop, sinks))
        options = [(leg, *sea._sail(stop, sinks, leg.ship, leg.unload)) for leg in choices]
        if not options:
            return saved, calls
        now = stop.time
        leg, taken, stop = max(options, key=lambda option: option[1] / (option[2].time - now + 2))
        saved += taken
        calls.append(Call("pickup", leg.ship, leg.unload, stop.time - 1))


class _Promising(Problem):
    """Stop-to-stop Coast Guard, less the legs that can't lead to saving more than `best`."""

    def __init__(self, sea: Stops, prices: Prices, best: int) -> None:
        self.sea, self.prices, self.initial = sea, prices, sea.initial
        self.deaths_to_beat = sea._waiting(sea.initial) - best

    def is_goal(self, state: Stop) -> bool:
        return self.sea.is_goal(state)

    def h(self, state: Stop) -> float:
        return self.sea._waiting(state) - (self.prices.bound(state) if state.time else 0)

    def expand(self, node: Node) -> list[Node]:
        sea, stop = self.sea, node.state
        sinks, need = sea._sinking(stop), node.g + sea._waiting(stop) - self.deaths_to_beat + 1
        likeliest = nlargest(BRANCHES, self.prices.legs(stop, sinks))
        legs = [sea._legs[ship][unload] for hope, ship, unload in likeliest if hope >= need]
        if not legs and need > 0:
            return []
        return [
            Node(state, node, leg, node.g + deaths, node.depth + 1)
            for leg, state, deaths in sea._follow(stop, sinks, legs)
        ]


def by_beam(sea: Stops, prices: Prices, best: int, width: int, budget: Budget) -> list[Leg]:
    """A route that saves more than `best`, or none. Boats compete with others of the same time."""
    problem = _Promising(sea, prices, best)
    goals = list(goals_of(beam, problem, budget, width=width, level=lambda node: node.state.time))
    return [node.action for goal in goals for node in goal.path() if isinstance(node.action, Leg)]
