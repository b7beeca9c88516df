"""The textbook's searches. Read the files in the order of the lines below.

This folder needs only Python itself, so it works if you copy it out. It sets no limits, and keeps
no counts: `coastguard.search` runs this same code with them.
"""

# ruff: noqa: F401, I001
from .problem import Node, Problem
from .frontiers import PriorityQueue, Queue, Stack
from .uninformed import breadth_first, depth_first, depth_limited, iterative_deepening
from .informed import astar, greedy, uniform_cost
from .bounded import beam, branch_and_bound, ida_star
from .both_ends import bidirectional
from .climbing import enforced_hill_climbing, ff
from .game import Game
from .game_searches import alpha_beta, expectimax, max_n, minimax
from .game_shortcuts import likeliest_first, with_bounds, with_ranges, with_rivals, with_table
from .monte_carlo import PlayoutNode, mcts
from .local_problem import LocalProblem
from .local_searches import genetic, hill_climbing, simulated_annealing
