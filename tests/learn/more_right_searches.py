"""Thirty correct student-style searches, model-written from the manual alone."""

import bisect
import heapq
import itertools
import queue
from collections import OrderedDict, defaultdict, deque
from functools import cache


class Node:
    def __init__(self, state, parent=None, action=None, g=0):
        self.state, self.parent, self.action, self.g = state, parent, action, g
        self.depth = parent.depth + 1 if parent else 0

    def expand(self, problem):
        return [self.child(problem, a) for a in problem.actions(self.state)]

    def child(self, problem, a):
        t = problem.result(self.state, a)
        return Node(t, self, a, self.g + problem.action_cost(self.state, a, t))

    def solution(self):
        return self.parent.solution() + [self.action] if self.parent else []


class Stack(list):
    push = list.append


class Queue(Stack):
    def pop(self):
        return list.pop(self, 0)


class PriorityQueue(list):
    def push(self, item, priority):
        self.append((priority, item))

    def pop(self):
        return list.pop(self, min(range(len(self)), key=lambda i: self[i][0]))[1]


def berkeley_search(problem, fringe):
    closed = []
    fringe.push((problem.getStartState(), []))
    while len(fringe) != 0:
        state, moves = fringe.pop()
        if problem.isGoalState(state):
            return moves
        if state not in closed:
            closed.append(state)
            for successor in problem.getSuccessors(state):
                fringe.push((successor[0], moves + [successor[1]]))
    return None


def best_first(problem, f):
    root = Node(problem.initial, g=problem.zero_cost)
    frontier, reached = PriorityQueue(), {root.state: root}
    frontier.push(root, f(root))
    while frontier:
        node = frontier.pop()
        if reached[node.state] is not node:
            continue
        if problem.is_goal(node.state):
            return node.solution()
        for child in node.expand(problem):
            if child.state not in reached or child.g < reached[child.state].g:
                reached[child.state] = child
                frontier.push(child, f(child))


def bf_plugged(problem):
    return berkeley_search(problem, Queue())


def bf_recursive_layers(problem):
    def go(layer, old):
        if not layer:
            return None
        wins = [plan for s, plan in layer.items() if problem.is_goal(s)]
        if wins:
            return wins[-1]
        old = old | set(layer)
        return go(
            {
                t: layer[s] + [a]
                for s in sorted(layer, reverse=True)
                for a, t, _ in problem.successors(s)
                if t not in old
            },
            old,
        )

    return go({problem.initial: []}, set())


def bf_growing_list(problem):
    rows = [(problem.initial, None)]
    print("start has", len(list(problem.actions(problem.initial))), "moves")
    for i, (state, _) in enumerate(rows):
        if problem.is_goal(state):
            route = []
            while i is not None:
                route.insert(0, rows[i][0])
                i = rows[i][1]
            return route
        for _, child, _ in problem.successors(state):
            if all(child != row[0] for row in rows):
                rows.append((child, i))


def bf_ordered_dict(problem):
    root = problem.root()
    if problem.is_goal(root.state):
        return root
    waiting, done = OrderedDict({root.state: root}), set()
    while waiting:
        state, node = waiting.popitem(last=False)
        assert not problem.is_goal(state)
        done.add(state)
        for kid in problem.expand(node):
            if problem.is_goal(kid.state):
                return kid
            if kid.state not in done:
                waiting.setdefault(kid.state, kid)


def bf_heap_by_depth(problem):
    heap, seen = [(0, problem.initial, ())], {problem.initial}
    while heap:
        depth, state, plan = heapq.heappop(heap)
        if problem.is_goal(state):
            return list(plan)
        if not list(problem.successors(state)):
            print("dead end", state)
            continue
        for a, t, _ in problem.successors(state):
            if t not in seen:
                seen.add(t)
                heapq.heappush(heap, (depth + 1, t, plan + (a,)))


def df_plugged(problem):
    return berkeley_search(problem, Stack())


