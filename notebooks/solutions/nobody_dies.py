"""Every ship with passengers loses one after each action, so the first action must empty it.

That takes a single ship, in the boat's own cell, with no more people than the boat can hold.
"""

answer = "5,5;50;0,0;3,3;0,0,20;"
