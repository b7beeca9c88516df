"""Correct searches, model-written from the manual alone."""

import bisect
import heapq
import itertools
import queue
from collections import deque
from dataclasses import dataclass, field


def add(a, b):
    return tuple(x + y for x, y in zip(a, b)) if isinstance(a, tuple) else a + b


def unwind(parents, s):
    plan = []
    while parents[s] is not None:
        s, a = parents[s]
        plan.append(a)
    return plan[::-1]


class Node:
    def __init__(self, state, parent=None, g=0):
        self.state, self.parent, self.g = state, parent, g

    def __lt__(self, other):
        return self.g < other.g


@dataclass(order=True)
class Item:
    f: object
    g: object = field(compare=False)
    state: object = field(compare=False)
    plan: list = field(compare=False, default_factory=list)


class Stack:
    def __init__(self):
        self.items = []

    def push(self, x):
        self.items.append(x)

    def pop(self):
        return self.items.pop()

    def isEmpty(self):
        return not self.items


class Queue(Stack):
    def pop(self):
        return self.items.pop(0)


class PriorityQueue(Stack):
    count = 0

    def push(self, x, priority):
        self.count += 1
        heapq.heappush(self.items, (priority, self.count, x))

    def pop(self):
        return heapq.heappop(self.items)[2]


def pacman(problem, fringe):
    fringe.push((problem.getStartState(), []))
    closed = set()
    while not fringe.isEmpty():
        s, moves = fringe.pop()
        if problem.isGoalState(s):
            return moves
        if s not in closed:
            closed.add(s)
            for t, a, _ in problem.getSuccessors(s):
                fringe.push((t, moves + [a]))


def bf_pacman(problem):
    return pacman(problem, Queue())


def bf_parents(p):
    if p.is_goal(p.initial):
        return []
    todo, parents = deque([p.initial]), {p.initial: None}
    while todo:
        s = todo.popleft()
        for a in p.actions(s):
            t = p.result(s, a)
            if t not in parents:
                parents[t] = s, a
                if p.is_goal(t):
                    return unwind(parents, t)
                todo.append(t)


def bf_layers(p):
    layer, seen = {p.initial: [p.initial]}, {p.initial}
    while layer:
        for s in layer:
            if p.is_goal(s):
                return layer[s]
        layer = {
            t: way + [t] for s, way in layer.items() for _, t, _ in p.successors(s) if t not in seen
        }
        seen.update(layer)


def bf_generator(p):
    def walk():
        nodes, seen = [p.root()], {p.initial}
        for n in nodes:
            yield n
            for k in p.expand(n):
                if k.state not in seen:
                    seen.add(k.state)
                    nodes.append(k)

    return next((n for n in walk() if p.is_goal(n.state)), None)


def bf_debug(p):
    log = [("start branches", len(list(p.actions(p.initial))))]
    q, seen = queue.Queue(), [p.initial]
    q.put(Node(p.initial))
    while not q.empty():
        n = q.get()
        if p.is_goal(n.state):
            return n
        log.append((p.h(n.state), len(list(p.successors(n.state)))))
        for _, t, _ in p.successors(n.state):
            if t not in seen:
                seen.append(t)
                q.put(Node(t, n))


class Breadth:
    def __call__(self, p):
        self.todo, self.done = {p.initial: []}, set()
        while self.todo:
            s = next(iter(self.todo))
            plan = self.todo.pop(s)
            if p.is_goal(s):
                return plan
            self.done.add(s)
            for a, t, _ in reversed(list(p.successors(s))):
                if t not in self.done:
                    self.todo.setdefault(t, plan + [a])


def df_pacman(problem):
    return pacman(problem, Stack())


def df_recursive(p, s=None, seen=None):
    if seen is None:
        s, seen = p.initial, set()
    if p.is_goal(s):
        return []
    seen.add(s)
    for a in p.actions(s):
        t = p.result(s, a)
        if t not in seen and (rest := df_recursive(p, t, seen)) is not None:
            return [a] + rest


def df_iterators(p):
    if p.is_goal(p.initial):
        return [p.initial]
    stack, seen = [(p.initial, iter(p.successors(p.initial)))], {p.initial}
    while stack:
        for _, t, _ in stack[-1][1]:
            if t not in seen:
                if p.is_goal(t):
                    return [s for s, _ in stack] + [t]
                seen.add(t)
                stack.append((t, iter(p.successors(t))))
                break
        else:
            stack.pop()


