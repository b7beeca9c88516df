"""The other driver is greedy, so its replies are known, and there is nothing to minimise.

Try each action, let both drivers finish the game greedily, and keep the action that saves most.
"""

from coastguard.worlds.hurricane import greedy_driver


def answer(state, game):
    def saved_after(action):
        future = game.result(state, action)
        while not game.is_over(future):
            future = game.result(future, greedy_driver(future, game))
        return future.drivers[state.turn].saved

    return max(game.actions(state), key=saved_after)
