"""The first branch gives MAX 5. In the second, 7 settles nothing, but 4 does, so 8 is skipped.

In the third, 3 is already too low, so 10 and 1 are skipped.
"""

answer = [8, 10, 1]
