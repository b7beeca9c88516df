"""Go to the farther ship first, because one pickup empties it.

From then on each step costs one life, not two. The nearer ship would fill the boat, and both
ships would go on sinking all the way to the station and back.
"""

answer = [
    *["left", "left", "pickup"],
    *["down", "down", "right", "right", "drop"],
    *["up", "up", "right", "pickup"],
    *["down", "down", "left", "drop"],
]
