"""Unstack a, put it down, unstack b, pick up c, and stack c on a.

Nothing is deleted, so (on b c) stays true after b is lifted, and the hand is always free.
"""

answer = 5
