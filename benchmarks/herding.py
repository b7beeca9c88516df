"""The Chicken Run policies over many seeds. An unfinished run counts as its 20,000 ticks.

python benchmarks/herding.py                                all three, on seeds 0 to 199
python benchmarks/herding.py champion --first 5000 --seeds 3000
python benchmarks/herding.py checkout champion --drones 2 --vision 60

The floor is the median of each seed's least possible ticks, and the slowest run is in processor
time. No policy was tuned on seeds below 1000 or above 1999.
"""

import argparse
from statistics import median, quantiles
from time import process_time

from coastguard.worlds.herding import run
from coastguard.worlds.herding.policies import POLICIES
from coastguard.worlds.herding.rules import Settings

ROW = "{:<10}{:>12}{:>8}{:>8}{:>8}{:>8}{:>8}{:>10}"


def measure(policy, seed, settings):
    started = process_time()
    result = run(policy, seed, progress=False, **settings)
    return result.finished, result.ticks, result.floor, process_time() - started


def report(policy, seeds, settings):
    rows = [measure(policy, seed, settings) for seed in seeds]
    finished, ticks, floors, seconds = zip(*rows, strict=True)
    p10, *_, p90 = quantiles(ticks, n=10, method="inclusive")
    figures = [f"{each:,.0f}" for each in (median(ticks), p10, p90, max(ticks), median(floors))]
    print(ROW.format(policy, f"{sum(finished)}/{len(seeds)}", *figures, f"{max(seconds):.2f} s"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("policies", nargs="*", default=list(POLICIES))
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=200)
    for name, default in Settings()._asdict().items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    settings = {name: getattr(options, name) for name in Settings._fields}
    print(ROW.format("", "finished", "median", "p10", "p90", "worst", "floor", "slowest"))
    for policy in options.policies:
        report(policy, range(options.first, options.first + options.seeds), settings)
