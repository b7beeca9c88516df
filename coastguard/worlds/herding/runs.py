"""One run of a policy, recorded for playback."""

import random
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from ..._help import with_help
from ..._numbers import positive, whole
from ..._seeding import global_seed
from ..._words import plural
from ...limits.budget import TIME_LIMIT, Budget, LimitReached, Progress
from ...limits.guard import Overran, guarded, timed
from ...search.result import SearchStopped
from ...search.tracing.endings import last_lines
from .checks import legal, setting
from .policies import maker, policy_name
from .rules import Settings, State, advance, opening, shut_in, ticks_to_coop
from .steering import Move, Observation

MOVE_TIME = 2


@dataclass(frozen=True, repr=False)
class Run:
    """`states[n]` is the field after n ticks, and `moves[n]` has each drone's move from there."""

    policy: str
    seed: int
    settings: Settings
    states: list[State]
    moves: list[tuple[Move, ...]]
    _given: Any = field(compare=False)  # the policy itself, for `explore` to run again

    @property
    def ticks(self) -> int:
        """Up to the tick that cooped the last chicken, or else to the limit."""
        return len(self.moves)

    @property
    def cooped(self) -> int:
        """How many chickens were in the coop at the end."""
        return self.settings.chickens - len(self.states[-1].loose)

    @property
    def finished(self) -> bool:
        """Whether every chicken is in the coop."""
        return not self.states[-1].loose

    @property
    def floor(self) -> int:
        """No policy can take fewer ticks: the farthest chicken walks straight in, and is cooped."""
        return max(ticks_to_coop(*chicken.position) for chicken in self.states[0].chickens) + 1

    def __repr__(self) -> str:
        ending = "finished in" if self.finished else "unfinished after"
        return (
            f"{self.policy}, seed {self.seed}: {ending} {plural(self.ticks, 'tick')}, "
            f"with {self.cooped} of {self.settings.chickens} cooped."
        )


@with_help
def run(
    policy: Any = "checkout",
    seed: int = 0,
    *,
    chickens: int = 10,
    drones: int = 5,
    vision: int = 100,
    excitedness: int = 3,
    max_ticks: int = 20_000,
    move_time: float = MOVE_TIME,
    time_limit: float = TIME_LIMIT,
    progress: Progress = True,
) -> Run:
    """Herd until every chicken is in the coop.

    policy: "swarm", "checkout" or "champion"; or a function from an Observation to a list with
        each drone's move; or a class with such an `act` method.
    seed: decides where the chickens wander, and the policy's random numbers.
    chickens: how many chickens, from 1 to 30.
    drones: how many drones, from 1 to 10.
    vision: how far a chicken sees a drone, from 10 to 300.
    excitedness: how far a chicken runs from a drone, from 1 to 10.
    max_ticks: give up after this many ticks.
    move_time: the seconds that the policy has for a tick.

    >>> run(lambda view: [(0, 0) for drone in view.drones], max_ticks=50)
    your policy, seed 0: unfinished after 50 ticks, with 0 of 10 cooped.
    """
    settings = Settings(*map(setting, Settings._fields, (chickens, drones, vision, excitedness)))
    max_ticks = setting("max_ticks", max_ticks)
    positive("move_time", move_time)
    seed = whole("seed", seed)
    record = unplayed(policy, seed, settings)
    try:
        play(record, max_ticks, move_time, Budget(time_limit=time_limit, progress=progress))
    except Overran as stop:
        raise SearchStopped(
            f"tick {record.ticks + 1}: the policy took over {move_time:g} s (move_time), "
            f"and was stopped here:\n{last_lines(stop, 3)}"
        ) from None
    except LimitReached as limit:
        raise SearchStopped(f"tick {record.ticks + 1}: the run passed {limit}.") from None
    return record


def unplayed(policy: Any, seed: int, settings: Settings) -> Run:
    maker(policy)  # refuses what is no policy
    return Run(policy_name(policy), seed, settings, [], [], policy)


def play(record: Run, max_ticks: int, move_time: float, budget: Budget) -> None:
    """Fill in an `unplayed` run. After an error it holds the ticks so far."""
    seed, settings, states, moves = record.seed, record.settings, record.states, record.moves
    # Two streams, so that a policy's random numbers can't change or predict the chickens' moves.
    wandering, rng = random.Random(f"{seed} chickens"), random.Random(f"{seed} policy")
    states.append(opening(settings, wandering))

    def herd() -> None:
        policy = timed(maker(record._given), move_time)()
        act, ask = getattr(policy, "act", policy), timed(_ask, move_time)
        for tick in range(1, max_ticks + 1):
            state = shut_in(states[-1])
            if not (loose := state.loose):
                states.append(state)
                moves.append((Move(0, 0),) * settings.drones)
                return
            budget.status = f"tick {tick:,}, {len(loose)} loose"
            budget.look()
            view = Observation(tick, state.drones, state.chickens, loose, settings, rng)
            moves.append(ask(act, view))
            states.append(advance(state, moves[-1], settings, wandering))

    with closing(budget), global_seed(seed):
        guarded(herd, look=budget.look)


def _ask(act: Callable[[Observation], Any], view: Observation) -> tuple[Move, ...]:
    try:
        answer = act(view)
    except Exception as error:
        error.add_note(f"The policy raised this at tick {view.tick}.")
        raise
    return legal(view, answer)
