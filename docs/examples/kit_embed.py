import one_file_game

import eventcore

game = eventcore.load_game(plugins=[one_file_game])
session = eventcore.Session(game, seed=2)
session.play_turn()
for value in session.in_force(one_file_game.InPort):
    print(value.ship, "stays in port")
