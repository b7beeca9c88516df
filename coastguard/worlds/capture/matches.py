"""A refereed game between two teams."""

import random
import traceback
from collections.abc import Callable
from contextlib import ExitStack, closing
from copy import copy
from dataclasses import dataclass
from math import inf
from time import perf_counter, process_time
from typing import Any, NamedTuple

from ..._help import with_help
from ..._numbers import positive, whole
from ..._seeding import global_seed
from ...limits.budget import Budget, LimitReached, Progress
from ...limits.guard import Overran, guarded, is_guarded, timed
from ...search.result import SearchStopped
from ...search.tracing.endings import last_lines
from .contest.team import ContestTeam, TeamFailed
from .layout import Layout
from .observation import Intent, Observation, seen_by, sonar
from .rules import MOVE_LIMIT, State, is_over, legal, opening, step
from .teams import makers, team_name

COLOURS = ("red", "blue")
LONGEST_START, LONGEST_MOVE = 15, 3  # in multiples of `move_time`
SLOW_MOVES = 3  # this many moves over `move_time` lose the game
MOST_CALLS = 8  # in a traceback

# Told the agent and the seconds that it is allowed, just before its code runs in this process.
OnTurn = Callable[[int | None, float], object]


class AgentMove(NamedTuple):
    """`noisy` is what the agent's sonar read, and `intent` its own account of the move."""

    agent: int
    action: str
    noisy: tuple[int, ...]
    intent: Intent
    seconds: float


class Forfeit(NamedTuple):
    """`reason` holds the traceback, if the agent raised or was stopped."""

    team: str
    reason: str


@dataclass(frozen=True, repr=False)
class Match:
    """`states[n]` is the state before `moves[n]`, and the last one is the end."""

    layout: Layout
    red: str
    blue: str
    states: list[State]
    moves: list[AgentMove]
    forfeit: Forfeit | None

    @property
    def first(self) -> int:
        """The agent that moved first."""
        return self.states[0].turn

    @property
    def actions(self) -> list[str]:
        """The bare actions, as `replay` takes them."""
        return [move.action for move in self.moves]

    @property
    def score(self) -> int:
        """Red's banked food less Blue's. A forfeit loses by 1."""
        if self.forfeit:
            return -1 if self.forfeit.team == "red" else 1
        return self.states[-1].score

    @property
    def winner(self) -> str | None:
        """The colour, "red" or "blue", or None for a tie."""
        return None if not self.score else "red" if self.score > 0 else "blue"

    def __repr__(self) -> str:
        teams = f"Red ({self.red}) against Blue ({self.blue})"
        if self.forfeit:
            colour, reason = self.forfeit
            return f"{teams}: {colour.title()} forfeits at move {len(self.moves) + 1}.\n{reason}"
        ending = f"{self.winner.title()} wins by {abs(self.score)}" if self.winner else "a tie"
        return f"{teams}: {ending} after {len(self.moves):,} moves."


class _BrokenRule(Exception):
    """The agent's team forfeits."""


class _TimedAgent:
    """One agent, held to the rules and to its time."""

    def __init__(self, index: int, seed: int, move_time: float, on_turn: OnTurn) -> None:
        self.index, self.move_time, self.on_turn = index, move_time, on_turn
        # A match that is part of a check must not be lost to a busy machine.
        self.clock = process_time if is_guarded() else perf_counter
        self.rng, self.slow_moves = random.Random(f"{seed} {index}"), 0
        self.act: Any = None

    def observe(self, layout: Layout, state: State, noise: random.Random) -> Observation:
        state = state._replace(turn=self.index)
        return Observation(layout, seen_by(self.index % 2, state), sonar(state, noise), self.rng)

    def start(self, make: Callable[[], Any], view: Observation) -> None:
        def start() -> None:
            agent = make()
            self.act = getattr(agent, "act", agent)
            if hasattr(agent, "start"):
                agent.start(view)

        self._timed(LONGEST_START, start)

    def move(self, view: Observation) -> AgentMove:
        answer, seconds = self._timed(LONGEST_MOVE, self.act, view)
        self.slow_moves += seconds > self.move_time
        if self.slow_moves == SLOW_MOVES:
            raise _BrokenRule(
                f"agent {self.index} took over {self.move_time:g} s for the third time"
            )
        intent = self._copied(answer) if isinstance(answer, Intent) else Intent(answer)
        try:
            action = legal(view.layout, view.state, intent.action)
        except ValueError as error:
            raise _BrokenRule(str(error)) from None
        return AgentMove(self.index, action, view.noisy, intent, seconds)

    def _copied(self, intent: Intent) -> Intent:
        """A copy, since an agent may go on changing its own plan and beliefs."""
        try:
            path = () if intent.path is None else intent.path
            return intent._replace(
                aim=str(intent.aim or ""),
                path=[(int(x), int(y)) for x, y in path],
                beliefs={index: copy(each) for index, each in (intent.beliefs or {}).items()},
            )
        except (AttributeError, TypeError, ValueError):
            raise _BrokenRule(
                f"agent {self.index} gave a bad Intent: `path` is a list of (x, y), "
                "and `beliefs` is {opponent: {(x, y): chance}}"
            ) from None

    def _timed(self, multiple: int, function: Callable[..., Any], *args: Any) -> tuple[Any, float]:
        self.on_turn(self.index, allowed := multiple * self.move_time)
        started = self.clock()
        try:
            answer = timed(function, allowed)(*args)
        except TeamFailed as failure:
            raise _BrokenRule(f"agent {self.index} {failure}") from None
        except (Exception, SystemExit) as error:
            what = "".join(traceback.format_exception_only(error))
            where = f"Traceback (most recent call last):\n{last_lines(error, MOST_CALLS)}"
            raise _BrokenRule(f"agent {self.index} raised an error.\n{where}{what}") from None
        if (seconds := self.clock() - started) > allowed:
            raise _BrokenRule(f"agent {self.index} took over {allowed:g} s")
        return answer, seconds


