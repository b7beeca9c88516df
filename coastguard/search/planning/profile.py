"""What the general tools do with a planning task."""

from ..profiles import Profile, profile_of
from .declared import ff
from .task import Task


@profile_of.register(Task)
class TaskProfile(Profile):
    stepped = staticmethod(ff)
