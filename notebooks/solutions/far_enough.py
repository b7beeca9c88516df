"""With a cutoff of 5 or less, the estimate still hopes for both groups, and the driver gets one.

It forgets that driver 2's waiting uses the clock. At 6, the search sees enough of that time go by.
"""

answer = 6
