"""Thirty student-style searches with one slip each, model-written from the manual alone."""

import heapq
import itertools
from collections import deque


class Fringe(list):
    def push(self, item, priority):
        self.append((priority, item))

    def take(self):
        return self.pop(min(range(len(self)), key=lambda i: self[i][0]))[1]


def generic(problem, priority):
    fringe, best = Fringe(), {problem.initial: problem.zero_cost}
    fringe.push(problem.root(), 0)
    while fringe:
        node = fringe.take()
        if node.g > best[node.state]:
            continue
        if problem.is_goal(node.state):
            return node
        for kid in problem.expand(node):
            if kid.state not in best or kid.g < best[kid.state]:
                best[kid.state] = kid.g
                fringe.push(kid, priority(kid))


def bf_parent_overwritten(problem):
    todo, done, parent = deque([problem.initial]), set(), {}
    while todo:
        s = todo.popleft()
        done.add(s)
        if problem.is_goal(s):
            route = [s]
            while route[0] in parent:
                route.insert(0, parent[route[0]])
            return route
        for _, t, _ in problem.successors(s):
            if t not in done:
                parent[t] = s
                if t not in todo:
                    todo.append(t)


def bf_start_untested(problem):
    nodes, seen = [problem.root()], {problem.initial}
    for node in nodes:
        for kid in problem.expand(node):
            if kid.state not in seen:
                if problem.is_goal(kid.state):
                    return kid
                seen.add(kid.state)
                nodes.append(kid)


def bf_break(problem):
    line, seen = [(problem.getStartState(), [])], [problem.getStartState()]
    while line:
        s, moves = line.pop(0)
        if problem.isGoalState(s):
            return moves
        for t, a, _ in problem.getSuccessors(s):
            if t in seen:
                break
            seen.append(t)
            line.append((t, moves + [a]))


def bf_layer_reset(problem):
    layer, seen = {problem.initial: []}, set()
    while layer:
        seen.update(layer)
        for s, plan in layer.items():
            following = {}
            if problem.is_goal(s):
                return plan
            for a, t, _ in problem.successors(s):
                if t not in seen:
                    following[t] = plan + [a]
        layer = following


def bf_remove_while_looping(problem):
    todo, plans = [problem.initial], {problem.initial: []}
    while todo:
        for s in todo:
            todo.remove(s)
            if problem.is_goal(s):
                return plans[s]
            for a in problem.actions(s):
                if (t := problem.result(s, a)) not in plans:
                    plans[t] = plans[s] + [a]
                    todo.append(t)


def df_first_child_only(problem):
    seen = set()

    def go(node):
        seen.add(node.state)
        if problem.is_goal(node.state):
            return node
        for kid in problem.expand(node):
            if kid.state not in seen:
                return go(kid)

    return go(problem.root())


def df_trail_not_undone(problem):
    seen, trail = set(), []

    def go(s):
        seen.add(s)
        if problem.isGoalState(s):
            return True
        for t, a, _ in problem.getSuccessors(s):
            if t not in seen:
                trail.append(a)
                if go(t):
                    return True
        return False

    return trail if go(problem.getStartState()) else None


def df_default_set(problem, node=None, seen=set()):
    if node is None:
        node = problem.root()
    if problem.is_goal(node.state):
        return node
    seen.add(node.state)
    for kid in problem.expand(node):
        if kid.state not in seen and (got := df_default_set(problem, kid, seen)) is not None:
            return got


def df_parent_check_only(problem):
    stack = [problem.root()]
    while stack:
        n = stack.pop()
        if problem.is_goal(n.state):
            return n
        stack += [k for k in problem.expand(n) if n.parent is None or k.state != n.parent.state]


def df_empty_is_false(problem):
    def go(s, seen):
        if problem.is_goal(s):
            return []
        seen.add(s)
        for a, t, _ in problem.successors(s):
            if t not in seen and (rest := go(t, seen)):
                return [a] + rest

    return go(problem.initial, set())


def limited(problem, route, limit):
    if problem.is_goal(route[-1]):
        return route
    if len(route) <= limit:
        for _, t, _ in problem.successors(route[-1]):
            if t not in route and (got := limited(problem, route + [t], limit)):
                return got


def id_doubling(problem):
    limit = 1
    while not (route := limited(problem, [problem.initial], limit)):
        limit *= 2
    return route


def id_capped(problem):
    return next(filter(None, (limited(problem, [problem.initial], n) for n in range(10))), None)


def id_closed_set(problem):
    for limit in itertools.count():
        stack, closed = [(problem.getStartState(), [])], set()
        while stack:
            s, moves = stack.pop()
            if problem.isGoalState(s):
                return moves
            if s not in closed and len(moves) < limit:
                closed.add(s)
                stack.extend((t, moves + [a]) for t, a, _ in problem.getSuccessors(s))


