"""Cities are expanded in order of their distance from Sibiu: 0, 80, 99, 140 and 151.

Pitesti joins the frontier at the second expansion, with g = 177, and waits for all that are
nearer. When it is taken it is a goal, so it is not expanded.
"""

answer = ["Sibiu", "Rimnicu Vilcea", "Fagaras", "Arad", "Oradea"]
