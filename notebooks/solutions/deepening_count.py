"""A pass expands every node above its limit, and only tests those at the limit.

The goal is the very last leaf, so even the last pass expands all that it can.
"""

answer = sum(2**limit - 1 for limit in range(5))  # 0 + 1 + 3 + 7 + 15
