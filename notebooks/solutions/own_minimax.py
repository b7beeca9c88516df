"""Ask the game whose turn it is: in some games a player moves twice running."""


def answer(game, state):
    if game.is_over(state):
        return game.utility(state)
    values = [answer(game, child) for child in game.children(state)]
    return max(values) if game.maximises(state) else min(values)
