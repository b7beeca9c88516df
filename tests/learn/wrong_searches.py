"""Searches with one slip each, model-written from the manual alone."""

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


def bf_parents_1(p):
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


def bf_debug_2(p):
    log = [("start branches", len(list(p.actions(p.initial))))]
    q, seen = queue.LifoQueue(), [p.initial]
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


class Breadth_3:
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
                    self.todo[t] = plan + [a]


def bf_layers_4(p):
    layer, seen = {p.initial: [p.initial]}, {p.initial}
    while layer:
        for s in layer:
            if p.is_goal(s):
                return layer[s]
        layer = {
            t: way + [t] for s, way in layer.items() for _, t, _ in p.successors(s) if t not in seen
        }


def df_recursive_5(p, s=None, seen=None):
    if seen is None:
        s, seen = p.initial, set()
    if p.is_goal(s):
        return []
    seen.add(s)
    for a in p.actions(s):
        t = p.result(s, a)
        if t not in seen and (rest := df_recursive_5(p, t, seen)) is not None:
            return rest + [a]


def df_iterators_6(p):
    if p.is_goal(p.initial):
        return [p.initial]
    stack, seen = [(p.initial, iter(p.successors(p.initial)))], {p.initial}
    while stack:
        for _, t, _ in stack[-1][1]:
            if t not in seen:
                if p.is_goal(t):
                    return [s for s, _ in stack]
                seen.add(t)
                stack.append((t, iter(p.successors(t))))
                break
        else:
            stack.pop()


def df_guided_7(p):
    todo, parents = deque([(p.initial, None)]), {}
    while todo:
        s, link = todo.popleft()
        if s in parents:
            continue
        parents[s] = link
        if p.is_goal(s):
            return unwind(parents, s)
        kids = sorted(p.successors(s), key=lambda k: p.h(k[1]), reverse=True)
        todo.extend((t, (s, a)) for a, t, _ in kids)


def id_depths_8(p):
    for limit in itertools.count():
        stack, depth = [p.root()], {}
        while stack:
            n = stack.pop()
            if n.state in depth:
                continue
            depth[n.state] = n.depth
            if p.is_goal(n.state):
                return n
            if n.depth < limit:
                stack.extend(p.expand(n))
        if limit not in depth.values():
            return None


def id_cutoff_9(p):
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
                outcome = r
        return outcome

    limit = 0
    while (r := dls([p.initial], limit)) == "cutoff":
        limit += 1
    return r


def id_pacman_10(problem):
    for limit in itertools.count(1, 2):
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


def gr_min_11(p):
    todo, parents = [p.initial], {p.initial: None}
    while todo:
        s = max(todo, key=p.h)
        todo.remove(s)
        if p.is_goal(s):
            return unwind(parents, s)
        for a, t, _ in p.successors(s):
            if t not in parents:
                parents[t] = s, a
                todo.append(t)


def gr_queue_12(p):
    q, seen = queue.PriorityQueue(), {p.initial}
    q.put((p.h(p.initial), 0, Node(p.initial)))
    while q.qsize():
        n = q.get()[-1]
        if p.is_goal(n.state):
            return n
        for _, t, _ in p.successors(n.state):
            if t not in seen:
                seen.add(t)
                q.put((p.h(n.state), -len(seen), Node(t, n)))


def gr_recursive_13(p):
    def step(ways, done):
        if not ways:
            return None
        way, *rest = sorted(ways, key=lambda w: p.h(w[-1]))
        if p.is_goal(way[-1]):
            return way
        new = {t: way + [t] for _, t, _ in p.successors(way[-1]) if t not in done}
        return step(list(new.values()), done | set(new))

    return step([[p.initial]], {p.initial})


def uc_lazy_14(p):
    heap, best, parents = [(p.zero_cost, p.initial)], {p.initial: p.zero_cost}, {p.initial: None}
    while heap:
        g, s = heapq.heappop(heap)
        if g > best[s]:
            continue
        if p.is_goal(s):
            return unwind(parents, s)
        for a, t, c in p.successors(s):
            if t not in best:
                best[t], parents[t] = add(g, c), (s, a)
                heapq.heappush(heap, (best[t], t))


def uc_lazy_15(p):
    heap, best, parents = [(p.zero_cost, p.initial)], {p.initial: p.zero_cost}, {p.initial: None}
    while heap:
        g, s = heapq.heappop(heap)
        if g > best[s]:
            continue
        if p.is_goal(s):
            return unwind(parents, s)
        for a, t, c in p.successors(s):
            if t not in best or add(g, c) < best[t]:
                best[t] = add(g, c)
                parents.setdefault(t, (s, a))
                heapq.heappush(heap, (best[t], t))


def uc_lazy_16(p):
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
                heap.append((best[t], t))


def uc_heapify_17(p):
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
            elif not old and t not in done:
                heapq.heappush(heap, Node(t, n, g))


