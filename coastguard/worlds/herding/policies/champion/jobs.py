"""Which drone tends which chicken. Only the last chicken counts, so the laggards come first."""

from math import exp

from ...rules import COOP, Chicken
from ...steering import Observation, clamp, distance
from .forecast import finish, ticks_to_meet, within_reach
from .matching import cheapest_matching

NEGLECT = 200  # ticks that a chicken waits, if it gets no drone now
URGENCY = 50  # a chicken that would finish this much later matters e times as much
FLYING = 0.004  # the cost of a tick in the air, which keeps drones to chickens near them
TICKS_PER_VISIT, MOST_PER_DRONE = 40, 6


def share_out(view: Observation) -> dict[int, int]:
    """A chicken's number for each drone that has a job."""
    if not (hens := _batch(view)):
        return {}
    last = finish(hens[-1], 0)

    def worry(hen: Chicken, wait: float) -> float:
        return exp((finish(hen, wait) - last) / URGENCY)

    neglected = [worry(hen, NEGLECT) for hen in hens]
    idle = [0.0] * (len(view.drones) - len(hens))
    costs = []
    for drone in view.drones:
        waits = [ticks_to_meet(drone, hen, view.settings.vision) for hen in hens]
        jobs = zip(hens, waits, neglected, strict=True)
        costs.append([worry(hen, wait) - alone + FLYING * wait for hen, wait, alone in jobs] + idle)
    pairs = cheapest_matching([[round(1000 * cost) for cost in row] for row in costs])
    return {drone: hens[job].number for drone, job in pairs.items() if job < len(hens)}


def _batch(view: Observation) -> list[Chicken]:
    """As many as the drones can keep running, nearest to the coop first. The rest must wait."""
    _, drones, vision, excitedness = view.settings
    per_drone = clamp(vision * excitedness // TICKS_PER_VISIT, 1, MOST_PER_DRONE)
    hens = [hen for hen in view.loose if within_reach(hen.position)]
    return sorted(hens, key=lambda hen: distance(hen.position, COOP))[: per_drone * drones]