def id_cutoff_overwritten(problem):
    def dls(s, plan, above, left):
        if problem.is_goal(s):
            return plan
        if left == 0:
            return "cutoff"
        cut = False
        for a, t, _ in problem.successors(s):
            if t not in above:
                got = dls(t, plan + [a], above | {t}, left - 1)
                if isinstance(got, list):
                    return got
                cut = got == "cutoff"
        return "cutoff" if cut else None

    for limit in itertools.count():
        if (got := dls(problem.initial, [], {problem.initial}, limit)) != "cutoff":
            return got


class Deepener:
    def __init__(self, problem):
        self.problem, self.depth = problem, {}

    def dive(self, node, limit):
        if self.problem.is_goal(node.state):
            return node
        if node.depth < self.depth.get(node.state, limit):
            self.depth[node.state] = node.depth
            for kid in self.problem.expand(node):
                if (got := self.dive(kid, limit)) is not None:
                    return got


def id_table_kept(problem):
    searcher = Deepener(problem)
    for limit in itertools.count():
        if (got := searcher.dive(problem.root(), limit)) is not None:
            return got


def uc_step_priority(problem):
    return generic(problem, lambda n: problem.action_cost(n.parent.state, n.action, n.state))


def uc_state_first(problem):
    heap, done = [(problem.initial, problem.zero_cost, [])], set()
    while heap:
        s, g, plan = heapq.heappop(heap)
        if problem.is_goal(s):
            return plan
        if s not in done:
            done.add(s)
            for a, t, c in problem.successors(s):
                heapq.heappush(heap, (t, g + c, plan + [a]))


def uc_running_total(problem):
    fringe, done = Fringe(), []
    fringe.push((problem.getStartState(), [], problem.zero_cost), 0)
    while fringe:
        s, moves, g = fringe.take()
        if problem.isGoalState(s):
            return moves
        if s not in done:
            done.append(s)
            for t, a, c in problem.getSuccessors(s):
                g += c
                fringe.push((t, moves + [a], g), g)


def uc_plan_not_updated(problem):
    dist, plans, done = {problem.initial: problem.zero_cost}, {problem.initial: []}, set()
    while todo := [s for s in dist if s not in done]:
        u = min(todo, key=dist.get)
        if problem.is_goal(u):
            return plans[u]
        done.add(u)
        for a, v, w in problem.successors(u):
            if v not in dist:
                dist[v], plans[v] = dist[u] + w, plans[u] + [a]
            elif dist[u] + w < dist[v]:
                dist[v] = dist[u] + w


def uc_append_to_heap(problem):
    heap, done, tick = [(problem.zero_cost, 0, problem.root())], set(), itertools.count(1)
    while heap:
        node = heapq.heappop(heap)[2]
        if problem.is_goal(node.state):
            return node
        if node.state not in done:
            done.add(node.state)
            for kid in problem.expand(node):
                heap.append((kid.g, next(tick), kid))


def gr_parent_h(problem):
    return generic(problem, lambda n: problem.h(n.parent.state))


def gr_hill_climb(problem):
    route = [problem.initial]
    while not problem.is_goal(route[-1]):
        options = [t for _, t, _ in problem.successors(route[-1]) if t not in route]
        if not options:
            return None
        route.append(min(options, key=problem.h))
    return route


def gr_wrong_end(problem):
    todo, plans = [problem.initial], {problem.initial: []}
    while todo:
        todo.sort(key=problem.h)
        s = todo.pop()
        if problem.is_goal(s):
            return plans[s]
        for a, t, _ in problem.successors(s):
            if t not in plans:
                plans[t] = plans[s] + [a]
                todo.append(t)


def gr_siblings_sorted(problem):
    agenda, closed = [problem.root()], set()
    while agenda:
        node, *agenda = agenda
        if problem.is_goal(node.state):
            return node
        if node.state not in closed:
            closed.add(node.state)
            agenda = sorted(problem.expand(node), key=lambda n: problem.h(n.state)) + agenda


def gr_no_empty_check(problem, heuristic):
    fringe, seen = Fringe(), {problem.getStartState()}
    s, moves = problem.getStartState(), []
    while not problem.isGoalState(s):
        for t, a, _ in problem.getSuccessors(s):
            if t not in seen:
                seen.add(t)
                fringe.push((t, moves + [a]), heuristic(t, problem))
        s, moves = fringe.take()
    return moves


def as_tuple_priority(problem):
    return generic(problem, lambda n: (problem.h(n.state), n.g))


