"""A ghost's own cell is near it too, so near-ghost can simply take the place of has-ghost.

It must be declared, or the problems won't list it; and `move` must forbid it.
"""

from coastguard.worlds.capture import PddlAttacker

answer = PddlAttacker().domain_file.replace("has-ghost", "near-ghost")
