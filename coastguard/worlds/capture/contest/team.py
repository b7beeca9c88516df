"""A team that was written for the contest's own engine."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ContestTeam:
    """One of `contest_teams`. It plays wherever a team of ours does."""

    name: str
    files: dict[str, bytes] = field(repr=False)  # by path; myTeam.py is among them
    engine: dict[str, bytes] = field(repr=False)
    trusted: bool  # True to leave it unconfined
    secret: str = field(repr=False)  # seeds the sonar, as a team could guess a small seed
    lack: str = ""  # why it can't play at all
    note: str = ""  # on files that it may miss


class TeamFailed(Exception):
    """The message goes on from "agent 2 ..."."""
