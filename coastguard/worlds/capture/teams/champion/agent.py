"""One member of the team: the order in which it weighs its choices."""

from ...layout import Cell
from ...observation import Intent, Observation
from .chasing import chase
from .deadlock import Deadlock
from .guarding import best_post, guard
from .raiding import Gambler, break_out, raid
from .roles import Role, assign
from .safety import Safety
from .tracking import Tracker


class Champion:
    """`goals` holds where each agent of the team is going, so that they don't go together."""

    def __init__(self, tracker: Tracker, goals: dict[int, Cell]) -> None:
        self.tracker, self.goals = tracker, goals
        self.gambler, self.deadlock = Gambler(), Deadlock()

    def act(self, view: Observation) -> Intent:
        rivals = self.tracker.update(view)
        intent = self._choose(view, Safety(view, self.tracker.terrain, rivals))
        self.goals[view.index] = intent.path[-1]
        return intent._replace(beliefs=self.tracker.beliefs)

    def _choose(self, view: Observation, safety: Safety) -> Intent:
        role, rival = assign(view, safety.terrain, safety.rivals, self.tracker.lull)
        claimed = self.goals.get(view.index ^ 2)
        if role is not Role.GUARD and (intent := raid(view, safety, claimed)):
            return intent
        if view.me.carrying and not safety.homes:
            gamble = break_out(view, safety)
        elif role is Role.RAIDER:
            gamble = self.gambler.act(view, safety, claimed)
        elif intent := chase(view, safety.terrain, rival):
            return intent
        elif (post := best_post(view, safety, rival)) in safety.sure.arrival:
            return guard(view, safety, rival, post, claimed)
        else:
            gamble = safety.dash("get back to defend", [post])
        return self.deadlock.vet(view, safety, gamble)
