"""Saving, undoing and searching."""

import copy

import eventcore

game = eventcore.load_game("eia")
session = eventcore.Session(game, seed=7)
session.trigger("royal-marriage")

# --8<-- [start:save]
text = session.dumps()  # In the middle of a decision, too.
restored = eventcore.Session.loads(text)
assert restored.pending == session.pending
# --8<-- [end:save]

# --8<-- [start:undo]
before = session.fork()
decision = session.pending[0]
session.answer(decision.id, decision.options[0])
session = before  # Undone. The dice will fall as they would have.
# --8<-- [end:undo]
assert session.dumps() == text

# --8<-- [start:copy]
state = {"board": session.world, "events": session}
twin = copy.deepcopy(state)
assert twin["events"].world is twin["board"] is not session.world
# --8<-- [end:copy]

# --8<-- [start:search]
for seed in range(20):
    decider = eventcore.random_decider(seed)
    future = session.fork(seed=seed, as_player="France", log=False, decider=decider)
    future.play_turn()
    print(future.world.money("France"))
# --8<-- [end:search]
