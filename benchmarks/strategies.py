"""The course's eight strategies: right answers, nodes and time, and BF and UC beside simpleai."""

from common import course, generated, timed
from simpleai import search as simpleai

from coastguard import Rescue, check, solve

CODES = ["BF", "DF", "ID", "UC", "GR1", "GR2", "AS1", "AS2"]


def run(title, rows, codes):
    print(f"\n{title}\nstrategy      nodes  total s  slowest s")
    for code in codes:
        nodes, times = 0, {}
        for name, row in rows.items():
            if name == "grid10" and code in ("BF", "ID"):
                continue
            answer, times[name] = timed(solve, row["grid"], code, progress=False)
            plan, deaths, boxes, expanded = answer.split(";")
            assert check(row["grid"], answer, time_limit=0.01), (code, name)
            if code in ("BF", "ID"):
                assert len(plan.split(",")) == int(row["shortest_plan"]), (code, name)
            if code in ("UC", "AS1", "AS2"):
                assert (deaths, boxes) == (row["deaths"], row["boxes"]), (code, name)
            nodes += int(expanded)
        slowest = sorted(times, key=times.get, reverse=True)[:2]
        worst = ", ".join(f"{times[name]:.2f} ({name})" for name in slowest)
        print(f"{code:8} {nodes:10,} {sum(times.values()):8.2f}  {worst}", flush=True)


class Peer(simpleai.SearchProblem):
    """Our own model, so that only the searches differ. One number stands for the cost."""

    def __init__(self, problem):
        super().__init__(problem.initial)
        self.problem, self.options = problem, {}

    def actions(self, state):
        self.options = {action: rest for action, *rest in self.problem.successors(state)}
        return list(self.options)

    def result(self, state, action):
        return self.options[action][0]

    def cost(self, state, action, result):
        deaths, boxes = self.options[action][1]
        return 1000 * deaths + boxes

    def is_goal(self, state):
        return self.problem.is_goal(state)


def beside_simpleai(grid):
    print("\ngrid7 beside simpleai")
    for code, peer in (("UC", simpleai.uniform_cost), ("BF", simpleai.breadth_first)):
        _, ours = timed(solve, grid, code)
        _, theirs = timed(peer, Peer(Rescue(grid)), graph_search=True)
        print(f"{code}: {ours:.3f} s against {theirs:.1f} s, {theirs / ours:.0f}x", flush=True)


if __name__ == "__main__":
    if grids := {name: row for name, row in course().items() if name.startswith("grid")}:
        run("The course's grid0 to grid10", grids, CODES)
    for name, codes in {"small": CODES, "ships5": ["AS2"], "ships8": ["AS2"]}.items():
        run(name, dict(enumerate(generated(name))), codes)
    if grids:
        beside_simpleai(grids["grid7"]["grid"])
