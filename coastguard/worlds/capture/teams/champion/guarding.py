"""The defence: stand between an opponent and what it wants, and close in once it has crossed."""

from ...layout import Cell
from ...observation import Intent, Observation
from .chasing import chase
from .safety import Safety
from .tracking import Rival

CLOSE = 7  # steps within which looking ahead pays
WATCHED = 12  # the food nearest to the opponent
MARGIN = 3
CAPSULE_WORTH = 6
PRESS = 1.0
WALK = 0.3
EXIT = 1.0


def guard(view: Observation, safety: Safety, rival: Rival) -> Intent | None:
    """None, if the agent is cut off from home."""
    terrain, sure = safety.terrain, safety.sure
    theirs, home = terrain.steps(rival.cell), terrain.halves[view.team]
    inside = rival.cell in home
    if inside and view.me.cell in home and theirs[view.me.cell] <= CLOSE and not view.me.scared:
        return chase(view, terrain, rival)[0]
    posts = sure.among(home)
    if not posts:
        return None
    prizes = [(cell, 1.0) for cell in sorted(view.own_food, key=theirs.__getitem__)[:WATCHED]]
    prizes += [
        (cell, CAPSULE_WORTH)
        for cell in sorted(view.state.capsules & home, key=theirs.__getitem__)[:2]
    ]
    if inside and rival.carrying:
        exits = sorted(terrain.borders[view.team], key=theirs.__getitem__)[:3]
        prizes += [(cell, EXIT * rival.carrying) for cell in exits]
    races = [(terrain.steps(cell), theirs[cell] - MARGIN, worth) for cell, worth in prizes]

    def exposure(post: Cell) -> float:
        late = sum(worth * (steps[post] - due) for steps, due, worth in races if steps[post] > due)
        return late + PRESS * theirs[post] + WALK * sure.arrival[post]

    post = min(sorted(posts, key=theirs.__getitem__)[:150], key=exposure)
    return sure.go("head off an invader" if inside else "bar the way in", post)