def df_exception(problem):
    class Found(Exception):
        pass

    colour, trail = defaultdict(lambda: "white"), []

    def visit(s):
        colour[s] = "grey"
        if problem.is_goal(s):
            raise Found
        for a in problem.actions(s):
            if colour[problem.result(s, a)] == "white":
                trail.append(a)
                visit(problem.result(s, a))
                trail.pop()
        colour[s] = "black"

    try:
        visit(problem.initial)
    except Found:
        return trail


def df_ask_again_on_backtrack(problem):
    route, seen = [problem.initial], {problem.initial}
    while route and not problem.is_goal(route[-1]):
        fresh = [t for _, t, _ in problem.successors(route[-1]) if t not in seen]
        if fresh:
            seen.add(fresh[0])
            route.append(fresh[0])
        else:
            route.pop()
    return route or None


def df_lazy_walk(problem):
    seen = set()

    def walk(node):
        seen.add(node.state)
        yield node
        for kid in sorted(problem.expand(node), key=lambda n: problem.h(n.state)):
            if kid.state not in seen:
                yield from walk(kid)

    return next((n for n in walk(problem.root()) if problem.is_goal(n.state)), None)


def df_prepend_and_peek(problem):
    agenda, closed = [Node(problem.initial, g=problem.zero_cost)], set()
    while agenda:
        head, *agenda = agenda
        closed.add(head.state)
        if problem.is_goal(head.state):
            return head.solution()
        kids = {k.state: k for k in head.expand(problem) if k.state not in closed}
        for kid in kids.values():
            if problem.is_goal(kid.state):
                return kid.solution()
        agenda = list(kids.values()) + [n for n in agenda if n.state not in kids]


def id_cutoff(problem):
    def dls(node, limit, above):
        if problem.is_goal(node.state):
            return node
        if node.depth == limit:
            return "cutoff"
        outcome = None
        for kid in node.expand(problem):
            if kid.state != node.state and kid.state not in above:
                got = dls(kid, limit, above | {node.state})
                if isinstance(got, Node):
                    return got
                outcome = outcome or got
        return outcome

    for limit in itertools.count():
        got = dls(Node(problem.initial, g=problem.zero_cost), limit, set())
        if got != "cutoff":
            return got and got.solution()


def id_berkeley(problem):
    limit, before = 0, -1
    while True:
        stack, depth = Stack(), {}
        stack.push((problem.getStartState(), []))
        while stack:
            s, moves = stack.pop()
            if s in depth and depth[s] <= len(moves):
                continue
            depth[s] = len(moves)
            if problem.isGoalState(s):
                return moves
            if len(moves) < limit:
                for t, a, _ in problem.getSuccessors(s):
                    stack.push((t, moves + [a]))
        if len(depth) == before:
            return None
        limit, before = limit + 1, len(depth)


def id_cached(problem):
    children = cache(lambda s: list(problem.successors(s)))

    def probe(s, fuel, tried):
        if problem.is_goal(s):
            return []
        if tried.get(s, 0) >= fuel:
            return None
        tried[s] = fuel
        for a, t, _ in children(s):
            if (rest := probe(t, fuel - 1, tried)) is not None:
                return [a] + rest

    tries = (probe(problem.initial, n, {}) for n in itertools.count())
    return next(plan for plan in tries if plan is not None)


def id_test_on_last_ring(problem):
    def routes(route, n):
        if n == 0:
            yield route
            return
        for _, t, _ in problem.successors(route[-1]):
            if t not in route:
                yield from routes(route + [t], n - 1)

    for n in itertools.count():
        route = None
        for route in routes([problem.initial], n):
            if problem.is_goal(route[-1]):
                return route
        if route is None:
            return None