def df_generator(p):
    seen = set()

    def visit(n):
        seen.add(n.state)
        yield n
        for k in p.expand(n):
            if k.state not in seen:
                yield from visit(k)

    for n in visit(p.root()):
        if p.is_goal(n.state):
            return n


def df_move_to_top(p):
    todo, done = {p.initial: Node(p.initial)}, set()
    while todo:
        s, n = todo.popitem()
        if p.is_goal(s):
            return n
        done.add(s)
        for _, t, _ in p.successors(s):
            if t not in done:
                todo.pop(t, None)
                todo[t] = Node(t, n)


def df_guided(p):
    todo, parents = deque([(p.initial, None)]), {}
    while todo:
        s, link = todo.popleft()
        if s in parents:
            continue
        parents[s] = link
        if p.is_goal(s):
            return unwind(parents, s)
        kids = sorted(p.successors(s), key=lambda k: p.h(k[1]), reverse=True)
        todo.extendleft((t, (s, a)) for a, t, _ in kids)


def id_cutoff(p):
    def dls(way, left):
        if p.is_goal(way[-1]):
            return way
        if not left:
            return "cutoff"
        outcome = None
        for _, t, _ in p.successors(way[-1]):
            if t not in way:
                r = dls(way + [t], left - 1)
                if isinstance(r, list):
                    return r
                outcome = outcome or r
        return outcome

    limit = 0
    while (r := dls([p.initial], limit)) == "cutoff":
        limit += 1
    return r


def id_depths(p):
    for limit in itertools.count():
        stack, depth = [p.root()], {}
        while stack:
            n = stack.pop()
            if depth.get(n.state, limit + 1) <= n.depth:
                continue
            depth[n.state] = n.depth
            if p.is_goal(n.state):
                return n
            if n.depth < limit:
                stack.extend(p.expand(n))
        if limit not in depth.values():
            return None


def id_generator(p):
    def plans(s, left):
        if left == 0:
            if p.is_goal(s):
                yield []
            return
        for a in p.actions(s):
            for rest in plans(p.result(s, a), left - 1):
                yield [a, *rest]

    return next(plan for d in itertools.count() for plan in plans(p.initial, d))


def id_pacman(problem):
    for limit in itertools.count(1):
        stack, start = Stack(), problem.getStartState()
        stack.push((start, [], {start}))
        while not stack.isEmpty():
            s, moves, above = stack.pop()
            if problem.isGoalState(s):
                return moves
            if len(moves) < limit:
                for t, a, _ in problem.getSuccessors(s):
                    if t not in above:
                        stack.push((t, moves + [a], above | {t}))


class Deepening:
    def __call__(self, p):
        self.p, self.plan, self.above = p, [], set()
        for limit in itertools.count():
            if self.dive(p.initial, limit):
                return self.plan

    def dive(self, s, left):
        if self.p.is_goal(s):
            return True
        if left and s not in self.above:
            self.above.add(s)
            for a, t, _ in self.p.successors(s):
                self.plan.append(a)
                if self.dive(t, left - 1):
                    return True
                self.plan.pop()
            self.above.remove(s)
        return False


def id_early(p):
    if p.is_goal(p.initial):
        return Node(p.initial)
    for limit in itertools.count(1):
        stack = [Node(p.initial)]
        while stack:
            n = stack.pop()
            for _, t, _ in p.successors(n.state):
                k = Node(t, n, n.g + 1)
                if p.is_goal(t):
                    return k
                if k.g < limit:
                    stack.append(k)


def uc_lazy(p):
    heap, best, parents = [(p.zero_cost, p.initial)], {p.initial: p.zero_cost}, {p.initial: None}
    while heap:
        g, s = heapq.heappop(heap)
        if g > best[s]:
            continue
        if p.is_goal(s):
            return unwind(parents, s)
        for a, t, c in p.successors(s):
            if t not in best or add(g, c) < best[t]:
                best[t], parents[t] = add(g, c), (s, a)
                heapq.heappush(heap, (best[t], t))


