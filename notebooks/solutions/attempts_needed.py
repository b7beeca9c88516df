"""It meets four monsters, two an attempt: both in the top row, then (1, 6) and (2, 5).

The third attempt escapes. It never meets (3, 2), since at (1, 2) East comes before South.
"""

answer = 3
