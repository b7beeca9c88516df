"""Craiova's three neighbours join the queue in alphabetical order, and leave it in that order.

Expanding the third makes Sibiu. The search stops there, so Sibiu itself is never expanded.
"""

answer = ["Craiova", "Drobeta", "Pitesti", "Rimnicu Vilcea"]