def uc_heapify(p):
    heap, done = [Node(p.initial, None, p.zero_cost)], set()
    while heap:
        n = heapq.heappop(heap)
        if p.is_goal(n.state):
            return n
        done.add(n.state)
        for a in p.actions(n.state):
            t = p.result(n.state, a)
            g = add(n.g, p.action_cost(n.state, a, t))
            old = next((k for k in heap if k.state == t), None)
            if old and g < old.g:
                old.g, old.parent = g, n
                heapq.heapify(heap)
            elif not old and t not in done:
                heapq.heappush(heap, Node(t, n, g))


def uc_pacman(problem):
    class ByCost(PriorityQueue):
        def push(self, x):
            super().push(x, problem.getCostOfActions(x[1]))

    return pacman(problem, ByCost())


def uc_queue(p):
    q, done = queue.PriorityQueue(), set()
    q.put(Item(p.zero_cost, p.zero_cost, p.initial))
    while not q.empty():
        e = q.get()
        if p.is_goal(e.state):
            return e.plan
        if e.state not in done:
            done.add(e.state)
            for a, t, c in p.successors(e.state):
                q.put(Item(add(e.g, c), add(e.g, c), t, e.plan + [a]))


def uc_buckets(p):
    buckets, done = {p.zero_cost: [[p.initial]]}, set()
    while buckets:
        g = min(buckets)
        for way in buckets.pop(g):
            if p.is_goal(way[-1]):
                return way
            if way[-1] not in done:
                done.add(way[-1])
                for _, t, c in p.successors(way[-1]):
                    buckets.setdefault(add(g, c), []).append(way + [t])


def uc_peek(p):
    todo, done, sighted = [p.root()], set(), []
    while todo:
        n = todo.pop(0)
        if p.is_goal(n.state):
            return n
        done.add(n.state)
        for k in p.expand(n):
            sighted.append(p.is_goal(k.state))
            bisect.insort(todo, k, key=lambda m: m.g)
        todo = [k for k in todo if k.state not in done]


def gr_pacman(problem, heuristic=None):
    class ByGuess(PriorityQueue):
        def push(self, x):
            super().push(x, heuristic(x[0], problem) if heuristic else problem.h(x[0]))

    return pacman(problem, ByGuess())


def gr_min(p):
    todo, parents = [p.initial], {p.initial: None}
    while todo:
        s = min(todo, key=p.h)
        todo.remove(s)
        if p.is_goal(s):
            return unwind(parents, s)
        for a, t, _ in p.successors(s):
            if t not in parents:
                parents[t] = s, a
                todo.append(t)


def gr_early(p):
    if p.is_goal(p.initial):
        return []
    heap, seen = [Item(p.h(p.initial), None, p.initial)], {p.initial}
    while heap:
        e = heapq.heappop(heap)
        for a in p.actions(e.state):
            t = p.result(e.state, a)
            if p.is_goal(t):
                return e.plan + [a]
            if t not in seen:
                seen.add(t)
                heapq.heappush(heap, Item(p.h(t), None, t, e.plan + [a]))


def gr_recursive(p):
    def step(ways, done):
        if not ways:
            return None
        way, *rest = sorted(ways, key=lambda w: p.h(w[-1]))
        if p.is_goal(way[-1]):
            return way
        new = {t: way + [t] for _, t, _ in p.successors(way[-1]) if t not in done}
        return step(list(new.values()) + rest, done | set(new))

    return step([[p.initial]], {p.initial})


class BestFirst:
    def __init__(self, score):
        self.score = score

    def __call__(self, p):
        q, self.best = PriorityQueue(), {p.initial: p.zero_cost}
        q.push(p.root(), self.score(p, p.root()))
        while not q.isEmpty():
            n = q.pop()
            if n.g != self.best[n.state]:
                continue
            if p.is_goal(n.state):
                return n
            for k in p.expand(n):
                if k.state not in self.best or k.g < self.best[k.state]:
                    self.best[k.state] = k.g
                    q.push(k, self.score(p, k))


def gr_queue(p):
    q, seen = queue.PriorityQueue(), {p.initial}
    q.put((p.h(p.initial), 0, Node(p.initial)))
    while q.qsize():
        n = q.get()[-1]
        if p.is_goal(n.state):
            return n
        for _, t, _ in p.successors(n.state):
            if t not in seen:
                seen.add(t)
                q.put((p.h(t), -len(seen), Node(t, n)))