def uc_heapify_18(p):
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
                old.parent = n
                heapq.heapify(heap)
            elif not old and t not in done:
                heapq.heappush(heap, Node(t, n, g))


def uc_pacman_19(problem):
    class ByCost(PriorityQueue):
        def push(self, x):
            super().push(x, problem.getCostOfActions(x[1][-1:]))

    return pacman(problem, ByCost())


def uc_queue_20(p):
    q, done = queue.PriorityQueue(), set()
    q.put(Item(p.zero_cost, p.zero_cost, p.initial))
    while q:
        e = q.get()
        if p.is_goal(e.state):
            return e.plan
        if e.state not in done:
            done.add(e.state)
            for a, t, c in p.successors(e.state):
                q.put(Item(add(e.g, c), add(e.g, c), t, e.plan + [a]))


def uc_queue_21(p):
    q, done = queue.PriorityQueue(), set()
    q.put(Item(p.zero_cost, p.zero_cost, p.initial))
    while not q.empty():
        e = q.get()
        if p.is_goal(e.state):
            return e.plan
        if e.state not in done:
            done.add(e.state)
            for a, t, c in p.successors(e.state):
                q.put(Item(add(e.g, c), c, t, e.plan + [a]))


def uc_buckets_22(p):
    buckets, done = {p.zero_cost: [[p.initial]]}, set()
    while buckets:
        g = min(buckets)
        for way in buckets.pop(g):
            if p.is_goal(way[-1]):
                return way
            if way[-1] not in done:
                done.add(way[-1])
                for _, t, c in p.successors(way[-1]):
                    buckets[add(g, c)] = [way + [t]]


def uc_peek_23(p):
    todo, done = [p.root()], set()
    while todo:
        n = todo.pop(0)
        if p.is_goal(n.state):
            return n
        done.add(n.state)
        for k in p.expand(n):
            if p.is_goal(k.state):
                return k
            bisect.insort(todo, k, key=lambda m: m.g)
        todo = [k for k in todo if k.state not in done]


def uc_buckets_24(p, done=set()):
    buckets = {p.zero_cost: [[p.initial]]}
    while buckets:
        g = min(buckets)
        for way in buckets.pop(g):
            if p.is_goal(way[-1]):
                return way
            if way[-1] not in done:
                done.add(way[-1])
                for _, t, c in p.successors(way[-1]):
                    buckets.setdefault(add(g, c), []).append(way + [t])


def uc_peek_25(p):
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
    return n


def as_pacman_26(problem, heuristic=None):
    q, best = PriorityQueue(), {}
    q.push((problem.getStartState(), []), 0)
    while not q.isEmpty():
        s, moves = q.pop()
        if problem.isGoalState(s):
            return moves
        g = problem.getCostOfActions(moves)
        if s not in best:
            best[s] = g
            for t, a, c in problem.getSuccessors(s):
                h = heuristic(t, problem) if heuristic else problem.h(t)
                q.push((t, moves + [a]), add(add(g, c), h))


def as_pacman_27(problem, heuristic=None):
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
                q.push((t, moves + [a]), add(g, h))


def as_open_set_28(p):
    todo, g, parents = {p.initial}, {p.initial: p.zero_cost}, {p.initial: None}
    while todo:
        s = min(todo, key=lambda t: (add(g[t], p.h(t)), t))
        if p.is_goal(s):
            return unwind(parents, s)
        todo.remove(s)
        for a in p.actions(s):
            t = p.result(s, a)
            new = add(g[s], p.action_cost(s, a, t))
            if t not in g or add(new, p.h(t)) < g[t]:
                g[t], parents[t] = new, (s, a)
                todo.add(t)


def as_open_set_29(p):
    todo, g, parents = {p.initial}, {p.initial: p.zero_cost}, {p.initial: None}
    while todo:
        s = min(todo, key=lambda t: (g[t], p.h(t), t))
        if p.is_goal(s):
            return unwind(parents, s)
        todo.remove(s)
        for a in p.actions(s):
            t = p.result(s, a)
            new = add(g[s], p.action_cost(s, a, t))
            if t not in g or new < g[t]:
                g[t], parents[t] = new, (s, a)
                todo.add(t)


def as_open_set_30(p):
    todo, g, parents = {p.initial}, {p.initial: p.zero_cost}, {p.initial: None}
    while todo:
        s = min(todo, key=lambda t: (add(g[t], p.h(t)), t))
        if p.is_goal(s):
            return unwind(parents, s)
        todo.remove(s)
        for a in p.actions(s):
            t = p.result(s, a)
            new = add(g[s], p.action_cost(p.initial, a, t))
            if t not in g or new < g[t]:
                g[t], parents[t] = new, (s, a)
                todo.add(t)