@with_help
def match(
    layout: Layout,
    red: Any = "astar",
    blue: Any = "reflex",
    seed: int = 0,
    *,
    move_time: float = 1,
    progress: Progress = True,
) -> Match:
    """Play one game of Capture the Flag.

    layout: the maze, from `example`, `generate`, `parse` or `load`.
    red: "reflex", "astar", "pddl" or "champion"; or your own agent, or a pair of agents.
        An agent is a function from an Observation to an action, or a class with an `act` method.
        One of `contest_teams` plays too.
    blue: the other team, in the same way.
    seed: decides who starts, the sonar's noise, and the agents' random numbers.
    move_time: the seconds that an agent has for a move.

    >>> from coastguard.worlds.capture import example
    >>> match(example("yard"), red=lambda view: "Stop", blue=lambda view: "Stop")
    Red (your agent) against Blue (your agent): a tie after 1,200 moves.
    """
    return referee(layout, red, blue, seed, move_time, progress, lambda agent, seconds: None)


def referee(
    layout: Layout,
    red: Any,
    blue: Any,
    seed: int,
    move_time: float,
    progress: Progress,
    on_turn: OnTurn,
) -> Match:
    positive("move_time", move_time)
    seed = whole("seed", seed)
    secret = "".join(team.secret for team in (red, blue) if isinstance(team, ContestTeam))
    noise = random.Random(f"{seed} {secret}" if secret else seed)
    states, moves, forfeit = [opening(layout, noise.randrange(2))], list[AgentMove](), None
    budget = Budget(time_limit=inf, progress=progress)
    agents = [_TimedAgent(index, seed, move_time, on_turn) for index in range(4)]
    agent = agents[0]

    def seat(team: Any, colour: int) -> list[Callable[[], Any]]:
        if not isinstance(team, ContestTeam):
            return makers(team)
        from .contest.playing import ContestAgents, running  # a browser has no processes

        for each in agents[colour::2]:  # if this process fails, that is not the team's doing
            each.on_turn = lambda agent, seconds: on_turn(None, inf)
        program = programs.enter_context(running(team, layout, seed))
        seconds = LONGEST_START * move_time, LONGEST_MOVE * move_time
        both = ContestAgents(team, program, states, moves, seconds)
        return [lambda: both] * 2

    def play() -> None:
        nonlocal agent
        for agent in agents:
            make = teams[agent.index % 2][agent.index // 2]
            agent.start(make, agent.observe(layout, states[0], noise))
        while not is_over(layout, state := states[-1]):
            budget.status = f"move {len(moves):,} of {MOVE_LIMIT:,}"
            budget.look()
            agent = agents[state.turn]
            moves.append(agent.move(agent.observe(layout, state, noise)))
            states.append(step(layout, state, moves[-1].action))

    with closing(budget), ExitStack() as programs, global_seed(seed):
        teams = [seat(team, colour) for colour, team in enumerate((red, blue))]
        programs.callback(on_turn, None, inf)  # the time to end them is on no agent's clock
        try:
            guarded(play, look=budget.look)
        except _BrokenRule as broken:
            forfeit = Forfeit(COLOURS[agent.index % 2], str(broken))
        except Overran as stop:
            late = f"agent {agent.index} took over {stop.seconds:g} s.\nIt was stopped here:"
            forfeit = Forfeit(COLOURS[agent.index % 2], f"{late}\n{last_lines(stop, MOST_CALLS)}")
        except LimitReached as limit:
            message = f"The game passed {limit}. Does an agent keep all that it has ever searched?"
            raise SearchStopped(message) from None
    return Match(layout, team_name(red), team_name(blue), states, moves, forfeit)
