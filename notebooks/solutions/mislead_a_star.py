"""The cheapest way, S, B, D, G, costs 8, and the best that avoids B costs 11.

With this estimate B waits with f = 3 + 20, so a goal with f = 11 is taken before it.
"""

answer = {"B": 20}
