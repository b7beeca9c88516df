"""On the short way f is 11 plus the penalty. On the long way it rises to 19, the way's length.

So a penalty of 8 makes a tie, which A* breaks towards the lower h: away from the guard.
"""

answer = 8
