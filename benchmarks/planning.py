"""Our FF beside pyperplan's, and the PDDL team's speed. Needs the `benchmark` extra.

python benchmarks/planning.py ff      both planners on the same files
python benchmarks/planning.py team    time per move and per game, against the A* team on 32x16

pyperplan runs enforced hill-climbing with "hff", and with "hffpo", which adds its own kind of
helpful actions. "Search" starts from a grounded task and includes setting up the heuristic. "Whole"
starts from the two files. Neither includes imports. Each is the least processor time of three
runs, and ratios are geometric means.

pyperplan has no negative preconditions or goals, so both planners get a maze domain that states
`no-ghost` and `eaten` instead. Its ties follow the hash seed: set PYTHONHASHSEED to repeat a run.
"""

import sys
import time
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

from coastguard.limits.guard import Overran, guarded
from coastguard.search import planning
from coastguard.worlds import capture
from coastguard.worlds.capture.teams.pddl.problems import name_of

LIMIT = 10  # seconds for one search


def timed(function, *args, **options):
    """What the call returns, and its seconds of processor time."""
    start = time.process_time()
    return function(*args, **options), time.process_time() - start


def maze(seed, count):
    """From Red's start, eat the `count` nearest food on Blue's side."""
    layout = capture.generate(seed)
    start = layout.starts[0]
    food = sorted(filter(layout.owner, layout.food), key=lambda c: (layout.distance(c, start), c))
    domain = capture.PddlAttacker().domain_file.replace(" :negative-preconditions", "")
    domain = domain.replace("(not (has-ghost ?to))", "(no-ghost ?to)")
    domain = domain.replace("(has-ghost ?c - cell)", "(no-ghost ?c - cell) (eaten ?c - cell)")
    domain = domain.replace("(not (at-food ?c))", "(not (at-food ?c)) (eaten ?c)")
    init = [f"(at-agent {name_of(start)})", *(f"(at-food {name_of(cell)})" for cell in food)]
    init += [f"(has-capsule {name_of(c)})" for c in sorted(layout.capsules) if layout.owner(c)]
    for cell, moves in layout.moves.items():
        init += [f"(no-ghost {name_of(cell)})"] * (cell != layout.starts[1])
        init += [
            f"(connected {name_of(cell)} {name_of(to)})" for to in moves.values() if to != cell
        ]
    return domain, (
        f"(define (problem maze) (:domain attacker)"
        f" (:objects {' '.join(map(name_of, layout.moves))} - cell) (:init {' '.join(init)})"
        f" (:goal (and {' '.join(f'(eaten {name_of(cell)})' for cell in food[:count])})))"
    )


def towers(seed, size):
    task = planning.generate(seed, size)
    return task.domain_file, task.problem_file


def ours(files):
    task, reading = timed(planning.load, *files)
    result, searching = timed(planning.ff, task, time_limit=LIMIT, progress=False)
    return result.plan, searching, reading + searching


def theirs(files, preferred):
    from pyperplan import grounding, planner
    from pyperplan.pddl.parser import Parser

    def read():
        parser = Parser(*map(str, files))
        return grounding.ground(parser.parse_problem(parser.parse_domain()))

    def search():
        try:
            h = planner.HEURISTICS["hff"](task)
            return guarded(lambda: planner.SEARCHES["ehs"](task, h, preferred), LIMIT)
        except Overran:
            return None

    task, reading = timed(read)
    plan, searching = timed(search)
    return None if plan is None else [step.name for step in plan], searching, reading + searching


def best_of_three(run, *args):
    """A run that takes over a second is not repeated."""
    runs = [run(*args)]
    if runs[0][1] < 1:
        runs += [run(*args), run(*args)]
    return runs[0][0], min(each[1] for each in runs), min(each[2] for each in runs)


def beside_pyperplan(name, problems):
    rows = []
    for texts in problems:
        with TemporaryDirectory() as folder:
            files = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")
            for file, text in zip(files, texts, strict=True):
                file.write_text(text, encoding="utf-8")
            mine = best_of_three(ours, files)
            others = [best_of_three(theirs, files, preferred) for preferred in (False, True)]
        task, plans = planning.parse(*texts), [run[0] for run in (mine, *others)]
        assert all(planning.validate(task, plan) for plan in plans if plan is not None)
        rows.append((mine, *others))
    print(f"{name}: we solve {sum(row[0][0] is not None for row in rows)} of {len(rows)}")
    for side, rival in enumerate(("hff", "hffpo"), 1):
        both = [(row[0], row[side]) for row in rows if None not in (row[0][0], row[side][0])]
        solved = sum(row[side][0] is not None for row in rows)
        lengths = [sum(len(pair[n][0]) for pair in both) for n in (0, 1)]
        print(
            f"  {rival} solves {solved}. Where both do: {lengths[0]} actions against {lengths[1]}"
        )
        for label, column in (("search", 1), ("whole", 2)) if both else ():
            times = [1000 * median(pair[n][column] for pair in both) for n in (0, 1)]
            ratios = [other[column] / mine[column] for mine, other in both]
            print(
                f"    {label}: median {times[0]:,.1f} ms against {times[1]:,.1f} ms;",
                f"{geometric_mean(ratios):.1f} times as fast",
                f"({min(ratios):.1f} to {max(ratios):.1f})",
                flush=True,
            )


def ff():
    for count in (1, 5, 10):
        beside_pyperplan(f"32x16 maze, {count} food", [maze(seed, count) for seed in range(5)])
    for size in (6, 10):
        beside_pyperplan(f"{size} blocks", [towers(seed, size) for seed in range(5)])


def team():
    moves, games = [], []
    for seed in range(20):
        teams = ("pddl", "astar") if seed % 2 else ("astar", "pddl")
        game, seconds = timed(capture.match, capture.generate(seed), *teams, seed, progress=False)
        assert not game.forfeit, game
        games.append(seconds)
        moves += [move.seconds for move in game.moves if teams[move.agent % 2] == "pddl"]
    moves.sort()
    print(f"{len(games)} games: median {median(games):.2f} s, longest {max(games):.2f} s")
    print(
        f"{len(moves):,} moves of pddl: 99% within {1000 * moves[int(0.99 * len(moves))]:.1f} ms,",
        f"longest {1000 * moves[-1]:.0f} ms",
    )


if __name__ == "__main__":
    {"ff": ff, "team": team}[sys.argv[1] if sys.argv[1:] else "ff"]()