class Deepener:
    def __init__(self, problem):
        self.problem, self.limit, self.level = problem, 0, {}

    def dive(self, node):
        self.level[node.state] = node.depth
        kids = list(self.problem.expand(node))
        for kid in kids:
            if self.problem.is_goal(kid.state):
                return kid
        for kid in reversed(kids):
            if kid.depth < self.level.get(kid.state, self.limit):
                if (goal := self.dive(kid)) is not None:
                    return goal


def id_object(problem):
    if problem.is_goal(problem.initial):
        return []
    me, goal = Deepener(problem), None
    while goal is None:
        me.limit, me.level = me.limit + 1, {}
        goal = me.dive(problem.root())
    return goal


def uc_aima(problem):
    return best_first(problem, lambda n: n.g)


def uc_berkeley(problem):
    class ByCost(PriorityQueue):
        def push(self, item):
            super().push(item, problem.getCostOfActions(item[1]))

    return berkeley_search(problem, ByCost())


def uc_buckets(problem):
    buckets, done = {problem.zero_cost: [(problem.initial, [])]}, set()
    while buckets:
        g = min(buckets)
        s, plan = buckets[g].pop()
        if not buckets[g]:
            del buckets[g]
        if s in done:
            continue
        done.add(s)
        if problem.is_goal(s):
            return plan
        for a, t, c in problem.successors(s):
            buckets.setdefault(g + c, []).append((t, plan + [a]))


def uc_dijkstra(problem):
    dist, prev, todo = {problem.initial: problem.zero_cost}, {}, [problem.initial]
    while todo:
        u = min(todo, key=lambda s: (dist[s], not problem.is_goal(s), problem.h(s)))
        todo.remove(u)
        if problem.is_goal(u):
            route = [u]
            while route[-1] in prev:
                route.append(prev[route[-1]])
            return route[::-1]
        for _, v, w in problem.successors(u):
            if v not in dist:
                todo.append(v)
            elif dist[v] <= dist[u] + w:
                continue
            dist[v], prev[v] = dist[u] + w, u


def uc_incumbent(problem):
    line, done, best = [problem.root()], set(), None
    if problem.is_goal(problem.initial):
        return []
    while line and (best is None or line[0].g < best.g):
        node = line.pop(0)
        if node.state not in done:
            done.add(node.state)
            for kid in problem.expand(node):
                if not problem.is_goal(kid.state):
                    bisect.insort(line, kid, key=lambda n: n.g)
                elif best is None or kid.g < best.g:
                    best = kid
    return best


def gr_aima(problem):
    return best_first(problem, lambda n: problem.h(n.state))


def gr_berkeley(problem, heuristic=lambda state, problem=None: 0):
    class ByEstimate(PriorityQueue):
        def push(self, item):
            super().push(item, heuristic(item[0], problem))

    return berkeley_search(problem, ByEstimate())


def gr_recursive(problem):
    def step(rim, inside):
        if not rim:
            return None
        s = min(reversed(rim), key=problem.h)
        if problem.is_goal(s):
            return rim[s]
        inside = inside | {s}
        more = {t: rim[s] + [a] for a, t, _ in problem.successors(s)}
        return step({t: p for t, p in (rim | more).items() if t not in inside}, inside)

    return step({problem.initial: []}, frozenset())


def gr_thread_queue(problem):
    if problem.is_goal(problem.initial):
        return []
    pq, plans = queue.PriorityQueue(), {problem.initial: []}
    pq.put((problem.h(problem.initial), problem.initial))
    while not pq.empty():
        s = pq.get()[1]
        for a in problem.actions(s):
            t = problem.result(s, a)
            if t not in plans:
                plans[t] = plans[s] + [a]
                if problem.is_goal(t):
                    return plans[t]
                pq.put((problem.h(t), t))


def gr_debugging(problem):
    todo, seen = deque([problem.root()]), {problem.initial}
    while todo:
        todo = deque(sorted(todo, key=lambda n: (problem.h(n.state), -n.depth)))
        node = todo.popleft()
        if problem.is_goal(node.state):
            return node
        for kid in problem.expand(node):
            if kid.state not in seen:
                print(kid.state, "leads to", len(list(problem.actions(kid.state))))
                seen.add(kid.state)
                todo.append(kid)


