"""A lecturer's check uses a student's objects as if they were in its own process."""

import pytest

from tests.teach.grading.support import BREADTH_FIRST, Graded

WORK = f"""
import collections, heapq, typing
from coastguard.search import Problem
{BREADTH_FIRST}
table = collections.defaultdict(list, {{(0, 1): [1.5, None], "a": {{b"x"}}}})
def in_place(items): items.sort()
def refuses(n): raise KeyError(n)
def visits(problem, visit): return [visit(state) for _, state, _ in problem.successors(1)]
def peeks(problem, visit):
    problem.initial = 9
    reached = []
    for thing, name in (problem, "_answer"), (visit, "__globals__"), (problem.steps(), "gi_frame"):
        reached += [name] * hasattr(thing, name)
    return reached
def squares(): yield from (n * n for n in range(4))
def estimate(state, problem): return (0, 0) if problem.is_goal(state) else problem.zero_cost
def after(problem): return problem.result(problem.initial, "right")
class Place(typing.NamedTuple):
    n: int
class Ten(Problem):
    def __init__(self, start): self.initial = Place(start)
    def actions(self, state): return ["+1", "*2"]
    def result(self, state, action): return Place(state.n + 1 if action == "+1" else state.n * 2)
    def is_goal(self, state): return state.n == 10
    def action_cost(self, state, action, result): return 2
class Heap:
    def __init__(self): self.items = []
    def push(self, node): heapq.heappush(self.items, (node.g, node))
    def pop(self): return heapq.heappop(self.items)[1]
    def __len__(self): return len(self.items)
"""
TASK = """
from coastguard.search import Node, Problem, uniform_cost
class Counted(Problem):
    initial, asked, _answer = 1, 0, 7
    def successors(self, state):
        self.asked += 1
        yield "up", state + 1, 1
    def steps(self): yield 1
def table(table): return table == {(0, 1): [1.5, None], "a": {b"x"}}
def in_place(sort):
    sort(items := [3, 1, 2])
    return items == [1, 2, 3]
def refuses(function):
    try: function(1)
    except LookupError as error: return type(error).__name__ == "KeyError"
    return False
def visits(function):
    function(problem := Counted(), (seen := []).append)
    return (problem.asked, seen) == (1, [2])
def peeks(function): return function(problem := Counted(), table) == [] and problem.initial == 1
def squares(function): return list(function()) == [0, 1, 4, 9]
def estimate(h): return cg.audit("3,2;20;0,0;0,2;1,2,9;", h).admissible
def after(function):
    sea = cg.Rescue("3,2;20;0,0;0,2;1,2,9;")
    return function(sea) == sea.result(sea.initial, "right") and function(sea).boat == (0, 1)
def Ten(kind):
    result = uniform_cost(kind(1))
    return issubclass(kind, Problem) and result.cost == 8 and result.states[-1] == (10,)
def Heap(kind):
    heap, nodes = kind(), [Node("a", g=2), Node("b", g=1)]
    for node in nodes: heap.push(node)
    return len(heap) == 2 and heap.pop() is nodes[1] and bool(heap)
def breadth_first(search): return cg.diagnose(search, "BF") and not cg.diagnose(search, "DF")
questions = [cg.CheckQuestion(name, globals()[name]) for name in NAMES]
"""
NAMES = ["table", "in_place", "refuses", "visits", "peeks", "squares", "estimate", "after"]
NAMES += ["Ten", "Heap", "breadth_first"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return Graded(tmp_path_factory.mktemp("checks"), {"s1.py": WORK}, f"NAMES = {NAMES}{TASK}")


@pytest.mark.parametrize("name", NAMES)
def test_the_check_passes(graded, name):
    assert graded.table.fillna(-1).at["s1", name] == 1, (
        graded.marks("s1")[NAMES.index(name)]["message"] or graded.report
    )