def as_heapify_31(p):
    heap, known = [Item(p.h(p.initial), p.zero_cost, p.initial)], {p.initial: p.zero_cost}
    while heap:
        e = heapq.heappop(heap)
        if p.is_goal(e.state):
            return e.plan
        for a, t, c in p.successors(e.state):
            g = add(e.f, c)
            if t not in known or g < known[t]:
                known[t] = g
                heap[:] = [k for k in heap if k.state != t]
                heap.append(Item(add(g, p.h(t)), g, t, e.plan + [a]))
        heapq.heapify(heap)


def as_heapify_32(p):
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
                heap.append(Item(add(g, p.h(e.state)), g, t, e.plan + [a]))
        heapq.heapify(heap)


def as_bisect_33(p):
    todo, best = [(p.h(p.initial), p.zero_cost, [p.initial])], {}
    while todo:
        _, g, way = todo.pop(0)
        if way[-1] in best and best[way[-1]] < g:
            continue
        best[way[-1]] = g
        if p.is_goal(way[-1]):
            return way
        for _, t, c in p.successors(way[-1]):
            bisect.insort(todo, (add(add(g, c), p.h(t)), add(g, c), way + [t]))


def as_bisect_34(p):
    todo, best = [(p.h(p.initial), p.zero_cost, [p.initial])], {}
    while todo:
        _, g, way = todo.pop(0)
        if way[-1] in best and best[way[-1]] <= g:
            continue
        best[way[-1]] = g
        if p.is_goal(way[-1]):
            return way
        for _, t, c in p.successors(way[-1]):
            g = add(g, c)
            bisect.insort(todo, (add(g, p.h(t)), g, way + [t]))


def as_mutable_35(p):
    todo = [Node(p.initial, None, p.zero_cost)]
    nodes, dead_ends = {p.initial: todo[0]}, []
    while todo:
        todo.sort(key=lambda n: add(n.g, p.h(n.state)))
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


def as_mutable_36(p):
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
                k.g = add(n.g, c)
                if k not in todo:
                    todo.append(k)


WRONG = [
    ("BF", bf_parents_1, "The start is never tested as a goal."),
    ("BF", bf_debug_2, "The queue is last in, first out."),
    ("BF", Breadth_3(), "A later way overwrites the plan of a waiting state."),
    ("BF", bf_layers_4, "New layers are never marked seen, so cycles never end."),
    ("DF", df_recursive_5, "The plan is built backwards."),
    ("DF", df_iterators_6, "The list of states leaves out the goal."),
    ("DF", df_guided_7, "Children join the far end, so the stack is a queue."),
    ("ID", id_depths_8, "A state met again nearer the root is dropped."),
    ("ID", id_cutoff_9, "Only the last child's cutoff is remembered."),
    ("ID", id_pacman_10, "The limit rises by two, so a longer plan can come first."),
    ("GR", gr_min_11, "It takes the highest h."),
    ("GR", gr_queue_12, "A child is ranked by its parent's h."),
    ("GR", gr_recursive_13, "The rest of the frontier is forgotten."),
    ("UC", uc_lazy_14, "The first way to a state is kept though a cheaper one turns up."),
    ("UC", uc_lazy_15, "A cheaper way updates g but not the parent."),
    ("UC", uc_lazy_16, "It appends to the heap instead of pushing."),
    ("UC", uc_heapify_17, "The heap is not repaired after a cost is lowered in place."),
    ("UC", uc_heapify_18, "A cheaper way updates the parent but not g."),
    ("UC", uc_pacman_19, "The priority is the cost of the last action alone."),
    ("UC", uc_queue_20, "The queue object is always true, so with no plan it waits for ever."),
    ("UC", uc_queue_21, "The stored g is only the last step's cost."),
    ("UC", uc_buckets_22, "A path overwrites others of the same cost."),
    ("UC", uc_peek_23, "It returns a goal as soon as it is generated."),
    ("UC", uc_buckets_24, "The closed set is a default argument, kept between calls."),
    ("UC", uc_peek_25, "With no plan it returns the last node taken."),
    ("AS", as_pacman_26, "An expanded state is never reopened."),
    ("AS", as_pacman_27, "The priority leaves out the last step's cost."),
    ("AS", as_open_set_28, "It compares the new f with the old g."),
    ("AS", as_open_set_29, "It orders by the pair (g, h) instead of the sum."),
    ("AS", as_open_set_30, "The step cost is asked from the start, not the current state."),
    ("AS", as_heapify_31, "A child's g is built on its parent's f."),
    ("AS", as_heapify_32, "The f of a child uses its parent's h."),
    ("AS", as_bisect_33, "Equal g is expanded again, so a free cycle never ends."),
    ("AS", as_bisect_34, "The g piles up from one sibling to the next."),
    ("AS", as_mutable_35, "It sorts upwards and pops the end, taking the highest f."),
    ("AS", as_mutable_36, "A node that gets a cheaper g keeps its old parent."),
]