def as_never_reopens(problem, heuristic):
    fringe, closed = Fringe(), set()
    fringe.push((problem.getStartState(), []), 0)
    while fringe:
        s, moves = fringe.take()
        if problem.isGoalState(s):
            return moves
        if s not in closed:
            closed.add(s)
            for t, a, _ in problem.getSuccessors(s):
                f = problem.getCostOfActions(moves + [a]) + heuristic(t, problem)
                fringe.push((t, moves + [a]), f)


def as_f_as_g(problem):
    heap, best = [(problem.zero_cost, problem.zero_cost, [problem.initial])], {}
    while heap:
        f, g, route = heapq.heappop(heap)
        s = route[-1]
        if problem.is_goal(s):
            return route
        if s not in best or g < best[s]:
            best[s] = g
            for _, t, c in problem.successors(s):
                heapq.heappush(heap, (f + c + problem.h(t), g + c, route + [t]))


def as_stale_f(problem):
    nodes, f = {problem.initial: problem.root()}, {problem.initial: problem.h(problem.initial)}
    while f:
        s = min(f, key=f.get)
        del f[s]
        if problem.is_goal(s):
            return nodes[s]
        for kid in problem.expand(nodes[s]):
            if kid.state not in nodes or kid.g < nodes[kid.state].g:
                nodes[kid.state] = kid
                if kid.state not in f:
                    f[kid.state] = kid.g + problem.h(kid.state)


def as_equal_is_better(problem):
    g, opened = {problem.initial: problem.zero_cost}, {problem.initial: []}
    while opened:
        s = min(opened, key=lambda s: g[s] + problem.h(s))
        plan = opened.pop(s)
        if problem.is_goal(s):
            return plan
        for a, t, c in problem.successors(s):
            if t not in g or g[s] + c <= g[t]:
                g[t], opened[t] = g[s] + c, plan + [a]


WRONG = [
    (
        "BF",
        bf_parent_overwritten,
        "It overwrites the parent of a state that is still waiting in the queue.",
    ),
    ("BF", bf_start_untested, "It tests only children, so it misses a start that is a goal."),
    ("BF", bf_break, "It uses break for continue at a child that it has seen."),
    (
        "BF",
        bf_layer_reset,
        "It resets the next layer for each state, so only the last state's children survive.",
    ),
    (
        "BF",
        bf_remove_while_looping,
        "It removes from the queue while looping over it, so it skips waiting states.",
    ),
    (
        "DF",
        df_first_child_only,
        "It returns the first recursive call's result even when that call failed.",
    ),
    ("DF", df_trail_not_undone, "It never takes an action off the plan when it backtracks."),
    (
        "DF",
        df_default_set,
        "Its visited set is a mutable default, which survives into the next search.",
    ),
    (
        "DF",
        df_parent_check_only,
        "It avoids only the state it just left, so a longer cycle traps it.",
    ),
    ("DF", df_empty_is_false, "It treats the goal's empty plan as a failure."),
    ("ID", id_doubling, "It doubles the limit, so it can find a longer plan first."),
    ("ID", id_capped, "It gives up after a hard-coded ten limits."),
    (
        "ID",
        id_closed_set,
        "It keeps a plain closed set in each pass, which blocks a shallower way to a state.",
    ),
    (
        "ID",
        id_cutoff_overwritten,
        "Only the last child decides whether a cutoff happened, so it gives up early.",
    ),
    ("ID", id_table_kept, "It does not clear its table of depths between passes."),
    ("UC", uc_step_priority, "It orders by the last step's cost, not the path's."),
    ("UC", uc_state_first, "Its heap tuples start with the state, so it orders by name."),
    (
        "UC",
        uc_running_total,
        "It adds each child's cost to g in place, so later siblings pay for earlier ones.",
    ),
    ("UC", uc_plan_not_updated, "It lowers a waiting state's cost but keeps the old plan to it."),
    ("UC", uc_append_to_heap, "It appends to its heap instead of using heappush."),
    ("GR", gr_parent_h, "It ranks a child by its parent's h."),
    ("GR", gr_hill_climb, "It keeps no frontier, so it gives up at a dead end."),
    ("GR", gr_wrong_end, "It sorts by rising h and then pops from the end."),
    ("GR", gr_siblings_sorted, "It sorts only the new children by h, not the whole frontier."),
    (
        "GR",
        gr_no_empty_check,
        "It never checks for an empty frontier, so it raises when there is no plan.",
    ),
    ("AS", as_tuple_priority, "It orders by the pair (h, g), not by their sum."),
    ("AS", as_never_reopens, "It never reopens a closed state."),
    ("AS", as_f_as_g, "It builds a child's f on its parent's f, so estimates pile up."),
    (
        "AS",
        as_stale_f,
        "It does not lower the f of a waiting state when it finds a cheaper way there.",
    ),
    (
        "AS",
        as_equal_is_better,
        "It reopens on an equal cost too, so a cycle of free actions traps it.",
    ),
]
