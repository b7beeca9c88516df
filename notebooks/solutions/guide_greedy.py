"""The cheapest way is S, B, D, G. So B must look nearer than A, and D nearer than G.

Expanding B puts both D and G in the frontier. With an honest 0 for G, greedy search would
take the dear edge straight there.
"""

answer = {"S": 6, "A": 5, "B": 3, "C": 4, "D": 1, "G": 2}