def as_pacman(problem, heuristic=None):
    q, best = PriorityQueue(), {}
    q.push((problem.getStartState(), []), 0)
    while not q.isEmpty():
        s, moves = q.pop()
        if problem.isGoalState(s):
            return moves
        g = problem.getCostOfActions(moves)
        if s not in best or g < best[s]:
            best[s] = g
            for t, a, c in problem.getSuccessors(s):
                h = heuristic(t, problem) if heuristic else problem.h(t)
                q.push((t, moves + [a]), add(add(g, c), h))


def as_open_set(p):
    todo, g, parents = {p.initial}, {p.initial: p.zero_cost}, {p.initial: None}
    while todo:
        s = min(todo, key=lambda t: (add(g[t], p.h(t)), t))
        if p.is_goal(s):
            return unwind(parents, s)
        todo.remove(s)
        for a in p.actions(s):
            t = p.result(s, a)
            new = add(g[s], p.action_cost(s, a, t))
            if t not in g or new < g[t]:
                g[t], parents[t] = new, (s, a)
                todo.add(t)


def as_heapify(p):
    heap, known = [Item(p.h(p.initial), p.zero_cost, p.initial)], {p.initial: p.zero_cost}
    while heap:
        e = heapq.heappop(heap)
        if p.is_goal(e.state):
            return e.plan
        for a, t, c in p.successors(e.state):
            g = add(e.g, c)
            if t not in known or g < known[t]:
                known[t] = g
                heap[:] = [k for k in heap if k.state != t]
                heap.append(Item(add(g, p.h(t)), g, t, e.plan + [a]))
        heapq.heapify(heap)


def as_bisect(p):
    todo, best = [(p.h(p.initial), p.zero_cost, [p.initial])], {}
    while todo:
        _, g, way = todo.pop(0)
        if way[-1] in best and best[way[-1]] <= g:
            continue
        best[way[-1]] = g
        if p.is_goal(way[-1]):
            return way
        for _, t, c in p.successors(way[-1]):
            bisect.insort(todo, (add(add(g, c), p.h(t)), add(g, c), way + [t]))


def as_mutable(p):
    todo = [Node(p.initial, None, p.zero_cost)]
    nodes, dead_ends = {p.initial: todo[0]}, []
    while todo:
        todo.sort(key=lambda n: add(n.g, p.h(n.state)), reverse=True)
        n = todo.pop()
        if p.is_goal(n.state):
            return n
        if not list(p.actions(n.state)):
            dead_ends.append(n.state)
        for _, t, c in p.successors(n.state):
            k = nodes.setdefault(t, Node(t, n, None))
            if k.g is None or add(n.g, c) < k.g:
                k.g, k.parent = add(n.g, c), n
                if k not in todo:
                    todo.append(k)


RIGHT = [
    ("BF", bf_pacman),
    ("BF", bf_parents),
    ("BF", bf_layers),
    ("BF", bf_generator),
    ("BF", bf_debug),
    ("DF", df_pacman),
    ("DF", df_recursive),
    ("DF", df_iterators),
    ("DF", df_generator),
    ("DF", df_move_to_top),
    ("DF", df_guided),
    ("ID", id_cutoff),
    ("ID", id_depths),
    ("ID", id_generator),
    ("ID", id_pacman),
    ("ID", id_early),
    ("UC", uc_lazy),
    ("UC", uc_heapify),
    ("UC", uc_pacman),
    ("UC", uc_queue),
    ("UC", uc_buckets),
    ("UC", uc_peek),
    ("GR", gr_pacman),
    ("GR", gr_min),
    ("GR", gr_early),
    ("GR", gr_recursive),
    ("GR", gr_queue),
    ("AS", as_pacman),
    ("AS", as_open_set),
    ("AS", as_heapify),
    ("AS", as_bisect),
    ("AS", as_mutable),
    ("BF", Breadth()),
    ("ID", Deepening()),
    ("GR", BestFirst(lambda p, n: p.h(n.state))),
    ("AS", BestFirst(lambda p, n: add(n.g, p.h(n.state)))),
]
