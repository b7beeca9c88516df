"""One member of the team."""

from ...observation import Intent, Observation
from .guarding import guard
from .raiding import Raider
from .roles import mark
from .safety import Safety
from .tracking import Tracker


class Champion:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self.raider = tracker, Raider()

    def act(self, view: Observation) -> Intent:
        rivals, terrain = self.tracker.update(view), self.tracker.terrain
        safety, rival = Safety(view, terrain, rivals), mark(view, terrain, rivals)
        intent = (rival and guard(view, safety, rival)) or self.raider.act(view, safety, rivals)
        return intent._replace(beliefs=self.tracker.beliefs)