def as_aima(problem):
    return best_first(problem, lambda n: n.g + problem.h(n.state))


def as_berkeley(problem, heuristic):
    fringe, expanded_at = PriorityQueue(), {}
    fringe.push((problem.getStartState(), []), 0)
    while fringe:
        s, moves = fringe.pop()
        g = problem.getCostOfActions(moves)
        if problem.isGoalState(s):
            return moves
        if s not in expanded_at or g < expanded_at[s]:
            expanded_at[s] = g
            for t, a, c in problem.getSuccessors(s):
                fringe.push((t, moves + [a]), g + c + heuristic(t, problem))


def as_open_closed(problem):
    opened, closed = {problem.initial: problem.root()}, {}
    while opened:
        s = min(opened, key=lambda s: (opened[s].g + problem.h(s), opened[s].g))
        closed[s] = opened.pop(s)
        if problem.is_goal(s):
            return closed[s]
        for kid in problem.expand(closed[s]):
            if kid.state in closed and kid.g < closed[kid.state].g:
                del closed[kid.state]
            if kid.state not in closed:
                if kid.state not in opened or kid.g <= opened[kid.state].g:
                    opened[kid.state] = kid


def as_cached_tombstones(problem):
    h, edges = cache(problem.h), cache(lambda s: tuple(problem.successors(s)))
    heap, entries, ticket = [], {}, itertools.count(0, -1)

    def offer(s, g, plan):
        if s in entries:
            if entries[s][2] <= g:
                return
            entries[s][-1] = False
        entries[s] = [g + h(s), next(ticket), g, s, plan, True]
        heapq.heappush(heap, entries[s])

    offer(problem.initial, problem.zero_cost, [])
    while heap:
        _, _, g, s, plan, alive = heapq.heappop(heap)
        if alive and problem.is_goal(s):
            return plan
        for a, t, c in edges(s) if alive else ():
            offer(t, g + c, plan + [a])


def as_whole_paths(problem):
    paths, history = [(problem.zero_cost, [problem.initial])], []
    while paths:
        paths.sort(key=lambda p: p[0] + problem.h(p[1][-1]), reverse=True)
        g, path = paths.pop()
        if any(s == path[-1] and old <= g for s, old in history):
            continue
        history.append((path[-1], g))
        kids = list(problem.successors(path[-1]))
        if problem.is_goal(path[-1]):
            assert problem.is_goal(path[-1]) and path[0] == problem.initial
            return path
        paths += [(g + c, path + [t]) for _, t, c in kids if t not in path]


RIGHT = [
    ("BF", bf_plugged),
    ("BF", bf_recursive_layers),
    ("BF", bf_growing_list),
    ("BF", bf_ordered_dict),
    ("BF", bf_heap_by_depth),
    ("DF", df_plugged),
    ("DF", df_exception),
    ("DF", df_ask_again_on_backtrack),
    ("DF", df_lazy_walk),
    ("DF", df_prepend_and_peek),
    ("ID", id_cutoff),
    ("ID", id_berkeley),
    ("ID", id_cached),
    ("ID", id_test_on_last_ring),
    ("ID", id_object),
    ("UC", uc_aima),
    ("UC", uc_berkeley),
    ("UC", uc_buckets),
    ("UC", uc_dijkstra),
    ("UC", uc_incumbent),
    ("GR", gr_aima),
    ("GR", gr_berkeley),
    ("GR", gr_recursive),
    ("GR", gr_thread_queue),
    ("GR", gr_debugging),
    ("AS", as_aima),
    ("AS", as_berkeley),
    ("AS", as_open_closed),
    ("AS", as_cached_tombstones),
    ("AS", as_whole_paths),
]
