"""Food is guarded if a ghost stands on a shortest way to it, so leave that food out of the goal.

How far the food is, from us or from the ghost, says nothing: the two mazes differ in that.
"""


def answer(view):
    distance, here = view.layout.distance, view.me.cell

    def guarded(food):
        ways = (distance(here, ghost.cell) + distance(ghost.cell, food) for ghost in view.ghosts)
        return distance(here, food) in ways

    if view.me.carrying:
        return view.layout.border(view.team)
    return [food for food in view.food if not guarded(food)]
