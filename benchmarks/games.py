"""Game search on the hurricane towns.

python benchmarks/games.py options    nodes and time for each option, on town6 to its end
python benchmarks/games.py town12     all three games to the end, beside plain memoised search
python benchmarks/games.py mcts       its moves and games against exact play, by playouts
"""

import sys
from functools import cache
from random import Random
from statistics import mean

import psutil
from common import ROOT, timed

from coastguard.search.games import max_n, mcts, minimax
from coastguard.search.tracing.endings import fewer_collections
from coastguard.worlds.hurricane import Evacuation, generate, load, play
from coastguard.worlds.hurricane.playing import search_for
from coastguard.worlds.hurricane.rules import GAMES

TOWNS = ROOT / "tests/cases/hurricane"


def memoised(game):
    """The value, and the nodes expanded: no pruning and no watcher, only a cache of states."""
    expanded = 0

    @cache
    def value(state):
        nonlocal expanded
        if game.is_over(state):
            return game.utility(state)
        expanded += 1
        values = map(value, game.children(state))
        if game.name == "semi-cooperative":
            return max(values, key=lambda scores: game.preference(state, scores))
        return max(values) if game.maximises(state) else min(values)

    with fewer_collections():
        found = value(game.initial), expanded
        value.cache_clear()
    return found


def options():
    town = load(TOWNS / "town6.txt")
    steps = [(), ("ordering",), ("table",), ("bounds",), ("ordering", "table", "bounds")]
    steps.append((*steps[-1], "deepening"))
    for name in GAMES:
        (right, nodes), seconds = timed(memoised, Evacuation(town, name, (1, 2)))
        print(f"{name}\n  plain memoised: {nodes:,} nodes, {seconds:.2f} s")
        pruning = search_for(Evacuation(town, name))
        runs = [] if pruning is max_n else [(minimax, ())]
        runs += [(pruning, step) for step in steps]
        for search, switches in runs:
            game = Evacuation(town, name, (1, 2))
            found = search(game, progress=False, **dict.fromkeys(switches, True))
            assert found.value == right, found
            label = " + ".join([search.__name__, *switches])
            print(f"  {label}: {found.expanded:,} nodes, {found.seconds:.2f} s", flush=True)


def town12():
    town, memory, ours = load(TOWNS / "town12.txt"), [0], {}

    def note_memory(status):
        memory.append(psutil.Process().memory_info().rss / 1e6)

    for name in GAMES:
        ours[name] = play(town, name, (8, 10), cutoff=None, progress=note_memory)
    print(f"Playing all three peaked at {max(memory):.0f} MB")
    for name, playout in ours.items():
        (right, nodes), seconds = timed(memoised, playout.game)
        assert playout.game.combine(*playout.scores) == right
        print(
            f"{name}: {playout.expanded:,} nodes, {playout.seconds:.2f} s; "
            f"plain memoised {nodes:,} nodes, {seconds:.1f} s",
            flush=True,
        )


def exact_values(game):
    """A function that gives any state's value, by plain memoised search."""

    @cache
    def value(state):
        if game.is_over(state):
            return game.utility(state)
        if chances := game.chances(state):
            return sum(p * value(game.result(state, move)) for move, p in chances.items())
        return (max if game.maximises(state) else min)(map(value, game.children(state)))

    return value


def losses(game, value, playouts, seed):
    """The exact value that driver 1 gives away, at each move where its choice matters."""
    state, luck = game.initial, Random(seed)
    while not game.is_over(state):
        worth = {move: value(game.result(state, move)) for move in game.actions(state)}
        if chances := game.chances(state):
            move = luck.choices(list(chances), list(chances.values()))[0]
        elif game.to_move(state) == 1:
            move = min(worth, key=worth.get)
        else:
            move = luck.choice(list(worth))
            if playouts:
                move = mcts(game, state, playouts, seed=seed, progress=False).action
            if max(worth.values()) - min(worth.values()) > 1e-9:
                yield value(state) - worth[move]
        state = game.result(state, move)


def strength():
    for rival, random_driver in ("an exact", None), ("a random", 2):
        games = [Evacuation(generate(n), "adversarial", None, 0, random_driver) for n in range(40)]
        values = [exact_values(game) for game in games]
        print(f"Against {rival} driver")
        for playouts in 0, 10, 30, 100, 300, 1000, 3000:
            played = [
                list(losses(game, value, playouts, seed))
                for seed, (game, value) in enumerate(zip(games, values, strict=True))
            ]
            best = [loss < 1e-9 for game in played for loss in game]
            print(
                f"  {playouts} playouts: {mean(best):.0%} of {len(best)} moves are best; "
                f"{mean(map(sum, played)):.2f} lost in a game",
                flush=True,
            )


if __name__ == "__main__":
    {"options": options, "town12": town12, "mcts": strength}[sys.argv[1]]()
