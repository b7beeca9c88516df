"""What a subclass of one of our problems may inherit. A heuristic is proven only for our rules."""

from .slips import replaces

NEW_MOVES = "result", "successors", "moves_from", "expand"
RULES = (*NEW_MOVES, "action_cost", "is_goal")


def says_so(problem: object, world: type, name: str) -> bool:
    """Whether it has that name itself, as in `h = Walk.h`, or in an `h` that calls `super().h`."""
    kinds = type(problem).__mro__
    return any(name in vars(each) for each in (problem, *kinds[: kinds.index(world)]))


def inherits(problem: object, world: type, name: str, rules: tuple[str, ...] = RULES) -> bool:
    is_changed = any(replaces(problem, getattr(world, rule)) for rule in rules)
    return not is_changed or says_so(problem, world, name)


def require_same_moves(problem: object, world: type) -> None:
    """For `predecessors`, which knows only where our own moves come from."""
    if not inherits(problem, world, "predecessors", NEW_MOVES):
        raise AttributeError(
            f"{type(problem).__name__} may add moves, so it inherits no predecessors. Write "
            f"predecessors(self, state); or, if it adds none, put predecessors = "
            f"{world.__name__}.predecessors in the class"
        )
