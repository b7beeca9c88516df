"""Makes every copy of a function that differs from it by one small slip."""

import ast
import copy
import inspect

from tests.learn.mutation import originals

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.GtE, ast.Gt],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
NAMES = {
    "state": ["child"],
    "child": ["state"],
    "action": ["child"],
    "g": ["cost"],
    "cost": ["g"],
    "new_g": ["g", "cost"],
    "f": ["new_g"],
    "depth": ["limit"],
    "min": ["max"],
}
METHODS = {"pop": "popleft", "popleft": "pop", "append": "appendleft"}


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def slips(node):
    """What might have been written in place of this node."""
    match node:
        case ast.Compare(ops=[operator]):
            return [changed(node, ops=[other()]) for other in OPERATORS.get(type(operator), [])]
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            swapped = [changed(node, op=other()) for other in OPERATORS[type(node.op)]]
            if isinstance(node, ast.AugAssign):
                return [*swapped, ast.Pass()]
            return swapped + (node.values if isinstance(node, ast.BoolOp) else [node.left])
        case ast.Constant(value=bool()):
            return [ast.Constant(not node.value)]
        case ast.Constant(value=int()):
            return [ast.Constant(node.value + 1), ast.Constant(node.value - 1)]
        case ast.Name(ctx=ast.Load()):
            return [changed(node, id=other) for other in NAMES.get(node.id, [])]
        case ast.Attribute() if node.attr in METHODS:
            return [changed(node, attr=METHODS[node.attr])]
        case ast.If() | ast.While():
            tests = ast.UnaryOp(ast.Not(), node.test), ast.Constant(True)
            return [changed(node, test=test) for test in tests]
        case ast.Continue():
            return [ast.Pass(), ast.Break()]
        case ast.Return(value=ast.Constant(value=None)):
            return [ast.Pass(), ast.Return(ast.List([], ast.Load()))]
        case ast.Expr() | ast.Return() | ast.Assign(targets=[ast.Subscript()]):
            return [ast.Pass()]
    return []


def variants(node):
    """Each copy of the node that has one slip, in itself or somewhere below."""
    yield from slips(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (changed(node, **{field: other}) for other in variants(value))
        elif isinstance(value, list):
            for place, item in enumerate(value):
                for other in variants(item):
                    yield changed(node, **{field: [*value[:place], other, *value[place + 1 :]]})


def mutants_of(function):
    """The source of each mutant, by a name that quotes its changed line. The original is first."""
    tree = ast.parse(inspect.getsource(function))
    original = ast.unparse(tree)
    mutants = {f"{function.__name__} unchanged": original}
    for source in map(ast.unparse, variants(tree)):
        pairs = zip(original.splitlines(), source.splitlines(), strict=True)
        for number, (old, new) in enumerate(pairs, 1):
            if old != new:
                mutants[f"{function.__name__} line {number}: {new.strip()}"] = source
    return mutants


def compiled(source, step=None):
    """If `step` is given, it is called on each turn of a loop."""
    tree = ast.parse(source)
    for node in ast.walk(tree) if step else []:
        if isinstance(node, ast.While | ast.For):
            node.body[:0] = ast.parse("step()").body
    names = vars(originals) | {"step": step}
    exec(compile(tree, "mutant.py", "exec"), names)
    return names[tree.body[0].name]
