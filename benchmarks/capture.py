"""Every pairing of the built-in Capture the Flag teams, each with either colour in turn.

python benchmarks/capture.py             the other teams, on 32x16 mazes not used for tuning
python benchmarks/capture.py champion    the champion, on the first 30 of those 100 mazes
python benchmarks/capture.py small       the champion against pddl, on the test cases' small.lay
"""

import sys
from collections import defaultdict
from itertools import combinations
from statistics import mean, median, quantiles

from common import ROOT, timed

from coastguard.worlds.capture import generate, load, match

OTHERS = ("astar", "pddl", "reflex")


def series(ours, theirs, games, move_times):
    """Play `games`, which are (layout, seed), print the tally, and add to `move_times`."""
    leads, lengths, forfeits = [], [], 0
    for layout, seed in games:
        teams = (theirs, ours) if seed % 2 else (ours, theirs)
        game, seconds = timed(match, layout, *teams, seed=seed, progress=False)
        leads.append(-game.score if seed % 2 else game.score)
        lengths.append(seconds)
        if game.forfeit:
            forfeits += 1
            print(f"  seed {seed}: {game}")
        for move in game.moves:
            move_times[teams[move.agent % 2]].append(move.seconds)
    wins, ties = sum(lead > 0 for lead in leads), leads.count(0)
    print(
        f"{ours} v {theirs}: {wins} wins, {ties} ties, {len(leads) - wins - ties} losses, "
        f"{forfeits} forfeits; mean lead {mean(leads):+.1f}; "
        f"a game takes {median(lengths):.1f} s (median), {max(lengths):.1f} s at most",
        flush=True,
    )


def report(pairings, games):
    move_times = defaultdict(list)
    for ours, theirs in pairings:
        series(ours, theirs, games, move_times)
    for team, seconds in move_times.items():
        usual, slowest = 1000 * quantiles(seconds, n=100)[-1], 1000 * max(seconds)
        print(
            f"{team}: 99% of {len(seconds):,} moves take under {usual:.1f} ms, "
            f"the slowest {slowest:.0f} ms"
        )


def unseen(count):
    return [(generate(seed), seed) for seed in range(10000, 10000 + count)]


def others():
    report(combinations(OTHERS, 2), unseen(100))


def champion():
    report([("champion", team) for team in OTHERS], unseen(30))


def small():
    layout = load(ROOT / "tests/cases/capture/small.lay")
    report([("champion", "pddl")], [(layout, seed) for seed in range(10000, 10040)])


if __name__ == "__main__":
    {"others": others, "champion": champion, "small": small}[(sys.argv[1:] or ["others"])[0]]()
