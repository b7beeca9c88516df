"""The built-in policies, and the forms in which a student may give one."""

import copy
from collections.abc import Callable, Iterable
from functools import partial
from reprlib import repr as brief
from typing import Any

from ....search.entrants import by_name
from .champion import Champion
from .checkout import Checkout
from .swarm import swarm

MOST_POLICIES = 200
POLICIES: dict[str, Any] = {"swarm": swarm, "checkout": Checkout, "champion": Champion}


def maker(policy: Any) -> Callable[[], Any]:
    """A function that makes a fresh policy, so that each run starts with no memory."""
    if isinstance(policy, str):
        if (name := policy_name(policy)) not in POLICIES:
            raise ValueError(f"there is no policy {brief(policy)}; there are {', '.join(POLICIES)}")
        policy = POLICIES[name]
    if isinstance(policy, type):
        if not any({"act", "__call__"} & vars(base).keys() for base in policy.__mro__):
            raise TypeError(f"the class {policy.__name__} needs a method `act(self, view)`")
        return policy
    if not callable(policy) and not hasattr(policy, "act"):
        raise TypeError(
            f"a policy is a name, a function or a class with `act`, not {brief(policy)}"
        )
    return partial(copy.deepcopy, policy)


def policy_name(policy: Any) -> str:
    if isinstance(policy, str):
        return policy.strip().lower()
    return getattr(policy, "__name__", type(policy).__name__).replace("<lambda>", "your policy")


def named(policies: Any) -> dict[str, Any]:
    """One policy, or a list or dict of them."""
    several = policies if isinstance(policies, Iterable) else [policies]
    found = by_name(several, policy_name, MOST_POLICIES + 1)
    if not 1 <= len(found) <= MOST_POLICIES:
        raise ValueError(f"give from 1 to {MOST_POLICIES} policies")
    for name, policy in found.items():
        try:
            maker(policy)
        except TypeError as error:
            raise TypeError(f"{name:.40}: {error}") from None
    return found
