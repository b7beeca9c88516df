"""The built-in teams, and the forms in which a student may give one."""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from ..contest.team import ContestTeam

# Each is a module here, whose `team()` makes a fresh pair of agents. They load on first use.
TEAMS = ("reflex", "astar", "pddl", "champion")


def makers(team: Any) -> list[Callable[[], Any]]:
    """For each of the two agents, a function that makes it. A pair may mix in built-in agents."""
    if isinstance(team, str):
        if (name := team.strip().lower()) not in TEAMS:
            raise ValueError(f"there is no team {team!r:.40}; there are {', '.join(TEAMS)}")
        pair = import_module(f".{name}", __name__).team()
        return [partial(pair.__getitem__, role) for role in (0, 1)]
    members = team if isinstance(team, Sequence) else (team, team)
    if len(members) != 2:
        raise ValueError(f"a team has two agents, not {len(members)}")
    # Two agents that share something, such as a list of claims, still share its copy.
    copies: dict[int, Any] | None = None if members[0] is members[1] else {}
    return [_maker(member, role, copies) for role, member in enumerate(members)]


def _maker(member: Any, role: int, copies: dict[int, Any] | None) -> Callable[[], Any]:
    if isinstance(member, str):
        return makers(member)[role]
    if isinstance(member, type):
        return member
    if not callable(member) and not hasattr(member, "act"):
        raise TypeError(f"an agent is a function, or a class with `act`, not {member!r:.40}")
    return partial(copy.deepcopy, member, copies)  # so that each game starts with no memory


def team_name(team: Any) -> str:
    if isinstance(team, ContestTeam):
        return team.name
    if isinstance(team, str):
        return team.strip().lower()
    if isinstance(team, Sequence):
        return " + ".join(dict.fromkeys(map(team_name, team)))
    return getattr(team, "__name__", type(team).__name__).replace("<lambda>", "your agent")
